//! Faults made by lowering a running server's limits, which only Linux can do.

use crate::support::*;
use rustix::process::{Resource, Rlimit, Signal, getrlimit, kill_process, prlimit};
use std::fs;
use tempfile::tempdir;

/// `None` lifts the limit again.
fn limit(server: &Process, resource: Resource, to: Option<u64>) {
    let maximum = getrlimit(resource).maximum;
    prlimit(Some(server.pid()), resource, Rlimit { current: to.or(maximum), maximum }).unwrap();
}

#[test]
fn on_a_full_disk_play_goes_on_and_saving_resumes_with_space() {
    let folder = tempdir().unwrap();
    let server = Process::start(folder.path(), "");
    let alice = server.named("alice");
    let (mut host, mut students) = server.class::<1>("c", 2);
    limit(&server, Resource::Fsize, Some(0));

    let mut peers = pair([server.returning(&alice.ticket, false), server.guest()]);
    assert_eq!(finish(&mut peers, WON)["saved"], false);
    server.await_warning("Cannot save");
    let mut newcomer = server.connect();
    newcomer.refused(json!({"type": "hello", "nickname": "bob"}), "unavailable");
    host.send("next");
    students[0].expect("round");
    assert_eq!(round(&mut students, 1, &[33])["saved"], false);
    host.send(json!({"type": "picks", "game": 1, "round": 1}));
    assert_eq!(host.skip_to("picks")["picks"][0]["guess"], 33);

    limit(&server, Resource::Fsize, None);
    server.await_warning("The disk works again");
    newcomer.ask(json!({"type": "hello", "nickname": "bob"}), "welcome");
    peers[0].ask("leaderboard", json!({"tictactoe": [{"player": alice.player, "wins": 1}]}));
    assert_eq!(fields(&server.log(), "winner"), ["alice#1"]);
    assert_eq!(server.report("export --game 1").lines().count(), 2);
}

#[test]
fn a_log_that_cannot_be_written_catches_up_when_it_can() {
    let folder = tempdir().unwrap();
    let server = Process::start(folder.path(), "");
    let log = folder.path().join("games.log");
    fs::remove_file(&log).unwrap();
    std::os::unix::fs::symlink("/dev/full", &log).unwrap();
    (0..2).for_each(|_| assert_eq!(finish(&mut server.guest_pair(), WON)["saved"], false));
    let (mut host, mut students) = server.class::<1>("c", 2);
    open_round(&mut host, &mut students, 1);
    assert_eq!(round(&mut students, 1, &[5])["saved"], true, "a round needs no log");
    fs::remove_file(&log).unwrap();
    eventually("the log is written, with nothing but reads coming in", || {
        host.send("classes");
        log.exists() && server.log().lines().count() == 2
    });
    assert_eq!(fields(&server.log(), "game"), ["1", "2"]);
}

#[test]
fn with_no_file_descriptors_games_are_recorded_and_newcomers_wait() {
    let folder = tempdir().unwrap();
    let server = Process::start(folder.path(), "");
    let mut peers = server.guest_pair();
    limit(&server, Resource::Nofile, Some(3));
    // A waiting `accept` may already hold a descriptor for the first.
    let mut newcomers = [(); 2].map(|()| Peer::connect(server.address()).unwrap());
    server.await_warning("Cannot accept");
    assert_eq!(finish(&mut peers, WON)["saved"], true);
    assert_eq!(server.log().lines().count(), 1);
    limit(&server, Resource::Nofile, None);
    all_expect(&mut newcomers, "greeting");
}

#[test]
fn a_closed_or_stalled_console_stops_nothing() {
    for closed in [true, false] {
        let folder = tempdir().unwrap();
        let mut server = Process::start(folder.path(), "");
        server.console.take_if(|_| closed);
        // Two lines each: more than the pipe and the console's queue hold together.
        (0..7000).for_each(|_| server.guest().send("bye"));
        finish(&mut server.guest_pair(), WON);
        kill_process(server.pid(), Signal::TERM).unwrap();
        assert_eq!(server.child.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn a_refused_ticket_loses_no_result_and_is_no_reason_to_exit_1() {
    let folder = tempdir().unwrap();
    let mut server = Process::start(folder.path(), "");
    finish(&mut server.guest_pair(), WON);
    limit(&server, Resource::Fsize, Some(0));
    server.connect().refused(json!({"type": "hello", "nickname": "a"}), "unavailable");
    kill_process(server.pid(), Signal::TERM).unwrap();
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}
