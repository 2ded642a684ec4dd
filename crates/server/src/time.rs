use parking_lot::Mutex;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Where deadlines get the time from. It is monotonic, so a step of the wall clock moves none.
#[derive(Clone, Debug)]
pub enum Time {
    Real,
    /// For tests: stands still but for [`Server::advance`](crate::Server::advance).
    Pretend(Arc<Mutex<Instant>>),
}

impl Time {
    pub fn pretend() -> Self {
        Self::Pretend(Arc::new(Mutex::new(Instant::now())))
    }

    pub(crate) fn now(&self) -> Instant {
        match self {
            Self::Real => Instant::now(),
            Self::Pretend(now) => *now.lock(),
        }
    }

    pub(crate) fn advance(&self, by: Duration) {
        if let Self::Pretend(now) = self {
            *now.lock() += by;
        }
    }
}
