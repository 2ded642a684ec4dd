//! Parlor's server. A module uses only those below it in this list.
//!
//! | module | job |
//! |---|---|
//! | `server` | starts and stops the threads |
//! | `net` | accepts connections, and reads them on the worker pool |
//! | `session` | turns one connection's requests into actions |
//! | `shared` | what the connections have in common; with `access`, `quota` and `connection_limit` |
//! | `classroom` | a class in memory, and those who attend it |
//! | `table` | locks a game, gives it its input and carries out its effects |
//! | `lobby` | who is here, and which games and classes have a name |
//! | `context` | what tables and classes need; with `clock` and `namesakes` |
//! | `games` | each game at a table: input in, effects out |
//! | `web` | HTTP, the page's files, and the addresses that lead to it |
//! | `transport` | messages to bytes and back: lines, TLS, WebSocket or long polling |
//! | `reports` | `stats`, `replay`, `export` and `credit` |
//! | `gradebook` | a host's class lists and gradebooks |
//! | `records` | the database, the log, and the threads that write and read them |
//!
//! `console`, `rate_limit`, `settings` and `time` are used throughout.
//!
//! **Lock order:** one table or classroom, then the lobby, then one leaf lock, and last a worker's
//! wake queue. Nothing waits for the network or the disk while it holds any of them.

mod access;
mod classroom;
mod clock;
mod connection_limit;
mod console;
mod context;
mod games;
mod gradebook;
mod lobby;
mod namesakes;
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
pub use records::{HOST_LINK_FILE, OPERATOR_FILE, backup, create_private, is_in_use, log_path};
pub use server::{Census, Listeners, Server};
pub use settings::Settings;
pub use time::Time;
pub use web::{PublicUrl, addresses};
