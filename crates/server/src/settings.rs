use crate::Time;
use core_rules::wire::SILENT_HEARTBEATS;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// How long both tic-tac-toe players have to agree to a replay.
pub const REPLAY_TIME: Duration = Duration::from_secs(30);
/// How long a new connection has to get its `hello` accepted.
pub const IDENTIFY_TIME: Duration = Duration::from_secs(2 * 60);
/// How long anyone waits for the disk before being told that it has failed.
pub const DISK_PATIENCE: Duration = Duration::from_secs(5);
/// Loopback is exempt, so that one machine can run any number of bots.
pub const MAX_CONNECTIONS_PER_ADDRESS: usize = 1024;

/// What an operator can choose.
#[derive(Clone, Debug)]
pub struct Settings {
    pub data_dir: PathBuf,
    pub workers: NonZeroUsize,
    pub move_time: Duration,
    pub round_time: Duration,
    pub start_wait: Duration,
    pub heartbeat: Duration,
    pub max_connections: usize,
    pub time: Time,
}

impl Settings {
    /// Also how long a seat is kept for a connection that broke.
    pub(crate) fn silence_limit(&self) -> Duration {
        self.heartbeat * SILENT_HEARTBEATS
    }
}
