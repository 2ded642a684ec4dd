use crate::support::*;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rustix::process::{Signal, kill_process};
use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;
use tempfile::tempdir;

/// Takes new tickets and plays until the server dies, passing on each ticket and result.
fn play_until_killed(address: SocketAddr, told: &Sender<Value>) -> Option<()> {
    for _ in 0..1000 {
        let mut peer = Peer::connect(address).ok()?;
        peer.send(json!([{"type": "hello", "nickname": "p"}, "pair"]));
        let mut symbol = Value::Null;
        while let Some(message) = peer.next() {
            match message["type"].as_str()? {
                "welcome" => told.send(message).ok()?,
                "match" => symbol = message["symbol"].clone(),
                "board" if message["turn"] == symbol => {
                    peer.send(move_to(WON[message["ply"].as_u64()? as usize]))
                }
                "match_over" => {
                    peer.send(json!({"type": "replay", "yes": message["game"].as_u64()? % 3 != 0}));
                    told.send(message).ok()?;
                }
                _ => {}
            }
        }
    }
    None
}

#[test]
fn a_hundred_kills_under_load_lose_nothing_that_a_player_was_told() {
    let folder = tempdir().unwrap();
    let mut rng = SmallRng::seed_from_u64(9);
    let mut told = Vec::new();
    for _ in 0..100 {
        let server = Process::start(folder.path(), "--quiet --workers 2");
        let (address, (tell, heard)) = (server.address(), mpsc::channel());
        thread::scope(|scope| {
            (0..6).for_each(|_| drop(scope.spawn(|| play_until_killed(address, &tell))));
            told.extend(
                (0..rng.random_range(0..25)).map(|_| heard.recv_timeout(PATIENCE).unwrap()),
            );
            // Not a wait for anything: it moves the kill to a random point of a commit.
            thread::sleep(Duration::from_micros(rng.random_range(0..2000)));
            drop(server);
        });
        told.extend(heard.try_iter());
    }

    let server = Process::start(folder.path(), "--quiet");
    let log = server.log();
    let logged: BTreeMap<_, _> =
        fields(&log, "game").into_iter().zip(fields(&log, "winner")).collect();
    assert_eq!(logged.len(), log.lines().count(), "a game is in the log twice");
    assert!(server.report("stats").contains(&format!("Games: {}\n", logged.len())));
    let mut player_ids = BTreeSet::new();
    for message in &told {
        if message["type"] == "welcome" {
            assert!(player_ids.insert(message["player"]["id"].as_u64()), "an ID was issued twice");
            assert_eq!(server.returning(&message["ticket"], false).player, message["player"]);
        } else {
            assert_eq!(
                logged[&message["game"].to_string()],
                format!("p#{}", message["winner"]["id"])
            );
        }
    }
    assert!(
        logged.len() > 100 && player_ids.len() > 100,
        "the load was too light to show anything"
    );
    let db = rusqlite::Connection::open(folder.path().join("parlor.db")).unwrap();
    let counted = "SELECT winner, count(*), max(finished) FROM games WHERE winner GROUP BY 1";
    let kept = "SELECT player, wins, reached FROM wins";
    for difference in [format!("{counted} EXCEPT {kept}"), format!("{kept} EXCEPT {counted}")] {
        assert!(!db.prepare(&difference).unwrap().exists([]).unwrap(), "the leaderboard disagrees");
    }
}

#[test]
fn a_classs_closed_rounds_outlive_a_kill() {
    let folder = tempdir().unwrap();
    let server = Process::start(folder.path(), "");
    let (mut host, mut students) = server.class::<2>("c", 5);
    host.send("next");
    all_expect(&mut students, "round");
    round(&mut students, 1, &[20, 40]);
    drop(server);
    let server = Process::start(folder.path(), "");
    assert!(
        server
            .log()
            .contains("outcome=crash winner=- host=teacher#1 fraction=2/3 picks=#2:20,#3:40 ")
    );
    let request = json!({"type": "picks", "game": 1, "round": 1});
    server
        .returning(&host.ticket, false)
        .ask(request, json!({"picks": [{"guess": 20}, {"guess": 40}]}));
}

#[test]
fn sigint_and_sigterm_say_goodbye_record_and_exit_0() {
    for signal in [Signal::INT, Signal::TERM] {
        let folder = tempdir().unwrap();
        let mut server = Process::start(folder.path(), "");
        let mut peers = server.guest_pair();
        kill_process(server.pid(), signal).unwrap();
        peers.iter_mut().for_each(|peer| peer.expect_goodbye("shutdown"));
        assert_eq!(server.child.wait().unwrap().code(), Some(0));
        assert_eq!(fields(&server.log(), "outcome"), ["shutdown"]);
    }
}
