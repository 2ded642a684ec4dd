use mio::Waker;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;

/// The connections that some thread wants one worker to look at.
pub struct WakeQueue {
    pub waker: Arc<Waker>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    slots: VecDeque<usize>,
    /// The worker is in its poller, or about to be.
    is_asleep: bool,
}

impl WakeQueue {
    pub fn new(waker: Waker) -> Self {
        Self { waker: Arc::new(waker), state: Mutex::default() }
    }

    pub fn wake_worker(&self) {
        // This fails only when the worker's poller is gone, and with it the need to wake.
        let _ = self.waker.wake();
    }

    pub(super) fn push(&self, slot: usize) {
        let mut state = self.state.lock();
        state.slots.push_back(slot);
        let was_asleep = std::mem::take(&mut state.is_asleep);
        drop(state);
        if was_asleep {
            self.wake_worker();
        }
    }

    /// The slot that has waited longest.
    pub fn pop(&self) -> Option<usize> {
        self.state.lock().slots.pop_front()
    }

    /// Says whether the queue is empty, so that the worker may sleep.
    pub fn set_asleep(&self, is_asleep: bool) -> bool {
        let mut state = self.state.lock();
        state.is_asleep = is_asleep;
        state.slots.is_empty()
    }
}
