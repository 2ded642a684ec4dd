//! The real executables, on loopback.
#![cfg(unix)]

mod bots;
mod class;
mod reconnection;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod tickets;
mod tictactoe;
mod twothirds;
mod wariness;
