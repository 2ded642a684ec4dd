//! The writing side of a connection. Any thread may send to any player: it queues messages while
//! it holds a game's lock, which fixes their order, and writes them once it has let go.

mod bell;
mod post;
mod socket;

pub use bell::Bell;
pub use post::Post;

use core_rules::wire::MAX_UNSENT_BYTES;
use mio::net::TcpStream;
use parking_lot::Mutex;
use std::io::{self, ErrorKind, Read};
use std::net::Shutdown;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// An empty outbox keeps no more room than this.
const IDLE_CAPACITY: usize = 256;

pub struct Link {
    socket: TcpStream,
    outbox: Mutex<Outbox>,
    /// Set under the outbox's lock, but read without it.
    closed: AtomicBool,
    bell: Arc<Bell>,
    /// Where the worker that reads this socket keeps it.
    slot: usize,
    /// Keeps this link from being in its worker's queue twice, which bounds that queue.
    rung: AtomicBool,
}

#[derive(Default)]
struct Outbox {
    bytes: Vec<u8>,
    /// The writing half of the socket is shut or broken.
    shut: bool,
    overflowed: bool,
    /// Another message is sure to follow these bytes in a moment.
    more_follows: bool,
}

impl Link {
    pub fn new(socket: TcpStream, bell: Arc<Bell>, slot: usize) -> Arc<Self> {
        let (closed, rung) = Default::default();
        Arc::new(Self { socket, outbox: Mutex::default(), closed, bell, slot, rung })
    }

    /// Only for this link's own worker.
    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.socket).read(buffer)
    }

    /// Says whether the caller must see to a flush. If bytes were waiting already, whoever queued
    /// them will flush, or else the worker will when the socket has room.
    fn queue(&self, bytes: &[u8], last: bool) -> bool {
        let mut outbox = self.outbox.lock();
        if self.is_closed() {
            return false;
        }
        outbox.more_follows = false;
        if last {
            self.closed.store(true, SeqCst);
        }
        if outbox.shut {
            return false;
        }
        outbox.bytes.extend_from_slice(bytes);
        outbox.bytes.len() == bytes.len() || outbox.bytes.len() > MAX_UNSENT_BYTES
    }

    /// A result will be sent in a moment, so what is queued now may share a packet with it.
    pub fn expect_more(&self) {
        self.outbox.lock().more_follows = true;
    }

    /// Writes what the socket takes at once, and keeps the rest. With `may_wait`, the kernel
    /// holds the bytes back for an [expected](Link::expect_more) message.
    fn flush(&self, may_wait: bool) {
        let outbox = &mut *self.outbox.lock();
        let more_follows = may_wait && outbox.more_follows;
        while !outbox.bytes.is_empty() {
            match socket::write(&self.socket, &outbox.bytes, more_follows) {
                Ok(written) => drop(outbox.bytes.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // The worker will find the socket broken too, after any last requests in it.
                Err(_) => (outbox.bytes, outbox.shut) = (Vec::new(), true),
            }
        }
        if outbox.bytes.len() > MAX_UNSENT_BYTES {
            (outbox.bytes, outbox.overflowed) = (Vec::new(), true);
            self.closed.store(true, SeqCst);
        }
        if !outbox.bytes.is_empty() {
            return;
        }
        if outbox.bytes.capacity() > IDLE_CAPACITY {
            outbox.bytes = Vec::new();
        }
        if self.is_closed() && !outbox.shut {
            outbox.shut = true;
            let _ = self.socket.shutdown(Shutdown::Write);
            if outbox.overflowed {
                self.ring();
            }
        }
    }

    /// Asks this link's worker to look at it soon.
    pub fn ring(&self) {
        if !self.rung.swap(true, SeqCst) {
            self.bell.ring(self.slot);
        }
    }

    /// The worker calls this before it looks, so that a later ring is not lost.
    pub fn answer_ring(&self) {
        self.rung.store(false, SeqCst);
    }

    /// Nothing more will be queued: the last message has been, or the outbox overflowed.
    pub fn is_closed(&self) -> bool {
        self.closed.load(SeqCst)
    }

    pub fn overflowed(&self) -> bool {
        self.outbox.lock().overflowed
    }

    pub fn has_unsent(&self) -> bool {
        !self.outbox.lock().bytes.is_empty()
    }

    /// Whether the connection has ended, even if its worker has yet to find out.
    pub fn has_gone(&self) -> bool {
        self.is_closed() || socket::peer_hung_up(&self.socket)
    }
}
