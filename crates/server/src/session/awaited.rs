use crate::settings::DISK_PATIENCE;
use crate::transport::Link;
use core_rules::{Code, Refusal};
use parking_lot::Mutex;
use std::sync::{Arc, Weak};
use std::time::Instant;

type Slot<T> = Mutex<Option<Result<T, Refusal>>>;

/// An answer that another thread owes this session.
pub struct Awaited<T> {
    slot: Arc<Slot<T>>,
    pub give_up_at: Instant,
}

/// The other thread's end.
pub struct Reply<T> {
    slot: Weak<Slot<T>>,
    link: Weak<Link>,
}

impl<T> Awaited<T> {
    pub fn new(link: &Arc<Link>, now: Instant) -> (Self, Reply<T>) {
        let slot = Arc::default();
        let reply = Reply { slot: Arc::downgrade(&slot), link: Arc::downgrade(link) };
        (Self { slot, give_up_at: now + DISK_PATIENCE }, reply)
    }

    pub fn is_over(&self, now: Instant) -> bool {
        self.give_up_at <= now || self.slot.lock().is_some()
    }

    pub fn take(self) -> Result<T, Refusal> {
        let too_slow = "The server's disk is not answering. Try again soon.";
        self.slot.lock().take().unwrap_or_else(|| Err(Code::Unavailable.because(too_slow)))
    }
}

impl<T> Reply<T> {
    /// Does not work the answer out for a session that has given up.
    pub fn send(self, answer: impl FnOnce() -> Result<T, Refusal>) {
        let Some(slot) = self.slot.upgrade() else { return };
        let answer = answer();
        *slot.lock() = Some(answer);
        if let Some(link) = self.link.upgrade() {
            link.wake();
        }
    }
}
