//! Guess 2/3 of the average: the scoring that class games share, and the six-seat game.

mod fraction;
mod game;
mod guess;
mod score;

pub use fraction::Fraction;
pub use game::{Game, Placing, RoundResult, Verdict};
pub use guess::{Guess, Pick};
pub use score::Score;

pub const MIN_PLAYERS: usize = 2;
pub const MAX_PLAYERS: usize = 6;
pub const STARTING_POINTS: u8 = 5;
/// This many rounds in a row without a lost point end the game.
pub const STALEMATE_ROUNDS: u32 = 10;
/// Players are warned from this many such rounds on.
pub const STALEMATE_WARNING: u32 = 3;
