//! Records the transcripts in `core-rules/tests/transcripts` from the real server, and fails if
//! they have changed. `make transcripts` writes them anew.
//!
//! Each line is a message that one person got, or `{"fresh": TABLE}`: the table that the server
//! gave when it was asked again at that point.

use crate::support::*;
use serde_json::{Value, json};
use std::path::Path;

/// Which of the six draws of four students into two groups comes is chance.
const MAX_DRAWS: usize = 200;

struct Viewer {
    peer: Peer,
    lines: Vec<Value>,
}

impl Viewer {
    /// `request` is the one that seats them.
    fn new(fixture: &Fixture, nickname: &str, request: Value) -> Self {
        let mut peer = Peer::named(&fixture.address, nickname);
        let table = peer.ask(request);
        peer.received = vec![table];
        Self { peer, lines: Vec::new() }
    }

    /// Notes all that has come so far.
    fn catch_up(&mut self) {
        self.peer.tell("leaderboard");
        self.lines.append(&mut self.peer.received);
    }

    fn note_fresh(&mut self, ask: impl FnOnce(&mut Peer) -> Value) {
        self.catch_up();
        self.lines.push(json!({"fresh": steady(ask(&mut self.peer))}));
        self.peer.tell("leaderboard");
        self.peer.received.clear();
    }

    fn check(mut self, name: &str) {
        self.lines.retain(|line| {
            !matches!(line["type"].as_str(), Some("leaderboard" | "progress" | "ping"))
        });
        let text: String =
            self.lines.into_iter().map(|line| format!("{}\n", steady(line))).collect();
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core-rules/tests/transcripts");
        let path = folder.join(format!("{name}.jsonl"));
        if std::env::var_os("UPDATE_TRANSCRIPTS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let saved = std::fs::read_to_string(path).unwrap();
        let change = saved.lines().zip(text.lines()).find(|(saved, now)| saved != now);
        assert!(saved == text, "{name} is stale: run `make transcripts`\n{change:#?}");
    }
}

/// Without what depends on timing, or what no event tells.
fn steady(mut message: Value) -> Value {
    let fields = message.as_object_mut().unwrap();
    fields.remove("id");
    fields.remove("progress");
    if fields.get("ms_left").is_some_and(Value::is_number) {
        message["ms_left"] = 0.into();
    }
    if message["kind"] == "class" && message["role"] != "host" {
        message["players"] = 0.into();
    }
    message
}

fn last_table(peer: &Peer) -> &Value {
    peer.received.iter().rfind(|message| message["type"] == "table").unwrap()
}

fn guess(round: u32, value: f64) -> Value {
    json!({"type": "guess", "round": round, "value": value})
}

#[test]
fn the_transcripts_of_a_six_seat_game_are_current() {
    let fixture = Fixture::new();
    let mut player = Viewer::new(&fixture, "ann", json!({"type": "create", "name": "g"}));
    let [mut ben, mut cat] = ["ben", "cat"].map(|name| Peer::named(&fixture.address, name));
    for other in [&mut ben, &mut cat] {
        other.ask(json!({"type": "join", "name": "g"}));
    }
    [&mut player.peer, &mut ben, &mut cat].into_iter().for_each(|peer| drop(peer.tell("ready")));
    player.peer.expect("round");
    let watch = json!({"type": "watch", "name": "g"});
    let mut watcher = Viewer::new(&fixture, "wes", watch.clone());

    let mut note_fresh = |player: &mut Viewer| {
        player.note_fresh(|peer| {
            *peer = Peer::hello(&fixture.address, json!({"type": "hello", "ticket": peer.ticket}));
            peer.expect("table")
        });
        watcher.note_fresh(|peer| {
            peer.tell("leave");
            peer.ask(watch.clone())
        });
    };
    for round in 1..=5 {
        player.peer.ask(guess(round, 20.0));
        if round == 1 {
            note_fresh(&mut player);
        }
        ben.ask(guess(round, 20.0));
        cat.ask(guess(round, 80.0));
        player.peer.expect("round");
    }
    // With cat eliminated, the zero rule applies.
    note_fresh(&mut player);
    cat.tell("leave");
    for round in 6..=8 {
        player.peer.ask(guess(round, 1.0));
        ben.ask(guess(round, 1.0));
        player.peer.expect("round");
    }
    note_fresh(&mut player);
    player.check("twothirds-player");
    watcher.check("twothirds-watcher");
}

struct Class {
    host: Viewer,
    student: Viewer,
    watcher: Viewer,
    others: [Peer; 3],
}

impl Class {
    fn new(fixture: &Fixture) -> Self {
        let plan = json!({
            "type": "host", "name": "c", "rounds": 3, "decimals": true, "reasons": true,
            "group_size": 2, "note": "For a cake",
        });
        let join = json!({"type": "join", "name": "c"});
        Self {
            host: Viewer::new(fixture, "host", plan),
            student: Viewer::new(fixture, "ann", join.clone()),
            watcher: Viewer::new(fixture, "wes", json!({"type": "watch", "name": "c"})),
            others: ["ben", "cat", "dan"].map(|name| {
                let mut other = Peer::named(&fixture.address, name);
                other.ask(join.clone());
                other
            }),
        }
    }

