//! A connection's bytes. A [`Transport`] turns them into messages and back, and nothing above this
//! module knows which one a player has.

mod byte_count;
mod lines;
mod mailbox;
mod outbox;
mod peer;
mod socket;
mod tls;
mod wake_queue;
mod websocket;
mod writer;

pub use byte_count::ByteCount;
pub use lines::Lines;
pub use mailbox::{Mailbox, Mailboxes, Post};
pub use outbox::UnsentBytes;
pub use peer::Peer;
pub use socket::Socket;
pub use tls::TlsConfig;
pub use wake_queue::WakeQueue;
pub use websocket::WebSocket;
pub use writer::Writer;

use std::net::IpAddr;

/// Touches no socket: bytes are handed to it, and it appends to `out` those that must be written.
pub trait Transport: Send {
    fn receive(&mut self, bytes: &[u8]);

    /// Takes the next thing out of the bytes received. A message is appended to `message`.
    fn poll(&mut self, message: &mut Vec<u8>, out: &mut Vec<u8>) -> Event;

    fn send(&mut self, message: &[u8], out: &mut Vec<u8>);

    /// Nothing more will be sent.
    fn close(&mut self, _out: &mut Vec<u8>) {}

    /// Gives up the bytes that it has not looked at, if TLS can take over from it.
    fn hand_over(&mut self) -> Option<Vec<u8>> {
        None
    }
}

pub enum Event {
    NeedsBytes,
    Message,
    /// A sign of life that needs nothing more, such as a blank line or a file that was served.
    Handled,
    /// An HTTP connection has become a player's, and goes on with this transport.
    Upgraded(Box<dyn Transport>, Source),
    /// An HTTP request carries a player's messages.
    Posted(Box<Post>, Source),
    /// A message has passed the size limit.
    TooLong,
    /// The other side has closed, or has broken the transport's rules.
    Ended,
}

/// Where a client is.
#[derive(Clone, Copy)]
pub struct Source {
    pub address: IpAddr,
    /// It is on this machine, and nothing suggests a proxy.
    pub is_local: bool,
    /// It came to a port that a proxy forwards to, so it may be anywhere even so.
    pub may_be_proxied: bool,
}
