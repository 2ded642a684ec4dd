//! How fast chat may flow.

use core_rules::{Code, Refusal};
use std::time::{Duration, Instant};

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy)]
pub struct Allowance {
    full_at: Instant,
    burst: u32,
    per_second: u32,
}

impl Allowance {
    pub fn for_player(now: Instant) -> Self {
        Self { full_at: now, burst: 10, per_second: 2 }
    }

    pub fn for_room(now: Instant) -> Self {
        Self { full_at: now, burst: 20, per_second: 20 }
    }

    /// What is left after one more message. Nothing is spent until the caller keeps it.
    pub fn less_one(self, now: Instant) -> Result<Self, Refusal> {
        let cost = Duration::from_secs(1) / self.per_second;
        let full_at = self.full_at.max(now) + cost;
        if full_at > now + cost * self.burst {
            return Err(Code::RateLimited.because("Too many messages at once. Wait a moment."));
        }
        Ok(Self { full_at, ..self })
    }
}
