//! Getting players into position.

use super::{Peer, Value, json, run};
use std::net::SocketAddr;
use std::path::Path;

/// The opener wins along the top row.
pub const WON: &[i64] = &[11, 21, 12, 22, 13];
pub const DRAWN: &[i64] = &[11, 12, 13, 22, 21, 23, 32, 31, 33];

/// A running server, in this process or its own.
pub trait Venue {
    fn address(&self) -> SocketAddr;
    fn folder(&self) -> &Path;

    fn log(&self) -> String {
        std::fs::read_to_string(self.folder().join("games.log")).unwrap()
    }

    /// What `gameserver` prints for a subcommand.
    fn report(&self, words: &str) -> String {
        let output = run(self.folder(), words);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn connect(&self) -> Peer {
        let mut peer = Peer::connect(self.address()).unwrap();
        peer.expect(json!({"type": "greeting", "protocol": 1}));
        peer
    }

    fn guest(&self) -> Peer {
        let mut peer = self.connect();
        peer.ask("hello", json!({"type": "welcome", "ticket": null, "seated": false}));
        peer
    }

    fn named(&self, nickname: &str) -> Peer {
        self.sign_in(json!({"type": "hello", "nickname": nickname}), false)
    }

    fn returning(&self, ticket: &Value, seated: bool) -> Peer {
        self.sign_in(json!({"type": "hello", "ticket": ticket}), seated)
    }

    fn sign_in(&self, hello: Value, seated: bool) -> Peer {
        let mut peer = self.connect();
        peer.ask(hello, json!({"type": "welcome", "seated": seated}));
        peer.expect("leaderboard");
        peer.expect("lobby");
        peer
    }

    /// Two guests who have seen their first board.
    fn guest_pair(&self) -> [Peer; 2] {
        pair([self.guest(), self.guest()])
    }

    /// Players `p0`, `p1` and so on, seated in a game that has not started.
    fn gathered<const N: usize>(&self, name: &str) -> [Peer; N] {
        let mut peers = std::array::from_fn(|i| self.named(&format!("p{i}")));
        for (i, peer) in peers.iter_mut().enumerate() {
            peer.ask(
                json!({"type": if i == 0 { "create" } else { "join" }, "name": name}),
                "table",
            );
        }
        peers.iter_mut().for_each(|peer| drop(peer.drain()));
        peers
    }

    /// The same, in round 1.
    fn started<const N: usize>(&self, name: &str) -> [Peer; N] {
        let mut peers = self.gathered(name);
        peers.iter_mut().for_each(|peer| peer.send("ready"));
        peers.iter_mut().for_each(|peer| drop(peer.skip_to("round")));
        peers
    }

    /// A host, and students `s0`, `s1` and so on, before the first round.
    fn class<const N: usize>(&self, name: &str, rounds: u32) -> (Peer, [Peer; N]) {
        let mut host = self.named("teacher");
        host.ask(json!({"type": "host", "name": name, "rounds": rounds}), "table");
        let students = std::array::from_fn(|i| {
            let mut student = self.named(&format!("s{i}"));
            student.ask(json!({"type": "join", "name": name}), "table");
            student
        });
        host.drain();
        (host, students)
    }
}

pub fn pair(mut peers: [Peer; 2]) -> [Peer; 2] {
    peers[0].ask("pair", "waiting");
    peers[1].send("pair");
    expect_match(&mut peers);
    peers
}

/// Gives the first board.
pub fn expect_match(peers: &mut [Peer; 2]) -> Value {
    let [_, board] = peers.each_mut().map(|peer| {
        peer.expect("match");
        peer.expect("board")
    });
    board
}

/// A cell is its row and column as two digits.
pub fn move_to(cell: i64) -> Value {
    json!({"type": "move", "row": cell / 10, "col": cell % 10})
}

/// Makes moves by turns, `peers[0]` first.
pub fn play(peers: &mut [Peer; 2], cells: &[i64]) {
    for (turn, &cell) in cells.iter().enumerate() {
        peers[turn % 2].send(move_to(cell));
        assert_eq!(peers[0].expect("board"), peers[1].expect("board"));
    }
}

/// Plays a whole game and gives its `match_over`.
pub fn finish(peers: &mut [Peer; 2], cells: &[i64]) -> Value {
    play(peers, cells);
    all_expect(peers, "match_over")
}

/// Everyone picks; gives the round's result, which is the same for all.
pub fn round(peers: &mut [Peer], number: u32, values: &[i64]) -> Value {
    for (peer, &value) in peers.iter_mut().zip(values) {
        peer.guess(number, value);
        peer.expect(json!({"type": "guessed", "round": number, "value": value}));
    }
    all_expect(peers, json!({"round": number}))
}

/// Everyone's next message is the same one, and fits the pattern.
#[track_caller]
pub fn all_expect(peers: &mut [Peer], pattern: impl Into<Value>) -> Value {
    let first = peers[0].expect(pattern);
    for peer in &mut peers[1..] {
        assert_eq!(peer.next().as_ref(), Some(&first));
    }
    first
}

pub fn open_round(host: &mut Peer, students: &mut [Peer], number: u32) {
    host.send("next");
    host.skip_to("round");
    all_expect(students, json!({"type": "round", "round": number, "ms_left": null}));
}
