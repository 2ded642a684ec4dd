use super::Link;
use core_rules::wire::{self, Reason, ServerMessage};
use std::sync::Arc;

/// One request writes to at most this many sockets itself. The rest of a large audience is left
/// to its own workers, which fit those writes in between other players' moves.
const MAX_DIRECT_WRITES: usize = 32;

/// The messages that one request or deadline causes. Each player gets theirs in one write.
#[derive(Default)]
pub struct Post {
    line: Vec<u8>,
    unflushed: Vec<Arc<Link>>,
    result_follows: bool,
}

impl Post {
    pub fn send(&mut self, link: &Arc<Link>, message: &ServerMessage) {
        self.send_all([link], message);
    }

    /// Encodes the message once, however many get it.
    pub fn send_all<'a>(
        &mut self,
        links: impl IntoIterator<Item = &'a Arc<Link>>,
        message: &ServerMessage,
    ) {
        self.line.clear();
        wire::encode_into(&mut self.line, message);
        let to_flush = links.into_iter().filter(|link| link.queue(&self.line, false));
        self.unflushed.extend(to_flush.cloned());
    }

    /// Ends a connection once what is queued for it has gone out.
    pub fn close(&mut self, link: &Arc<Link>, goodbye: Option<Reason>) {
        let line = goodbye.map(|reason| wire::encode(&ServerMessage::Goodbye { reason }));
        if link.queue(&line.unwrap_or_default(), true) {
            self.unflushed.push(link.clone());
        }
        link.ring();
    }

    /// The request has ended a game, whose result will be sent in a moment. What is sent now may
    /// wait to share a packet with it: always for the sender, who knows what they did, and for the
    /// others only while the worker is behind.
    pub fn result_follows(&mut self) {
        self.result_follows = true;
    }

    /// Does the writing. Call it with no lock held.
    pub fn deliver(&mut self) {
        self.write_all(false);
    }

    /// Writes to `sender` last: it is the others who are waiting to hear.
    pub fn deliver_for(&mut self, sender: &Arc<Link>, is_behind: bool) {
        let result_follows = std::mem::take(&mut self.result_follows);
        self.unflushed.retain(|link| !Arc::ptr_eq(link, sender));
        self.write_all(result_follows && is_behind);
        sender.flush(result_follows);
    }

    fn write_all(&mut self, more_follows: bool) {
        for (count, link) in self.unflushed.drain(..).enumerate() {
            if count < MAX_DIRECT_WRITES { link.flush(more_follows) } else { link.ring() }
        }
    }
}
