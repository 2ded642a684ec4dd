//! How much one address may add to the disk, or disturb others. A hall behind one router is one
//! address, so each burst is well above what 1,000 students do at once. Loopback is exempt.

use crate::rate_limit::{Rate, RateLimits};
use core_rules::{Code, Refusal};
use parking_lot::Mutex;
use std::net::IpAddr;
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quota {
    Tickets,
    Classes,
    Rounds,
    ComputerPlayers,
    /// Tic-tac-toe pairings given up before they were played, which throws the partner out.
    UnplayedPairings,
}

impl Quota {
    fn rate(self) -> Rate {
        match self {
            Self::Tickets | Self::ComputerPlayers => Rate::per_minute(3000, 30),
            Self::Classes => Rate::per_minute(100, 1),
            Self::Rounds => Rate::per_minute(1000, 6),
            Self::UnplayedPairings => Rate::per_minute(2000, 6),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Tickets => "new tickets",
            Self::Classes => "new classes",
            Self::Rounds => "rounds",
            Self::ComputerPlayers => "computer players",
            Self::UnplayedPairings => "pairings that were not played",
        }
    }
}

#[derive(Default)]
pub struct Quotas(Mutex<RateLimits<(IpAddr, Quota)>>);

impl Quotas {
    pub fn check(
        &self,
        address: IpAddr,
        quota: Quota,
        count: usize,
        now: Instant,
    ) -> Result<(), Refusal> {
        if address.is_loopback()
            || self.0.lock().check((address, quota), quota.rate(), count, now).is_ok()
        {
            return Ok(());
        }
        let why = format!("Too many {} from your address. Wait a minute.", quota.noun());
        Err(Code::RateLimited.because(why))
    }

    pub fn spend(&self, address: IpAddr, quota: Quota, count: usize, now: Instant) {
        if !address.is_loopback() {
            self.0.lock().spend((address, quota), quota.rate(), count, now);
        }
    }
}
