//! A whole lesson, for the discussion after it.

use super::published::comparisons;
use super::{ClassResult, Comparison, Snapshot};
use crate::twothirds::Guess;
use crate::{GameId, GameName, Outcome, PlayerId};
use serde::{Deserialize, Serialize};

/// Which class it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    pub game: GameId,
    pub name: GameName,
    /// Milliseconds since 1970, UTC.
    pub started_ms: i64,
    pub outcome: Outcome,
    pub round_count: usize,
}

/// It holds nothing that a student was not shown in class, and no picks but the reader's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Debrief {
    #[serde(flatten)]
    pub lesson: Lesson,
    /// Everyone who joined.
    pub student_count: usize,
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

impl Debrief {
    pub fn new(lesson: Lesson, class: &Snapshot, reader: PlayerId) -> Self {
        let closed = class.closed.iter();
        let rounds: Vec<_> =
            closed.clone().map(|round| round.result(class.options.names)).collect();
        let summaries: Vec<_> = rounds.iter().map(|round| round.summary).collect();
        Self {
            lesson,
            student_count: class.members.len(),
            guesses: closed.clone().map(|round| round.guess_of(reader)).collect(),
            zoom: rounds.iter().map(|round| round.zoom).max().unwrap_or(Guess::MAX),
            equilibria: closed.map(|round| round.rule().fraction.equilibrium()).collect(),
            published: comparisons(&summaries),
            rounds,
        }
    }
}
