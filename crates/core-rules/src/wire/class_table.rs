//! A class as it stands, for one who attends it, and how later events change that.

use super::ServerMessage;
use crate::class::{ClassResult, Options, Quote, RoundSummary};
use crate::twothirds::{Guess, Rule};
use crate::{GameId, GameName, Outcome, Player, Role, Text};
use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassTable {
    pub name: GameName,
    pub role: Role,
    pub game: GameId,
    pub outcome: Outcome,
    pub host: Player,
    /// How many students are in, present or away.
    pub players: usize,
    /// The most that it will have.
    pub rounds: u32,
    /// It runs until the host ends it.
    pub open_ended: bool,
    /// Of the latest round, or before the first the one that it will have.
    #[serde(flatten)]
    pub rule: Rule,
    #[serde(flatten)]
    pub options: Options,
    /// The open round or the last closed one; 0 before the first.
    pub round: u32,
    /// It takes picks.
    pub open: bool,
    /// Its date has passed, and the host has yet to reveal it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub sealed: bool,
    /// It is open, and has been closed before.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub reopened: bool,
    /// Always `None`: the host keeps the time.
    pub ms_left: Option<u64>,
    pub last_result: Option<ClassResult>,
    pub trend: Vec<RoundSummary>,

    /// The host's question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ask: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Text>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub decimals: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub reasons: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group_size: Option<u32>,
    /// Once they have been drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group_count: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until_ms: Option<i64>,

    /// A student's own pick in the round that has yet to be closed.
    pub guess: Option<Guess>,
    /// Their own pick in each closed round.
    pub guesses: Vec<Option<Guess>>,
    /// Their answer has a pick in this round from another device.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub picked_elsewhere: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Text>,
    /// For their pick in the latest round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<u32>,

    /// For hosts and watchers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quotes: Vec<Quote>,

    /// For hosts alone: the first thousand who are in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Player>,
    /// The hosts but for the one who opened it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assistants: Vec<Player>,
    /// The receiver opened it, or runs the server.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub owner: bool,
    /// How many answers the class list has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub list_size: Option<usize>,
}

/// What the wall shows while it waits for students or their picks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub answered: usize,
    /// The students, and those who have picked in the open round and left.
    pub total: usize,
    pub away: usize,
    /// How many of the students are computer students.
    pub bots: usize,
    /// The newest few students, newest first: before the first round, and with names on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub latest: Vec<Player>,
}

impl ClassTable {
    /// Whether a student whose view this is can pick now.
    pub fn takes_a_pick(&self) -> bool {
        self.open && self.guess.is_none() && !self.picked_elsewhere
    }

    /// The receiver's own pick in a round, open or closed.
    pub fn guess_in(&self, round: u32) -> Option<Guess> {
        match self.guesses.get((round as usize).checked_sub(1)?) {
            Some(&guess) => guess,
            None => self.guess.filter(|_| round == self.round),
        }
    }

    /// A student is not told who comes and goes, so their `players` stays as it was.
    pub fn apply(&mut self, event: &ServerMessage) {
        match *event {
            ServerMessage::Joined { ref player } => {
                self.students.push(player.clone());
                self.players += 1;
            }
            ServerMessage::Left { ref player } => {
                self.students.retain(|student| student != player);
                self.players = self.players.saturating_sub(1);
            }
            ServerMessage::Progress(ref progress) => self.progress = Some(progress.clone()),
            ServerMessage::Configured(ref options) => {
                self.options = options.clone();
                if self.round == 0 {
                    self.rule = options.next;
                }
            }
            ServerMessage::Chat { host: true, ref text, .. } => {
                self.options.message = Some(text.clone());
            }
            ServerMessage::Round { round, rule, .. } => {
                self.round = round;
                self.rule = rule;
                self.options.next = rule;
                self.open = true;
                self.reason = None;
            }
            ServerMessage::Guessed { value, .. } => self.guess = Some(value),
            ServerMessage::Reasoned { round, ref text } if round == self.round => {
                self.reason = text.clone();
            }
            ServerMessage::ClassResult(ref result) => {
                self.stop_picks();
                self.guesses.push(self.guess.take());
                self.trend.push(result.summary);
                self.last_result = Some(ClassResult::clone(result));
            }
            ServerMessage::GameOver { reason, .. } => {
                self.stop_picks();
                self.outcome = reason;
                // An open round in which nobody picked is dropped.
                self.round = self.trend.len() as u32;
                self.rule = self.trend.last().map_or(self.options.next, |last| last.rule);
            }
            _ => {}
        }
    }

    fn stop_picks(&mut self) {
        self.open = false;
        self.sealed = false;
        self.reopened = false;
        self.picked_elsewhere = false;
        if let Some(progress) = &mut self.progress {
            progress.answered = 0;
        }
    }
}
