//! A closed round as someone is shown it. It names nobody but winners.

use super::{Class, ClosedRound, Level};
use crate::limits::MAX_NAMED_WINNERS;
use crate::twothirds::{Guess, Rule};
use crate::{Player, PlayerId, Refusal};
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// No chart can show more, and a message must not grow without limit.
const MAX_LISTED_GROUPS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassResult {
    #[serde(flatten)]
    pub summary: RoundSummary,
    /// How many picks are nearest to each of 0 to 100.
    pub histogram: Vec<u32>,
    pub pick_count: usize,
    /// How many of the picks are computer students'.
    pub bot_count: usize,
    /// The first few, or none while the host has names off.
    pub winners: Vec<Player>,
    pub winner_count: usize,
    /// The value that won, or the two that tied on either side of the target. All groups together
    /// have none.
    pub winning_picks: Vec<Guess>,
    /// With whole picks: for each of 0 to 100, one more than how many came nearer, or 0 if nobody
    /// picked it.
    pub places: Vec<u32>,
    /// With decimals: the same for the receiver's own pick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<u32>,
    /// Empty while they would give the game away.
    pub levels: Vec<Level>,
    /// Where a chart's axis should end: 5, 10, 20, 40 or 100. A few picks may lie beyond it.
    pub zoom: u8,
    /// The group whose result this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<u32>,
    /// In the result of all groups together.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupSummary>,
}

/// The figures are `None` if nobody picked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundSummary {
    pub round: u32,
    pub average: Option<f64>,
    pub target: Option<f64>,
    #[serde(flatten)]
    pub rule: Rule,
    /// The average, median or maximum, whichever the target is a fraction of.
    pub basis: Option<f64>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub reopened: bool,
}

/// Of a group in which someone picked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupSummary {
    pub group: u32,
    pub pick_count: usize,
    pub average: f64,
    pub target: f64,
}

impl Class {
    pub fn closed_round(&self, number: i64) -> Result<&ClosedRound, Refusal> {
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        Ok(self.closed.get(index.ok_or(Refusal::RoundNotClosed)?).ok_or(Refusal::RoundNotClosed)?)
    }

    /// A student sees their own group, and anyone else the whole class.
    pub fn group_of(&self, viewer: PlayerId) -> Option<u32> {
        self.member(viewer)?.group
    }

    /// Equal for students who are shown the same result: their group, and any place of their own.
    pub fn view_of(&self, round: &ClosedRound, student: PlayerId) -> (Option<u32>, Option<u32>) {
        let place = self.header().plan.decimals.then(|| round.place_of(student));
        (self.group_of(student), place.flatten())
    }

    /// `student` is `None` for the wall.
    pub fn result(
        &self,
        round: &ClosedRound,
        student: Option<PlayerId>,
        has_levels: bool,
    ) -> ClassResult {
        let group = student.and_then(|student| self.group_of(student));
        let mut result = round.result(group);
        if self.header().options.names {
            let winners = round.winners(group).iter().filter_map(|&winner| self.member(winner));
            let named = winners.filter(|member| !member.is_excluded()).take(MAX_NAMED_WINNERS);
            result.winners = named.map(|member| member.player.clone()).collect();
        }
        if self.header().plan.decimals {
            result.places = Vec::new();
            result.place = student.and_then(|student| round.place_of(student));
        }
        if !has_levels {
            result.levels = Vec::new();
        }
        if student.is_none() {
            result.groups = round.groups().take(MAX_LISTED_GROUPS).collect();
        }
        result
    }

    pub fn trend(&self, group: Option<u32>) -> Vec<RoundSummary> {
        self.closed.iter().map(|round| round.summary(group)).collect()
    }
}
