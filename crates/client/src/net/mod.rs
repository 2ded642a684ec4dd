mod connection;
mod discovery;
mod locate;

pub use connection::{Connection, Outbox, Welcome, farewell};
pub use discovery::Answer;
pub use locate::{Located, ServerOption};
