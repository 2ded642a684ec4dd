//! A class of browsers, for the parts that measure one.

use crate::channel::Way;
use crate::crowd::{Crowd, is};
use crate::process::Process;
use crate::{ms, time};
use core_rules::wire::FilePart;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// Player 0 is the host.
pub struct Lesson {
    pub crowd: Crowd,
    pub game: Value,
    /// By player.
    pub tickets: BTreeMap<usize, Value>,
    /// How the students connect.
    pub way: Way,
    /// The `host` request.
    plan: Value,
    students: usize,
    round: u32,
}

pub struct RoundTimes {
    /// From each pick to its confirmation, in ms.
    pub confirmations: Vec<f64>,
    /// From the last pick to the last of the class having the result, in ms.
    pub result: f64,
}

/// A browser comes back.
pub fn sign_in(crowd: &mut Crowd, player: usize, ticket: &Value) {
    crowd.connect(player, Way::WebSocket);
    crowd.sockets.send(player, &json!({"type": "hello", "tab": new_tab(), "ticket": ticket}));
}

fn new_tab() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Gives the milliseconds from player 0's request to the last byte of the file.
pub fn export(crowd: &mut Crowd, game: &Value, format: &str) -> f64 {
    let mut offset = 0;
    time(|| {
        loop {
            let request =
                json!({"type": "export", "game": game, "format": format, "offset": offset});
            let part: FilePart = serde_json::from_value(crowd.ask(request, "export")).unwrap();
            offset += part.bytes().unwrap().len();
            if part.is_last() {
                return;
            }
        }
    })
}

impl Lesson {
    /// `plan` has any fields of `host`.
    pub fn open(server: &Process, mut plan: Value) -> Self {
        let mut crowd = Crowd::new(server.ports);
        crowd.connect(0, Way::Lines);
        let welcome = crowd.ask(json!({"type": "hello", "nickname": "teacher"}), "welcome");
        let tickets = BTreeMap::from([(0, welcome["ticket"].clone())]);
        plan["type"] = "host".into();
        plan["name"] = plan["name"].as_str().unwrap_or("class").into();
        let game = crowd.ask(plan.clone(), "table")["game"].take();
        Self { crowd, game, tickets, way: Way::WebSocket, plan, students: 0, round: 0 }
    }

    pub fn with(mut self, students: usize) -> Self {
        // By hundreds, so that those who are seated have their pings answered.
        while self.students < students {
            let count = (students - self.students).min(100);
            (0..count).for_each(|_| self.add_student(b""));
            self.await_students(count);
        }
        self
    }

    /// They send `first` ahead of their `hello`. It does not wait for their `table`.
    pub fn add_student(&mut self, first: &[u8]) {
        self.students += 1;
        let (student, name) = (self.students, &self.plan["name"]);
        let hello = json!({"type": "hello", "tab": new_tab(), "nickname": format!("s{student}")});
        self.crowd.connect(student, self.way);
        self.crowd.sockets.send_bytes(student, first);
        self.crowd.sockets.send(student, &hello);
        let answer = self.plan.get("ask").map(|_| format!("{student:07}"));
        self.crowd.sockets.send(student, &json!({"type": "join", "name": name, "answer": answer}));
    }

    pub fn await_students(&mut self, count: usize) {
        self.crowd.until(count, |_, player, line| {
            if is(line, "welcome") {
                let mut welcome: Value = serde_json::from_slice(line).unwrap();
                self.tickets.insert(player, welcome["ticket"].take());
            }
            is(line, "table")
        });
    }

    pub fn open_round(&mut self) {
        self.crowd.sockets.send(0, &json!({"type": "next"}));
        self.crowd.await_all(self.students + 1, "round");
        self.round += 1;
    }

    /// All pick at once. Gives when each player did.
    pub fn send_picks(&mut self, round: u32) -> Vec<Instant> {
        let mut sent_at = vec![Instant::now()];
        for student in 1..=self.students {
            let value = match self.plan.get("decimals") {
                Some(_) => json!(f64::from(rand::random_range(0..=10_000)) / 100.0),
                None => json!(rand::random_range(0..=100)),
            };
            sent_at.push(Instant::now());
            let pick = json!({"type": "guess", "round": round, "value": value});
            self.crowd.sockets.send(student, &pick);
        }
        sent_at
    }

    /// All pick at once, and get the result.
    pub fn pick(&mut self) -> RoundTimes {
        let (sent_at, mut confirmations) = (self.send_picks(self.round), Vec::new());
        self.crowd.until(self.students + 1, |_, player, line| {
            if is(line, "guessed") {
                assert!(line.ends_with(b"true}"), "not saved");
                confirmations.push(ms(sent_at[player].elapsed()));
            }
            is(line, "class_result")
        });
        RoundTimes { confirmations, result: ms(sent_at[self.students].elapsed()) }
    }

    pub fn play_round(&mut self) -> RoundTimes {
        self.open_round();
        self.crowd.idle(Duration::from_millis(20));
        self.pick()
    }

    /// Plays five rounds, and ends the class.
    pub fn play_out(mut self) -> Self {
        (0..5).for_each(|_| drop(self.play_round()));
        self.crowd.ask(json!({"type": "end"}), "game_over");
        self
    }

    /// The server's CPU from the first pick until all have the result and it is idle again, in ms.
    pub fn round_cpu(&mut self, server: &Process) -> f64 {
        self.open_round();
        self.crowd.idle(Duration::from_millis(100));
        let before = server.cpu();
        self.pick();
        self.crowd.idle(Duration::from_millis(20));
        ms(server.cpu() - before)
    }
}
