//! Reads a non-blocking socket, but only when it may hold something.

use crate::transport::Peer;
use mio::event::Event;
use std::io::ErrorKind;

/// What the socket may hold. The poller tells of each change once, so it must be remembered.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Readiness {
    #[default]
    Nothing,
    Bytes,
    BytesThenEnd,
    Ended,
}

impl Readiness {
    pub fn note(&mut self, event: &Event) {
        if event.is_read_closed() || event.is_error() {
            *self = Self::BytesThenEnd.max(*self);
        } else if event.is_readable() {
            self.expect_bytes();
        }
    }

    pub fn expect_bytes(&mut self) {
        *self = Self::Bytes.max(*self);
    }

    /// Gives no bytes if there is nothing to read, for now or for good.
    pub fn read<'a>(&mut self, peer: &Peer, buffer: &'a mut [u8]) -> &'a [u8] {
        while matches!(self, Self::Bytes | Self::BytesThenEnd) {
            match peer.read(buffer) {
                Ok(count @ 1..) => {
                    // With epoll and kqueue a short read has emptied the socket, and more bytes
                    // bring a new event. That saves each move a second call.
                    if cfg!(unix) && count < buffer.len() && *self == Self::Bytes {
                        *self = Self::Nothing;
                    }
                    return &buffer[..count];
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => *self = Self::Nothing,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => *self = Self::Ended,
            }
        }
        &[]
    }
}
