use super::Link;
use super::outbox::USUAL_WRITE_BYTES;
use core_rules::wire::{self, Reason, ServerMessage};
use std::sync::Arc;
use std::time::Instant;

/// One request writes to at most this many sockets itself. The rest of a large audience is left
/// to its own workers, which fit those writes in between other players' moves.
const MAX_DIRECT_WRITES: usize = 32;

/// Queues the messages that one piece of work causes. Each player gets theirs in one write.
pub struct Writer {
    json: Vec<u8>,
    /// Those that the work in hand has sent to.
    this_turn: Vec<Arc<Link>>,
    /// Those that earlier turns have left for the next flush, in order.
    to_flush: Vec<Arc<Link>>,
}

impl Default for Writer {
    fn default() -> Self {
        Self {
            json: Vec::with_capacity(USUAL_WRITE_BYTES),
            this_turn: Vec::new(),
            to_flush: Vec::new(),
        }
    }
}

impl Writer {
    /// Encodes the message once, however many get it.
    pub fn send<'a>(
        &mut self,
        links: impl IntoIterator<Item = &'a Arc<Link>>,
        message: &ServerMessage,
    ) {
        self.encode(message);
        for link in links {
            self.queue(link);
        }
    }

    /// For chat and news, which a slow or flooded client does without. Gives how many take it.
    pub fn send_optional<'a>(
        &mut self,
        links: impl IntoIterator<Item = &'a Arc<Link>>,
        message: &ServerMessage,
        now: Instant,
    ) -> usize {
        let bytes = self.encode(message);
        let mut count = 0;
        for link in links.into_iter().filter(|link| link.takes_optional(bytes, now)) {
            self.queue(link);
            count += 1;
        }
        count
    }

    /// Ends a connection once what is queued for it has gone out.
    pub fn close(&mut self, link: &Arc<Link>, goodbye: Option<Reason>) {
        if let Some(reason) = goodbye {
            self.encode(&ServerMessage::Goodbye { reason });
        }
        link.close(goodbye.map(|_| &self.json[..]));
        self.this_turn.push(link.clone());
        link.wake();
    }

    /// Ends a connection's turn. The sender is written to last, since the others wait to hear.
    pub fn end_turn(&mut self, sender: &Arc<Link>) {
        let queued = self.this_turn.extract_if(.., |link| Arc::ptr_eq(link, sender)).last();
        self.share_out();
        self.to_flush.push(queued.unwrap_or_else(|| sender.clone()));
    }

    /// Does the writing. Call it with no lock held.
    pub fn flush(&mut self) {
        self.share_out();
        for link in self.to_flush.drain(..) {
            link.flush();
        }
    }

    /// Keeps the first links of this turn for the flush, and leaves the rest to their workers.
    fn share_out(&mut self) {
        for (count, link) in self.this_turn.drain(..).enumerate() {
            if count < MAX_DIRECT_WRITES { self.to_flush.push(link) } else { link.wake() }
        }
    }

    /// Gives the message's size.
    fn encode(&mut self, message: &ServerMessage) -> usize {
        self.json.clear();
        wire::write_json(&mut self.json, message);
        self.json.len()
    }

    fn queue(&mut self, link: &Arc<Link>) {
        if link.queue(&self.json) {
            self.this_turn.push(link.clone());
        }
    }
}
