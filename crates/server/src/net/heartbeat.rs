//! When to ping a player, and when to give up on them.

use crate::Settings;
use std::time::{Duration, Instant};

/// How long a new connection has to get its `hello` accepted.
const IDENTIFY_TIME: Duration = Duration::from_mins(2);

pub struct Heartbeat {
    identify_by: Instant,
    heard_at: Instant,
    ping_at: Instant,
}

pub enum Due {
    Nothing,
    Ping,
    TimedOut,
}

impl Heartbeat {
    pub fn new(settings: &Settings, now: Instant) -> Self {
        Self { identify_by: now + IDENTIFY_TIME, heard_at: now, ping_at: now + settings.heartbeat }
    }

    pub fn heard(&mut self, now: Instant) {
        self.heard_at = now;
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
