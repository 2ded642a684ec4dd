//! Each kind of game at a table: its rules from `core_rules`, with deadlines, messages and a record.

mod class;
mod tictactoe;
mod twothirds;

pub use class::Class;
pub use tictactoe::TicTacToe;
pub use twothirds::TwoThirds;
