//! Each kind of game: its rules from `core_rules`, with deadlines, messages and a record. A game
//! takes an [`Input`] and the time, and gives back [`Effect`]s. It has no socket, lock or disk.

mod class;
mod game;
mod start;
mod tictactoe;
mod twothirds;

pub use class::Class;
pub use game::{Arrival, Audience, Effect, Game, Input, Occupancy, Parting};
pub use start::GameIds;
pub use tictactoe::TicTacToe;
pub use twothirds::TwoThirds;

#[cfg(test)]
mod tests;
