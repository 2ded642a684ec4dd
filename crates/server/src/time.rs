use crate::records::Timestamp;
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Where the server gets the time from.
#[derive(Clone, Debug)]
pub enum Time {
    Real,
    /// For tests: stands still but for [`Time::advance`]. It has both kinds of time.
    Pretend(Arc<Mutex<(Instant, i64)>>),
}

impl Time {
    pub fn pretend() -> Self {
        Self::Pretend(Arc::new(Mutex::new((Instant::now(), Timestamp::now().0))))
    }

    /// For deadlines. It is monotonic, so a step of the wall clock moves none.
    pub(crate) fn now(&self) -> Instant {
        match self {
            Self::Real => Instant::now(),
            Self::Pretend(now) => now.lock().0,
        }
    }

    /// Milliseconds since 1970, for dates, which pass while a laptop sleeps too.
    pub fn wall_ms(&self) -> i64 {
        match self {
            Self::Real => Timestamp::now().0,
            Self::Pretend(now) => now.lock().1,
        }
    }

    /// While a server runs, use [`Server::advance`](crate::Server::advance), which also wakes it.
    pub fn advance(&self, by: Duration) {
        if let Self::Pretend(now) = self {
            let (instant, wall_ms) = &mut *now.lock();
            *instant += by;
            *wall_ms += by.as_millis() as i64;
        }
    }
}
