//! Long polling, for a browser that cannot have a WebSocket. A mailbox stands in for a socket that
//! carries lines: each `POST` puts requests in, and waits until there are messages to take out.
//! Both sides count lines, so a `POST` that is lost or repeated does no harm.

use super::Peer;
use core_rules::limits::MAX_POLL_BYTES;
use parking_lot::Mutex;
use std::collections::{HashMap, VecDeque};
use std::io::{self, ErrorKind, Read};
use std::sync::{Arc, OnceLock, Weak};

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
}

/// By key.
#[derive(Default)]
pub struct Mailboxes(Mutex<HashMap<u128, Weak<Mailbox>>>);

impl Mailboxes {
    /// Also says whether it is new. Gives `None` for a connection that has ended.
    pub fn for_post(&self, post: &Post) -> Option<(Arc<Mailbox>, bool)> {
        let mut all = self.0.lock();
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
        let is_broken = post.sent > state.taken || state.unread.len() > 4 * MAX_POLL_BYTES;
        if is_broken {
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
            return Err(ErrorKind::WouldBlock.into());
        }
        state.unread.make_contiguous();
        state.unread.read(buffer)
    }

    /// Takes whole lines only, since it takes all or nothing.
    pub(super) fn write(&self, lines: &[u8]) -> io::Result<usize> {
        let mut state = self.state.lock();
        if state.is_full() {
            return Err(ErrorKind::WouldBlock.into());
        }
        state.unconfirmed.extend_from_slice(lines);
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
        self.unconfirmed.len() > 4096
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
