//! How often a player may do what others are told of.

use core_rules::{Code, PlayerId, Refusal};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy)]
pub struct Allowance {
    full_at: Instant,
    burst: u32,
    per_second: u32,
}

impl Allowance {
    pub fn for_room(now: Instant) -> Self {
        Self { full_at: now, burst: 20, per_second: 20 }
    }

    pub fn for_joining(now: Instant) -> Self {
        Self { full_at: now, burst: 100, per_second: 5 }
    }

    /// What is left after one more. Nothing is spent until the caller keeps it.
    pub fn less_one(self, now: Instant) -> Result<Self, Refusal> {
        let cost = Duration::from_secs(1) / self.per_second;
        let full_at = self.full_at.max(now) + cost;
        if full_at > now + cost * self.burst {
            return Err(Code::RateLimited.because("That is too many, too fast. Wait a moment."));
        }
        Ok(Self { full_at, ..self })
    }
}

/// The chat allowance of each player who has spoken lately. It outlasts their connection.
#[derive(Default)]
pub struct Speakers(HashMap<PlayerId, Allowance>);

impl Speakers {
    pub fn of(&self, player: PlayerId, now: Instant) -> Allowance {
        self.0.get(&player).copied().unwrap_or(Allowance { full_at: now, burst: 10, per_second: 2 })
    }

    pub fn keep(&mut self, player: PlayerId, allowance: Allowance, now: Instant) {
        // A full allowance is the same as none, so they are cleared out before the map grows.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, allowance| allowance.full_at > now);
        }
        self.0.insert(player, allowance);
    }
}