    fn note_fresh(&mut self) {
        for member in [&mut self.host, &mut self.student] {
            member.note_fresh(|peer| peer.ask(json!({"type": "attend", "game": 1})));
        }
        let watch = json!({"type": "enter", "name": "c", "watch": true});
        self.watcher.note_fresh(|peer| {
            peer.ask(watch);
            last_table(peer).clone()
        });
    }

    fn host_asks(&mut self, request: Value) {
        self.host.peer.ask(request);
        self.note_fresh();
    }

    /// Opens round 1 until ann and ben are group 1, and forgets the other tries.
    fn draw_groups(&mut self) {
        for _ in 0..MAX_DRAWS {
            self.host.peer.tell("next");
            let groups = [&mut self.student.peer, &mut self.others[0]].map(|peer| {
                peer.tell("leaderboard");
                last_table(peer)["group"].clone()
            });
            if groups == [1, 1] {
                return self.note_fresh();
            }
            self.host.peer.tell("take_back");
            for viewer in [&mut self.host, &mut self.student, &mut self.watcher] {
                viewer.peer.tell("leaderboard");
                viewer.peer.received.clear();
            }
        }
        panic!("ann and ben were never group 1");
    }

    fn others_pick(&mut self, round: u32) {
        for (other, value) in self.others.iter_mut().zip([50.0, 0.5, 12.25]) {
            other.ask(guess(round, value));
        }
        self.note_fresh();
    }
}

#[test]
fn the_transcripts_of_a_class_are_current() {
    let fixture = Fixture::new();
    let mut class = Class::new(&fixture);
    class.host_asks(json!({"type": "configure", "chat": true, "fraction": [1, 2]}));
    class.draw_groups();
    class.student.peer.ask(guess(1, 22.2));
    class.student.peer.ask(json!({"type": "reason", "round": 1, "text": "A hunch"}));
    class.note_fresh();
    class.others_pick(1);

    class.host_asks(json!({"type": "say", "text": "Once more"}));
    class.host_asks(json!({"type": "reopen"}));
    class.host_asks(json!({"type": "close"}));
    class.host_asks(json!({"type": "configure", "statistic": "median", "locked": true}));
    class.host_asks(json!({"type": "configure", "names": false, "levels": true, "message": ""}));
    class.host_asks(json!({"type": "next", "fraction": [3, 4]}));
    class.host_asks(json!({"type": "take_back"}));
    class.host_asks(json!({"type": "next"}));
    class.others_pick(2);
    class.others[2].tell("leave");
    class.host_asks(json!({"type": "close"}));
    // Nobody picks in the last round, so the end drops it.
    class.host_asks(json!({"type": "next", "statistic": "maximum"}));
    class.host_asks(json!({"type": "end"}));
    class.host.check("class-host");
    class.student.check("class-student");
    class.watcher.check("class-watcher");
}
