//! Each game alone: inputs in, effects out, with no socket and no database.

use super::*;
use crate::Settings;
use crate::records::Change;
use core_rules::class::Plan;
use core_rules::twothirds::Rule;
use core_rules::wire::{self, Role};
use core_rules::{Player, PlayerId};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

/// Player 0 is a class's host. Each step gives the effects as one line.
struct Script<G> {
    game: G,
    now: Instant,
    /// The messages of the last step.
    sent: Vec<Value>,
}

fn player(id: u64) -> Player {
    Player::new(PlayerId(id), Some(format!("p{id}").parse().unwrap()))
}

fn role(id: u64) -> Role {
    if id == 0 { Role::Host } else { Role::Player }
}

impl<G: Game> Script<G> {
    fn new(game: G) -> Self {
        Self { game, now: Instant::now(), sent: Vec::new() }
    }

    fn input(&mut self, input: Input) -> String {
        self.sent.clear();
        let effects = match self.game.handle(input, self.now) {
            Ok(effects) => effects,
            Err(refusal) => return format!("{:?}", refusal.code),
        };
        let words: Vec<_> = effects.into_iter().map(|effect| self.describe(effect)).collect();
        words.join(", ")
    }

    fn describe(&mut self, effect: Effect) -> String {
        match effect {
            Effect::Send(audience, message) => {
                self.sent.push(serde_json::to_value(message).unwrap());
                let kind = self.sent.last().unwrap()["type"].as_str().unwrap();
                match audience {
                    Audience::One(id) => format!("{kind} to {id}"),
                    Audience::All => kind.into(),
                    _ => format!("{kind} to some"),
                }
            }
            Effect::Save(Change::Game(record)) => format!("SAVE {}", record.ending.outcome),
            Effect::Save(Change::Member(_, member)) => format!("SAVE {:?}", member.status),
            Effect::Save(Change::Pick { guess, .. }) => format!("SAVE {guess}"),
            Effect::Save(Change::Discard(_)) => "DISCARD".into(),
            Effect::Unseat(id) => format!("UNSEAT {id}"),
            Effect::Dismiss(id, _) => format!("DISMISS {id}"),
            Effect::End => "END".into(),
        }
    }

    fn join(&mut self, id: u64) -> String {
        self.input(Input::Join(&Arrival::new(player(id), role(id), None)))
    }

    fn ask(&mut self, id: u64, request: Value) -> String {
        let request = wire::decode(request.to_string().as_bytes()).unwrap();
        self.input(Input::Request(&player(id), role(id), &request))
    }

    fn mark(&mut self, id: u64, row: u8, col: u8) -> String {
        self.ask(id, json!({"type": "move", "row": row, "col": col}))
    }

    fn pick(&mut self, id: u64, round: u32, value: u8) -> String {
        self.ask(id, json!({"type": "guess", "round": round, "value": value}))
    }

    fn leave(&mut self, id: u64) -> String {
        self.input(Input::Leave(&player(id), role(id)))
    }

    fn cut_off(&mut self, id: u64) -> String {
        self.input(Input::Disconnect(&player(id), role(id), Parting::Broken))
    }

    /// Moves to the next deadline, which must be so many seconds away.
    #[track_caller]
    fn wait(&mut self, seconds: f64) -> String {
        self.now += Duration::from_secs_f64(seconds);
        assert_eq!(self.game.deadline(), Some(self.now));
        self.input(Input::Deadline)
    }
}

fn pair() -> Script<TicTacToe> {
    let mut pair = Script::new(TicTacToe::new(None, GameIds::default(), Duration::from_secs(15)));
    assert_eq!(pair.join(1), "waiting to 1");
    assert_eq!(pair.join(2), "");
    pair
}

fn table_of_three() -> Script<TwoThirds> {
    let settings = Settings::for_tests("unused".into());
    let mut table =
        Script::new(TwoThirds::new("g".parse().unwrap(), GameIds::default(), &settings));
    (1..=3).for_each(|id| drop(table.join(id)));
    assert_eq!(table.wait(60.0), "round");
    table
}

fn class(rounds: Option<i64>) -> Script<Class> {
    let plan = Plan::new(player(0), rounds, None).unwrap();
    let (name, ids) = ("c".parse().unwrap(), GameIds::default());
    let mut class = Script::new(Class::new(name, plan, Rule::CLASSIC, &ids, Instant::now()));
    assert_eq!(class.join(0), "SAVE running, table to 0");
    class
}

