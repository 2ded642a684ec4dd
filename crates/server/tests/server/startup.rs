use crate::support::*;
use std::fs;
use tempfile::tempdir;

#[test]
fn the_console_says_where_to_connect_who_came_and_how_games_ended() {
    let folder = tempdir().unwrap();
    let mut server = Process::start(folder.path(), "");
    let log = format!("Log: {}", folder.path().join("games.log").display());
    let connect = format!("Connect to {}", server.address());
    assert_eq!(server.startup, ["Game server started. Waiting for players.", &connect, &log]);
    let mut peers = pair([server.named("alice"), server.guest()]);
    finish(&mut peers, WON);
    peers[0].send("bye");
    server.await_line("alice#1 connected from 127.0.0.1.");
    server.await_line("Game 1 (tictactoe) was won by alice#1.");
    server.await_line("alice#1 left.");
}

#[test]
fn durations_have_units_or_are_seconds() {
    let folder = tempdir().unwrap();
    for (text, ms) in [("90", 90_000), ("1.5", 1500), ("500ms", 500), ("2M", 120_000)] {
        let server = Process::start(folder.path(), &format!("--heartbeat {text}"));
        Peer::connect(server.address()).unwrap().expect(json!({"heartbeat_ms": ms}));
    }
}

#[test]
fn a_bad_option_is_wrong_usage() {
    let folder = tempdir().unwrap();
    for bad in [
        "--move-time 0",
        "--move-time soon",
        "--round-time 1e99",
        "--workers 0",
        "--port 70000",
        "--public-url a.example",
        "--public-url https://a.example/path",
        "--public-url https://a.example:84a3",
        "--public-url https://:8443",
        "--public-url https://me@a.example",
    ] {
        assert_eq!(run(folder.path(), bad).status.code(), Some(2), "{bad}");
    }
}

#[test]
fn the_real_clock_ends_a_game() {
    let folder = tempdir().unwrap();
    let server = Process::start(folder.path(), "--move-time 20ms");
    all_expect(&mut server.guest_pair(), json!({"outcome": "timeout"}));
}

#[test]
fn a_busy_port_or_folder_gets_one_line() {
    let (folder, other) = (tempdir().unwrap(), tempdir().unwrap());
    let server = Process::start(folder.path(), "");
    assert_fails(&run(other.path(), &format!("--port {}", server.address().port())), "--port");
    assert_fails(&run(folder.path(), "--port 0"), "another gameserver is using");
    assert_fails(&run(&folder.path().join("games.log/below"), "--port 0"), "cannot write in");
    server.named("unharmed");
}

#[test]
fn a_newer_foreign_or_damaged_database_is_refused_and_left_untouched() {
    let mut parlor = Parlor::new();
    finish(&mut pair([parlor.named("alice"), parlor.guest()]), WON);
    parlor.stop();
    let path = parlor.folder().join("parlor.db");
    let good = fs::read(&path).unwrap();
    let with = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (with(60, &[0, 0, 0, 4]), "newer version"),
        (with(68, b"else"), "not a Parlor database"),
        (b"some other file, of more than a few bytes".repeat(9), "damaged"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (with(3 * 4096, &[0xFF; 4096]), "damaged"),
    ] {
        fs::write(&path, &bytes).unwrap();
        assert_fails(&run(parlor.folder(), "--port 0"), cause);
        assert!(fs::read(&path).unwrap() == bytes, "{cause}: the file was changed");
    }
}
