//! Class games: the 2/3 game's scoring, for a whole class, with nobody eliminated.

mod answer;
mod debrief;
mod game;
mod levels;
mod member;
mod published;
mod result;
mod round;
mod snapshot;

pub use answer::{Answer, question};
pub use debrief::{Debrief, Lesson};
pub use game::Game;
pub use levels::Level;
pub use member::{Member, Status};
pub use published::Comparison;
pub use result::{ClassResult, RoundSummary};
pub use round::ClosedRound;
pub use snapshot::{OpenRound, Options, Plan, Snapshot};

pub const MAX_ROUNDS: u32 = 50;
pub const MAX_STUDENTS: usize = 1000;
/// Everyone who has ever been in one class, with those who left or were removed.
pub const MAX_EVER_JOINED: usize = 10_000;
/// A result names no more winners than this, so that it does not grow with the class.
pub const MAX_NAMED_WINNERS: usize = 20;
