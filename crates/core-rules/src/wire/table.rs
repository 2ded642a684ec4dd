//! A game as it stands, for one person at it, and how later events change that.

use super::ServerMessage;
use crate::class::{ClassResult, Options, RoundSummary};
use crate::tictactoe::Mark;
use crate::twothirds::{Guess, RoundResult, Rule, Warnings};
use crate::{GameId, GameName, Kind, Player, PlayerId, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Player,
    Watcher,
    Host,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum TableView {
    TicTacToe(Box<TicTacToeTable>),
    TwoThirds(Box<TwoThirdsTable>),
    Class(Box<ClassTable>),
}

/// For a watcher, on arriving and before each game. A `board` follows if one has begun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TicTacToeTable {
    pub name: GameName,
    pub role: Role,
    /// `None` before the first.
    pub game: Option<GameId>,
    /// O, then X.
    pub players: Vec<Player>,
    pub series: Series,
}

/// The running score of a pair's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Series {
    #[serde(rename = "O")]
    pub o: u32,
    #[serde(rename = "X")]
    pub x: u32,
    pub draws: u32,
}

impl Series {
    pub fn wins(self, mark: Mark) -> u32 {
        if mark == Mark::O { self.o } else { self.x }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TwoThirdsTable {
    pub name: GameName,
    pub role: Role,
    /// `None` before the start.
    pub game: Option<GameId>,
    pub players: Vec<Standing>,
    /// 0 before the start.
    pub round: u32,
    pub ms_left: Option<u64>,
    /// The receiver's own pick in the open round.
    pub guess: Option<Guess>,
    pub last_result: Option<RoundResult>,
    #[serde(flatten)]
    pub warnings: Warnings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub player: Player,
    pub points: u8,
    pub ready: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassTable {
    pub name: GameName,
    pub role: Role,
    pub game: GameId,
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
    pub open: bool,
    /// Always `None`: the host keeps the time.
    pub ms_left: Option<u64>,
    /// The receiver's own pick in the open round.
    pub guess: Option<Guess>,
    /// The receiver's own pick in each closed round.
    pub guesses: Vec<Option<Guess>>,
    pub last_result: Option<ClassResult>,
    pub trend: Vec<RoundSummary>,
    /// The host's question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ask: Option<Text>,
    /// The receiver's own answer to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Text>,
    /// For the host and watchers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
    /// For the host alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Player>,
}

/// What the wall shows while it waits for students or their picks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub answered: usize,
    /// The students, and those who have picked in the open round and left.
    pub total: usize,
    pub away: usize,
    /// The newest few students, newest first: before the first round, and with names on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub latest: Vec<Player>,
}

impl TableView {
    pub fn name(&self) -> &GameName {
        match self {
            Self::TicTacToe(table) => &table.name,
            Self::TwoThirds(table) => &table.name,
            Self::Class(table) => &table.name,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::TicTacToe(_) => Kind::TicTacToe,
            Self::TwoThirds(_) => Kind::TwoThirds,
            Self::Class(_) => Kind::Class,
        }
    }

    /// Brings this up to date with an event, so that it is what the server would now send.
    pub fn apply(&mut self, event: &ServerMessage) {
        match (self, event) {
            (Self::TicTacToe(table), ServerMessage::MatchOver { series, .. }) => {
                table.series = *series;
            }
            (Self::TicTacToe(_), _) => {}
            (Self::TwoThirds(table), _) => table.apply(event),
            (Self::Class(table), _) => table.apply(event),
        }
    }

    pub(super) fn players_mut(&mut self) -> Vec<&mut Player> {
        let mut players = Vec::new();
        match self {
            Self::TicTacToe(table) => players.extend(&mut table.players),
            Self::TwoThirds(table) => {
                players.extend(table.players.iter_mut().map(|standing| &mut standing.player));
                players.extend(table.last_result.iter_mut().flat_map(RoundResult::players_mut));
            }
            Self::Class(table) => {
                players.extend(&mut table.students);
                players.extend(table.progress.iter_mut().flat_map(|progress| &mut progress.latest));
                players.extend(table.last_result.iter_mut().flat_map(|result| &mut result.winners));
            }
        }
        players
    }
}

impl TwoThirdsTable {
    pub fn standing_of(&self, player: PlayerId) -> Option<&Standing> {
        self.players.iter().find(|standing| standing.player.id == player)
    }

    /// Whether the open round waits for the pick of `receiver`, whose view this is.
    pub fn awaits(&self, receiver: PlayerId) -> bool {
        let last_closed = self.last_result.as_ref().map_or(0, |result| result.round);
        let is_in = self.standing_of(receiver).is_some_and(|standing| standing.points > 0);
        self.round > last_closed && is_in && self.guess.is_none()
    }

    pub fn apply(&mut self, event: &ServerMessage) {
        match *event {
            ServerMessage::Left { ref player } => self.players.retain(|s| s.player != *player),
            ServerMessage::Round { game, round, ms_left, warnings, .. } => {
                self.game = Some(game);
                self.round = round;
                self.ms_left = ms_left;
                self.warnings = warnings;
            }
            ServerMessage::Guessed { value, .. } => self.guess = Some(value),
            ServerMessage::RoundResult(ref result) => {
                for standing in &mut self.players {
                    let placing = result.players.iter().find(|p| p.player == standing.player);
                    standing.points = placing.map_or(0, |placing| placing.points);
                }
                self.guess = None;
                self.ms_left = None;
                self.last_result = Some(result.clone());
            }
            _ => {}
        }
    }
}

impl ClassTable {
    /// The receiver's own pick in a round, open or closed.
    pub fn guess_in(&self, round: u32) -> Option<Guess> {
        if self.open && round == self.round {
            return self.guess;
        }
        *self.guesses.get((round as usize).checked_sub(1)?)?
    }

    /// A student is not told who comes and goes, so their `players` stays as it was.
    pub fn apply(&mut self, event: &ServerMessage) {
        match *event {
            ServerMessage::Joined { ref player } => {
                self.students.push(player.clone());
                self.players = self.students.len();
            }
            ServerMessage::Left { ref player } => {
                self.students.retain(|student| student != player);
                self.players = self.students.len();
            }
            ServerMessage::Progress(ref progress) => self.progress = Some(progress.clone()),
            ServerMessage::Configured(options) => {
                self.options = options;
                if let Some(result) = self.last_result.as_mut().filter(|_| !options.names) {
                    result.winners.clear();
                }
            }
            ServerMessage::Round { round, rule, .. } => {
                self.round = round;
                self.rule = rule;
                self.open = true;
            }
            ServerMessage::Guessed { value, .. } => self.guess = Some(value),
            ServerMessage::ClassResult { ref result, .. } => {
                self.open = false;
                self.guesses.push(self.guess.take());
                self.trend.push(result.summary);
                self.last_result = Some(ClassResult::clone(result));
                if let Some(progress) = &mut self.progress {
                    progress.answered = 0;
                }
            }
            _ => {}
        }
    }
}
