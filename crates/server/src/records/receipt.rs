use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::time::{Duration, Instant};

const PENDING: u8 = 0;
const SAVED: u8 = 1;
const FAILED: u8 = 2;

/// Where the recorder posts what became of one change. A failure turns into a success when the
/// disk works again.
#[derive(Clone)]
pub struct Receipt(Arc<(AtomicU8, Instant)>);

impl Receipt {
    /// How long anyone waits for the disk before being told that it has failed.
    pub const PATIENCE: Duration = Duration::from_secs(5);

    pub(super) fn new(now: Instant) -> Self {
        Self(Arc::new((PENDING.into(), now + Self::PATIENCE)))
    }

    /// Whether the change is on disk, or `None` while that is worth waiting for.
    pub fn is_saved(&self, now: Instant) -> Option<bool> {
        let (state, give_up_at) = &*self.0;
        match state.load(SeqCst) {
            PENDING if now < *give_up_at => None,
            state => Some(state == SAVED),
        }
    }

    /// Of two from the same moment, it is the second.
    pub fn newest(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        first.into_iter().chain(second).max_by_key(|receipt| receipt.0.1)
    }

    /// Says whether this is the first news of it.
    pub(super) fn post(&self, is_saved: bool) -> bool {
        self.0.0.swap(if is_saved { SAVED } else { FAILED }, SeqCst) == PENDING
    }
}
