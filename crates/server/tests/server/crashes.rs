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
fn fifty_kills_in_a_class_of_300_lose_no_confirmed_pick() {
    raise_file_limit();
    let folder = tempdir().unwrap();
    let mut rng = SmallRng::seed_from_u64(12);
    let mut server = Process::start(folder.path(), "--quiet");
    let (host, students) = server.class::<300>("c", 50);
    let mut confirmed = BTreeSet::new();
    for kill in 0..50 {
        let mut peers: Vec<_> = students.iter().map(|_| server.connect()).collect();
        let mut wall = server.returning(&host.ticket, true);
        let mut round = wall.expect("table");
        if round["open"] == false {
            round = wall.ask("next", "round");
        }
        for (peer, student) in peers.iter_mut().zip(&students) {
            let guess = json!({"type": "guess", "round": round["round"], "value": kill});
            peer.send(json!([{"type": "hello", "ticket": student.ticket}, guess]));
        }
        for peer in peers.iter_mut().take(rng.random_range(0..400)) {
            peer.expect(json!({"type": "welcome", "seated": true}));
            peer.skip_to("table");
        }
        // Not a wait for anything: it moves the kill to a random point of a commit.
        thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        drop(server);
        for peer in &mut peers {
            if let Some(pick) = peer.find("guessed") {
                confirmed
                    .insert(format!("{},{},{}", pick["round"], peer.player["id"], pick["value"]));
            }
        }
        server = Process::start(folder.path(), "--quiet");
    }
    let mut wall = server.returning(&host.ticket, true);
    wall.send("end");
    wall.skip_to("game_over");
    let export = server.report("export");
    let rows = export.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let saved: BTreeSet<_> = rows.map(|row| [row[3], row[4], row[6]].join(",")).collect();
    assert!(confirmed.len() > 1000 && confirmed.is_subset(&saved), "{}", confirmed.len());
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
