//! How much one address or player may add to the disk, or disturb others. Every request passes
//! through its session's [`Meter`], and nothing else checks a quota.
//!
//! A hall behind one router is one address, so an address pays only for what succeeds, and its bursts
//! are well above what a class does at once. Loopback is exempt.

use crate::rate_limit::{Rate, RateLimit, RateLimits};
use core_rules::limits::MAX_BOTS_AT_ONCE;
use core_rules::wire::{ClientMessage, Hello};
use core_rules::{PlayerId, Refusal};
use parking_lot::Mutex;
use std::net::IpAddr;
use std::time::{Duration, Instant};

/// How long [`Quotas::let_in`] lasts. A page that was refused tries again within seconds.
const LET_IN_TIME: Duration = Duration::from_mins(2);
const ALERTS: Rate = Rate::per_minute(1, 6);
/// Even the loser of the shortest game of tic-tac-toe makes this many.
const MOVES_IN_A_PLAYED_GAME: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Quota {
    Tickets(IpAddr),
    ComputerPlayers(IpAddr),
    /// Tic-tac-toe pairings given up before they were played, which throws the partner out.
    UnplayedPairings(IpAddr),
    /// Requests that cost others something, such as a join or a file, even if they are refused.
    Costly(PlayerId),
    Chat(PlayerId),
}

/// So much of a quota.
#[derive(Clone, Copy)]
pub struct Cost(Quota, usize);

/// What is to be counted if a request succeeds.
pub enum Charge {
    Nothing,
    Cost(Cost),
    Pairing,
    Move,
}

impl Quota {
    fn limit(self) -> (Rate, Refusal) {
        match self {
            Self::Tickets(_) => (Rate::per_minute(3000, 30), Refusal::TooManyTickets),
            Self::ComputerPlayers(_) => (Rate::per_minute(10_000, 30), Refusal::TooManyBots),
            Self::UnplayedPairings(_) => (Rate::per_minute(2000, 6), Refusal::TooManyPairings),
            Self::Costly(_) => (Rate::per_second(100, 5), Refusal::TooFast),
            Self::Chat(_) => (Rate::per_second(10, 2), Refusal::TooFast),
        }
    }
}

/// A leaf lock. The counts outlast connections.
#[derive(Default)]
pub struct Quotas(Mutex<State>);

#[derive(Default)]
struct State {
    limits: RateLimits<Quota>,
    lets_in_until: Option<Instant>,
    alerts: RateLimit,
}

impl Quotas {
    /// Lifts the limit on new tickets for a while.
    pub fn let_in(&self, now: Instant) {
        self.0.lock().lets_in_until = Some(now + LET_IN_TIME);
    }

    /// Whether it is time to say again that newcomers are being refused.
    pub fn is_alert_due(&self, now: Instant) -> bool {
        self.0.lock().alerts.take(ALERTS, 1, now).is_ok()
    }

    fn check(&self, Cost(quota, count): Cost, now: Instant) -> Result<(), Refusal> {
        let (rate, refusal) = quota.limit();
        self.0.lock().limits.check(quota, rate, count, now).map_err(|_| refusal)
    }

    fn spend(&self, Cost(quota, count): Cost, now: Instant) {
        self.0.lock().limits.spend(quota, quota.limit().0, count, now);
    }
}

/// One connection's use of the quotas.
pub struct Meter {
    /// `None` for loopback.
    address: Option<IpAddr>,
    /// How many more moves make its tic-tac-toe pairing a played one.
    moves_to_play: u8,
}

impl Meter {
    pub fn new(address: IpAddr) -> Self {
        Self { address: Some(address).filter(|it| !it.is_loopback()), moves_to_play: 0 }
    }

    /// Before a request. Gives what to [`charge`](Meter::charge) if it succeeds.
    pub fn check(
        &self,
        request: &ClientMessage,
        player: Option<PlayerId>,
        quotas: &Quotas,
        now: Instant,
    ) -> Result<Charge, Refusal> {
        use ClientMessage::*;
        let of_address =
            |quota: fn(IpAddr) -> Quota, count| Some(Cost(quota(self.address?), count));
        let cost = match request {
            Move { .. } => return Ok(Charge::Move),
            Hello(self::Hello { nickname: Some(_), .. }) => {
                of_address(Quota::Tickets, 1).filter(|_| quotas.0.lock().lets_in_until < Some(now))
            }
            Bot { count, .. } => {
                let count = count.unwrap_or(1).clamp(0, MAX_BOTS_AT_ONCE as i64);
                of_address(Quota::ComputerPlayers, count as usize)
            }
            Pair { .. } => of_address(Quota::UnplayedPairings, 1),
            Say { .. } => player.map(|player| Cost(Quota::Chat(player), 1)),
            Join { .. }
            | Watch { .. }
            | Again
            | Attend { .. }
            | Enter { .. }
            | Links
            | Answer { .. }
            | Reason { .. }
            | Configure(_)
            | Classes { .. }
            | Debrief { .. }
            | Export { offset: None | Some(0), .. }
            | Picks { offset: None | Some(0), .. }
            | Erase { .. }
            | Delete { .. }
            | Credit { .. }
            | ClassList { .. }
            | Invite { .. }
            | Claim { .. }
            | OnlyClasses { .. } => player.map(|player| Cost(Quota::Costly(player), 1)),
            _ => None,
        };
        let Some(cost) = cost else { return Ok(Charge::Nothing) };
        quotas.check(cost, now)?;
        Ok(match cost.0 {
            Quota::Costly(_) => {
                quotas.spend(cost, now);
                Charge::Nothing
            }
            Quota::UnplayedPairings(_) => Charge::Pairing,
            _ => Charge::Cost(cost),
        })
    }

    pub fn charge(&mut self, charge: Charge, quotas: &Quotas, now: Instant) {
        match charge {
            Charge::Nothing => {}
            Charge::Cost(cost) => quotas.spend(cost, now),
            Charge::Pairing => {
                // Only now is it known what became of the last pairing.
                self.close(quotas, now);
                self.moves_to_play = MOVES_IN_A_PLAYED_GAME;
            }
            Charge::Move => self.moves_to_play = self.moves_to_play.saturating_sub(1),
        }
    }

    /// Its pairing, if it had one, is over.
    pub fn close(&mut self, quotas: &Quotas, now: Instant) {
        if let Some(address) = self.address.filter(|_| std::mem::take(&mut self.moves_to_play) > 0)
        {
            quotas.spend(Cost(Quota::UnplayedPairings(address), 1), now);
        }
    }
}
