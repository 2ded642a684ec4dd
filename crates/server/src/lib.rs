//! Parlor's server. Calls go down this list, and never back up:
//!
//! | module | job |
//! |---|---|
//! | `server` | starts and stops the threads |
//! | `net` | accepts connections, and reads them on the worker pool |
//! | `session` | turns one connection's requests into actions |
//! | `table` | locks a game, gives it its input and carries out its effects; the clock |
//! | `lobby` | who is here, and which tables there are |
//! | `games` | each kind of game: input in, effects out |
//! | `web` | the page's files, and the addresses that lead to it |
//! | `transport` | messages to bytes and back: lines, TLS or WebSocket |
//! | `reports` | `stats`, `replay` and `export` |
//! | `records` | the database, the log and the recorder thread |
//!
//! The other modules are used by all. `shared` holds what the threads have in common.
//!
//! **Lock order:** one table, then the lobby, then one leaf lock, and last a worker's wake queue.
//! Nothing waits for the network or the disk while it holds a table or the lobby.

mod connection_limit;
mod console;
mod games;
mod lobby;
mod net;
mod quota;
mod rate_limit;
mod records;
pub mod reports;
mod server;
mod session;
mod settings;
mod shared;
mod table;
mod time;
mod transport;
mod web;

pub use console::Console;
pub use net::discovery;
pub use net::listener::listen;
pub use records::{backup, log_path};
pub use server::{Census, Listeners, Server};
pub use settings::Settings;
pub use time::Time;
pub use web::{PublicUrl, addresses};