#[test]
fn the_last_board_follows_the_save_and_comes_with_the_result() {
    let mut pair = pair();
    assert_eq!(pair.wait(0.0), "match to 1, match to 2, board");
    for (id, row, col) in [(1, 1, 1), (2, 2, 1), (1, 1, 2), (2, 2, 2)] {
        assert_eq!(pair.mark(id, row, col), "board");
    }
    assert_eq!(pair.mark(2, 3, 3), "NotYourTurn");
    assert_eq!(pair.mark(1, 1, 3), "SAVE win, board, match_over");
    assert_eq!(pair.sent[0]["line"], json!([0, 1, 2]));
    assert_eq!(pair.sent[1]["series"], json!({"O": 1, "X": 0, "draws": 0}));
    assert_eq!(pair.wait(30.0), "DISMISS 1, DISMISS 2, pair_over, END");
}

#[test]
fn a_pair_times_out_replays_and_is_abandoned() {
    let mut pair = pair();
    pair.wait(0.0);
    assert_eq!(pair.wait(15.0), "SAVE timeout, match_over");
    assert_eq!(pair.ask(1, json!({"type": "replay", "yes": true})), "");
    assert_eq!(
        pair.ask(2, json!({"type": "replay", "yes": true})),
        "match to 1, match to 2, board"
    );
    assert_eq!(pair.sent[2]["turn"], "X");
    assert_eq!(pair.cut_off(2), "UNSEAT 2, SAVE abandoned, DISMISS 1, DISMISS 2, pair_over, END");
}

#[test]
fn whoever_is_left_when_a_pair_fails_to_start_is_told_to_wait_once() {
    assert_eq!(pair().leave(1), "UNSEAT 1, waiting to 2");
    assert_eq!(pair().leave(2), "UNSEAT 2");
}

#[test]
fn one_who_reconnects_is_warned_of_the_zero_rule_only_if_it_applies() {
    let mut table = table_of_three();
    assert_eq!(table.leave(3), "UNSEAT 3, left");
    table.cut_off(1);
    assert_eq!(table.input(Input::Reconnect(&player(1), Role::Player)), "table to 1");
    assert_eq!(table.sent[0]["zero_rule"], false);
    table.pick(1, 1, 0);
    assert_eq!(table.pick(2, 1, 9), "guessed to 2, round_result, round");
    assert_eq!(
        (&table.sent[1]["eliminated"], &table.sent[2]["zero_rule"]),
        (&json!([]), &json!(true))
    );
    table.pick(1, 2, 0);
    assert_eq!(table.pick(2, 2, 9), "guessed to 2, SAVE zero_rule, round_result, game_over, END");
}

#[test]
fn a_broken_connections_seat_runs_out_while_the_round_goes_on() {
    let mut table = table_of_three();
    assert_eq!(table.cut_off(3), "");
    assert_eq!(table.wait(15.0), "UNSEAT 3, left");
    assert_eq!(table.wait(15.0), "round_result, round");
}

#[test]
fn a_class_saves_everything_before_it_tells_of_it() {
    let mut class = class(Some(1));
    assert_eq!(class.join(1), "SAVE In, table to 1, joined to 0, progress to some");
    class.join(2);
    assert_eq!(class.ask(0, json!({"type": "next"})), "SAVE running, round");
    assert_eq!(class.pick(1, 1, 30), "SAVE 30, guessed to 1");
    assert_eq!(class.wait(0.25), "progress to some");
    assert_eq!(class.pick(2, 1, 60), "SAVE finished, guessed to 2, class_result, game_over, END");
}

#[test]
fn only_a_pick_closes_a_round_and_not_while_anyone_is_away() {
    let mut class = class(None);
    (1..=4).for_each(|id| drop(class.join(id)));
    class.ask(0, json!({"type": "next"}));
    class.cut_off(2);
    assert_eq!(class.pick(1, 1, 30), "SAVE 30, guessed to 1");
    assert_eq!(class.leave(3), "SAVE Left, left to 0");
    assert_eq!(class.pick(4, 1, 60), "SAVE 60, guessed to 4");
    let removal = class.ask(0, json!({"type": "remove", "players": [2]}));
    assert_eq!(removal, "SAVE Removed, removed to 2, UNSEAT 2, left to 0, students to 0");
    assert_eq!(class.ask(0, json!({"type": "end"})), "SAVE finished, class_result, game_over, END");
    assert_eq!(class.sent[0]["average"], 45.0);
}

#[test]
fn a_class_waits_four_hours_for_its_host_or_ten_minutes_if_it_never_had_a_student() {
    let mut empty = class(None);
    empty.cut_off(0);
    assert_eq!(empty.wait(600.0), "DISCARD, game_over, END");

    let mut rehearsal = class(None);
    let bot = Player { bot: true, ..player(1) };
    rehearsal.input(Input::Join(&Arrival::new(bot, Role::Player, None)));
    rehearsal.cut_off(0);
    assert_eq!(rehearsal.wait(600.0), "SAVE abandoned, game_over, END");

    let mut attended = class(None);
    attended.cut_off(0);
    attended.join(1);
    assert_eq!(attended.wait(4.0 * 3600.0), "SAVE abandoned, game_over, END");
}
