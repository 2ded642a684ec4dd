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

use std::io::{self, Write};
use std::process::ExitCode;

/// Ends a program: a failure is one line on standard error, and exit code 1.
pub fn exit_code(program: &str, result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "{program}: {error:#}");
    ExitCode::FAILURE
}
