//! The bytes that wait for room in one socket, and the limits on them.

use super::{Peer, Socket};
use core_rules::limits::MAX_UNSENT_BYTES;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::{Arc, Weak};

/// Past this, the outboxes that have been stuck the longest are dropped.
const MAX_UNSENT_IN_ALL: usize = 32 << 20;

/// What all outboxes hold that their sockets would not take. A leaf lock.
#[derive(Default)]
pub struct UnsentBytes(Mutex<Stuck>);

#[derive(Default)]
struct Stuck {
    /// Each outbox's bytes, in the order in which they got stuck.
    outboxes: BTreeMap<u64, (usize, Weak<Peer>)>,
    total: usize,
    last_key: u64,
}

impl UnsentBytes {
    pub fn total(&self) -> usize {
        self.0.lock().total
    }

    /// Gives the outbox's key, or `None` if it holds nothing now.
    fn update(&self, key: Option<u64>, holds: Option<(usize, &Arc<Peer>)>) -> Option<u64> {
        let mut stuck = self.0.lock();
        stuck.total -= key.and_then(|key| stuck.outboxes.remove(&key)).map_or(0, |(old, _)| old);
        let (bytes, peer) = holds?;
        stuck.last_key += 1;
        let key = key.unwrap_or(stuck.last_key);
        stuck.outboxes.insert(key, (bytes, Arc::downgrade(peer)));
        stuck.total += bytes;
        let mut victims = Vec::new();
        while stuck.total > MAX_UNSENT_IN_ALL
            && let Some((_, (bytes, oldest))) = stuck.outboxes.pop_first()
        {
            stuck.total -= bytes;
            victims.push(oldest);
        }
        // Dropping the last handle on a peer would take this lock again.
        drop(stuck);
        victims.iter().filter_map(Weak::upgrade).for_each(|peer| peer.evict());
        Some(key)
    }
}

pub struct Outbox {
    pub bytes: Vec<u8>,
    /// The writing half of the socket is shut or broken.
    pub is_shut: bool,
    /// Its key in `in_all`, if the last flush found the socket full.
    key: Option<u64>,
    in_all: Arc<UnsentBytes>,
}

impl Outbox {
    pub fn new(in_all: Arc<UnsentBytes>) -> Self {
        Self { bytes: Vec::new(), is_shut: false, key: None, in_all }
    }

    pub fn is_stuck(&self) -> bool {
        self.key.is_some()
    }

    /// Writes what the socket takes at once, and keeps the rest unless that is too much.
    pub fn flush(&mut self, socket: &Socket, owner: &Arc<Peer>) {
        while !self.bytes.is_empty() && !self.is_shut {
            match socket.write(&self.bytes) {
                Ok(written) => drop(self.bytes.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // The worker will find the socket broken too, after any last requests in it.
                Err(_) => self.is_shut = true,
            }
        }
        if self.bytes.len() > MAX_UNSENT_BYTES {
            self.shut(socket);
            owner.evict();
        }
        // Most connections are idle most of the time, so an empty outbox keeps no memory.
        if self.is_shut || self.bytes.is_empty() {
            self.bytes = Vec::new();
        }
        let holds = (!self.bytes.is_empty()).then_some((self.bytes.capacity(), owner));
        if holds.is_some() || self.is_stuck() {
            self.key = self.in_all.update(self.key, holds);
        }
    }

    pub fn shut(&mut self, socket: &Socket) {
        self.is_shut = true;
        socket.shut();
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        if self.is_stuck() {
            self.in_all.update(self.key, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transport::{Lines, WakeQueue};
    use mio::{Poll, Token, Waker};

    #[test]
    fn those_that_hold_the_memory_are_dropped_and_not_the_one_who_comes_last() {
        let poll = Poll::new().unwrap();
        let wake_queue = Arc::new(WakeQueue::new(Waker::new(poll.registry(), Token(0)).unwrap()));
        let in_all = Arc::new(UnsentBytes::default());
        let never_reads = |slot| {
            let (socket, lines) = (Socket::Mailbox(Arc::default()), Box::new(Lines::default()));
            let peer = Peer::new(socket, lines, in_all.clone(), wake_queue.clone(), slot);
            for _ in 0..2 {
                peer.queue(&[b'x'; 200_000], None);
                peer.flush();
            }
            peer
        };
        let peers: Vec<_> = (0..200).map(never_reads).collect();
        assert!(in_all.total() <= MAX_UNSENT_IN_ALL);
        assert!(peers[0].is_evicted() && !peers[199].is_evicted());
        drop(peers);
        assert_eq!(in_all.total(), 0);
    }
}
