//! A closed round as everyone is shown it. It names nobody but winners.

use super::Level;
use crate::Player;
use crate::twothirds::{Guess, Rule};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassResult {
    #[serde(flatten)]
    pub summary: RoundSummary,
    /// How many picked each of 0 to 100.
    pub histogram: Vec<u32>,
    pub pick_count: usize,
    /// The first few, or none while the host has names off.
    pub winners: Vec<Player>,
    pub winner_count: usize,
    /// The value that won, or the two that tied on either side of the target.
    pub winning_picks: Vec<Guess>,
    /// For each of 0 to 100, one more than how many came nearer; 0 if nobody picked it.
    pub places: Vec<u32>,
    pub levels: Vec<Level>,
    /// Where a chart's axis should end: 5, 10, 20, 40 or 100. A few picks may lie beyond it.
    pub zoom: u8,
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
}
