//! One connection, as every thread sees it. Any thread may send to any player: it queues messages
//! while it holds a game's lock, which fixes their order, and writes them once it has let go.
//!
//! **Told means saved.** A message that comes with a [`Receipt`] is held here until the recorder has
//! posted on it, and every later message waits behind it. The game does not wait.

use super::outbox::{Outbox, UnsentBytes};
use super::tls::{Tls, TlsConfig};
use super::{Event, Socket, Transport, WakeQueue};
use crate::rate_limit::{Rate, RateLimit};
use crate::records::Receipt;
use core_rules::wire;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;

/// The bytes of chat and news that one connection is sent. Even a poor network carries this with
/// room to spare for its game.
const OPTIONAL_BYTES: Rate = Rate::per_second(32 * 1024, 8 * 1024);

pub struct Peer {
    socket: Socket,
    state: Mutex<State>,
    /// Nothing more will be queued. Set under the lock, but read without it.
    is_closed: AtomicBool,
    /// It must go at once, to make room for others.
    is_evicted: AtomicBool,
    wake_queue: Arc<WakeQueue>,
    /// Where the worker that reads this socket keeps it.
    slot: usize,
    /// Keeps this peer from being in its worker's queue twice, which bounds that queue.
    is_queued: AtomicBool,
}

struct State {
    transport: Box<dyn Transport>,
    outbox: Outbox,
    /// Oldest first. The first has a receipt.
    held: VecDeque<(Vec<u8>, Option<Receipt>)>,
    optional: RateLimit,
}

impl Peer {
    pub fn new(
        socket: Socket,
        transport: Box<dyn Transport>,
        unsent: Arc<UnsentBytes>,
        wake_queue: Arc<WakeQueue>,
        slot: usize,
    ) -> Arc<Self> {
        let (held, optional) = Default::default();
        let peer = Arc::new(Self {
            socket,
            state: Mutex::new(State { transport, outbox: Outbox::new(unsent), held, optional }),
            is_closed: false.into(),
            is_evicted: false.into(),
            wake_queue,
            slot,
            is_queued: false.into(),
        });
        if let Socket::Mailbox(mailbox) = &peer.socket {
            mailbox.set_owner(&peer);
        }
        peer
    }

    /// Only this peer's own worker reads.
    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        self.socket.read(buffer)
    }

    /// Hands the transport any bytes that have been read, and takes the next thing out of it.
    pub fn poll(&self, bytes: &[u8], message: &mut Vec<u8>) -> Event {
        let state = &mut *self.state.lock();
        if !bytes.is_empty() {
            state.transport.receive(bytes);
        }
        state.transport.poll(message, &mut state.outbox.bytes)
    }

    pub fn switch_to(&self, transport: Box<dyn Transport>) {
        self.state.lock().transport = transport;
    }

    /// Sends `last_message` in the clear and goes on in TLS. Says whether this transport can.
    pub fn begin_tls(&self, config: &TlsConfig, last_message: &[u8]) -> bool {
        let Some(mut tls) = Tls::new(config).filter(|_| !self.is_polled()) else { return false };
        let state = &mut *self.state.lock();
        let Some(unread) = state.transport.hand_over() else { return false };
        state.transport.send(last_message, &mut state.outbox.bytes);
        tls.receive(&unread);
        state.transport = Box::new(tls);
        true
    }

    /// Says whether the caller must see to a flush. If not, whoever queued the bytes that are
    /// waiting already will. A stuck outbox is flushed each time, which checks its limits.
    pub(super) fn queue(&self, message: &[u8], receipt: Option<&Receipt>) -> bool {
        let state = &mut *self.state.lock();
        if self.is_closed() || state.outbox.is_shut {
            return false;
        }
        if receipt.is_some() && state.held.is_empty() {
            self.wake();
        }
        let needs_flush = state.outbox.bytes.is_empty() || state.outbox.is_stuck();
        state.push(message, receipt);
        needs_flush && state.held.is_empty()
    }

    /// Lets go of the messages whose wait is over, each with the field `saved`. Says whether any
    /// are still held. Only this peer's own worker does this, and it flushes afterwards.
    pub fn release(&self, now: Instant) -> bool {
        let state = &mut *self.state.lock();
        while let Some((message, receipt)) = state.held.front_mut() {
            if let Some(receipt) = receipt {
                let Some(is_saved) = receipt.is_saved(now) else { return true };
                wire::append_field(message, "saved", &is_saved);
            }
            state.transport.send(message, &mut state.outbox.bytes);
            state.held.pop_front();
            if state.held.is_empty() {
                // A server has thousands of peers, and most have nothing held most of the time.
                state.held = VecDeque::new();
                if self.is_closed() {
                    state.transport.close(&mut state.outbox.bytes);
                }
            }
        }
        false
    }

    /// What the newest of the held messages wait for.
    pub fn last_receipt(&self) -> Option<Receipt> {
        self.state.lock().held.iter().rev().find_map(|(_, receipt)| receipt.clone())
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
            state.push(message, None);
        }
        if state.held.is_empty() {
            state.transport.close(&mut state.outbox.bytes);
        }
        self.wake();
    }

    pub(super) fn flush(self: &Arc<Self>) {
        let state = &mut *self.state.lock();
        state.outbox.flush(&self.socket, self);
        if self.is_closed() && !state.has_unsent() && !state.outbox.is_shut {
            state.outbox.shut(&self.socket);
        }
    }

    /// Takes no lock but the wake queue's, so it may be called under another peer's.
    pub fn evict(&self) {
        if !self.is_evicted.swap(true, SeqCst) {
            self.wake();
        }
    }

    /// Asks this peer's worker to look at it soon.
    pub fn wake(&self) {
        if !self.is_queued.swap(true, SeqCst) {
            self.wake_queue.push(self.slot);
        }
    }

    /// The worker calls this before it looks, so that a later wake is not lost.
    pub fn acknowledge_wake(&self) {
        self.is_queued.store(false, SeqCst);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(SeqCst)
    }

    pub fn is_evicted(&self) -> bool {
        self.is_evicted.load(SeqCst)
    }

    /// Whether it is a wake, and not the poller, that tells of bytes to read.
    pub fn is_polled(&self) -> bool {
        matches!(self.socket, Socket::Mailbox(_))
    }

    pub fn has_unsent(&self) -> bool {
        self.state.lock().has_unsent()
    }

    /// Whether the connection has ended, even if its worker has yet to find out.
    pub fn has_gone(&self) -> bool {
        self.is_closed() || self.socket.has_hung_up()
    }
}

impl State {
    fn push(&mut self, message: &[u8], receipt: Option<&Receipt>) {
        if receipt.is_none() && self.held.is_empty() {
            self.transport.send(message, &mut self.outbox.bytes);
        } else {
            self.held.push_back((message.into(), receipt.cloned()));
        }
    }

    fn has_unsent(&self) -> bool {
        !self.outbox.bytes.is_empty() || !self.held.is_empty()
    }
}
