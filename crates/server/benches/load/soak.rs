//! Players in games of all three kinds and on all three transports, who keep leaving and coming
//! back, on a server that is killed twice.

use crate::channel::{Ports, WAYS};
use crate::crowd::{Crowd, hello, is};
use crate::process::{Process, folder};
use core_rules::wire::ClientMessage;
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
    symbol: Value,
}

enum Deed {
    Send(Value),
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

fn take_seat(player: usize) -> Value {
    let name = format!("class {}", player / 100);
    match part(player) {
        Part::Host => json!({"type": "host", "name": name, "rounds": 5, "ask": "Number"}),
        Part::Student => json!({"type": "join", "name": name, "answer": player.to_string()}),
        Part::TwoThirds => json!({"type": "join"}),
        Part::TicTacToe => json!({"type": "pair"}),
    }
}

/// Each of these has a reply that leads to the next.
fn host_control() -> Value {
    match rand::random_range(0..12) {
        0 => {
            json!({"type": "configure", "chat": rand::random::<bool>(), "names": rand::random::<bool>()})
        }
        1 => json!({"type": "students"}),
        2 => json!({"type": "next", "fraction": [1, 2], "statistic": "median"}),
        _ => json!({"type": "next"}),
    }
}

impl Evening {
    fn plan(&mut self, player: usize, deed: Deed) {
        self.plans[player] =
            Some((Instant::now() + self.most_thinking.mul_f64(rand::random()), deed));
    }

    fn wrong(&mut self, what: String) {
        *self.wrongs.entry(what).or_default() += 1;
    }

    /// It takes plain JSON, so that an earlier release can be played too.
    fn hear(&mut self, player: usize, message: &Value) {
        let text = |field: &str| message[field].as_str().unwrap_or_default();
        let value = rand::random_range(0..=100);
        let pick = || json!({"type": "guess", "round": message["round"], "value": value});
        let (is_host, is_open) = (part(player) == Part::Host, message["open"] == true);
        if message["saved"] == false || text("outcome") == "timeout" {
            self.wrong(format!("{}: not saved, or timed out", text("type")));
        }
        self.games_ended += usize::from(["match_over", "game_over"].contains(&text("type")));
        let request = match text("type") {
            "welcome" => {
                self.players[player].ticket = Some(text("ticket").into());
                (message["seated"] == false).then(|| take_seat(player))
            }
            "match" => return self.players[player].symbol = message["symbol"].clone(),
            "board" if message["turn"] == self.players[player].symbol => {
                let free = text("cells").match_indices('.').choose(&mut rand::rng());
                free.map(|(at, _)| json!({"type": "move", "row": at / 3 + 1, "col": at % 3 + 1}))
            }
            "match_over" => Some(json!({"type": "replay", "yes": rand::random_ratio(9, 10)})),
            "table" if is_host && is_open => Some(json!({"type": "close"})),
            "table" | "class_result" | "configured" if is_host => Some(host_control()),
            "table" if text("kind") == "class" => is_open.then(pick),
            "table" => (message["round"] != 0).then(pick),
            "round" if !is_host => Some(pick()),
            "students" => match message["students"].as_array().and_then(|list| list.last()) {
                Some(last) if rand::random_ratio(1, 4) => {
                    Some(json!({"type": "remove", "players": [last["player"]["id"]]}))
                }
                _ => Some(host_control()),
            },
            "removed" | "game_over" => Some(take_seat(player)),
            // Until the next class.
            "error" if ["no_such_game", "removed"].contains(&text("code")) => {
                Some(take_seat(player))
            }
            "error" if is_host && text("code") == "no_such_player" => Some(host_control()),
            "goodbye" => {
                if !["partner_left", "no_replay"].contains(&text("reason")) {
                    self.wrong(format!("goodbye: {}", text("reason")));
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
                        self.hear(player, &serde_json::from_slice(line).unwrap());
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
