//! Tic-tac-toe.

mod board;
mod cell;
mod game;
mod mark;

pub use board::Board;
pub use cell::Cell;
pub use game::{Game, State};
pub use mark::Mark;
