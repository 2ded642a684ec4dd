use mio::Waker;
use parking_lot::Mutex;
use std::collections::VecDeque;

/// How other threads get a worker's attention.
pub struct Bell {
    waker: Waker,
    slots: Mutex<VecDeque<usize>>,
}

impl Bell {
    pub fn new(waker: Waker) -> Self {
        Self { waker, slots: Mutex::default() }
    }

    pub fn wake(&self) {
        // This fails only when the worker's poller is gone, and with it the need to wake.
        let _ = self.waker.wake();
    }

    pub(super) fn ring(&self, slot: usize) {
        let mut slots = self.slots.lock();
        slots.push_back(slot);
        let first = slots.len() == 1;
        drop(slots);
        if first {
            self.wake();
        }
    }

    /// The slot that has waited longest. The worker must not sleep until this has given `None`.
    pub fn next(&self) -> Option<usize> {
        self.slots.lock().pop_front()
    }
}
