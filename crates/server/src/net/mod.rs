//! Sockets: the listener hands each connection to one worker, which reads it from then on.

mod connection;
pub mod discovery;
pub mod door;
pub mod listener;
pub mod worker;

pub use connection::Connection;
