//! Parlor's two clients. Each module uses only those listed below it:
//!
//! | module | job |
//! |---|---|
//! | `bots` | `gamebot`: seats computer players, and carries their messages |
//! | `play` | a person's session: signing in, the event loop, and a view for each place |
//! | `draw` | messages as lines of styled text |
//! | `screen` | the transcript and the prompt, on a terminal or behind pipes |
//! | `command` | what a typed line means |
//! | `storage` | saved tickets, and a host's files |
//! | `net` | finding a server, talking to it, and reconnecting |

pub mod bots;
mod command;
mod draw;
mod net;
pub mod play;
mod screen;
mod storage;

pub use net::ServerOption;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

/// Ends a program: a failure is one message on standard error, and exit code 1.
pub fn exit_code(program: &str, result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let mut message = format!("{program}: {error:#}");
    if io::stderr().is_terminal()
        && let Ok((columns @ 1.., _)) = crossterm::terminal::size()
    {
        message = screen::wrap(&message, columns.into()).join("\n");
    }
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::FAILURE
}
