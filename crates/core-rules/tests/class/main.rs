//! The rules of a class, with no server around them.

mod groups;
mod membership;
mod results;
mod rounds;
mod walk;

use core_rules::class::{Class, Header};
use core_rules::twothirds::{Fraction, Guess, Rule, Statistic};
use core_rules::{GameId, Player, PlayerId, Refusal};
use rand::{SeedableRng, rngs::SmallRng};
use serde_json::{Value, json};

/// Player 0 is the host.
fn player(id: u64) -> Player {
    Player::new(PlayerId(id), Some(format!("p{id}").parse().unwrap()))
}

fn guess(value: i64) -> Guess {
    Guess::new(value).unwrap()
}

fn rule(above: i64, below: i64, statistic: Statistic) -> Rule {
    Rule { fraction: Fraction::new(above, below).unwrap(), statistic }
}

fn rng() -> SmallRng {
    SmallRng::seed_from_u64(1)
}

/// `fields` are those of a `host` request. The time is 0.
fn header(mut fields: Value) -> Result<Header, Refusal> {
    fields["name"] = json!("c");
    let request = serde_json::from_value(fields).unwrap();
    Header::new(GameId(1), "c".parse().unwrap(), player(0), &request, 0)
}

/// With students 1 to `size`. Each has given their ID as their answer, if there is a question.
fn class(fields: Value, size: u64) -> Class {
    let mut class = Class::new(header(fields).unwrap());
    for id in 1..=size {
        join(&mut class, id, &id.to_string()).unwrap();
    }
    class
}

/// While all the others are away. Gives whoever has lost their place.
fn join(class: &mut Class, id: u64, answer: &str) -> Result<Option<u64>, Refusal> {
    let replaced = class.join(&player(id), Some(answer.parse()?), None, |_| false)?;
    Ok(replaced.map(|id| id.0))
}

fn lock(class: &mut Class) {
    let mut options = class.header().options.clone();
    options.locked = true;
    class.configure(options);
}

fn open(class: &mut Class) {
    class.open_round(Rule::CLASSIC, &mut rng()).unwrap();
}

/// In the latest round.
fn pick(class: &mut Class, id: u64, value: i64) -> Result<(), Refusal> {
    class.pick(PlayerId(id), class.header().round().into(), guess(value), 0)
}

fn close(class: &mut Class) {
    class.close_round(0, &mut rng()).unwrap();
}

/// A whole round, in which student 1 makes the first pick, and so on.
fn play(class: &mut Class, rule: Rule, picks: &[i64]) {
    class.open_round(rule, &mut rng()).unwrap();
    (1..).zip(picks).for_each(|(id, &value)| pick(class, id, value).unwrap());
    close(class);
}
