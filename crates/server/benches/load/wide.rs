//! Every other feature at three sizes, to show that none grows faster than its job.

use crate::crowd::{Crowd, decode, hello, is};
use crate::process::{Process, folder};
use crate::{median, ms, us};
use core_rules::wire::{ClientMessage, ServerMessage};
use serde_json::json;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const SIZES: [usize; 3] = [100, 1000, 10_000];

pub fn every_feature() {
    let columns = SIZES.map(measure);
    println!(
        "  {:<50}{}",
        "players online (ten times as many on record)",
        SIZES.map(|n| format!("{n:>9}")).concat()
    );
    for (row, (what, _)) in columns[0].iter().enumerate() {
        println!(
            "  {what:<50}{}",
            columns.each_ref().map(|column| format!("{:>9.1}", column[row].1)).concat()
        );
    }
}

/// Issues real tickets, then adds nine times as many players, with wins, behind the server's back.
fn enrol(folder: &Path, online: usize) -> Vec<String> {
    let server = Process::parlor(folder, &[]);
    let mut tickets = Vec::new();
    Crowd::arrive(server.ports, online, |n| vec![hello(Some(format!("player{n}")), None)]).until(
        online,
        |_, _, line| {
            let is_welcome = is(line, "welcome");
            if is_welcome && let ServerMessage::Welcome { ticket, .. } = decode(line) {
                tickets.push(ticket.unwrap().to_string());
            }
            is_welcome
        },
    );
    drop(server);
    let sql = format!(
        "WITH RECURSIVE ids(n) AS (SELECT {online} + 1 UNION ALL SELECT n + 1 FROM ids WHERE n < 10 * {online})
             INSERT INTO players (id, nickname, secret_hash)
             SELECT n, 'other' || n, randomblob(32) FROM ids;
         INSERT INTO wins SELECT kind, id, 1 + abs(random() % 50), -id
             FROM players, (SELECT 'twothirds' AS kind UNION SELECT 'tictactoe');
         UPDATE register SET last_player = 10 * {online};"
    );
    rusqlite::Connection::open(folder.join("parlor.db")).unwrap().execute_batch(&sql).unwrap();
    tickets
}

fn measure(online: usize) -> Vec<(&'static str, f64)> {
    let folder = folder();
    let tickets = enrol(folder.path(), online);
    let server = Process::parlor(folder.path(), &[]);
    let mut rows = Vec::new();
    let mut cpu = server.cpu();
    let mut cpu_for_each =
        |count: usize| us(server.cpu() - std::mem::replace(&mut cpu, server.cpu())) / count as f64;

    let mut crowd =
        Crowd::arrive(server.ports, online, |n| vec![hello(None, Some(tickets[n].clone()))]);
    crowd.await_all(online, "lobby");
    rows.push(("signing in: server CPU for each, µs", cpu_for_each(online)));

    crowd.idle(Duration::from_secs(10));
    rows.push(("heartbeat: server CPU for each ping and pong, µs", cpu_for_each(crowd.pings)));

    let tell =
        ClientMessage::Say { text: "psst".into(), to: Some(format!("player{}", online / 2)) };
    rows.push((
        "leaderboard: round trip, µs",
        round_trip(&mut crowd, &ClientMessage::Leaderboard, "leaderboard", 1, 99),
    ));
    rows.push((
        "private message: to both players, µs",
        round_trip(&mut crowd, &tell, "chat", 2, 21),
    ));
    let say = ClientMessage::Say { text: "Good evening, all!".into(), to: None };
    rows.push((
        "lobby chat: to everyone, ms",
        round_trip(&mut crowd, &say, "chat", online, 9) / 1e3,
    ));
    rows.push((
        "gameclient: start to the lobby, ms",
        client_start(server.ports.game, folder.path()),
    ));

    // Tables of five, so that they wait for `ready`.
    cpu_for_each(1);
    for makers in [true, false] {
        let seats = (0..online).filter(|player| (player % 5 == 0) == makers);
        for player in seats.clone() {
            let name = format!("table {}", player / 5);
            crowd.sockets.send(
                player,
                &if makers {
                    ClientMessage::Create { name }
                } else {
                    ClientMessage::Join { name: Some(name), answer: None, game: None }
                },
            );
        }
        crowd.await_all(if makers { online / 5 } else { online / 5 * (2 + 3 + 4 + 5) }, "table");
    }
    rows.push(("creating or joining a game: server CPU, µs", cpu_for_each(online)));
    rows.push((
        "lobby list: round trip, µs",
        round_trip(&mut crowd, &ClientMessage::Lobby, "lobby", 1, 99),
    ));

    (0..online).for_each(|player| crowd.sockets.send(player, &ClientMessage::Ready));
    crowd.await_all(online, "round");
    cpu_for_each(1);
    // Nobody is out before round 5.
    for round in 1..=4 {
        (0..online).for_each(|player| {
            crowd.sockets.send(
                player,
                &json!({"type": "guess", "round": round, "value": rand::random_range(0..=100)}),
            )
        });
        crowd.await_all(online, "round");
    }
    rows.push(("2/3 rounds: server CPU for a pick, µs", cpu_for_each(4 * online)));

    let mut last = Crowd::arrive(server.ports, 1, |_| vec![hello(None, None)]);
    let start = Instant::now();
    for player in 0..online {
        crowd.sockets.send(player, &ClientMessage::Bye);
        crowd.sockets.close(player);
    }
    let mut is_empty = false;
    while !is_empty {
        assert!(start.elapsed() < Duration::from_mins(1));
        last.sockets.send(0, &ClientMessage::Lobby);
        last.until(1, |_, _, line| {
            let ServerMessage::Lobby(lobby) = decode(line) else { return false };
            is_empty = (lobby.player_count, lobby.game_count) == (1, 1);
            true
        });
    }
    rows.push(("everyone quits mid-game: until all recorded, ms", ms(start.elapsed())));
    rows
}

/// The median time, in µs, from a request to so many replies. A new player asks each time.
fn round_trip(
    crowd: &mut Crowd,
    request: &ClientMessage,
    kind: &str,
    replies: usize,
    runs: usize,
) -> f64 {
    let run = |run: usize| {
        let start = Instant::now();
        crowd.sockets.send(run % 40, request);
        crowd.await_all(replies, kind);
        us(start.elapsed())
    };
    median(&(0..runs).map(run).collect::<Vec<_>>())
}

fn client_start(port: u16, home: &Path) -> f64 {
    let run = |_| {
        let mut client =
            Command::new(Path::new(env!("CARGO_BIN_EXE_gameserver")).with_file_name("gameclient"));
        client.args(["twothirds", "--name", "alice", "--server", &format!("127.0.0.1:{port}")]);
        let start = Instant::now();
        let client = client
            .env("XDG_CONFIG_HOME", home)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut client = client.expect("run `make` first, for gameclient");
        let mut lines = BufReader::new(client.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("Players online")));
        let time = ms(start.elapsed());
        client.wait().unwrap();
        time
    };
    median(&(0..9).map(run).collect::<Vec<_>>())
}
