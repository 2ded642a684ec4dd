//! A class: the 2/3 game's scoring for any number of students, with nobody eliminated.
//!
//! A [`Class`] is a record. It changes only by [`Edit`]s, which it keeps until they are taken to be
//! stored, so nothing can be changed and left unsaved. A refused request changes nothing.

mod answer;
mod debrief;
mod groups;
mod header;
mod levels;
mod member;
mod membership;
mod published;
mod reasons;
mod record;
mod result;
mod round;
mod rounds;

pub use answer::Answer;
pub use debrief::{ClassSummary, Debrief};
pub use header::{Header, Options, Plan, RoundHeader};
pub use levels::Level;
pub use member::{Member, Status};
pub use published::{Comparison, Study};
pub use reasons::{Quote, Reason};
pub use record::{Class, Edit, Stored};
pub use result::{ClassResult, GroupSummary, RoundSummary};
pub use round::{ClassPick, ClosedRound};

pub const DAY_MS: i64 = 24 * 60 * 60 * 1000;
