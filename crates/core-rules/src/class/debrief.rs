//! A whole class, for the discussion after it.

use super::published::comparisons;
use super::{Class, ClassResult, Comparison, Header};
use crate::twothirds::Guess;
use crate::{GameId, GameName, Outcome, PlayerId};
use serde::{Deserialize, Serialize};

/// The summaries of groups in all rounds together. More would not fit into a message.
const MAX_GROUP_SUMMARIES: usize = 1500;

/// Which class it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassSummary {
    pub game: GameId,
    pub name: GameName,
    /// Milliseconds since 1970, UTC.
    pub started_ms: i64,
    pub outcome: Outcome,
    pub round_count: usize,
    /// Everyone who joined, counted once however many devices they had.
    pub student_count: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until_ms: Option<i64>,
}

/// It has no picks but the reader's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Debrief {
    #[serde(flatten)]
    pub class: ClassSummary,
    pub rounds: Vec<ClassResult>,
    /// The reader's own pick in each round.
    pub guesses: Vec<Option<Guess>>,
    /// An end of the axis that suits every round.
    pub zoom: u8,
    /// Where each round's rule leads when all reason without end: 0 or 100. `None` for a fraction
    /// of 1, under which any number will do.
    pub equilibria: Vec<Option<Guess>>,
    pub published: Vec<Comparison>,
}

impl ClassSummary {
    pub fn new(header: &Header, student_count: usize) -> Self {
        Self {
            game: header.id,
            name: header.name.clone(),
            started_ms: header.started_ms,
            outcome: header.outcome,
            round_count: header.closed_count(),
            student_count,
            until_ms: header.plan.until_ms,
        }
    }
}

impl Class {
    /// `student` is `None` for a host. A student gets no theory while it could spoil a round.
    pub fn debrief(&self, student: Option<PlayerId>) -> Debrief {
        let header = self.header();
        let has_theory = student.is_none() || !header.is_running() || header.options.levels;
        let closed = self.closed_rounds();
        let mut rounds: Vec<_> =
            closed.iter().map(|round| self.result(round, student, has_theory)).collect();
        for round in &mut rounds {
            round.groups.truncate(MAX_GROUP_SUMMARIES / closed.len());
        }
        let theory = rounds.iter().map(|round| round.summary).filter(|_| has_theory);
        let theory: Vec<_> = theory.collect();
        Debrief {
            class: ClassSummary::new(header, self.student_count),
            guesses: closed.iter().map(|round| self.pick_in(round.number(), student?)).collect(),
            zoom: rounds.iter().map(|round| round.zoom).max().unwrap_or(Guess::MAX),
            equilibria: theory.iter().map(|round| round.rule.fraction.equilibrium()).collect(),
            published: comparisons(&theory),
            rounds,
        }
    }
}
