//! Long polling, for a browser that cannot have a WebSocket. A mailbox stands in for a socket that
//! carries lines: each `POST` puts requests in, and waits until there are messages to take out.
//! Both sides count lines, so a `POST` that is lost or repeated does no harm.

use super::{ByteCount, Peer};
use core_rules::limits::{MAX_POLL_BYTES, MAX_REQUEST_BYTES};
use parking_lot::Mutex;
use std::collections::{HashMap, VecDeque};
use std::io::{self, ErrorKind, Read};
use std::sync::{Arc, OnceLock, Weak};

const MAX_UNREAD_BYTES: usize = 4 * MAX_POLL_BYTES;
/// A mailbox takes no more lines while it has this much that the browser has not confirmed.
const MAX_UNCONFIRMED_BYTES: usize = 4096;
/// Past this in all mailboxes together, each takes only a little at a time, in either direction.
const CROWDED_BYTES: usize = 64 << 20;

pub struct Post {
    pub key: u128,
    /// The number of the first request in `body`.
    pub sent: usize,
    /// How many messages the browser has had.
    pub got: usize,
    pub body: Vec<u8>,
    /// Its HTTP connection is to be closed after the response.
    pub is_last: bool,
}

#[derive(Default)]
pub struct Mailbox {
    state: Mutex<State>,
    /// The player's end, which is woken when there is something to read.
    owner: OnceLock<Weak<Peer>>,
}

#[derive(Default)]
struct State {
    unread: VecDeque<u8>,
    /// How many requests have come.
    taken: usize,
    /// The lines that the browser has not confirmed, and the number of the first.
    unconfirmed: Vec<u8>,
    first: usize,
    /// The HTTP connection whose `POST` waits for its response, and whether that is its last.
    waiting: Option<(Arc<Peer>, bool)>,
    is_shut: bool,
    held: ByteCount,
}

#[derive(Default)]
pub struct Mailboxes {
    by_key: Mutex<HashMap<u128, Weak<Mailbox>>>,
    held: ByteCount,
}

impl Mailboxes {
    /// Also says whether it is new. Gives `None` for a connection that has ended.
    pub fn for_post(&self, post: &Post) -> Option<(Arc<Mailbox>, bool)> {
        let mut all = self.by_key.lock();
        if let Some(mailbox) = all.get(&post.key).and_then(Weak::upgrade) {
            return Some((mailbox, false));
        }
        if (post.sent, post.got) != (0, 0) {
            return None;
        }
        if all.len() == all.capacity() {
            all.retain(|_, mailbox| mailbox.strong_count() > 0);
        }
        let mailbox = Arc::<Mailbox>::default();
        mailbox.state.lock().held = self.held.another();
        all.insert(post.key, Arc::downgrade(&mailbox));
        Some((mailbox, true))
    }
}

impl Mailbox {
    pub(super) fn set_owner(&self, owner: &Arc<Peer>) {
        let _ = self.owner.set(Arc::downgrade(owner));
    }

    /// `http` gets exactly one response, now or later.
    pub fn post(&self, post: &Post, http: &Arc<Peer>) {
        let mut state = self.state.lock();
        // A `POST` that a later one has overtaken must not take that one's place.
        let is_stale = post.got < state.first;
        let earlier = if is_stale { None } else { state.waiting.take() };
        if let Some((earlier, is_last)) = earlier {
            respond(&earlier, is_last, b"");
        }
        let room = if state.is_crowded() { MAX_REQUEST_BYTES } else { MAX_UNREAD_BYTES };
        if post.sent > state.taken || state.unread.len() + post.body.len() > room {
            state.is_shut = true;
            return end(http);
        }
        let was_full = state.is_full();
        state.take_requests(post);
        if is_stale {
            respond(http, post.is_last, b"");
        } else {
            state.confirm(post.got);
            state.waiting = Some((http.clone(), post.is_last));
            state.respond_if_due();
        }
        state.count_bytes();
        let has_work = was_full || !state.unread.is_empty();
        drop(state);
        if let Some(owner) = self.owner.get().and_then(Weak::upgrade).filter(|_| has_work) {
            owner.wake();
        }
    }

