//! A class on the web page's transport, for the parts that measure one.

use crate::channel::Way;
use crate::crowd::{Crowd, is, named};
use crate::ms;
use crate::process::Process;
use core_rules::twothirds::Guess;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

/// Player 0 is the host.
pub struct Lesson {
    pub crowd: Crowd,
    students: usize,
    round: u32,
}

pub struct RoundTimes {
    /// From each pick to its confirmation, in ms.
    pub confirmations: Vec<f64>,
    /// From the last pick to the last of the class having the result, in ms.
    pub result: f64,
}

impl Lesson {
    pub fn open(server: &Process) -> Self {
        let mut crowd = Crowd::new(server.ports);
        crowd.connect(0, Way::WebSocket);
        crowd.sockets.send(0, &named(0));
        let mut lesson = Self { crowd, students: 0, round: 0 };
        lesson.ask(json!({"type": "host", "name": "class"}), "table");
        lesson
    }

    pub fn with(students: usize, server: &Process) -> Self {
        let mut lesson = Self::open(server);
        (0..students).for_each(|_| lesson.add_student());
        lesson.crowd.await_all(students, "table");
        lesson
    }

    /// Does not wait for their `table`.
    pub fn add_student(&mut self) {
        self.students += 1;
        self.crowd.connect(self.students, Way::WebSocket);
        self.crowd.sockets.send(self.students, &named(self.students));
        self.crowd.sockets.send(self.students, &json!({"type": "join", "name": "class"}));
    }

    /// The host's request. Gives the answer.
    pub fn ask(&mut self, request: Value, kind: &str) -> Value {
        self.crowd.sockets.send(0, &request);
        let mut answer = Value::Null;
        self.crowd.until(1, |_, player, line| {
            let is_answer = player == 0 && is(line, kind);
            if is_answer {
                answer = serde_json::from_slice(line).unwrap();
            }
            is_answer
        });
        answer
    }

    pub fn open_round(&mut self) {
        self.crowd.sockets.send(0, &json!({"type": "next"}));
        self.crowd.await_all(self.students + 1, "round");
        self.round += 1;
    }

    /// All pick at once.
    pub fn pick(&mut self) -> RoundTimes {
        let mut sent_at = vec![Instant::now()];
        let mut confirmations = Vec::new();
        let mut results = 0;
        let mut hear = |sent_at: &[Instant], player: usize, line: &[u8]| {
            if is(line, "guessed") {
                assert!(line.ends_with(b"true}"), "not saved");
                confirmations.push(ms(sent_at[player].elapsed()));
            }
            results += usize::from(is(line, "class_result"));
            results
        };
        for student in 1..=self.students {
            let pick = Guess::new(rand::random_range(0..=100)).unwrap();
            sent_at.push(Instant::now());
            self.crowd
                .sockets
                .send(student, &core_rules::wire::ClientMessage::guess(self.round, pick));
        }
        let everyone = self.students + 1;
        self.crowd.until(1, |_, player, line| hear(&sent_at, player, line) == everyone);
        RoundTimes { confirmations, result: ms(sent_at[self.students].elapsed()) }
    }

    /// The server's CPU from the first pick until all have the result, in ms.
    pub fn round_cpu(&mut self, server: &Process) -> f64 {
        self.open_round();
        self.crowd.idle(Duration::from_millis(300));
        let before = server.cpu();
        self.pick();
        ms(server.cpu() - before)
    }
}
