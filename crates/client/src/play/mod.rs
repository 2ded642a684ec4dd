//! A person's session: sign in, then run the event loop with a view for wherever they are.

mod class_state;
mod context;
mod host;
mod input;
mod lobby;
mod pick;
mod room_watcher;
mod session;
mod sign_in;
mod start;
mod student;
mod tictactoe;
mod twothirds;
mod view;

pub use host::ClassPlan;

use crate::net::ServerOption;
use crate::screen::Screen;
use anyhow::Result;
use core_rules::{GameName, Nickname, Ticket};

/// What the person came for.
pub enum Plan {
    TicTacToe { room: Option<GameName> },
    TwoThirds { join: Option<GameName> },
    Host(ClassPlan),
}

pub enum Identity {
    Nickname(Nickname),
    Ticket(Ticket),
}

/// Returns when play has ended in any ordinary way, with the terminal as it was found.
pub fn run(server: &ServerOption, plan: Plan, identity: Option<Identity>) -> Result<()> {
    let mut screen = Screen::open()?;
    match sign_in::sign_in(&mut screen, server, &plan, identity)? {
        Some((connection, welcome)) => session::run(screen, connection, welcome, plan),
        None => Ok(()),
    }
}
