//! Told means saved, and a restored backup leaves the log true.

use crate::client::*;
use crate::support::*;
use std::fs;

#[cfg(target_os = "linux")]
mod full_disk {
    use super::*;
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    fn set_full(server: &Process, is_full: bool) {
        let maximum = getrlimit(Resource::Fsize).maximum;
        let current = if is_full { Some(0) } else { maximum };
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current, maximum }).unwrap();
    }

    /// Gives the host, two students and a newcomer. Round 1 has been played.
    fn lesson(server: &Process) -> [Client; 4] {
        let mut host = server.teacher(json!({"ask": "Number", "reasons": true}));
        let mut students = server.students();
        play_round(&mut host, &mut students, &[10, 20]);
        let [ann, ben] = students;
        [host, ann, ben, server.terminal("new")]
    }

    /// Makes every kind of change to a class, and gives the replies.
    fn change_everything([host, ann, ben, new]: &mut [Client; 4]) -> Vec<Value> {
        vec![
            new.join("3"),
            ann.ask("answer", json!({"text": "11"})),
            ann.ask("reason", json!({"round": 1, "text": "why"})),
            host.ask(
                "quote",
                json!({"round": 1, "player": ann.id(), "text": "why", "shown": true}),
            ),
            host.ask("remove", json!({"players": [ben.id()]})),
            ben.hear("removed"),
            host.ask("restore", json!({"players": [ben.id()]})),
            host.ask("configure", json!({"locked": true})),
            host.ask("say", json!({"text": "hello"})),
            host.tell("reopen"),
            host.tell("close"),
            host.tell("next"),
            host.tell("take_back"),
            host.tell("next"),
            ann.pick(2, 33),
            new.tell("leave"),
        ]
    }

    #[test]
    fn whatever_a_crash_would_undo_says_so_after_a_reload_too() {
        let folder = tempfile::tempdir().unwrap();
        let server = Process::start(folder.path(), "");
        let mut people = lesson(&server);
        set_full(&server, true);
        for reply in change_everything(&mut people) {
            assert_eq!(reply["saved"], false, "{reply}");
        }
        let [host, ann, ..] = &mut people;
        ann.reconnect(&server);
        assert_fits(&ann.hear("table"), &json!({"guess": 33, "saved": false}));
        assert_eq!(host.tell("students")["saved"], false);
        for (kind, fields) in [
            ("end", json!({})),
            ("host", json!({"name": "d"})),
            ("only_classes", json!({"on": true})),
            ("erase", json!({"game": 1, "players": [ann.id()]})),
            ("delete", json!({"game": 1})),
        ] {
            let reply = host.send(request(kind, fields));
            assert!(reply["saved"] == false || reply["code"] == "unavailable", "{reply}");
        }

        drop(server);
        let server = Process::start(folder.path(), "");
        ann.reconnect(&server);
        assert_fits(&ann.attend(1), &json!({"round": 1, "guesses": [10], "answer": "1"}));
    }

    #[test]
    fn all_of_it_is_saved_once_there_is_room() {
        let folder = tempfile::tempdir().unwrap();
        let server = Process::start(folder.path(), "");
        let mut people = lesson(&server);
        set_full(&server, true);
        change_everything(&mut people);
        set_full(&server, false);
        server.await_warning("The disk works again");
        let [host, ann, ..] = &mut people;
        assert_ne!(ann.attend(1)["saved"], false);

        drop(server);
        let server = Process::start(folder.path(), "");
        for client in [&mut *host, &mut *ann] {
            client.reconnect(&server);
        }
        let table = json!({"guess": 33, "answer": "11", "locked": true, "message": "hello"});
        assert_fits(&ann.attend(1), &table);
        assert_fits(&host.attend(1), &json!({"quotes": [{}], "trend": [{"reopened": true}]}));
        assert_eq!(host.listed("presence"), json!(["here", "away", "left"]));
    }
}

#[test]
fn nothing_is_confirmed_or_shown_after_a_reload_before_it_is_on_disk() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let [mut ann, mut ben] = parlor.students();
    host.tell("next");
    for client in [&mut host, &mut ann, &mut ben] {
        client.events();
    }
    let mut bystander = parlor.guest();
    let obstacle = parlor.block_the_disk();
    ann.peer.guess(1, 5);
    host.peer.send(request("configure", json!({"locked": true})));
    // Each takes a turn of every worker, which leaves time for a reply that would come too soon.
    (0..50).for_each(|_| bystander.expect_nothing());
    assert!(![&host, &ann, &ben].iter().any(|client| client.peer.has_input()));
    drop(obstacle);
    assert_eq!(ann.hear("guessed")["saved"], true);
    assert_ne!(ben.hear("configured")["saved"], false);
}

#[test]
fn a_class_that_is_finished_again_after_a_restore_is_in_the_log_once() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"rounds": 2}));
    let mut students = parlor.students::<1>();
    play_round(&mut host, &mut students, &[10]);
    let elsewhere = tempfile::tempdir().unwrap();
    let backup = elsewhere.path().join("backup.db");
    parlor.report(&format!("backup {}", backup.display()));
    play_round(&mut host, &mut students, &[20]);
    finish(&mut parlor.guest_pair(), WON);

    parlor.stop();
    for file in ["parlor.db-wal", "parlor.db-shm"] {
        let _ = fs::remove_file(parlor.folder().join(file));
    }
    fs::copy(backup, parlor.folder().join("parlor.db")).unwrap();
    parlor.restart();
    for client in [&mut host, &mut students[0]] {
        client.reconnect(&parlor);
    }
    play_round(&mut host, &mut students, &[30]);
    finish(&mut parlor.guest_pair(), WON);
    for _ in 0..2 {
        assert_eq!(fields(&parlor.log(), "game"), ["2", "1", "3"]);
        assert!(parlor.log().contains("picks=#2:10;#2:30 "));
        parlor.restart();
    }
}
