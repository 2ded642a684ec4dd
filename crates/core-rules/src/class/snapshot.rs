//! A class as plain data: what is stored, and what its debrief and its exports are made from.

use super::{ClosedRound, MAX_ROUNDS, Member};
use crate::twothirds::{Guess, Rule};
use crate::{Code, Player, PlayerId, Refusal, Text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub plan: Plan,
    pub options: Options,
    /// The rule of the latest round, or before the first the one that it will have.
    pub rule: Rule,
    /// In order of player ID.
    pub members: Vec<Member>,
    pub closed: Vec<Arc<ClosedRound>>,
    pub open: Option<OpenRound>,
}

/// What is fixed when a class opens.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub host: Player,
    /// `None` runs until the host ends it.
    pub rounds: Option<u32>,
    /// What each student must answer to join.
    pub ask: Option<Text>,
}

impl Plan {
    pub fn new(host: Player, rounds: Option<i64>, ask: Option<Text>) -> Result<Self, Refusal> {
        let rounds = match rounds.map(u32::try_from) {
            None => None,
            Some(Ok(rounds @ 1..=MAX_ROUNDS)) => Some(rounds),
            Some(_) => {
                let why = format!("A class has 1 to {MAX_ROUNDS} rounds.");
                return Err(Code::OutOfRange.because(why));
            }
        };
        Ok(Self { host, rounds, ask })
    }

    pub fn last_round(&self) -> u32 {
        self.rounds.unwrap_or(MAX_ROUNDS)
    }
}

/// What the host can change at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Options {
    /// Only those who have been in the class can join it.
    pub locked: bool,
    /// Students may chat.
    pub chat: bool,
    /// Students are named on the host's screen and among the winners.
    pub names: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { locked: false, chat: false, names: true }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenRound {
    pub picks: BTreeMap<PlayerId, Guess>,
    /// It opened with nobody in, so the first to arrive must not close it with their pick.
    pub waits_for_host: bool,
}

impl Snapshot {
    /// In any closed round, in order of player ID.
    pub fn those_who_picked(&self) -> Vec<Player> {
        let picks = self.closed.iter().flat_map(|round| round.picks());
        let by_id: BTreeMap<_, _> = picks.map(|pick| (pick.player.id, &pick.player)).collect();
        by_id.into_values().cloned().collect()
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        let index = self.members.binary_search_by_key(&id, |member| member.player.id).ok()?;
        Some(&self.members[index])
    }
}
