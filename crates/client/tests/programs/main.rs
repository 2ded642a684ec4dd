//! The real executables, on loopback.
#![cfg(unix)]

mod assistants;
mod bots;
mod class;
mod class_files;
mod class_gaps;
mod experiment;
mod friends;
mod hostile_server;
mod reconnection;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod tickets;
mod tictactoe;
mod transcripts;
mod twothirds;
mod wall;
