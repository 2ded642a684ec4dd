//! Which game it was, and how it ended.

use crate::Player;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameId(pub u64);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    TicTacToe,
    TwoThirds,
    Class,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::TicTacToe => "tictactoe",
            Self::TwoThirds => "twothirds",
            Self::Class => "class",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Three in a row, or the last player left with points.
    Win,
    Draw,
    /// No legal move came in time.
    Timeout,
    /// A partner or a host left, or all but one of a 2/3 game's players did.
    Abandoned,
    /// The last players lost their last points together.
    AllOut,
    ZeroRule,
    Stalemate,
    /// A class played all its rounds, or one with no set number was ended by its host.
    Finished,
    /// A class that has not ended.
    Running,
    Shutdown,
    /// The game's own code failed.
    Crash,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// As the wire spells it.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub winner: Option<Player>,
}

impl Ending {
    pub fn without_winner(outcome: Outcome) -> Self {
        Self { outcome, winner: None }
    }
}
