//! A thousand players doing one thing at once.

use crate::crowd::{Crowd, hello, is};
use crate::process::{Process, folder};
use crate::{median, ms, report, worst};
use core_rules::wire::ClientMessage;
use std::time::{Duration, Instant};

const PLAYERS: usize = 1000;
const RUNS: usize = 9;

fn named(player: usize) -> ClientMessage {
    hello(Some(format!("player{player}")), None)
}

/// From the first connection to the last player having ticket, leaderboard and lobby.
pub fn tickets() {
    let run = |_| {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let start = Instant::now();
        Crowd::arrive(server.port, PLAYERS, |player| vec![named(player)])
            .await_all(PLAYERS, "lobby");
        ms(start.elapsed())
    };
    let times: Vec<_> = (0..RUNS).map(run).collect();
    println!("  median {:.1} ms", median(&times));
    report("1,000 new tickets at once, worst of 9", worst(&times), "ms", 1000.0);
}

/// From sending the last pick to the last of the class having the result.
pub fn class() {
    let folder = folder();
    let server = Process::parlor(folder.path(), &[]);
    let host = ClientMessage::Host { name: "class".into(), rounds: RUNS as i64, fraction: None };
    let mut crowd = Crowd::arrive(server.port, 1, |player| vec![named(player), host.clone()]);
    crowd.await_all(1, "table");
    for student in 1..=PLAYERS {
        crowd.connect(student);
        crowd.sockets.send(student, &named(student));
        crowd.sockets.send(student, &ClientMessage::Join { name: Some("class".into()) });
    }
    crowd.await_all(PLAYERS, "table");
    let run = |round| {
        crowd.idle(Duration::from_millis(100));
        crowd.sockets.send(0, &ClientMessage::Next);
        let mut last_pick = Instant::now();
        crowd.until(PLAYERS + 1, |sockets, player, line| {
            if player > 0 && is(line, "round") {
                last_pick = Instant::now();
                sockets.send(
                    player,
                    &ClientMessage::Guess { round, value: rand::random_range(0..=100) },
                );
            }
            is(line, "class_result")
        });
        ms(last_pick.elapsed())
    };
    let times: Vec<_> = (1..=RUNS as i64).map(run).collect();
    println!("  median {:.1} ms", median(&times));
    report("last pick to the result for all 1,000, worst of 9", worst(&times), "ms", 100.0);
}
