use crate::support::*;
use rusqlite::Connection;
use std::fs;

#[test]
fn the_log_has_one_line_for_a_game() {
    let parlor = Parlor::new();
    let mut peers = pair([parlor.named("alice"), parlor.guest()]);
    parlor.advance(2.5);
    finish(&mut peers, WON);
    let log = parlor.log();
    let (started, rest) = log.split_once(' ').unwrap();
    chrono::DateTime::parse_from_str(started, "%FT%T%:z").unwrap();
    let moves = "O(1,1);X(2,1);O(1,2);X(2,2);O(1,3)";
    let who = "players=alice#1,guest#2 outcome=win winner=alice#1";
    assert_eq!(rest, format!("game=1 kind=tictactoe duration=2.500s {who} moves={moves}\n"));
}

#[test]
fn a_games_name_cannot_forge_a_field() {
    let parlor = Parlor::new();
    let mut peers: [Peer; 2] = parlor.started(r#"x" winner=eve#9 \"#);
    round(&mut peers, 1, &[0, 1]);
    assert!(
        parlor.log().ends_with("winner=p1#2 picks=#1:0,#2:1 name=\"x\\\" winner=eve#9 \\\\\"\n")
    );
}

#[test]
fn shutdown_records_running_games_and_blames_no_partner() {
    let mut parlor = Parlor::new();
    let (mut pair, mut table) = (parlor.guest_pair(), parlor.started::<2>("g"));
    let mut idle =
        [parlor.connect(), parlor.gathered::<1>("unstarted").into_iter().next().unwrap()];
    play(&mut pair, &[22]);
    table[0].guess(1, 9);
    table[0].expect("guessed");
    parlor.stop();
    [&mut pair, &mut table, &mut idle]
        .into_iter()
        .flatten()
        .for_each(|peer| peer.expect_goodbye("shutdown"));
    let log = parlor.log();
    assert_eq!(fields(&log, "outcome"), ["shutdown"; 2]);
    assert!(log.contains("moves=O(2,2)\n") && log.contains("picks=#3:9 "), "{log}");
}

#[test]
fn a_rotated_log_is_begun_again_with_nothing_repeated() {
    let mut parlor = Parlor::new();
    let rotate = |parlor: &Parlor| {
        fs::rename(parlor.folder().join("games.log"), parlor.folder().join("old")).unwrap()
    };
    finish(&mut parlor.guest_pair(), WON);
    rotate(&parlor);
    finish(&mut parlor.guest_pair(), WON);
    assert_eq!(fields(&parlor.log(), "game"), ["2"]);
    parlor.stop();
    rotate(&parlor);
    parlor.restart();
    finish(&mut parlor.guest_pair(), WON);
    assert_eq!(fields(&parlor.log(), "game"), ["3"]);
}

#[test]
fn what_a_crash_took_from_the_log_is_written_again() {
    let mut parlor = Parlor::new();
    (0..3).for_each(|_| drop(finish(&mut parlor.guest_pair(), WON)));
    parlor.stop();
    let whole = parlor.log();
    fs::write(parlor.folder().join("games.log"), &whole[..whole.len() / 2]).unwrap();
    parlor.restart();
    assert_eq!(parlor.log(), whole);
}

#[test]
fn a_disk_that_does_not_answer_stops_no_game() {
    let parlor = Parlor::new();
    let (mut ending, mut going) = (parlor.guest_pair(), parlor.guest_pair());
    let obstacle = parlor.block_the_disk();
    play(&mut ending, &WON[..4]);
    ending[0].send(move_to(13));
    play(&mut going, &[11, 22]);
    assert!(!ending.iter().any(Peer::has_input), "the last board waits for the disk");
    eventually("the save has been given up on", || {
        parlor.advance(0.5);
        ending[0].has_input()
    });
    all_expect(&mut ending, "board");
    all_expect(&mut ending, json!({"type": "match_over", "saved": false}));
    assert_eq!(parlor.log(), "");
    drop(obstacle);
    eventually("the result is saved", || fields(&parlor.log(), "outcome") == ["win"]);
    ending[0].expect_nothing();
}

/// A released format must open, whole, for good. Never edit the fixture; add one for a new format.
#[test]
fn format_1_opens_whole() {
    let mut parlor = Parlor::new();
    parlor.stop();
    let path = parlor.folder().join("parlor.db");
    fs::remove_file(&path).unwrap();
    Connection::open(path).unwrap().execute_batch(include_str!("format-1.sql")).unwrap();
    let before_migration = parlor.report("export");
    parlor.restart();
    assert_eq!(parlor.report("export"), before_migration);
    assert!(before_migration.contains("\nEcon,3,class,1,7,s1,20,40.0,20.0,1,,,,,crash,"));
    let mut alice = parlor.returning(&json!(include_str!("format-1.ticket").trim()), false);
    alice.ask("leaderboard", json!({"tictactoe": [{"player": alice.player, "wins": 1}]}));
    assert_eq!(fields(&parlor.log(), "kind"), ["tictactoe", "twothirds", "class"]);
    assert_eq!(fields(&parlor.log(), "outcome"), ["win", "zero_rule", "crash"]);
    assert_eq!(parlor.report("export").lines().count(), 1 + 5 + 7 + 2);
    assert_eq!(parlor.guest().player["id"], 9);
}

#[test]
fn a_player_gets_back_to_their_seat_while_nothing_can_be_written() {
    let parlor = Parlor::new();
    let [player, _other] = parlor.started("g");
    let _obstacle = parlor.block_the_disk();
    let forged = format!("1-p0-{:032}", 0);
    parlor.connect().refused(json!({"type": "hello", "ticket": forged}), "bad_ticket");
    parlor.returning(&player.ticket, true);
}

#[test]
fn a_ticket_that_the_disk_does_not_take_is_refused_after_five_seconds() {
    let parlor = Parlor::with(|settings| settings.workers = 1.try_into().unwrap());
    let (mut asker, mut other) = (parlor.connect(), parlor.guest());
    let _obstacle = parlor.block_the_disk();
    asker.send(json!({"type": "hello", "nickname": "a"}));
    other.expect_nothing();
    parlor.advance(5.0);
    asker.expect(json!({"code": "unavailable"}));
}
