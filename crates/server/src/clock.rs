//! The alarms of all tables and classes, and the wait for the next.
//!
//! An alarm may be early but is never late. A move only pushes its table's deadline back, so it
//! leaves the clock alone; when the old alarm rings, the table sets another.

use crate::Time;
use core_rules::GameId;
use parking_lot::{Condvar, Mutex};
use std::collections::{BTreeMap, HashMap};
use std::time::Instant;

/// Each has at most one alarm.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    /// By its serial number.
    Table(u64),
    Class(GameId),
}

pub struct Clock<Alarm> {
    state: Mutex<State<Alarm>>,
    changed: Condvar,
}

struct State<Alarm> {
    alarms: BTreeMap<(Instant, Owner), Alarm>,
    times: HashMap<Owner, Instant>,
    /// When the clock's thread will wake by itself, if it will.
    sleeps_until: Option<Instant>,
    stopped: bool,
}

impl<Alarm> Clock<Alarm> {
    pub fn new() -> Self {
        let (alarms, times, sleeps_until, stopped) = Default::default();
        let state = Mutex::new(State { alarms, times, sleeps_until, stopped });
        Self { state, changed: Condvar::new() }
    }

    /// In place of the owner's old alarm, if it has one.
    pub fn set(&self, owner: Owner, alarm: Option<(Instant, Alarm)>) {
        let mut state = self.state.lock();
        if let Some(old) = state.times.remove(&owner) {
            state.alarms.remove(&(old, owner));
        }
        let Some((at, alarm)) = alarm.filter(|_| !state.stopped) else { return };
        state.times.insert(owner, at);
        state.alarms.insert((at, owner), alarm);
        if state.sleeps_until.is_none_or(|until| at < until) {
            self.changed.notify_one();
        }
    }

    /// Waits for an alarm to be due. Gives `None` once stopped.
    pub fn next_due(&self, time: &Time) -> Option<Alarm> {
        let mut state = self.state.lock();
        while !state.stopped {
            let now = time.now();
            state.sleeps_until = state.alarms.keys().next().map(|&(at, _)| at);
            match state.sleeps_until {
                Some(at) if at <= now => {
                    let ((_, owner), alarm) = state.alarms.pop_first()?;
                    state.times.remove(&owner);
                    return Some(alarm);
                }
                Some(at) => _ = self.changed.wait_for(&mut state, at - now),
                None => self.changed.wait(&mut state),
            }
        }
        None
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
        let mut state = self.state.lock();
        state.stopped = true;
        state.alarms.clear();
        self.changed.notify_one();
    }
}
