//! Sockets: a listener hands each connection to one worker, which reads it from then on.

mod connection;
pub mod discovery;
mod heartbeat;
pub mod listener;
mod readiness;
pub mod worker;

pub use connection::Connection;
