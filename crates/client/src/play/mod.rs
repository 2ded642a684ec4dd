//! A person's session: sign in, then run the event loop with a view for wherever they are.

mod class_file;
mod desk;
mod host;
mod line_to_server;
mod lobby;
mod session;
mod sign_in;
mod student;
mod tictactoe;
mod twothirds;
mod unfinished_class;

use crate::net::ServerOption;
use crate::screen::{Screen, Tone};
use anyhow::Result;
use core_rules::twothirds::Fraction;
use core_rules::{GameName, Nickname, Ticket};

/// What the person came for.
pub enum Plan {
    TicTacToe,
    TwoThirds,
    Host { name: GameName, rounds: u32, fraction: Fraction },
}

pub enum Identity {
    Nickname(Nickname),
    Ticket(Ticket),
}

/// The person asked to leave. It travels as an error, to get out of any depth, but is no failure.
#[derive(Debug)]
struct Quit;

impl std::fmt::Display for Quit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("quit")
    }
}

impl std::error::Error for Quit {}

/// Returns when play has ended in any ordinary way, with the terminal as it was found.
pub fn run(server: &ServerOption, plan: &Plan, identity: Option<Identity>) -> Result<()> {
    let mut screen = Screen::open()?;
    if screen.is_terminal() && matches!((plan, &identity), (Plan::TicTacToe, None)) {
        screen.print(
            Tone::Dim.line(
                "This is tic-tac-toe. For Guess 2/3 of the Average, run: gameclient twothirds",
            ),
        );
    }
    let signed_in = sign_in::sign_in(&mut screen, server, plan, identity);
    match signed_in
        .and_then(|(connection, welcome)| session::run(screen, connection, welcome, plan))
    {
        Err(error) if error.is::<Quit>() => Ok(()),
        ended => ended,
    }
}
