//! Guess 2/3 of the average: the scoring that class games share, and the six-seat game.

mod fraction;
mod game;
mod guess;
mod rule;
mod score;

pub use fraction::Fraction;
pub use game::{Game, Placing, RoundResult, Verdict, Warnings};
pub use guess::{Guess, Pick};
pub use rule::{Rule, Statistic};
pub use score::Score;

/// This many rounds in a row without a lost point end the game.
pub const STALEMATE_ROUNDS: u32 = 10;
/// Players are warned from this many such rounds on.
const STALEMATE_WARNING: u32 = 3;
