//! Players in games of all three kinds and on all three transports, who keep leaving and coming
//! back, on a server that is killed twice.

use crate::channel::{Ports, WAYS};
use crate::crowd::{Crowd, hello, is};
use crate::process::{Process, folder};
use core_rules::tictactoe::Mark;
use core_rules::twothirds::Guess;
use core_rules::wire::{self, ClientMessage, Envelope, Reason, ServerMessage, TableView};
use core_rules::{Code, Outcome, Role};
use rand::seq::IteratorRandom;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Of each 100 players: one hosts a class, 19 study in it, 40 play 2/3 and 40 tic-tac-toe.
#[derive(PartialEq)]
enum Part {
    Host,
    Student,
    TwoThirds,
    TicTacToe,
}

#[derive(Default, Clone)]
struct Player {
    ticket: Option<String>,
    symbol: Option<Mark>,
}

enum Deed {
    Send(ClientMessage),
    Connect,
}

struct Evening {
    players: Vec<Player>,
    /// A player has at most one deed in mind; a new one replaces it.
    plans: Vec<Option<(Instant, Deed)>>,
    most_thinking: Duration,
    games_ended: usize,
    /// Anything that should not have happened, and how often it did.
    wrongs: BTreeMap<String, usize>,
}

fn part(player: usize) -> Part {
    match player % 100 {
        0 => Part::Host,
        1..20 => Part::Student,
        20..60 => Part::TwoThirds,
        _ => Part::TicTacToe,
    }
}

fn request(fields: Value) -> ClientMessage {
    serde_json::from_value(fields).unwrap()
}

fn take_seat(player: usize) -> ClientMessage {
    let name = format!("class {}", player / 100);
    request(match part(player) {
        Part::Host => json!({"type": "host", "name": name, "rounds": 5, "ask": "Number"}),
        Part::Student => json!({"type": "join", "name": name, "answer": player.to_string()}),
        Part::TwoThirds => json!({"type": "join"}),
        Part::TicTacToe => json!({"type": "pair"}),
    })
}

/// Each of these has a reply that leads to the next.
fn host_control() -> ClientMessage {
    request(match rand::random_range(0..12) {
        0 => {
            json!({"type": "configure", "chat": rand::random::<bool>(), "names": rand::random::<bool>()})
        }
        1 => json!({"type": "students"}),
        2 => json!({"type": "next", "fraction": [1, 2], "statistic": "median"}),
        _ => json!({"type": "next"}),
    })
}

impl Evening {
    fn plan(&mut self, player: usize, deed: Deed) {
        self.plans[player] =
            Some((Instant::now() + self.most_thinking.mul_f64(rand::random()), deed));
    }

    fn wrong(&mut self, what: String) {
        *self.wrongs.entry(what).or_default() += 1;
    }

    fn hear(&mut self, player: usize, Envelope { message, saved, .. }: Envelope) {
        if saved == Some(false) {
            self.wrong("not saved".into());
        }
        let pick = |round: u32| {
            ClientMessage::guess(round, Guess::new(rand::random_range(0..=100)).unwrap())
        };
        let is_host = part(player) == Part::Host;
        let request = match message {
            ServerMessage::Welcome { ticket, seated, .. } => {
                self.players[player].ticket = ticket.map(|ticket| ticket.to_string());
                (!seated).then(|| take_seat(player))
            }
            ServerMessage::Match { symbol, .. } => {
                return self.players[player].symbol = Some(symbol);
            }
            ServerMessage::Board { cells, turn, .. } => {
                let cell = cells
                    .free_cells()
                    .choose(&mut rand::rng())
                    .filter(|_| turn == self.players[player].symbol);
                cell.map(|cell| ClientMessage::Move {
                    row: cell.row().into(),
                    col: cell.col().into(),
                    ply: None,
                })
            }
            ServerMessage::MatchOver { outcome, .. } => {
                if outcome == Outcome::Timeout {
                    self.wrong("timed out of a match".into());
                }
                self.games_ended += 1;
                Some(ClientMessage::Replay { yes: rand::random_ratio(9, 10) })
            }
            ServerMessage::Table(TableView::TwoThirds(table)) => {
                (table.round > 0).then(|| pick(table.round))
            }
            ServerMessage::Table(TableView::Class(table)) if table.role == Role::Host => {
                Some(if table.open { ClientMessage::Close } else { host_control() })
            }
            ServerMessage::Table(TableView::Class(table)) => table.open.then(|| pick(table.round)),
            ServerMessage::Round { round, .. } if !is_host => Some(pick(round)),
            ServerMessage::ClassResult { .. } | ServerMessage::Configured(_) if is_host => {
                Some(host_control())
            }
            ServerMessage::Students { students, .. } => match students.last() {
                Some(last) if rand::random_ratio(1, 4) => {
                    Some(ClientMessage::Remove { players: Some(vec![last.player.id]), bots: None })
                }
                _ => Some(host_control()),
            },
            ServerMessage::Removed { .. } => Some(take_seat(player)),
            ServerMessage::GameOver { .. } => {
                self.games_ended += 1;
                Some(take_seat(player))
            }
            // Until the next class.
            ServerMessage::Error(problem)
                if [Code::NoSuchGame, Code::Removed].contains(&problem.code) =>
            {
                Some(take_seat(player))
            }
            ServerMessage::Goodbye { reason } => {
                if !matches!(reason, Reason::PartnerLeft | Reason::NoReplay) {
                    self.wrong(format!("goodbye: {reason:?}"));
                }
                self.plans[player] = Some((Instant::now(), Deed::Connect));
                None
            }
            _ => None,
        };
        if let Some(request) = request {
            self.plan(player, Deed::Send(request));
        }
    }

