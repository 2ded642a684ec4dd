use crate::support::*;
use std::collections::BTreeSet;
use std::sync::Barrier;
use std::thread;
use std::time::Duration;

fn parlor() -> Parlor {
    Parlor::with(|settings| settings.workers = 4.try_into().unwrap())
}

/// Runs `act` for all the peers at the same moment, and gives what each returned.
fn at_once<T: Send>(peers: &mut [Peer], act: impl Fn(usize, &mut Peer) -> T + Sync) -> Vec<T> {
    let (barrier, act) = (&Barrier::new(peers.len()), &act);
    thread::scope(|scope| {
        let run = |(i, peer)| scope.spawn(move || (barrier.wait(), act(i, peer)).1);
        let threads: Vec<_> = peers.iter_mut().enumerate().map(run).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn twenty_joins_at_once_seat_six_whose_picks_at_once_all_count() {
    let parlor = parlor();
    let mut peers: Vec<_> = (0..20).map(|_| parlor.named("p")).collect();
    let results = at_once(&mut peers, |i, peer| {
        let answer = peer.ask(json!({"type": "join", "name": "default"}), json!({}));
        if answer["code"] == "game_locked" {
            peer.refused("leave", "not_in_game");
            return None;
        }
        peer.skip_to("round");
        peer.guess(1, i as i64);
        Some((i, peer.skip_to("round_result")))
    });
    let seated: Vec<_> = results.into_iter().flatten().collect();
    assert_eq!(seated.len(), 6);
    let average = seated.iter().map(|(i, _)| *i as f64).sum::<f64>() / 6.0;
    assert!(seated.iter().all(|(_, result)| *result == seated[0].1));
    assert!((seated[0].1["average"].as_f64().unwrap() - average).abs() < 1e-9);
}

#[test]
fn twenty_joins_with_no_name_fill_one_game_after_another() {
    let parlor = parlor();
    let mut peers: Vec<_> = (0..20).map(|_| parlor.named("p")).collect();
    at_once(&mut peers, |_, peer| peer.ask("join", "table"));
    let games =
        [("default-4", 2), ("default-5", 0), ("default", 6), ("default-2", 6), ("default-3", 6)];
    let games = games.map(|(name, players)| json!({"name": name, "players": players}));
    parlor.guest().ask("lobby", json!({"games": games}));
}

#[test]
fn one_of_many_who_create_a_name_at_once_gets_it() {
    let parlor = parlor();
    let mut peers: Vec<_> = (0..8).map(|_| parlor.named("p")).collect();
    let answers =
        at_once(&mut peers, |_, peer| peer.ask(json!({"type": "create", "name": "g"}), json!({})));
    assert_eq!(answers.iter().filter(|answer| answer["code"] == "name_taken").count(), 7);
}

#[test]
fn of_many_takeovers_at_once_one_is_left_in_the_seat() {
    let parlor = parlor();
    let [first, mut other] = parlor.started("g");
    let mut peers: Vec<_> = (0..8).map(|_| parlor.connect()).collect();
    at_once(&mut peers, |_, peer| {
        peer.ask(json!({"type": "hello", "ticket": first.ticket}), json!({"seated": true}))
    });
    let picked = at_once(&mut peers, |_, peer| (peer.guess(1, 5), peer.find("guessed")).1);
    assert_eq!(picked.iter().flatten().count(), 1);
    other.ask("lobby", json!({"player_count": 2}));
}

#[test]
fn a_move_at_the_deadline_has_one_outcome() {
    let mut outcomes = BTreeSet::new();
    // The clock's head start grows until it has won, and shrinks until the move has.
    let mut head_start_us: i64 = 0;
    for _ in 0..60 {
        let parlor = parlor();
        let mut peers = parlor.guest_pair();
        play(&mut peers, &WON[..4]);
        let ends = at_once(&mut peers, |i, peer| {
            let delay = if i == 0 { head_start_us } else { -head_start_us };
            thread::sleep(Duration::from_micros(delay.max(0) as u64));
            if i == 0 {
                peer.send(move_to(13))
            } else {
                parlor.advance(15.0)
            }
            peer.skip_to("match_over")
        });
        // The clock's jump may also have used up the wait for the disk, so `saved` may differ.
        assert_eq!(
            (&ends[0]["outcome"], &ends[0]["winner"]),
            (&ends[1]["outcome"], &ends[1]["winner"])
        );
        eventually("the game is logged", || parlor.log().ends_with('\n'));
        let log = parlor.log();
        assert_eq!(json!([ends[0]["outcome"]]), json!(fields(&log, "outcome")));
        let move_won = ends[0]["outcome"] == "win";
        assert_eq!(move_won, log.ends_with("O(1,3)\n"));
        outcomes.insert(move_won);
        head_start_us += (100 + head_start_us.abs() / 2) * if move_won { 1 } else { -1 };
    }
    assert_eq!(outcomes.len(), 2, "there was no race");
}

/// Keeps a connection's worker from reading to its end: it has a long run of lines to get through.
#[cfg(target_os = "linux")]
fn vanish_unnoticed(mut peer: Peer) {
    peer.send_bytes(&[b'\n'; 20_000]);
}

#[test]
#[cfg(target_os = "linux")]
fn nobody_is_paired_or_started_against_a_connection_that_has_gone() {
    let parlor = parlor();
    let (mut ghost, mut next) = (parlor.guest(), parlor.guest());
    ghost.ask("pair", "waiting");
    vanish_unnoticed(ghost);
    next.ask("pair", "waiting");

    let [mut ghost, mut other] = parlor.gathered("g");
    ghost.ask("ready", "table");
    vanish_unnoticed(ghost);
    other.send("ready");
    other.skip_to("left");
    assert!(other.drain().iter().all(|message| message["round"] == 0));
}

#[test]
fn requests_sent_behind_a_games_last_one_wait_for_its_result() {
    let parlor = parlor();
    let mut peers = parlor.guest_pair();
    play(&mut peers, &WON[..4]);
    peers[0].send(json!([move_to(13), {"type": "replay", "yes": true}]));
    peers[1].skip_to("match_over");
    peers[1].ask(json!({"type": "replay", "yes": true}), "match");

    let [mut a, mut b] = parlor.started("g");
    a.guess(1, 0);
    a.expect("guessed");
    b.send(json!([{"type": "guess", "round": 1, "value": 9}, "leaderboard", {"type": "create", "name": "g"}]));
    b.skip_to("game_over");
    b.expect(json!({"twothirds": [{"player": b.player}]}));
    b.expect(json!({"type": "table", "round": 0}));
}
