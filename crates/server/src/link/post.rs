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

    /// Does the writing. Call it with no lock held.
    pub fn deliver(&mut self) {
        self.write_all(false);
    }

    /// Writes to `sender` last: it is the others who are waiting to hear. For the same reason a
    /// game's last move may always wait for the result on its way to the sender, but on its way to
    /// the others only while the worker is behind.
    pub fn deliver_for(&mut self, sender: &Arc<Link>, is_behind: bool) {
        self.unflushed.retain(|link| !Arc::ptr_eq(link, sender));
        self.write_all(is_behind);
        sender.flush(true);
    }

    fn write_all(&mut self, may_wait: bool) {
        for (count, link) in self.unflushed.drain(..).enumerate() {
            if count < MAX_DIRECT_WRITES { link.flush(may_wait) } else { link.ring() }
        }
    }
}
