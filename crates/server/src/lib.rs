//! Parlor's server. Each module uses only those listed below it:
//!
//! | module | job |
//! |---|---|
//! | `server` | starts and stops the threads |
//! | `net` | accepts connections, and reads them on the worker pool |
//! | `session` | turns one connection's requests into actions |
//! | `games` | runs each kind of game at a table |
//! | `hall` | what all games share: lobby, tables, seats and the clock |
//! | `link` | writes to a connection, from any thread |
//! | `reports` | `stats`, `replay` and `export` |
//! | `records` | the database, the log and the recorder thread |
//! | `console`, `settings`, `time` | used by all |
//!
//! **Lock order:** one table, then the lobby, then one of an outbox, the clock and the
//! leaderboard, and last a worker's bell. Nothing waits for the network or the disk while it holds
//! a table or the lobby.

mod console;
mod games;
mod hall;
mod link;
mod net;
mod records;
pub mod reports;
mod server;
mod session;
mod settings;
mod time;

pub use console::Console;
pub use net::discovery;
pub use net::listener::listen;
pub use records::log_path;
pub use server::{Census, Server};
pub use settings::Settings;
pub use time::Time;
