use super::told::{Told, mentions_a_pick};
use crate::support::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, rngs::SmallRng};
use std::collections::BTreeSet;

const SEATING: [&str; 6] = ["pair", "join", "create", "watch", "host", "again"];

/// One person, over any number of connections.
#[derive(Default)]
pub struct Actor {
    is_guest: bool,
    peer: Option<Peer>,
    ticket: Value,
    id: u64,
    /// Whether what this connection was told leaves it in a game or the queue.
    seated: bool,
    is_in_class: bool,
    is_host: bool,
    game: u64,
    round: u64,
    zero_rule: bool,
    /// Each round and value that it has sent as a pick.
    picks_sent: BTreeSet<(u64, i64)>,
}

impl Actor {
    pub fn new(is_guest: bool) -> Self {
        Self { is_guest, ..Self::default() }
    }

    pub fn is_connected(&self) -> bool {
        self.peer.is_some()
    }

    /// Takes over from its own connection, if it has one.
    pub fn connect(&mut self, parlor: &Parlor, way: Way, told: &mut Told) {
        self.listen(told);
        let mut peer = parlor.connect_by(way);
        let nickname = (!self.is_guest && self.ticket.is_null()).then_some("p");
        let hello = json!({"type": "hello", "nickname": nickname, "ticket": self.ticket});
        self.seated = peer.ask(hello, "welcome")["seated"] == true;
        self.ticket = peer.ticket.clone();
        self.id = peer.player["id"].as_u64().unwrap();
        if !self.is_guest {
            peer.skip_to("lobby");
        }
        self.peer = Some(peer);
    }

    pub fn hang_up(&mut self, told: &mut Told) {
        self.listen(told);
        self.peer = None;
    }

    pub fn quit(&mut self, told: &mut Told) {
        self.listen(told);
        self.peer.take().iter_mut().for_each(|peer| peer.send("bye"));
    }

    /// Sends one random request, and reads all up to its answer.
    pub fn act(&mut self, rng: &mut SmallRng, told: &mut Told) {
        self.listen(told);
        let request = self.random_request(rng);
        let (Some(peer), was_seated) = (&mut self.peer, self.seated) else { return };
        match request["type"].as_str().unwrap() {
            "guess" => {
                let (round, value) = (request["round"].as_u64(), request["value"].as_i64());
                self.picks_sent.extend(round.zip(value));
            }
            "remove" if self.is_host => told.removed.extend(request["players"][0].as_u64()),
            _ => {}
        }
        // One who attends a class may go straight to another.
        let may_move = was_seated
            && self.is_in_class
            && ["join", "watch", "host"].iter().any(|kind| request["type"] == *kind);
        let wants_seat = !may_move && SEATING.iter().any(|kind| request["type"] == *kind);
        peer.send(request);
        let heard = self.listen(told);
        let any = |field: &str, value: &str| heard.iter().any(|message| message[field] == value);
        let has_ended = any("type", "game_over") || any("type", "pair_over");
        if wants_seat && self.peer.is_some() && !has_ended && !any("code", "bad_request") {
            assert_eq!(any("code", "already_in_game"), was_seated, "one game a player: {heard:?}");
        }
    }

    fn listen(&mut self, told: &mut Told) -> Vec<Value> {
        let heard = self.peer.as_mut().map_or(Vec::new(), Peer::drain);
        for message in &heard {
            self.check_secrecy(message);
            self.hear(message, told);
        }
        heard
    }

    /// Until a round has closed, the only pick in any message is the receiver's own.
    fn check_secrecy(&self, message: &Value) {
        let mut rest = message.clone();
        let own = match message["type"].as_str().unwrap() {
            "round_result" | "class_result" | "picks" | "debrief" => return,
            "guessed" => rest["value"].take(),
            "table" => rest["guess"].take(),
            _ => Value::Null,
        };
        assert!(!mentions_a_pick(&rest), "{message}");
        if let Some(pick) = message["round"].as_u64().zip(own.as_i64()) {
            assert!(self.picks_sent.contains(&pick), "{message}");
        }
    }

    fn hear(&mut self, message: &Value, told: &mut Told) {
        let kind = message["type"].as_str().unwrap();
        if ["table", "match", "round"].contains(&kind) {
            self.seated = true;
            self.game = message["game"].as_u64().unwrap_or(0);
            self.round = message["round"].as_u64().unwrap_or(0);
            self.zero_rule = message["zero_rule"] == true;
        }
        match kind {
            "waiting" => (self.seated, self.is_in_class) = (true, false),
            "match" => {
                self.is_in_class = false;
                told.started.insert(self.game);
            }
            "table" => {
                assert!(message["players"].as_array().is_none_or(|players| players.len() <= 6));
                self.is_in_class = message["kind"] == "class";
                self.is_host = message["role"] == "host";
                // A class that never had a student leaves no record.
                if self.game > 0 && (message["kind"] != "class" || message["role"] == "player") {
                    told.started.insert(self.game);
                }
            }
            "guessed" if message["saved"] == true => {
                let pick = message["value"].as_u64().unwrap();
                told.class_picks.insert((self.game, self.round, self.id), pick);
            }
            "round_result" => {
                told.started.insert(self.game);
                told.check_round(self.game, message, self.zero_rule);
            }
            "lobby" | "pair_over" | "removed" => self.seated = false,
            "goodbye" => self.peer = None,
            "error" => drop(told.codes.insert(message["code"].to_string())),
            "game_over" | "match_over" => {
                let winner = json!({"id": message["winner"]["id"]});
                let known = told.winners.entry(message["game"].as_u64().unwrap());
                assert_eq!(*known.or_insert(winner.clone()), winner);
                self.seated &= kind == "match_over";
            }
            _ => {}
        }
    }

    fn random_request(&self, rng: &mut SmallRng) -> Value {
        let kinds = match (self.seated == rng.random_ratio(5, 6), self.is_host) {
            (true, true) => "next next next next close configure remove students bot",
            (true, false) => "move move move guess guess guess guess ready ready replay next bot",
            (false, _) => {
                "pair join join join join create watch host again leave end say picks debrief dance"
            }
        };
        let kinds: Vec<_> = kinds.split(' ').collect();
        let names = [None, Some("a"), Some("a"), Some("B"), Some("b"), Some("default"), Some("")];
        let rule = [(json!(null), json!(null)), (json!([4, 3]), json!("median"))];
        let (fraction, statistic) = rule.choose(rng).unwrap();
        let kind = *kinds.choose(rng).unwrap();
        // Unknown fields are ignored, so one object serves as any request.
        json!({
            "type": kind, "name": names.choose(rng), "room": rng.random_ratio(1, 3).then_some("r"),
            "stay": rng.random::<bool>(), "text": "hi", "rounds": rng.random_range(0..9),
            "row": rng.random_range(0..=3), "col": rng.random_range(1..=3), "yes": rng.random_ratio(4, 5),
            "round": self.round + u64::from(rng.random_ratio(1, 10)), "value": rng.random_range(-1..6),
            "fraction": fraction, "statistic": statistic, "players": [rng.random_range(1..60)],
            "locked": rng.random_ratio(1, 5), "chat": rng.random::<bool>(), "names": rng.random::<bool>(),
            "game": matches!(kind, "debrief" | "picks").then_some(self.game),
        })
    }
}
