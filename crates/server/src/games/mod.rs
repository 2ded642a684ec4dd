//! The games that are played at a table: their rules from `core_rules`, with deadlines, messages and
//! a record. A game takes an [`Input`] and the time, and gives back [`Effects`]. It has no socket,
//! lock or disk.

mod game;
mod start;
mod tictactoe;
mod twothirds;

pub use game::{
    Arrival, Audience, Client, Effect, Effects, Game, Input, Occupancy, Phase, THINKING_TIME, Timer,
};
pub use start::GameIds;
pub use tictactoe::TicTacToe;
pub use twothirds::TwoThirds;

#[cfg(test)]
mod tests;
