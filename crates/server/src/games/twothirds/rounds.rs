//! One game of Guess 2/3, from its first round to its record.

use crate::games::start::Start;
use crate::records::{GameRecord, Play, RoundRecord};
use core_rules::twothirds::{self as rules, RoundResult, Rule};
use core_rules::wire::ServerMessage;
use core_rules::{Ending, GameName, Player, PlayerId};
use std::time::{Duration, Instant};

pub struct Rounds {
    pub start: Start,
    pub rules: rules::Game,
    pub last_result: Option<RoundResult>,
    /// A person has asked not to wait for the computer players.
    pub is_skipped: bool,
    closed: Vec<RoundRecord>,
    /// Who has left during the open round.
    left: Vec<PlayerId>,
}

impl Rounds {
    pub fn new(start: Start, players: impl Iterator<Item = Player>) -> Self {
        let (rules, closed, left) = (rules::Game::new(players), Vec::new(), Vec::new());
        Self { start, rules, last_result: None, is_skipped: false, closed, left }
    }

    pub fn announce_round(&self, round_time: Duration) -> ServerMessage {
        ServerMessage::Round {
            game: self.start.id,
            round: self.rules.round(),
            ms_left: Some(round_time.as_millis() as u64),
            rule: Rule::CLASSIC,
            warnings: self.rules.warnings(),
        }
    }

    pub fn points_of(&self, player: PlayerId) -> Option<u8> {
        self.rules.standings().find(|(other, _)| other.id == player).map(|(_, points)| points)
    }

    pub fn leave(&mut self, player: PlayerId) {
        if self.rules.leave(player) {
            self.left.push(player);
        }
    }

    pub fn close_round(&mut self) -> RoundResult {
        let (picks, left) = (self.rules.picks().collect(), std::mem::take(&mut self.left));
        self.closed.push(RoundRecord { picks, left, closed: true });
        self.last_result.insert(self.rules.close_round()).clone()
    }

    pub fn record(&self, name: &GameName, ending: Ending, now: Instant) -> GameRecord {
        let mut rounds = self.closed.clone();
        if self.rules.round() as usize > rounds.len() {
            let picks = self.rules.picks().collect();
            rounds.push(RoundRecord { picks, left: self.left.clone(), closed: false });
        }
        let players = self.rules.standings().map(|(player, _)| player.clone()).collect();
        self.start.record(Some(name.clone()), players, Play::TwoThirds { rounds }, ending, now)
    }
}
