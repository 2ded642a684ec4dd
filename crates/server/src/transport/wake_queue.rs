use mio::Waker;
use parking_lot::Mutex;
use std::collections::VecDeque;

/// The connections that other threads want one worker to look at.
pub struct WakeQueue {
    waker: Waker,
    slots: Mutex<VecDeque<usize>>,
}

impl WakeQueue {
    pub fn new(waker: Waker) -> Self {
        Self { waker, slots: Mutex::default() }
    }

    pub fn wake_worker(&self) {
        // This fails only when the worker's poller is gone, and with it the need to wake.
        let _ = self.waker.wake();
    }

    pub(super) fn push(&self, slot: usize) {
        let mut slots = self.slots.lock();
        slots.push_back(slot);
        let is_first = slots.len() == 1;
        drop(slots);
        if is_first {
            self.wake_worker();
        }
    }

    /// The slot that has waited longest. The worker must not sleep until this has given `None`.
    pub fn pop(&self) -> Option<usize> {
        self.slots.lock().pop_front()
    }
}
