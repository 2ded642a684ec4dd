//! How much one address or player may add to the disk, or disturb others. A hall behind one router is one
//! address, so each burst is well above what 1,000 students do at once. Loopback is exempt.

use crate::rate_limit::{Rate, RateLimits};
use core_rules::{Code, PlayerId, Refusal};
use parking_lot::Mutex;
use std::net::IpAddr;
use std::time::Instant;

const COSTLY: Rate = Rate::per_second(100, 5);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quota {
    Tickets,
    Classes,
    Rounds,
    ComputerPlayers,
    /// Tic-tac-toe pairings given up before they were played, which throws the partner out.
    UnplayedPairings,
    /// Seats taken in 2/3 games and classes, each of which others are told of.
    Joins,
    /// Refusals that name who holds an answer. Without a limit they would list a class's.
    NamedAnswers,
}

impl Quota {
    fn rate(self) -> Rate {
        match self {
            Self::Tickets | Self::ComputerPlayers => Rate::per_minute(3000, 30),
            Self::Classes => Rate::per_minute(100, 1),
            Self::Rounds => Rate::per_minute(1000, 6),
            Self::UnplayedPairings => Rate::per_minute(2000, 6),
            Self::Joins => Rate::per_minute(4000, 600),
            Self::NamedAnswers => Rate::per_minute(50, 2),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Tickets => "new tickets",
            Self::Classes => "new classes",
            Self::Rounds => "rounds",
            Self::ComputerPlayers => "computer players",
            Self::UnplayedPairings => "pairings that were not played",
            Self::Joins | Self::NamedAnswers => "attempts to join",
        }
    }
}

/// A leaf lock each.
#[derive(Default)]
pub struct Quotas {
    by_address: Mutex<RateLimits<(IpAddr, Quota)>>,
    by_player: Mutex<RateLimits<PlayerId>>,
}

impl Quotas {
    /// For a request that costs others something, such as a join, a debrief or a file. The count
    /// outlasts the player's connection.
    pub fn take_costly(&self, player: PlayerId, now: Instant) -> Result<(), Refusal> {
        let mut limits = self.by_player.lock();
        limits.check(player, COSTLY, 1, now)?;
        limits.spend(player, COSTLY, 1, now);
        Ok(())
    }

    /// Checks and spends at once.
    pub fn take(
        &self,
        address: IpAddr,
        quota: Quota,
        count: usize,
        now: Instant,
    ) -> Result<(), Refusal> {
        self.check(address, quota, count, now)?;
        self.spend(address, quota, count, now);
        Ok(())
    }

    pub fn check(
        &self,
        address: IpAddr,
        quota: Quota,
        count: usize,
        now: Instant,
    ) -> Result<(), Refusal> {
        if address.is_loopback()
            || self.by_address.lock().check((address, quota), quota.rate(), count, now).is_ok()
        {
            return Ok(());
        }
        let why = format!("Too many {} from your address. Wait a minute.", quota.noun());
        Err(Code::RateLimited.because(why))
    }

    pub fn spend(&self, address: IpAddr, quota: Quota, count: usize, now: Instant) {
        if !address.is_loopback() {
            self.by_address.lock().spend((address, quota), quota.rate(), count, now);
        }
    }
}
