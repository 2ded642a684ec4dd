//! Each game alone: inputs in, effects out, with no socket and no database.

use super::*;
use crate::Settings;
use core_rules::wire;
use core_rules::{Player, PlayerId, Role};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

/// Each step gives the effects as one line.
struct Script<G> {
    game: G,
    now: Instant,
    /// The messages of the last step.
    sent: Vec<Value>,
}

fn player(id: u64) -> Player {
    Player::new(PlayerId(id), Some(format!("p{id}").parse().unwrap()))
}

fn arrival(id: u64, client: Client) -> Arrival {
    Arrival { player: player(id), role: Role::Player, client, stays: client == Client::Browser }
}

impl<G: Game> Script<G> {
    fn new(game: G) -> Self {
        Self { game, now: Instant::now(), sent: Vec::new() }
    }

    fn input(&mut self, input: Input) -> String {
        self.sent.clear();
        let effects = match self.game.handle(input, self.now) {
            Ok(effects) => effects,
            Err(refusal) => return format!("{refusal:?}"),
        };
        let mut words =
            Vec::from_iter(effects.record.map(|it| format!("SAVE {}", it.ending.outcome)));
        words.extend(effects.list.into_iter().map(|effect| self.describe(effect)));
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
            Effect::Unseat(audience) => format!("UNSEAT {audience:?}"),
            Effect::Dismiss(id, _) => format!("DISMISS {id}"),
        }
    }

    fn join(&mut self, id: u64) -> String {
        self.input(Input::Join(&arrival(id, Client::Terminal)))
    }

    fn ask(&mut self, id: u64, request: Value) -> String {
        let request = wire::decode(request.to_string().as_bytes()).unwrap();
        self.input(Input::Request(&player(id), &request))
    }

    fn mark(&mut self, id: u64, row: u8, col: u8) -> String {
        self.ask(id, json!({"type": "move", "row": row, "col": col}))
    }

    fn pick(&mut self, id: u64, round: u32, value: u8) -> String {
        self.ask(id, json!({"type": "guess", "round": round, "value": value}))
    }

    fn leave(&mut self, id: u64) -> String {
        self.input(Input::Leave(PlayerId(id)))
    }

    fn cut_off(&mut self, id: u64) -> String {
        self.input(Input::Away(PlayerId(id)))
    }

    /// Moves to the next deadline, which must be so many seconds away.
    #[track_caller]
    fn wait(&mut self, seconds: f64) -> String {
        self.now += Duration::from_secs_f64(seconds);
        let (deadline, timer) = self.game.deadline().unwrap();
        assert_eq!(deadline, self.now);
        self.input(Input::Timeout(timer))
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
    assert_eq!(pair.wait(30.0), "DISMISS 1, DISMISS 2, pair_over, UNSEAT Present");
}

#[test]
fn a_pair_times_out_replays_and_is_abandoned() {
    let mut pair = pair();
    pair.wait(0.0);
    assert_eq!(pair.wait(15.0), "SAVE timeout, match_over");
    assert_eq!(pair.ask(1, json!({"type": "replay", "yes": true})), "replaying to some");
    assert_eq!(
        pair.ask(2, json!({"type": "replay", "yes": true})),
        "replaying to some, match to 1, match to 2, board"
    );
    assert_eq!(pair.sent[3]["turn"], "X");
    assert_eq!(pair.leave(2), "SAVE abandoned, DISMISS 1, DISMISS 2, pair_over, UNSEAT Present");
}

#[test]
fn whoever_is_left_when_a_pair_fails_to_start_is_told_to_wait_once() {
    assert_eq!(pair().leave(1), "waiting to 2");
    assert_eq!(pair().leave(2), "");
}

#[test]
fn one_who_reconnects_is_warned_of_the_zero_rule_only_if_it_applies() {
    let mut table = table_of_three();
    assert_eq!(table.leave(3), "left");
    table.cut_off(1);
    assert_eq!(table.input(Input::Back(&arrival(1, Client::Terminal))), "table to 1");
    assert_eq!(table.sent[0]["zero_rule"], false);
    table.pick(1, 1, 0);
    assert_eq!(table.pick(2, 1, 9), "guessed to 2, round_result, round");
    assert_eq!(
        (&table.sent[1]["eliminated"], &table.sent[2]["zero_rule"]),
        (&json!([]), &json!(true))
    );
    table.pick(1, 2, 0);
    assert_eq!(
        table.pick(2, 2, 9),
        "SAVE zero_rule, guessed to 2, round_result, game_over, UNSEAT On(Terminal)"
    );
}

#[test]
fn the_time_for_a_move_runs_on_while_a_phone_is_away_and_the_time_for_a_replay_does_not() {
    let mut pair = pair();
    pair.wait(0.0);
    assert_eq!(pair.cut_off(1), "");
    assert_eq!(pair.wait(15.0), "SAVE timeout, match_over");
    assert_eq!(pair.game.deadline(), None);
    pair.now += Duration::from_secs(29);
    let back = pair.input(Input::Back(&arrival(1, Client::Browser)));
    assert_eq!(back, "match to 1, board to 1, match_over to 1");
    assert!(pair.wait(15.0).ends_with("pair_over, UNSEAT Present"));
}
