//! A class's requests in random order. After each, what a screen has pieced together from events
//! must be what a reload would show, and a restart must change nothing.

use crate::client::*;
use crate::support::*;
use core_rules::wire::{ClassTable, ServerMessage, TableView};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

struct Screen {
    client: Client,
    /// Its `enter` request.
    address: Value,
    table: Option<Box<ClassTable>>,
}

impl Screen {
    fn follow_events(&mut self) {
        for event in self.client.events() {
            assert!(event["cause"] != "fault" && event["saved"] != false, "{event}");
            match (serde_json::from_value(event).unwrap(), &mut self.table) {
                (ServerMessage::Table(TableView::Class(table)), _) => self.table = Some(table),
                (ServerMessage::Removed { .. } | ServerMessage::Lobby(_), _) => self.table = None,
                (event, Some(table)) => table.apply(&event),
                (_, None) => {}
            }
        }
    }

    fn reload(&mut self) {
        self.table = None;
        self.client.ask("enter", self.address.clone());
        self.follow_events();
    }

    /// Without what comes late or, to students and watchers, not at all.
    fn shown(&self) -> Value {
        let Some(mut table) = self.table.clone() else { return Value::Null };
        table.progress = None;
        table.students.sort_by_key(|student| student.id);
        table.players = table.students.len();
        json!(table)
    }
}

/// Gives the index of its sender too: 0 is the host, and 1 to 5 are students.
fn random_request(screens: &[Screen], rng: &mut SmallRng) -> (usize, Value) {
    let student = rng.random_range(1..=5);
    let (player, yes) = (screens[student].client.id(), rng.random_bool(0.5));
    let round = screens[0].table.as_ref().map_or(0, |table| table.round);
    let (number, text) = (rng.random_range(0..5), *["a", "b"].choose(rng).unwrap());
    let switch = *["locked", "names", "levels", "chat"].choose(rng).unwrap();
    let (sender, kind, fields) = match rng.random_range(0..100) {
        0..18 => (student, "join", json!({"name": "c", "answer": number.to_string()})),
        18..45 => (student, "guess", json!({"round": round, "value": number})),
        45..48 => (student, "answer", json!({"text": number.to_string()})),
        48..54 => (student, "reason", json!({"round": round, "text": text})),
        54..57 => (student, "leave", json!({})),
        57..65 => (0, "next", json!({})),
        65..69 => (0, "close", json!({})),
        69..73 => (0, "reopen", json!({})),
        73..75 => (0, "take_back", json!({})),
        75..79 => (0, "remove", json!({"players": [player]})),
        79..87 => (0, "restore", json!({"players": [player]})),
        87..92 => {
            (0, "quote", json!({"round": round, "player": player, "text": text, "shown": true}))
        }
        92..95 => (0, "configure", json!({switch: yes, "fraction": [1, 2 + number]})),
        95 => (0, "configure", json!({"until_ms": ms_from_now(f64::from(u8::from(yes)) * DAY)})),
        96 => (0, "say", json!({"text": text})),
        97 => (0, "erase", json!({"game": 1, "players": [player]})),
        98 => (0, "bot", json!({})),
        _ => (0, "end", json!({})),
    };
    (sender, request(kind, fields))
}

#[track_caller]
fn assert_same(before: &Value, after: &Value, place: &str) {
    assert_eq!(before.is_null(), after.is_null(), "{place}");
    for (field, _) in [before, after].into_iter().filter_map(Value::as_object).flatten() {
        assert_eq!(before[field], after[field], "{field}, {place}");
    }
}

fn walk(seed: u64) {
    let rng = &mut SmallRng::seed_from_u64(seed);
    let mut parlor = Parlor::new();
    let mut screens = ["host", "s1", "s2", "s3", "s4", "s5", "wall"].map(|name| {
        let address = json!({"name": "c", "game": 1, "watch": name == "wall"});
        Screen { client: parlor.browser(Some(name)), address, table: None }
    });
    let plan = json!({
        "name": "c", "ask": "Number", "reasons": true, "decimals": rng.random_bool(0.5),
        "group_size": rng.random_bool(0.5).then_some(2),
        "rounds": rng.random_bool(0.5).then_some(3),
        "until_ms": rng.random_ratio(1, 4).then(|| ms_from_now(DAY)),
    });
    screens[0].client.ask("host", plan);
    screens[1].client.join("1");
    screens.iter_mut().for_each(|screen| drop(screen.client.events()));
    screens.iter_mut().for_each(Screen::reload);

    for step in 0..80 {
        let (sender, mut request) = random_request(&screens, rng);
        let place = format!("seed {seed}, step {step}, {request} from {sender}");
        screens[sender].client.peer.send(request.take());
        screens[sender].follow_events();
        // Time for computer students to pick, which the host's next request makes sure of.
        parlor.advance(1.0);
        screens[0].client.tell("students");
        screens.iter_mut().for_each(Screen::follow_events);
        for (index, screen) in screens.iter_mut().enumerate() {
            let followed = screen.shown();
            screen.reload();
            // One who had left is not told that the class runs again.
            let has_missed_a_reopening = followed["outcome"] != "running" && screen.table.is_none();
            if !followed.is_null() && !has_missed_a_reopening {
                assert_same(&followed, &screen.shown(), &format!("screen {index}, {place}"));
            }
        }
        let is_running = screens[0].shown()["outcome"] == "running";
        assert!(parlor.log().lines().count() == 1 || is_running, "{place}");
    }

    let (data, log) = (screens[0].client.csv(1), parlor.log());
    parlor.restart();
    for screen in &mut screens[..6] {
        let before = screen.shown();
        screen.client.reconnect(&parlor);
        screen.reload();
        assert_same(&before, &screen.shown(), &format!("seed {seed}, after the restart"));
    }
    assert_eq!((screens[0].client.csv(1), parlor.log()), (data, log), "seed {seed}");
}

#[test]
fn events_a_reload_and_a_restart_all_show_the_same() {
    (0..4).for_each(walk);
}
