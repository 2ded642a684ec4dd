//! When to ping a player, and when to give up on them.

use crate::Settings;
use std::time::{Duration, Instant};

/// How long a new connection has to get its `hello` accepted.
const IDENTIFY_TIME: Duration = Duration::from_mins(2);

pub struct Heartbeat {
    identify_by: Instant,
    heard_at: Instant,
    ping_at: Instant,
    /// Since when the server has not been reading this connection.
    paused_at: Option<Instant>,
}

pub enum Due {
    Nothing,
    Ping,
    TimedOut,
}

impl Heartbeat {
    pub fn new(settings: &Settings, now: Instant) -> Self {
        let (identify_by, ping_at) = (now + IDENTIFY_TIME, now + settings.heartbeat);
        Self { identify_by, heard_at: now, ping_at, paused_at: None }
    }

    pub fn heard(&mut self, now: Instant) {
        self.heard_at = now;
    }

    /// Time in which its pongs are not being read does not count as silence.
    pub fn set_paused(&mut self, is_paused: bool, now: Instant) {
        if let Some(paused_at) = self.paused_at {
            self.heard_at += now - paused_at;
        }
        self.paused_at = is_paused.then_some(now);
    }

    pub fn poll(&mut self, is_identified: bool, settings: &Settings, now: Instant) -> Due {
        if self.time_limit(is_identified, settings) <= now {
            return Due::TimedOut;
        }
        if self.ping_at > now {
            return Due::Nothing;
        }
        self.ping_at = now + settings.heartbeat;
        Due::Ping
    }

    /// When to poll next.
    pub fn deadline(&self, is_identified: bool, settings: &Settings) -> Instant {
        self.ping_at.min(self.time_limit(is_identified, settings))
    }

    fn time_limit(&self, is_identified: bool, settings: &Settings) -> Instant {
        let silent_at = self.heard_at + settings.silence_limit();
        if is_identified { silent_at } else { silent_at.min(self.identify_by) }
    }
}
