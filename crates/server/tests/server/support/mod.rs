mod channel;
mod peer;
mod play;
mod process;
mod tls;

pub use peer::{Peer, assert_fits};
pub use play::*;
pub use process::{Process, assert_fails, gameserver, run};
pub use serde_json::{Value, json};

use server::{Census, Console, Listeners, Server, Settings, Time};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};
use std::{fs, io, panic, thread};
use tempfile::TempDir;

/// Only a test that has failed waits this long.
pub const PATIENCE: Duration = Duration::from_mins(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Lines,
    Tls,
    WebSocket,
}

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

    /// A test can then come from any address.
    pub fn behind_proxy() -> Self {
        let url = "HTTPS://Parlor.example.org:443/".parse().unwrap();
        Self::with(|settings| settings.public_url = Some(url))
    }

    /// A server with a public address starts out with its games off.
    pub fn with_games_behind_proxy() -> Self {
        let parlor = Self::behind_proxy();
        parlor.guest().ask(json!({"type": "only_classes", "on": false}), "only_classes");
        parlor
    }

    pub fn with(change: impl FnOnce(&mut Settings)) -> Self {
        note_panics();
        let folder = tempfile::tempdir().unwrap();
        let mut settings = Settings {
            data_dir: folder.path().into(),
            workers: 2.try_into().unwrap(),
            move_time: Duration::from_secs(15),
            round_time: Duration::from_secs(30),
            start_wait: Duration::from_mins(1),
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

    pub fn web_address(&self) -> SocketAddr {
        self.server.as_ref().unwrap().web_address().unwrap()
    }

    pub fn connect_by(&self, way: Way) -> Peer {
        let mut peer = match way {
            Way::WebSocket => Peer::over_websocket(self.web_address(), None),
            Way::Lines | Way::Tls => Peer::connect(self.address()).unwrap(),
        };
        peer.expect("greeting");
        if way == Way::Tls {
            peer.begin_tls();
        }
        peer
    }

    pub fn connect_from(&self, address: &str) -> Peer {
        let mut peer = Peer::over_websocket(self.web_address(), Some(address));
        peer.expect("greeting");
        peer
    }

    pub fn named_from(&self, address: &str, nickname: &str) -> Peer {
        let mut peer = self.connect_from(address);
        peer.send(json!({"type": "hello", "nickname": nickname}));
        peer.skip_to("lobby");
        peer
    }

    /// No commit gets through until this is dropped.
    pub fn block_the_disk(&self) -> rusqlite::Connection {
        let obstacle = rusqlite::Connection::open(self.folder().join("parlor.db")).unwrap();
        obstacle.execute_batch("BEGIN IMMEDIATE").unwrap();
        obstacle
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
    rlimit::increase_nofile_limit(20_000).unwrap();
}

/// The value of `key=` on each line of a log.
pub fn fields(log: &str, key: &str) -> Vec<String> {
    let value = |line: &str| {
        line.split(' ').find_map(|field| field.strip_prefix(key)?.strip_prefix('=')).unwrap().into()
    };
    log.lines().map(value).collect()
}

static PANICS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Every panic in this process so far. The server catches its own, so no test would see them.
pub fn panics() -> Vec<String> {
    PANICS.lock().unwrap().clone()
}

fn note_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let thread = thread::current().name().unwrap_or_default().to_string();
            PANICS.lock().unwrap().push(format!("thread {thread}: {panic}"));
            usual(panic);
        }));
    });
}
