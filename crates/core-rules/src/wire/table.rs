//! A game as it stands, for one person at it, and how later events change that.

use super::{ClassTable, ServerMessage};
use crate::tictactoe::Mark;
use crate::twothirds::{Guess, RoundResult, Warnings};
use crate::{GameId, GameName, Kind, Outcome, Player, PlayerId, Role};
use serde::{Deserialize, Serialize};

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
    /// How the last game here ended, until the next starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub over: Option<LastGame>,
    /// Its players who have stayed, and have yet to say whether they play again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deciding: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LastGame {
    pub game: GameId,
    pub winner: Option<Player>,
    pub reason: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub player: Player,
    pub points: u8,
    pub ready: bool,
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
                players.extend(&mut table.deciding);
                players.extend(table.over.iter_mut().flat_map(|over| &mut over.winner));
            }
            Self::Class(table) => {
                players.extend(table.students.iter_mut().chain(&mut table.assistants));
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
                if self.over.take().is_some() {
                    self.last_result = None;
                }
                self.deciding.clear();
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
