//! The bytes that wait for room in one socket, and the limits on them.

use core_rules::wire::MAX_UNSENT_BYTES;
use mio::net::TcpStream;
use std::cell::RefCell;
use std::io::ErrorKind;
use std::net::Shutdown;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// While all outboxes together hold more than this, each may hold only `TIGHT_LIMIT`.
const MAX_UNSENT_IN_ALL: usize = 32 << 20;
const TIGHT_LIMIT: usize = 4096;

/// Room for the two or three short messages that often go out together.
pub(super) const USUAL_WRITE_BYTES: usize = 320;
const MAX_SPARE_BUFFERS: usize = 64;

thread_local! {
    /// Most connections are idle most of the time, so an outbox has a buffer only while it has
    /// something to write. Buffers of the usual size wait here for the next.
    static SPARE_BUFFERS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// What all outboxes hold that their sockets would not take.
#[derive(Default)]
pub struct UnsentBytes(AtomicUsize);

impl UnsentBytes {
    pub fn total(&self) -> usize {
        self.0.load(Relaxed)
    }
}

pub struct Outbox {
    pub bytes: Vec<u8>,
    /// The writing half of the socket is shut or broken.
    pub is_shut: bool,
    pub has_overflowed: bool,
    /// This outbox's share of `in_all`. It is 0 unless the last flush found the socket full.
    stuck: usize,
    in_all: Arc<UnsentBytes>,
}

impl Outbox {
    pub fn new(in_all: Arc<UnsentBytes>) -> Self {
        Self { bytes: Vec::new(), is_shut: false, has_overflowed: false, stuck: 0, in_all }
    }

    pub fn is_stuck(&self) -> bool {
        self.stuck > 0
    }

    /// Where to append a message.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        if self.bytes.capacity() == 0 {
            let spare = SPARE_BUFFERS.with_borrow_mut(Vec::pop);
            self.bytes = spare.unwrap_or_else(|| Vec::with_capacity(USUAL_WRITE_BYTES));
        }
        &mut self.bytes
    }

    /// Writes what the socket takes at once, and keeps the rest unless that is too much.
    pub fn flush(&mut self, socket: &TcpStream) {
        while !self.bytes.is_empty() && !self.is_shut {
            match super::socket::write(socket, &self.bytes) {
                Ok(written) => drop(self.bytes.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // The worker will find the socket broken too, after any last requests in it.
                Err(_) => self.is_shut = true,
            }
        }
        if self.is_over_limit() {
            self.has_overflowed = true;
            self.shut(socket);
        }
        if self.is_shut || self.bytes.is_empty() {
            self.give_up_buffer();
        }
        self.count(self.bytes.capacity());
    }

    pub fn shut(&mut self, socket: &TcpStream) {
        self.is_shut = true;
        let _ = socket.shutdown(Shutdown::Write);
    }

    fn give_up_buffer(&mut self) {
        let mut buffer = std::mem::take(&mut self.bytes);
        buffer.clear();
        SPARE_BUFFERS.with_borrow_mut(|spares| {
            if buffer.capacity() == USUAL_WRITE_BYTES && spares.len() < MAX_SPARE_BUFFERS {
                spares.push(buffer);
            }
        });
    }

    fn is_over_limit(&self) -> bool {
        let length = self.bytes.len();
        length > MAX_UNSENT_BYTES || length > TIGHT_LIMIT && self.in_all.total() > MAX_UNSENT_IN_ALL
    }

    /// A socket that takes everything never touches the shared counter.
    fn count(&mut self, stuck: usize) {
        if stuck != self.stuck {
            self.in_all.0.fetch_add(stuck, Relaxed);
            self.in_all.0.fetch_sub(self.stuck, Relaxed);
            self.stuck = stuck;
        }
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.count(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::TcpListener;

    #[test]
    fn what_a_broken_socket_did_not_take_reaches_nobody_else() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let socket = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let mut broken = Outbox::new(Arc::default());
        broken.buffer().extend(b"a ticket");
        let memory = broken.bytes.as_ptr();
        broken.shut(&socket);
        broken.flush(&socket);
        let mut next = Outbox::new(Arc::default());
        assert_eq!((next.buffer().as_ptr(), next.bytes.len()), (memory, 0));
    }

    #[test]
    fn outboxes_together_hold_little_more_than_their_common_limit() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let in_all = Arc::new(UnsentBytes::default());
        let mut kept = Vec::new();
        for _ in 0..150 {
            let socket = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            socket2::SockRef::from(&socket).set_send_buffer_size(4096).unwrap();
            socket.set_nonblocking(true).unwrap();
            let socket = TcpStream::from_std(socket);
            let mut outbox = Outbox::new(in_all.clone());
            while outbox.bytes.len() < 200_000 && !outbox.has_overflowed {
                outbox.bytes.extend([0; 4096]);
                outbox.flush(&socket);
            }
            kept.push((outbox, socket, listener.accept().unwrap()));
        }
        assert!(in_all.total() < MAX_UNSENT_IN_ALL + MAX_UNSENT_BYTES);
        assert!(!kept[0].0.has_overflowed && kept[149].0.has_overflowed);
        drop(kept);
        assert_eq!(in_all.total(), 0);
    }
}
