//! Players do random things, legal and not, while what they are told is checked for sense.

use crate::support::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use server::Census;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
struct Actor {
    peer: Option<Peer>,
    ticket: Value,
    /// Whether what this connection was told leaves it in a game or the queue.
    seated: bool,
    round: u64,
}

/// What the players have been told between them.
#[derive(Default)]
struct Told {
    started: BTreeSet<u64>,
    winners: BTreeMap<u64, Value>,
    codes: BTreeSet<String>,
}

impl Actor {
    fn connect(&mut self, parlor: &Parlor, is_guest: bool) {
        let mut peer = parlor.connect();
        let nickname = (!is_guest && self.ticket.is_null()).then_some("p");
        let welcome = peer
            .ask(json!({"type": "hello", "nickname": nickname, "ticket": self.ticket}), "welcome");
        self.ticket = peer.ticket.clone();
        if !is_guest {
            peer.skip_to("lobby");
        }
        self.seated = welcome["seated"] == true;
        self.peer = Some(peer);
    }

    /// Sends one request, and reads all up to its answer.
    fn act(&mut self, request: Value, told: &mut Told) {
        self.listen(told);
        let (Some(peer), was_seated) = (&mut self.peer, self.seated) else { return };
        let wants_seat =
            ["pair", "join", "create", "watch", "host"].iter().any(|kind| request["type"] == *kind);
        peer.send(request);
        let heard = self.listen(told);
        let any = |field: &str, value: &str| heard.iter().any(|message| message[field] == value);
        if wants_seat
            && self.peer.is_some()
            && !any("type", "game_over")
            && !any("code", "bad_request")
        {
            assert_eq!(any("code", "already_in_game"), was_seated, "one game a player: {heard:?}");
        }
    }

    fn listen(&mut self, told: &mut Told) -> Vec<Value> {
        let heard = self.peer.as_mut().map_or(Vec::new(), Peer::drain);
        for message in &heard {
            told.started.extend(message["game"].as_u64());
            self.round = message["round"].as_u64().unwrap_or(self.round);
            match message["type"].as_str().unwrap() {
                "waiting" | "match" => self.seated = true,
                "table" => {
                    assert!(message["players"].as_array().is_none_or(|players| players.len() <= 6));
                    self.seated = true;
                }
                "lobby" => self.seated = false,
                "goodbye" => self.peer = None,
                "error" => drop(told.codes.insert(message["code"].to_string())),
                kind @ ("game_over" | "match_over") => {
                    let winner = told.winners.entry(message["game"].as_u64().unwrap());
                    assert_eq!(*winner.or_insert(message["winner"].clone()), message["winner"]);
                    self.seated &= kind == "match_over";
                }
                _ => {}
            }
        }
        heard
    }

    fn random_request(&self, rng: &mut SmallRng) -> Value {
        let in_game = [
            "move", "move", "move", "guess", "guess", "guess", "ready", "ready", "replay", "next",
            "close",
        ];
        let any = [
            "pair", "join", "join", "join", "create", "watch", "host", "leave", "say", "picks",
            "dance",
        ];
        let kinds = if self.seated == rng.random_ratio(5, 6) { in_game } else { any };
        let name = [
            None,
            None,
            Some("a"),
            Some("B"),
            Some("b"),
            Some("default"),
            Some("default-2"),
            Some(""),
        ]
        .choose(rng);
        // Unknown fields are ignored, so one object serves as any request.
        json!({
            "type": kinds.choose(rng), "name": name, "text": "hi", "rounds": rng.random_range(0..4),
            "row": rng.random_range(0..=3), "col": rng.random_range(1..=3), "yes": rng.random_ratio(4, 5),
            "round": self.round + u64::from(rng.random_ratio(1, 10)), "value": rng.random_range(-1..6),
        })
    }
}

fn check_lobby(lobby: &Value) {
    let games = lobby["games"].as_array().unwrap();
    let names: BTreeSet<_> =
        games.iter().map(|game| game["name"].as_str().unwrap().to_lowercase()).collect();
    assert_eq!(names.len(), games.len(), "{lobby}");
    let is_default = |game: &&Value| game["name"].as_str().unwrap().starts_with("default");
    assert!(
        games.iter().filter(is_default).any(|game| game["players"] == 0 && game["open"] == true),
        "{lobby}"
    );
    for game in games.iter().filter(|game| game["kind"] == "twothirds") {
        assert!(
            game["players"].as_u64() <= Some(if game["open"] == true { 5 } else { 6 }),
            "{lobby}"
        );
    }
}

fn simulate(seed: u64) -> Told {
    let mut rng = SmallRng::seed_from_u64(seed);
    let parlor = Parlor::new();
    let (mut onlooker, mut told) = (parlor.guest(), Told::default());
    let mut actors: Vec<Actor> = (0..24).map(|_| Actor::default()).collect();
    for _ in 0..2500 {
        let index = rng.random_range(0..actors.len());
        let actor = &mut actors[index];
        match rng.random_range(0..100) {
            _ if actor.peer.is_none() => actor.connect(&parlor, index < 4),
            0 => parlor.advance(rng.random_range(0.0..40.0)),
            way @ 1..=4 => {
                actor.listen(&mut told);
                match (way, &mut actor.peer) {
                    (1, _) => actor.connect(&parlor, index < 4),
                    (2, Some(peer)) => (peer.send("bye"), actor.peer = None).1,
                    _ => actor.peer = None,
                }
            }
            _ => actor.act(actor.random_request(&mut rng), &mut told),
        }
        onlooker.send("lobby");
        check_lobby(&onlooker.skip_to("lobby"));
    }

    actors.iter_mut().for_each(|actor| drop(actor.listen(&mut told)));
    drop((actors, onlooker));
    parlor.await_connections(0);
    parlor.advance(1e6);
    eventually("nothing is left behind", || parlor.census() == Census::default());
    eventually("every started game is recorded", || {
        let recorded: BTreeSet<u64> =
            fields(&parlor.log(), "game").iter().map(|id| id.parse().unwrap()).collect();
        told.started.is_subset(&recorded)
    });
    let log = parlor.log();
    let winners: BTreeMap<_, _> =
        fields(&log, "game").into_iter().zip(fields(&log, "winner")).collect();
    assert_eq!(winners.len(), log.lines().count(), "a game was recorded twice");
    assert!(!log.contains("outcome=crash"));
    for (game, winner) in &told.winners {
        let logged = winners[&game.to_string()].split_once('#').map(|(_, id)| id.parse().unwrap());
        assert_eq!(logged, winner["id"].as_u64(), "game {game}");
    }
    // Export runs the rules over every record, and fails on one that breaks them.
    parlor.report("export");
    told
}

#[test]
fn random_players_break_no_invariant() {
    for seed in 0..4 {
        println!("seed {seed}");
        let told = simulate(seed);
        assert!(told.started.len() > 20 && told.codes.len() >= 12, "too tame: {:?}", told.codes);
    }
}
