//! A table's messages, in order. Those that follow a save wait here until it is on disk, so told
//! means saved, and yet the game goes on taking requests.

use crate::settings::DISK_PATIENCE;
use crate::transport::{Hold, Link, Writer};
use core_rules::wire::{Reason, ServerMessage};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

#[derive(Default)]
pub struct Output {
    /// Oldest first, which is also the order in which the recorder answers. It starts with a save,
    /// unless it is empty.
    queue: VecDeque<Waiting>,
    save_count: u64,
}

enum Waiting {
    Save { number: u64, give_up_at: Instant },
    Message(Vec<Hold>, ServerMessage),
    Goodbye(Hold, Reason),
    Request(Hold),
}

impl Output {
    pub fn send<'a>(
        &mut self,
        links: impl Iterator<Item = &'a Arc<Link>>,
        message: ServerMessage,
        writer: &mut Writer,
    ) {
        // A message only for computer players, or for those who are away, is not kept or encoded.
        let mut links = links.peekable();
        if links.peek().is_none() {
            return;
        }
        if self.queue.is_empty() {
            return writer.send(links, &message);
        }
        self.queue.push_back(Waiting::Message(links.map(Link::hold).collect(), message));
    }

    pub fn close(&mut self, link: &Arc<Link>, reason: Reason, writer: &mut Writer) {
        if self.queue.is_empty() {
            return writer.close(link, Some(reason));
        }
        self.queue.push_back(Waiting::Goodbye(link.hold(), reason));
    }

    /// Makes a link's next request wait for the saves so far.
    pub fn hold(&mut self, link: &Arc<Link>) {
        if !self.queue.is_empty() {
            self.queue.push_back(Waiting::Request(link.hold()));
        }
    }

    /// Gives the save's number.
    pub fn begin_save(&mut self, now: Instant) -> u64 {
        self.save_count += 1;
        let number = self.save_count;
        self.queue.push_back(Waiting::Save { number, give_up_at: now + DISK_PATIENCE });
        number
    }

    /// Does nothing for a save that has been given up on.
    pub fn end_save(&mut self, number: u64, saved: bool, writer: &mut Writer) {
        while let Some(&Waiting::Save { number: first, .. }) = self.queue.front()
            && first <= number
        {
            // An earlier one that is still here never reached the recorder.
            self.release_first(saved && first == number, writer);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        let &Waiting::Save { give_up_at, .. } = self.queue.front()? else { return None };
        Some(give_up_at)
    }

    /// Announces as not saved whatever has waited too long. Says whether there was any.
    pub fn give_up(&mut self, now: Instant, writer: &mut Writer) -> bool {
        let count = self.queue.len();
        while self.deadline().is_some_and(|deadline| deadline <= now) {
            self.release_first(false, writer);
        }
        self.queue.len() < count
    }

    pub fn give_up_all(&mut self, writer: &mut Writer) {
        self.end_save(self.save_count, false, writer);
    }

    /// Lets go of the first save, and of all that is between it and the next.
    fn release_first(&mut self, saved: bool, writer: &mut Writer) {
        self.queue.pop_front();
        while let Some(waiting) = self.queue.pop_front() {
            match waiting {
                Waiting::Save { .. } => return self.queue.push_front(waiting),
                Waiting::Message(holds, mut message) => {
                    if !saved {
                        message.mark_unsaved();
                    }
                    writer.send(holds.iter().map(Hold::link), &message);
                }
                Waiting::Goodbye(hold, reason) => writer.close(hold.link(), Some(reason)),
                Waiting::Request(hold) => drop(hold),
            }
        }
        // A server has thousands of tables, and most have nothing to save most of the time.
        self.queue = VecDeque::new();
    }
}
