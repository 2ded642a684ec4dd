use crate::support::*;
use std::time::Duration;

#[test]
fn a_connection_is_pinged_every_five_seconds_and_any_line_keeps_it_open() {
    let parlor = Parlor::with_heartbeat();
    let mut peer = parlor.guest();
    for pings in 1..=6 {
        parlor.advance(5.0);
        eventually("a ping came", || {
            peer.expect_nothing();
            peer.pings == pings
        });
    }
}

#[test]
fn fifteen_seconds_of_silence_drop_a_player_there_and_then() {
    let parlor = Parlor::with_heartbeat();
    let [mut silent, mut other] = parlor.started("g");
    parlor.advance_with(14, &mut [&mut other]);
    other.expect_nothing();
    parlor.advance(1.0);
    silent.expect_goodbye("timed_out");
    other.expect(json!({"type": "left", "player": silent.player}));
    other.expect(json!({"type": "game_over", "winner": other.player}));
}

#[test]
fn a_result_that_waits_for_the_disk_gives_a_silent_player_no_more_time() {
    let parlor = Parlor::with(|settings| {
        (settings.heartbeat, settings.move_time) =
            (Duration::from_secs(5), Duration::from_secs(10));
    });
    let [mut silent, mut other] = parlor.guest_pair();
    parlor.advance_with(10, &mut [&mut other]);
    silent.skip_to("match_over");
    other.skip_to("match_over");
    parlor.advance_with(5, &mut [&mut other]);
    silent.expect_goodbye("timed_out");
    other.expect_goodbye("partner_left");
}

#[test]
fn a_broken_connection_keeps_its_seat_while_the_clock_runs_on() {
    let parlor = Parlor::with_heartbeat();
    let mut peers: [Peer; 2] = parlor.started("g");
    let result = round(&mut peers, 1, &[10, 20]);
    all_expect(&mut peers, "round");
    let [mut broken, mut other] = peers;
    broken.guess(2, 42);
    broken.expect("guessed");
    let ticket = broken.ticket.clone();
    drop(broken);
    parlor.await_connections(1);
    parlor.advance_with(14, &mut [&mut other]);
    let mut back = parlor.returning(&ticket, true);
    let table = back.expect(json!({"type": "table", "round": 2, "ms_left": 16_000, "guess": 42}));
    assert_eq!(table["last_result"]["players"], result["players"]);
    parlor.advance_with(10, &mut [&mut other, &mut back]);
    other.expect_nothing();
    other.guess(2, 50);
    back.expect(json!({"type": "round_result", "round": 2}));
}

#[test]
fn a_kept_seat_runs_out_after_fifteen_seconds() {
    let parlor = Parlor::with_heartbeat();
    let [broken, mut other] = parlor.started("g");
    let ticket = broken.ticket.clone();
    drop(broken);
    parlor.await_connections(1);
    other.ask("lobby", json!({"player_count": 1}));
    parlor.advance_with(15, &mut [&mut other]);
    other.expect("left");
    other.expect("game_over");
    parlor.returning(&ticket, false);
}

#[test]
fn there_is_no_grace_before_the_start() {
    let parlor = Parlor::new();
    let [broken, mut other] = parlor.gathered("g");
    drop(broken);
    other.expect("left");
}

#[test]
fn a_connection_that_never_identifies_is_closed_after_two_minutes() {
    let parlor = Parlor::new();
    let (mut nameless, mut guest) = (parlor.connect(), parlor.guest());
    parlor.advance(119.0);
    nameless.refused("pair", "not_identified");
    parlor.advance(1.0);
    nameless.expect_goodbye("timed_out");
    guest.expect_nothing();
    // It has not closed its end, and is not waited for long.
    parlor.advance(2.0);
    parlor.await_connections(1);
}
