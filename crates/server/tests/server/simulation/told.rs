use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};

/// What the players have been told between them.
#[derive(Default)]
pub struct Told {
    /// The games that must be on record in the end.
    pub started: BTreeSet<u64>,
    pub winners: BTreeMap<u64, Value>,
    pub codes: BTreeSet<String>,
    /// By game, round and student.
    pub class_picks: BTreeMap<(u64, u64, u64), u64>,
    /// Those whom any host has asked to remove.
    pub removed: BTreeSet<u64>,
    pub scored_rounds: usize,
    /// By game, round and player.
    points: BTreeMap<(u64, u64, u64), u64>,
}

impl Told {
    /// Works a six-seat round out again from its picks, and from the points of the round before.
    pub fn check_round(&mut self, game: u64, result: &Value, zero_rule: bool) {
        let round = result["round"].as_u64().unwrap();
        let players = result["players"].as_array().unwrap();
        let picks: Vec<i64> = players.iter().filter_map(|p| p["guess"].as_i64()).collect();
        let distance =
            |pick: i64| (3 * pick * picks.len() as i64 - 2 * picks.iter().sum::<i64>()).abs();
        let least = picks.iter().map(|&pick| distance(pick)).min();
        let zero_loses = zero_rule && matches!(picks[..], [0, 1..=100] | [1..=100, 0]);
        for placing in players {
            let id = placing["player"]["id"].as_u64().unwrap();
            let points = placing["points"].as_u64().unwrap();
            self.points.insert((game, round, id), points);
            let known = self.points.get(&(game, round - 1, id)).copied();
            let Some(before) = known.or((round == 1).then_some(5)) else { continue };
            let expected = match placing["guess"].as_i64() {
                Some(0) if zero_loses => 0,
                Some(pick) if zero_loses || Some(distance(pick)) == least => before,
                _ => before - 1,
            };
            assert_eq!(
                (points, &placing["eliminated"]),
                (expected, &json!(expected == 0)),
                "{result}"
            );
        }
        self.scored_rounds += 1;
    }
}

/// Whether a pick is anywhere in a message but in a closed round's result.
pub fn mentions_a_pick(message: &Value) -> bool {
    match message {
        Value::Array(items) => items.iter().any(mentions_a_pick),
        Value::Object(fields) => fields.iter().any(|(name, field)| match name.as_str() {
            "guess" | "value" | "histogram" => !field.is_null(),
            "last_result" => false,
            _ => mentions_a_pick(field),
        }),
        _ => false,
    }
}
