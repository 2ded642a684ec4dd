//! What happens to the data folder: deletion, restoring, damage, and other users.

use crate::support::*;
use rusqlite::Connection;
use std::fs;
use tempfile::tempdir;

fn play_games(server: &impl Venue, count: usize) {
    for _ in 0..count {
        assert_eq!(finish(&mut pair([server.named("a"), server.guest()]), WON)["saved"], true);
    }
}

#[test]
#[cfg(unix)]
fn a_deleted_database_or_folder_is_a_failing_disk() {
    use rustix::process::{Signal, kill_process};
    for victim in ["parlor.db", "parlor.db-wal", ""] {
        let folder = tempdir().unwrap();
        let mut server = Process::start(folder.path(), "");
        let path = folder.path().join(victim);
        if victim.is_empty() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
        server.connect().refused(json!({"type": "hello", "nickname": "a"}), "unavailable");
        assert_eq!(finish(&mut server.guest_pair(), WON)["saved"], false);
        server.await_warning("has been deleted");
        kill_process(server.pid(), Signal::TERM).unwrap();
        assert_eq!(server.child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_backup_of_a_running_server_is_restored_after_a_crash_and_no_logged_id_is_reused() {
    let (folder, media) = (tempdir().unwrap(), tempdir().unwrap());
    let server = Process::start(folder.path(), "");
    let alice = server.named("alice");
    play_games(&server, 2);
    let backup = media.path().join("parlor.db");
    let words = format!("backup {}", backup.display());
    server.report(&words);
    assert_fails(&run(folder.path(), &words), "cannot write");
    play_games(&server, 3);
    drop(server);

    assert!(String::from_utf8(run(media.path(), "stats").stdout).unwrap().contains("Games: 2"));
    assert_eq!(media.path().read_dir().unwrap().count(), 1, "reading it needs no other file");
    for name in ["parlor.db", "parlor.db-wal", "parlor.db-shm"] {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
    fs::copy(backup, folder.path().join("parlor.db")).unwrap();
    let server = Process::start(folder.path(), "");
    server.await_warning("restoring a backup");
    server.returning(&alice.ticket, false);
    assert_eq!(server.guest().player["id"], 12);
    play_games(&server, 1);
    assert_eq!(fields(&server.log(), "game"), ["1", "2", "3", "4", "5", "6"]);
}

#[test]
fn an_emptied_database_reuses_no_id_of_the_log_even_after_the_log_is_rotated() {
    let mut parlor = Parlor::new();
    play_games(&parlor, 2);
    parlor.stop();
    fs::write(parlor.folder().join("parlor.db"), "").unwrap();
    parlor.restart();
    fs::rename(parlor.folder().join("games.log"), parlor.folder().join("old")).unwrap();
    parlor.restart();
    play_games(&parlor, 1);
    assert!(parlor.log().contains(" game=3 ") && parlor.log().contains("players=a#5,guest#6"));
}

#[test]
fn rotating_the_log_and_then_a_kill_repeats_no_game() {
    let folder = tempdir().unwrap();
    let server = Process::start(folder.path(), "");
    play_games(&server, 2);
    fs::rename(folder.path().join("games.log"), folder.path().join("old")).unwrap();
    drop(server);
    let server = Process::start(folder.path(), "");
    play_games(&server, 1);
    assert_eq!(fields(&server.log(), "game"), ["3"]);
}

#[test]
fn an_open_reader_does_not_keep_the_server_from_starting() {
    let mut parlor = Parlor::new();
    play_games(&parlor, 1);
    parlor.stop();
    let reader = Connection::open(parlor.folder().join("parlor.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    parlor.restart();
    play_games(&parlor, 1);
}

#[test]
fn reports_give_every_readable_game_name_the_others_and_exit_1() {
    let mut parlor = Parlor::new();
    play_games(&parlor, 4);
    parlor.stop();
    let damage = "UPDATE games SET play = replace(play, 'moves', 'mowes') WHERE id = 1;
                  UPDATE games SET outcome = 'wio' WHERE id = 3";
    Connection::open(parlor.folder().join("parlor.db")).unwrap().execute_batch(damage).unwrap();
    for (words, wanted, count) in [("export", ",tictactoe,", 10), ("stats", "was won by", 2)] {
        let output = run(parlor.folder(), words);
        assert_eq!(String::from_utf8(output.stdout).unwrap().matches(wanted).count(), count);
        assert!(String::from_utf8(output.stderr).unwrap().contains("game 1, game 3"));
        assert_eq!(output.status.code(), Some(1));
    }
    assert_fails(&run(parlor.folder(), "replay 1"), "game 1 is damaged");
    parlor.restart();
    play_games(&parlor, 1);
}

#[test]
fn an_export_goes_on_past_a_damaged_page() {
    let mut parlor = Parlor::new();
    play_games(&parlor, 100);
    parlor.stop();
    let path = parlor.folder().join("parlor.db");
    let mut bytes = fs::read(&path).unwrap();
    let at = bytes.windows(8).rposition(|window| window == br#""id":100"#).unwrap();
    bytes[at / 4096 * 4096] ^= 0x40;
    fs::write(path, bytes).unwrap();
    let output = run(parlor.folder(), "export");
    let rows = String::from_utf8(output.stdout).unwrap().matches(",tictactoe,").count();
    let named = String::from_utf8(output.stderr).unwrap().matches("game ").count();
    let stats = String::from_utf8(run(parlor.folder(), "stats").stdout).unwrap();
    assert!(stats.contains(&format!("Games: {}\n", 100 - named)), "{stats}");
    assert!(named > 1 && rows / 5 + named == 100, "{rows} rows, {named} named");
}

#[test]
#[cfg(unix)]
fn the_folder_is_the_owners_alone_after_an_upgrade_too_unless_it_is_shared() {
    use std::os::unix::fs::PermissionsExt;
    let mut parlor = Parlor::new();
    let folder = parlor.folder().to_path_buf();
    let paths =
        || folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([folder.clone()]);
    let open_to_others =
        || paths().filter(|p| p.metadata().unwrap().permissions().mode() & 0o77 != 0).count();
    assert_eq!(open_to_others(), 0);
    for (other_file, expected) in [("games.log.1", 0), ("notes.txt", 2)] {
        parlor.stop();
        fs::write(folder.join(other_file), "").unwrap();
        paths()
            .for_each(|path| fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap());
        parlor.restart();
        assert_eq!(open_to_others(), expected);
    }
}

#[test]
fn a_damaged_leader_is_named_and_stops_nothing() {
    let mut parlor = Parlor::new();
    play_games(&parlor, 2);
    parlor.stop();
    let db = Connection::open(parlor.folder().join("parlor.db")).unwrap();
    db.execute("UPDATE players SET nickname = '!' WHERE id = 1", []).unwrap();
    let output = run(parlor.folder(), "stats");
    assert!(String::from_utf8(output.stdout).unwrap().contains("1. a#3, 1 win"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("player 1"));
    parlor.restart();
    parlor.guest().ask("leaderboard", json!({"tictactoe": [{"player": {"id": 3}}]}));
}

#[test]
fn a_round_that_closes_during_a_slow_export_has_its_own_rule() {
    let parlor = Parlor::new();
    let (mut filler, []) = parlor.class("filler", 5);
    filler.send(json!({"type": "bot", "count": 1000}));
    for _ in 0..5 {
        filler.send("next");
        filler.skip_to("round");
        parlor.advance(1.0);
        filler.skip_to("class_result");
    }
    let (mut host, mut students) = parlor.class::<1>("c", 5);
    let mut export = gameserver(parlor.folder(), "export").spawn().unwrap();
    // It has listed both classes by now, and the pipe is too small for the first.
    std::io::Read::read_exact(export.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    host.send(json!({"type": "next", "fraction": [1, 2]}));
    students[0].expect("round");
    round(&mut students, 1, &[60]);
    let rest = export.wait_with_output().unwrap().stdout;
    let rest = String::from_utf8_lossy(&rest);
    let last = rest.lines().last().unwrap();
    assert!(last.contains(",60,60.0,30.0,1,") && last.ends_with(",1,2,mean,,0,,,0,0"), "{last}");
}
