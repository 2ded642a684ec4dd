mod peer;
mod play;
mod process;

pub use peer::{Peer, assert_fits};
pub use play::*;
pub use process::{Process, assert_fails, gameserver, run};
pub use serde_json::{Value, json};

use server::{Census, Console, Listeners, Server, Settings, Time};
use std::net::SocketAddr;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io, thread};
use tempfile::TempDir;

/// Only a test that has failed waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A server in this process, on a pretend clock.
pub struct Parlor {
    server: Option<Server>,
    settings: Settings,
    folder: TempDir,
}

impl Parlor {
    /// With a heartbeat so slow that moving the clock drops nobody.
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with_heartbeat() -> Self {
        Self::with(|settings| settings.heartbeat = Duration::from_secs(5))
    }

    pub fn with(change: impl FnOnce(&mut Settings)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut settings = Settings {
            data_dir: folder.path().into(),
            workers: 2.try_into().unwrap(),
            move_time: Duration::from_secs(15),
            round_time: Duration::from_secs(30),
            start_wait: Duration::from_secs(60),
            heartbeat: Duration::from_secs(100_000),
            max_connections: 2000,
            max_page_connections: 100,
            public_url: None,
            time: Time::pretend(),
        };
        change(&mut settings);
        let mut parlor = Self { server: None, settings, folder };
        parlor.restart();
        parlor
    }

    pub fn restart(&mut self) {
        self.stop();
        let listen = || server::listen("127.0.0.1:0".parse().unwrap()).unwrap();
        let listeners = Listeners { game: listen(), web: Some(listen()) };
        let console = Console::start(true, io::sink(), io::sink()).unwrap();
        self.server = Some(Server::start(listeners, self.settings.clone(), console).unwrap());
    }

    pub fn stop(&mut self) {
        let Some(server) = self.server.take() else { return };
        // On a busy disk `stop` may give up waiting, while the recorder goes on to finish.
        if server.stop().is_err() && !thread::panicking() {
            let lock = fs::File::open(self.folder().join("parlor.lock")).unwrap();
            eventually("the folder is free", || lock.try_lock().is_ok());
            lock.unlock().unwrap();
        }
    }

    pub fn advance(&self, seconds: f64) {
        self.server.as_ref().unwrap().advance(Duration::from_secs_f64(seconds));
    }

    /// Moves the clock a heartbeat at a time, while `alive` keep answering.
    pub fn advance_with(&self, seconds: u32, alive: &mut [&mut Peer]) {
        for step in (0..seconds).step_by(5) {
            alive.iter_mut().for_each(|peer| peer.sync());
            self.advance((seconds - step).min(5).into());
        }
    }

    pub fn census(&self) -> Census {
        self.server.as_ref().unwrap().census()
    }

    pub fn await_connections(&self, count: usize) {
        eventually("the connections have closed", || self.census().connections == count);
    }
}

impl Drop for Parlor {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Venue for Parlor {
    fn address(&self) -> SocketAddr {
        self.server.as_ref().unwrap().address()
    }

    fn folder(&self) -> &Path {
        self.folder.path()
    }
}

/// For what the server sends no message about.
#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "still not so: {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

/// Lets a test hold more sockets than the usual limit of 1,024 or 256.
pub fn raise_file_limit() {
    rlimit::increase_nofile_limit(8192).unwrap();
}

/// The value of `key=` on each line of a log.
pub fn fields(log: &str, key: &str) -> Vec<String> {
    let value = |line: &str| {
        line.split(' ').find_map(|field| field.strip_prefix(key)?.strip_prefix('=')).unwrap().into()
    };
    log.lines().map(value).collect()
}
