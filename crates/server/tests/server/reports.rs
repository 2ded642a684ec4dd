use crate::support::*;
use std::io::{BufRead, BufReader};

/// A game of each kind. The class is still running.
fn evening(parlor: &Parlor) -> impl Sized {
    finish(&mut pair([parlor.named("alice"), parlor.guest()]), WON);
    let [a, b, mut c] = parlor.started("=cmd(), \"x\"");
    let mut peers = [a, b];
    c.guess(1, 90);
    c.expect("guessed");
    round(&mut peers, 1, &[30, 60]);
    c.send("bye");
    peers.iter_mut().for_each(|peer| drop(peer.skip_to("left")));
    round(&mut peers, 2, &[0, 3]);
    all_expect(&mut peers, "round");
    round(&mut peers, 3, &[0, 3]);
    let (mut host, mut students) = parlor.class::<2>("Économie", 5);
    host.send("next");
    all_expect(&mut students, "round");
    round(&mut students, 1, &[20, 40]);
    (host, students)
}

#[test]
fn stats_has_totals_leaderboards_and_recent_games() {
    let parlor = Parlor::new();
    let _class = evening(&parlor);
    let stats = parlor.report("stats");
    for line in [
        "Games: 3",
        "tictactoe: 1 (1 win)",
        "class: 1 (1 running)",
        "1. alice#1, 1 win",
        "1. p1#4, 1 win",
        "Game 1 (tictactoe) was won by alice#1.",
    ] {
        assert!(stats.contains(line), "no {line} in:\n{stats}");
    }
}

#[test]
fn replay_runs_the_rules_again() {
    let parlor = Parlor::new();
    let _class = evening(&parlor);
    for (id, text) in [
        (1, "Move 5: O at (1, 3)\nO | O | O\nX | X | __\n__ | __ | __\n"),
        (2, "    3  p1#4: loser, points 3\n       p2#5 left the game\n"),
        (2, "Round 3: average 1.50, target 1.00\n    0  p0#3: loser, points 0, eliminated\n"),
        (3, "Round 1: average 30.00, target 20.00\n   20  s0#7: winner\n   40  s1#8\n"),
    ] {
        let replay = parlor.report(&format!("replay {id}"));
        assert!(replay.contains(text), "no {text} in:\n{replay}");
    }
}

#[test]
fn export_has_a_row_for_each_pick_or_move() {
    let parlor = Parlor::new();
    let _class = evening(&parlor);
    let export = parlor.report("export");
    let rows: Vec<_> = export.lines().map(|row| row.rsplitn(11, ',').last().unwrap()).collect();
    assert!(export.lines().next().unwrap().ends_with(
        ",started,numerator,denominator,statistic,answer,reopened,group,reason,bot,removed"
    ));
    assert_eq!(rows.len(), 1 + 5 + 7 + 2);
    assert_eq!(
        rows[0],
        "\u{FEFF}name,game,kind,round,player,nickname,guess,average,target,won,points,mark,row,col,outcome"
    );
    assert_eq!(rows[2], ",1,tictactoe,2,2,,,,,0,,X,2,1,win");
    assert_eq!(rows[6], "\"'=cmd(), \"\"x\"\"\",2,twothirds,1,3,p0,30,60.0,40.0,1,5,,,,zero_rule");
    assert_eq!(rows[14], "Économie,3,class,1,8,s1,40,30.0,20.0,0,,,,,running");
    assert_eq!(parlor.report("export --game 3").lines().count(), 3);
}

#[test]
fn an_unknown_game_or_an_empty_folder_gets_one_line_and_nothing_is_created() {
    let parlor = Parlor::new();
    let empty = tempfile::tempdir().unwrap();
    let missing = empty.path().join("missing");
    for (folder, words, cause) in [
        (parlor.folder(), "replay 7", "no game 7"),
        (parlor.folder(), "export --game 18446744073709551615", "no game 1844"),
        (empty.path(), "stats", "no records"),
        (empty.path(), "export", "no records"),
        (&missing, "replay 1", "no records"),
    ] {
        assert_fails(&run(folder, words), cause);
    }
    assert_eq!(empty.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_long_export_is_whole_and_a_closed_pipe_is_no_error() {
    let mut parlor = Parlor::new();
    finish(&mut parlor.guest_pair(), DRAWN);
    parlor.stop();
    let copies = "WITH RECURSIVE ids(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM ids WHERE n < 1234)
        INSERT INTO games SELECT n, n, kind, name, started_ms, duration_ms, outcome, winner, players, play, host FROM ids, games";
    rusqlite::Connection::open(parlor.folder().join("parlor.db"))
        .unwrap()
        .execute(copies, [])
        .unwrap();
    assert_eq!(parlor.report("export").lines().count(), 1 + 9 * 1234);
    let mut export = gameserver(parlor.folder(), "export").spawn().unwrap();
    BufReader::new(export.stdout.take().unwrap()).lines().next();
    let output = export.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_stopped_servers_records_are_read_without_being_changed() {
    let mut parlor = Parlor::new();
    finish(&mut parlor.guest_pair(), WON);
    parlor.stop();
    let path = parlor.folder().join("parlor.db");
    let before = std::fs::read(&path).unwrap();
    assert!(parlor.report("stats").contains("Games: 1"));
    assert!(std::fs::read(&path).unwrap() == before);
}