    /// Gives `http` an empty response, if it is still waiting. Says whether it was.
    pub fn stop_waiting(&self, http: &Arc<Peer>) -> bool {
        let waiting = self.state.lock().waiting.take_if(|(peer, _)| Arc::ptr_eq(peer, http));
        waiting.map(|(peer, is_last)| respond(&peer, is_last, b"")).is_some()
    }

    pub(super) fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut state = self.state.lock();
        if state.unread.is_empty() {
            state.unread = VecDeque::new();
            state.count_bytes();
            return Err(ErrorKind::WouldBlock.into());
        }
        state.unread.make_contiguous();
        state.unread.read(buffer)
    }

    /// Takes whole lines only.
    pub(super) fn write(&self, mut lines: &[u8]) -> io::Result<usize> {
        let mut state = self.state.lock();
        if state.is_full() {
            return Err(ErrorKind::WouldBlock.into());
        }
        if state.is_crowded() {
            lines = lines.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(lines);
        }
        state.unconfirmed.extend_from_slice(lines);
        state.count_bytes();
        state.respond_if_due();
        Ok(lines.len())
    }

    pub(super) fn shut(&self) {
        let mut state = self.state.lock();
        state.is_shut = true;
        state.respond_if_due();
    }
}

impl State {
    /// What does not fit waits in the owner's outbox, which has the limits.
    fn is_full(&self) -> bool {
        self.unconfirmed.len() > MAX_UNCONFIRMED_BYTES
    }

    fn is_crowded(&self) -> bool {
        self.held.total() > CROWDED_BYTES
    }

    fn count_bytes(&mut self) {
        self.held.set(self.unread.capacity() + self.unconfirmed.capacity());
    }

    fn take_requests(&mut self, post: &Post) {
        let requests = post.body.split_inclusive(|&byte| byte == b'\n');
        for request in requests.skip(self.taken - post.sent) {
            self.unread.extend(request.trim_ascii_end());
            self.unread.push_back(b'\n');
            self.taken += 1;
        }
    }

    fn confirm(&mut self, got: usize) {
        let lines = self.unconfirmed.split_inclusive(|&byte| byte == b'\n').take(got - self.first);
        let (count, bytes) = lines.fold((0, 0), |(count, bytes), it| (count + 1, bytes + it.len()));
        self.first += count;
        self.unconfirmed = self.unconfirmed.split_off(bytes);
    }

    fn respond_if_due(&mut self) {
        let is_due = !self.unconfirmed.is_empty() || self.is_shut;
        match self.waiting.take_if(|_| is_due) {
            Some((http, _)) if self.unconfirmed.is_empty() => end(&http),
            Some((http, is_last)) => respond(&http, is_last, &self.unconfirmed),
            None => {}
        }
    }
}

fn respond(http: &Arc<Peer>, is_last: bool, body: &[u8]) {
    http.queue(body, None);
    if is_last {
        http.close(None);
    }
    http.flush();
}

/// Closing a connection that is owed a response makes that status 410.
fn end(http: &Arc<Peer>) {
    http.close(None);
    http.flush();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transport::{Lines, Socket, WakeQueue};
    use mio::{Poll, Token, Waker};

    #[test]
    fn all_mailboxes_together_hold_a_bounded_amount_and_a_short_request_still_gets_in() {
        let poll = Poll::new().unwrap();
        let wake_queue = Arc::new(WakeQueue::new(Waker::new(poll.registry(), Token(0)).unwrap()));
        let (socket, lines) = (Socket::Mailbox(Arc::default()), Box::new(Lines::default()));
        let http = Peer::new(socket, lines, Arc::default(), wake_queue, 0);
        let all = Mailboxes::default();
        let open = |key, bytes| {
            let post = Post { key, sent: 0, got: 0, body: vec![b'x'; bytes], is_last: false };
            let (mailbox, _) = all.for_post(&post).unwrap();
            mailbox.post(&post, &http);
            mailbox
        };
        let flood: Vec<_> = (1..2000).map(|key| open(key, MAX_POLL_BYTES)).collect();
        assert!(all.held.total() <= CROWDED_BYTES + MAX_UNREAD_BYTES);
        let student = open(0, 10);
        assert_eq!(student.read(&mut [0; 100]).unwrap(), 11);
        assert_eq!(student.write(b"one\ntwo\n").unwrap(), 4);
        drop((flood, student));
        assert_eq!(all.held.total(), 0);
    }
}