    fn new(players: usize, most_thinking: Duration) -> Self {
        let plans = (0..players).map(|_| None).collect();
        let mut evening = Self {
            players: vec![Player::default(); players],
            plans,
            most_thinking,
            games_ended: 0,
            wrongs: BTreeMap::new(),
        };
        (0..players).for_each(|player| evening.plan(player, Deed::Connect));
        evening
    }

    /// Every 10 ms, one player's connection breaks or they quit, and they come back at once.
    fn play(&mut self, crowd: &mut Crowd, time: Duration) {
        let end = Instant::now() + time;
        while Instant::now() < end {
            let tick = Instant::now() + Duration::from_millis(10);
            let leaver = rand::random_range(0..self.players.len());
            if self.players[leaver].ticket.is_some() {
                if rand::random() {
                    crowd.sockets.send(leaver, &ClientMessage::Bye);
                }
                self.plans[leaver] = Some((Instant::now(), Deed::Connect));
            }
            for (player, plan) in self.plans.iter_mut().enumerate() {
                match plan.take_if(|(at, _)| *at <= tick) {
                    Some((_, Deed::Send(request))) => crowd.sockets.send(player, &request),
                    Some((_, Deed::Connect)) => {
                        let ticket = self.players[player].ticket.clone();
                        crowd.connect(player, WAYS[player % 3]);
                        crowd.sockets.send(
                            player,
                            &hello(ticket.is_none().then(|| format!("p{player}")), ticket),
                        );
                    }
                    None => {}
                }
            }
            for _ in 0..1000 {
                crowd.pump(tick.duration_since(Instant::now()), |_, player, line| {
                    if !is(line, "lobby") {
                        self.hear(player, wire::decode(line).unwrap());
                    }
                });
                if Instant::now() >= tick {
                    break;
                }
            }
        }
    }
}

/// Leaves a sample of games of every kind on a server's record.
pub fn play_briefly(ports: Ports) {
    Evening::new(200, Duration::from_millis(10))
        .play(&mut Crowd::new(ports), Duration::from_secs(3));
}

pub fn soak() {
    let folder = folder();
    let mut server = Process::parlor(folder.path(), &[]);
    let (mut crowd, mut evening) =
        (Crowd::new(server.ports), Evening::new(10_000, Duration::from_secs(3)));
    for _ in 0..2 {
        evening.play(&mut crowd, Duration::from_secs(15));
        drop(server);
        server = Process::parlor(folder.path(), &[]);
        crowd = Crowd::new(server.ports);
        (0..evening.players.len()).for_each(|player| evening.plan(player, Deed::Connect));
        println!("  killed and started again, with {} results heard", evening.games_ended);
    }
    let mut samples = Vec::new();
    for tens in 1..=12 {
        evening.play(&mut crowd, Duration::from_secs(10));
        let (threads, mib) = (server.status("Threads"), server.status("VmRSS") / 1024.0);
        let files = std::fs::read_dir(format!("/proc/{}/fd", server.child.id())).unwrap().count();
        println!(
            "  {:>3} s: {files} open files, {threads} threads, {mib:.1} MiB, {} results heard",
            tens * 10,
            evening.games_ended
        );
        assert!(files > 9900, "the players are not all connected");
        samples.push((threads, mib));
    }
    assert!(evening.wrongs.is_empty(), "{:?}", evening.wrongs);
    assert!(samples.iter().all(|sample| sample.0 == samples[0].0), "the number of threads changed");
    assert!(samples[11].1 <= samples[7].1 * 1.05, "memory grew by over 5% in the last 40 s");
    println!("  Nobody was wrongly timed out, threads were fixed, and memory is level.");
}
