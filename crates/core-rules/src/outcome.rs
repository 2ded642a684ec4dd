//! Which game it was, and how it ended.

use crate::Player;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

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

/// The wire, the database and the log all use serde's spelling.
macro_rules! spelt_as_on_the_wire {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.serialize(f)
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self, Error> {
                Self::deserialize(StrDeserializer::new(word))
            }
        }
    )*};
}
spelt_as_on_the_wire!(Kind, Outcome);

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
