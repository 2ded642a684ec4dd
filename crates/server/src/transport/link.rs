//! One connection, as every thread sees it. Any thread may send to any player: it queues messages
//! while it holds a game's lock, which fixes their order, and writes them once it has let go.

use super::outbox::{Outbox, UnsentBytes};
use super::tls::{Tls, TlsConfig};
use super::{Event, Transport, WakeQueue, socket};
use crate::rate_limit::{Rate, RateLimit};
use mio::net::TcpStream;
use parking_lot::Mutex;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

/// The bytes of chat and news that one connection is sent. Even a poor link carries this with room
/// to spare for its game.
const OPTIONAL_BYTES: Rate = Rate::per_second(32 * 1024, 8 * 1024);

pub struct Link {
    socket: TcpStream,
    state: Mutex<State>,
    /// Nothing more will be queued. Set under the lock, but read without it.
    is_closed: AtomicBool,
    wake_queue: Arc<WakeQueue>,
    /// Where the worker that reads this socket keeps it.
    slot: usize,
    /// Keeps this link from being in its worker's queue twice, which bounds that queue.
    is_queued: AtomicBool,
    holds_taken: AtomicU64,
    holds_released: AtomicU64,
    wakes_on_release: AtomicBool,
}

struct State {
    transport: Box<dyn Transport>,
    outbox: Outbox,
    optional: RateLimit,
}

/// Stands for a message to this link that is waiting for the disk. The link's next request waits
/// behind it, so that answers keep the order of their requests.
pub struct Hold(Arc<Link>);

impl Link {
    pub fn new(
        socket: TcpStream,
        transport: Box<dyn Transport>,
        unsent: Arc<UnsentBytes>,
        wake_queue: Arc<WakeQueue>,
        slot: usize,
    ) -> Arc<Self> {
        let state =
            State { transport, outbox: Outbox::new(unsent), optional: RateLimit::default() };
        Arc::new(Self {
            socket,
            state: Mutex::new(state),
            is_closed: false.into(),
            wake_queue,
            slot,
            is_queued: false.into(),
            holds_taken: 0.into(),
            holds_released: 0.into(),
            wakes_on_release: false.into(),
        })
    }

    /// Only this link's own worker reads, and it flushes after each batch of turns.
    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        socket::read(&self.socket, buffer)
    }

    /// Hands the transport bytes that have been read.
    pub fn receive(&self, bytes: &[u8]) {
        self.state.lock().transport.receive(bytes);
    }

    /// Takes the next thing out of the transport.
    pub fn poll(&self, message: &mut Vec<u8>) -> Event {
        let state = &mut *self.state.lock();
        state.transport.poll(message, &mut state.outbox.bytes)
    }

    pub fn switch_to(&self, transport: Box<dyn Transport>) {
        self.state.lock().transport = transport;
    }

    /// Sends `last_message` in the clear and goes on in TLS. Says whether this transport can.
    pub fn begin_tls(&self, config: &TlsConfig, last_message: &[u8]) -> bool {
        let Some(mut tls) = Tls::new(config) else { return false };
        let state = &mut *self.state.lock();
        let Some(unread) = state.transport.hand_over() else { return false };
        state.transport.send(last_message, &mut state.outbox.bytes);
        tls.receive(&unread);
        state.transport = Box::new(tls);
        true
    }

    /// Says whether the caller must see to a flush. If not, whoever queued the bytes that are
    /// waiting already will. A stuck outbox is flushed each time, which checks its limits.
    pub(super) fn queue(&self, message: &[u8]) -> bool {
        let state = &mut *self.state.lock();
        if self.is_closed() || state.outbox.is_shut {
            return false;
        }
        let needs_flush = state.outbox.bytes.is_empty() || state.outbox.is_stuck();
        state.transport.send(message, state.outbox.buffer());
        needs_flush
    }

    /// Whether there is room for so many bytes that the player can do without. It counts them.
    pub(super) fn takes_optional(&self, bytes: usize, now: Instant) -> bool {
        let mut state = self.state.lock();
        !state.outbox.is_stuck() && state.optional.take(OPTIONAL_BYTES, bytes, now).is_ok()
    }

    pub(super) fn close(&self, last_message: Option<&[u8]>) {
        let state = &mut *self.state.lock();
        if self.is_closed.swap(true, SeqCst) {
            return;
        }
        if let Some(message) = last_message {
            state.transport.send(message, &mut state.outbox.bytes);
        }
        state.transport.close(&mut state.outbox.bytes);
    }

    pub(super) fn flush(&self) {
        let outbox = &mut self.state.lock().outbox;
        outbox.flush(&self.socket);
        if outbox.has_overflowed && !self.is_closed.swap(true, SeqCst) {
            self.wake();
        }
        if self.is_closed() && outbox.bytes.is_empty() && !outbox.is_shut {
            outbox.shut(&self.socket);
        }
    }

    /// Asks this link's worker to look at it soon.
    pub fn wake(&self) {
        if !self.is_queued.swap(true, SeqCst) {
            self.wake_queue.push(self.slot);
        }
    }

    /// The worker calls this before it looks, so that a later wake is not lost.
    pub fn acknowledge_wake(&self) {
        self.is_queued.store(false, SeqCst);
    }

    pub fn hold(self: &Arc<Self>) -> Hold {
        self.holds_taken.fetch_add(1, SeqCst);
        Hold(self.clone())
    }

    /// How many holds there have been, for [`Link::has_released`].
    pub fn holds_so_far(&self) -> u64 {
        self.holds_taken.load(SeqCst)
    }

    /// Whether the first `count` holds are over. If not, the link is woken when the next one is.
    pub fn has_released(&self, count: u64) -> bool {
        if self.holds_released.load(SeqCst) < count {
            self.wakes_on_release.store(true, SeqCst);
        }
        // Looking again catches a release that came just before the flag was set.
        self.holds_released.load(SeqCst) >= count
    }

    /// Whether a message to it is waiting for the disk. If so, it is woken when one goes out.
    pub fn is_held(&self) -> bool {
        !self.has_released(self.holds_so_far())
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(SeqCst)
    }

    pub fn has_overflowed(&self) -> bool {
        self.state.lock().outbox.has_overflowed
    }

    pub fn has_unsent(&self) -> bool {
        !self.state.lock().outbox.bytes.is_empty()
    }

    /// Whether the connection has ended, even if its worker has yet to find out.
    pub fn has_gone(&self) -> bool {
        self.is_closed() || socket::peer_hung_up(&self.socket)
    }
}

impl Hold {
    pub fn link(&self) -> &Arc<Link> {
        &self.0
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.holds_released.fetch_add(1, SeqCst);
        if self.0.wakes_on_release.swap(false, SeqCst) {
            self.0.wake();
        }
    }
}
