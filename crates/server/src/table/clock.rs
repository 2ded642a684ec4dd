//! One thread that sleeps until the next deadline of any table.
//!
//! An alarm may be early but is never late. A move only pushes its table's deadline back, so it
//! leaves the clock alone; when the old alarm rings, the table sets another.

use super::Table;
use crate::Time;
use crate::shared::Shared;
use parking_lot::{Condvar, Mutex};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

#[derive(Default)]
pub struct Clock {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// At most one for each table, keyed by time and the table's serial number.
    alarms: BTreeMap<(Instant, u64), Arc<Table>>,
    /// When the thread will wake by itself, if it will.
    sleeps_until: Option<Instant>,
    stopped: bool,
}

impl Clock {
    pub(super) fn reset(&self, table: &Arc<Table>, old: Option<Instant>, new: Option<Instant>) {
        let mut state = self.state.lock();
        if let Some(old) = old {
            state.alarms.remove(&(old, table.serial));
        }
        if let Some(new) = new {
            state.alarms.insert((new, table.serial), table.clone());
            if state.sleeps_until.is_none_or(|until| new < until) {
                self.changed.notify_one();
            }
        }
    }

    pub fn alarm_count(&self) -> usize {
        self.state.lock().alarms.len()
    }

    /// Makes the thread look at the time again.
    pub fn wake(&self) {
        // Without the lock, this could fall between the thread's look and its wait.
        let _state = self.state.lock();
        self.changed.notify_one();
    }

    pub fn stop(&self) {
        self.state.lock().stopped = true;
        self.wake();
    }

    /// The clock thread.
    pub fn run(shared: &Arc<Shared>) {
        while let Some(table) = shared.clock.next_due(&shared.settings.time) {
            shared.run(|context| table.on_alarm(context));
        }
    }

    /// Waits for an alarm and gives its table, or `None` once stopped.
    fn next_due(&self, time: &Time) -> Option<Arc<Table>> {
        let mut state = self.state.lock();
        while !state.stopped {
            let now = time.now();
            state.sleeps_until = state.alarms.keys().next().map(|&(at, _)| at);
            match state.sleeps_until {
                Some(at) if at <= now => return state.alarms.pop_first().map(|(_, table)| table),
                Some(at) => _ = self.changed.wait_for(&mut state, at - now),
                None => self.changed.wait(&mut state),
            }
        }
        None
    }
}
