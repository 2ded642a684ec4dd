use super::Peer;
use crate::records::Receipt;
use core_rules::wire::{self, Reason, ServerMessage};
use serde_json::Value;
use std::sync::Arc;
use std::time::Instant;

/// One request writes to at most this many sockets itself. The rest of a large audience is left
/// to its own workers, which fit those writes in between other players' moves.
const MAX_DIRECT_WRITES: usize = 32;
/// Turns that follow each other leave their writes until there are this many. The kernel's sending
/// pushes the server's own code out of the processor's cache, so a move then costs less.
const MAX_WAITING_WRITES: usize = 32;

/// Queues the messages that one piece of work causes. Each player gets theirs in one write.
#[derive(Default)]
pub struct Writer {
    /// The sender of the request in hand, and its `id`, which the next message to them repeats.
    pub reply_to: Option<(Arc<Peer>, Value)>,
    /// The save that must come before a reply which the session itself makes.
    pub reply_after: Option<Receipt>,
    json: Vec<u8>,
    /// Those whom the work in hand has sent to.
    receivers: Vec<Arc<Peer>>,
    /// Those whom earlier turns have sent to, in order.
    to_flush: Vec<Arc<Peer>>,
}

impl Writer {
    /// Encodes the message once, however many get it. With a receipt it waits for the disk.
    pub fn send<'a>(
        &mut self,
        peers: impl IntoIterator<Item = &'a Arc<Peer>>,
        message: &ServerMessage,
        receipt: Option<&Receipt>,
        now: Instant,
    ) {
        self.encode(message);
        let is_saved = receipt.and_then(|receipt| receipt.is_saved(now));
        if let Some(is_saved) = is_saved {
            wire::append_field(&mut self.json, "saved", &is_saved);
        }
        for peer in peers {
            self.queue(peer, receipt.filter(|_| is_saved.is_none()));
        }
    }

    /// For chat and news, which a slow or flooded client does without. Gives how many take it.
    pub fn send_optional<'a>(
        &mut self,
        peers: impl IntoIterator<Item = &'a Arc<Peer>>,
        message: &ServerMessage,
        now: Instant,
    ) -> usize {
        let bytes = self.encode(message);
        let takers = peers.into_iter().filter(|peer| peer.takes_optional(bytes, now));
        takers.map(|peer| self.queue(peer, None)).count()
    }

    /// Ends a connection once what is queued for it has gone out.
    pub fn close(&mut self, peer: &Arc<Peer>, goodbye: Option<Reason>) {
        if let Some(reason) = goodbye {
            self.encode(&ServerMessage::Goodbye { reason });
        }
        peer.close(goodbye.map(|_| &self.json[..]));
        self.receivers.push(peer.clone());
    }

    /// Ends one connection's turn. It will be written to last, since it is the others who wait to
    /// hear.
    pub fn end_turn(&mut self, sender: &Arc<Peer>) {
        self.receivers.retain(|peer| !Arc::ptr_eq(peer, sender));
        self.share_out();
        self.to_flush.push(sender.clone());
        if self.to_flush.len() >= MAX_WAITING_WRITES {
            self.flush();
        }
    }

    /// Does the writing. Call it with no lock held.
    pub fn flush(&mut self) {
        self.share_out();
        self.to_flush.drain(..).for_each(|peer| peer.flush());
    }

    fn share_out(&mut self) {
        for (count, peer) in self.receivers.drain(..).enumerate() {
            if count < MAX_DIRECT_WRITES { self.to_flush.push(peer) } else { peer.wake() }
        }
    }

    /// Gives the message's size.
    fn encode(&mut self, message: &ServerMessage) -> usize {
        self.json.clear();
        wire::write_json(&mut self.json, message);
        self.json.len()
    }

    fn queue(&mut self, peer: &Arc<Peer>, receipt: Option<&Receipt>) {
        let needs_flush = match self.reply_to.take_if(|(sender, _)| Arc::ptr_eq(sender, peer)) {
            Some((_, id)) => {
                let mut reply = self.json.clone();
                wire::append_field(&mut reply, "id", &id);
                peer.queue(&reply, receipt)
            }
            None => peer.queue(&self.json, receipt),
        };
        if needs_flush {
            self.receivers.push(peer.clone());
        }
    }
}
