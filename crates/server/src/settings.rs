use crate::{PublicUrl, Time};
use core_rules::wire::SILENT_HEARTBEATS;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// How long anyone waits for the disk before being told that it has failed.
pub const DISK_PATIENCE: Duration = Duration::from_secs(5);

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
    /// Also how long a seat is kept for a connection that broke.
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
            start_wait: Duration::from_secs(60),
            heartbeat: Duration::from_secs(5),
            max_connections: 10,
            max_page_connections: 10,
            public_url: None,
            time: Time::pretend(),
        }
    }
}
