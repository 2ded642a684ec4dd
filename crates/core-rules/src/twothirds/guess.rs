use crate::number::{self, Number};
use crate::{Code, Player, Refusal};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A whole number from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "i64")]
pub struct Guess(u8);

impl Guess {
    pub const MAX: u8 = 100;

    pub fn new(value: i64) -> Result<Self, Refusal> {
        match u8::try_from(value) {
            Ok(value @ ..=Self::MAX) => Ok(Self(value)),
            _ => Err(not_a_pick()),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::MAX).map(Self)
    }

    pub fn nearest(value: f64) -> Self {
        Self((value.round() as u8).min(Self::MAX))
    }

    pub fn value(self) -> u8 {
        self.0
    }

    /// The refusal of a second pick by a player who has picked this.
    pub(crate) fn refuse_second_pick(self) -> Refusal {
        Code::AlreadyGuessed.because(format!("You have picked {self}, and a pick is final."))
    }
}

fn not_a_pick() -> Refusal {
    Code::OutOfRange.because("Pick a whole number from 0 to 100.")
}

/// Reads a pick as a person typed it.
impl FromStr for Guess {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        match number::parse(typed) {
            Some(Number::Whole(value)) => Self::new(value),
            Some(Number::Fractional) => {
                Err(Code::OutOfRange.because("Picks are whole numbers, from 0 to 100."))
            }
            None => Err(not_a_pick()),
        }
    }
}

impl TryFrom<i64> for Guess {
    type Error = Refusal;

    fn try_from(value: i64) -> Result<Self, Refusal> {
        Self::new(value)
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pick {
    pub player: Player,
    pub guess: Guess,
}
