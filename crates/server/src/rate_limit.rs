//! Token buckets. Checking and spending are apart, so that a refused request costs nothing.

use core_rules::Refusal;
use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

/// So many at once, and then one more each `interval`.
#[derive(Clone, Copy)]
pub struct Rate {
    burst: u32,
    interval: Duration,
}

impl Rate {
    pub const fn per_second(burst: u32, count: u32) -> Self {
        Self { burst, interval: Duration::from_nanos(1_000_000_000 / count as u64) }
    }

    pub const fn per_minute(burst: u32, count: u32) -> Self {
        Self { burst, interval: Duration::from_millis(60_000 / count as u64) }
    }
}

/// One bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy, Default)]
pub struct RateLimit {
    full_at: Option<Instant>,
}

impl RateLimit {
    pub fn check(mut self, rate: Rate, count: usize, now: Instant) -> Result<(), Refusal> {
        self.spend(rate, count, now);
        if self.full_at > Some(now + rate.interval * rate.burst) {
            return Err(Refusal::TooFast);
        }
        Ok(())
    }

    pub fn spend(&mut self, rate: Rate, count: usize, now: Instant) {
        let cost = rate.interval * u32::try_from(count).unwrap_or(u32::MAX);
        self.full_at = Some(self.full_at.map_or(now, |at| at.max(now)) + cost);
    }

    /// Checks and spends at once.
    pub fn take(&mut self, rate: Rate, count: usize, now: Instant) -> Result<(), Refusal> {
        self.check(rate, count, now)?;
        self.spend(rate, count, now);
        Ok(())
    }
}

/// A bucket for each key that has spent something lately.
pub struct RateLimits<Key>(HashMap<Key, RateLimit>);

impl<Key> Default for RateLimits<Key> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<Key: Hash + Eq> RateLimits<Key> {
    pub fn check(&self, key: Key, rate: Rate, count: usize, now: Instant) -> Result<(), Refusal> {
        self.0.get(&key).copied().unwrap_or_default().check(rate, count, now)
    }

    pub fn spend(&mut self, key: Key, rate: Rate, count: usize, now: Instant) {
        // A full bucket is the same as none, so they are cleared out before the map grows.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, bucket| bucket.full_at > Some(now));
        }
        self.0.entry(key).or_default().spend(rate, count, now);
    }
}
