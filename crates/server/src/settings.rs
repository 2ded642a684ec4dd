use crate::{PublicUrl, Time};
use core_rules::limits::SILENT_HEARTBEATS;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// What an operator can choose.
#[derive(Clone, Debug)]
pub struct Settings {
    pub data_dir: PathBuf,
    pub workers: NonZeroUsize,
    pub move_time: Duration,
    pub round_time: Duration,
    pub start_wait: Duration,
    pub heartbeat: Duration,
    /// Of players, on any transport.
    pub max_connections: usize,
    /// Of browsers that are fetching the page's files.
    pub max_page_connections: usize,
    pub public_url: Option<PublicUrl>,
    pub time: Time,
}

impl Settings {
    pub(crate) fn silence_limit(&self) -> Duration {
        self.heartbeat * SILENT_HEARTBEATS
    }
}

#[cfg(test)]
impl Settings {
    pub(crate) fn for_tests(data_dir: PathBuf) -> Self {
        Self {
            data_dir,
            workers: NonZeroUsize::MIN,
            move_time: Duration::from_secs(15),
            round_time: Duration::from_secs(30),
            start_wait: Duration::from_mins(1),
            heartbeat: Duration::from_secs(5),
            max_connections: 10,
            max_page_connections: 10,
            public_url: None,
            time: Time::pretend(),
        }
    }
}
