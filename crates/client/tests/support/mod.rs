//! Runs the real executables. `gameserver` is another crate's, so `make test` builds it first.
#![allow(dead_code, reason = "each test binary uses a part of this")]

mod cable;
mod peer;
mod program;
mod tls;

pub use program::Program;
pub use tls::Key;
#[allow(unused_imports, reason = "each test binary uses a part of this")]
pub use {cable::Cable, peer::Peer};

use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// Nothing times out while a test is slow.
pub const NO_HURRY: &str = "--move-time 1h --round-time 1h --start-wait 1h --heartbeat 1h";

pub fn executable(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_BIN_EXE_gameclient")).with_file_name(name);
    assert!(path.exists() || cfg!(windows), "{name} is not built: run `make test`");
    path
}

/// One user's files, and any command that must come before theirs.
pub struct User {
    pub home: TempDir,
    pub prefix: Vec<String>,
}

impl User {
    pub fn new() -> Self {
        Self { home: tempfile::tempdir().unwrap(), prefix: Vec::new() }
    }

    /// `line` is split at spaces. Outside a private network it must name a server, or the client
    /// would ask the real LAN for one.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut all =
            self.prefix.iter().map(PathBuf::from).chain([executable(words.next().unwrap())]);
        let mut command = Command::new(all.next().unwrap());
        command.args(all).args(words).current_dir(&self.home).env("HOME", self.home.path());
        for name in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "NO_COLOR", "PARLOR_SERVER"] {
            command.env_remove(name);
        }
        assert!(
            line.contains("127.0.0.1") || !self.prefix.is_empty(),
            "{line} could reach a real network"
        );
        command
    }

    pub fn run(&self, line: &str) -> Program {
        Program::piped(self.command(line))
    }

    /// Where the client keeps its own files.
    pub fn config(&self) -> PathBuf {
        let folder =
            if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
        self.home.path().join(folder).join("parlor")
    }

    /// A column of a CSV in the user's folder.
    pub fn column(&self, file: &str, heading: &str) -> Vec<String> {
        let mut csv = csv::Reader::from_path(self.home.path().join(file)).unwrap();
        let column = csv.headers().unwrap().iter().position(|name| name == heading).unwrap();
        csv.records().map(|row| row.unwrap()[column].into()).collect()
    }

    /// Starts a server, and gives the first address that it prints.
    pub fn serve(&self, options: &str) -> (Program, String) {
        let words: Vec<_> = NO_HURRY.split(' ').collect();
        let slow = words
            .chunks(2)
            .filter(|option| !options.contains(option[0]))
            .map(|option| option.join(" "));
        let mut server =
            self.run(&format!("gameserver {options} {}", slow.collect::<Vec<_>>().join(" ")));
        server.see("Connect to ");
        let address = server.see("\n").trim().to_string();
        (server, address)
    }
}

/// A server on loopback, and one user of it.
pub struct Fixture {
    pub server: Program,
    pub address: String,
    pub user: User,
}

impl Fixture {
    pub fn new() -> Self {
        Self::with("")
    }

    pub fn with(options: &str) -> Self {
        let user = User::new();
        let (server, address) = user.serve(&format!("--bind 127.0.0.1 --port 0 {options}"));
        Self { server, address, user }
    }

    pub fn command(&self, line: &str) -> Command {
        self.user.command(&format!("{line} --server {}", self.address))
    }

    pub fn run(&self, line: &str) -> Program {
        Program::piped(self.command(line))
    }

    /// O and X, with O at the prompt.
    pub fn pair(&self) -> [Program; 2] {
        pair(|| self.run("gameclient"))
    }

    /// In the lobby.
    pub fn player(&self, name: &str) -> Program {
        let mut player = self.run(&format!("gameclient twothirds --name {name}"));
        player.see(LOBBY_PROMPT);
        player
    }

    /// Opens the class `c`, and waits for its prompt.
    pub fn host(&self, options: &str) -> Program {
        let mut host = self.run(&format!("gameclient host c {options}"));
        host.see("Type next");
        host
    }

    /// In the class `c`.
    pub fn student(&self, name: &str) -> Program {
        let mut student = self.run(&format!("gameclient twothirds --name {name} --join c"));
        student.see("You are in the class");
        student
    }

    pub fn stop_server(&mut self, signal: &str) {
        self.server.signal(signal);
        self.server.wait();
    }

    /// On the same port and with the same records.
    pub fn start_server(&mut self) {
        let (_, port) = self.address.rsplit_once(':').unwrap();
        self.server = self.user.serve(&format!("--bind 127.0.0.1 --port {port}")).0;
    }

    pub fn report(&self, words: &str) -> String {
        self.user.run(&format!("gameserver --bind 127.0.0.1 {words}")).exits(0)
    }
}

pub const MOVE_PROMPT: &str = "Enter (ROW, COL) for placing your mark: ";
pub const PICK_PROMPT: &str = "Your pick (0 to 100): ";
pub const LOBBY_PROMPT: &str = "Lobby (join, create, watch, tictactoe, list, help): ";

pub fn pair(mut start: impl FnMut() -> Program) -> [Program; 2] {
    let mut o = start();
    o.see("Waiting for a partner to join");
    let mut x = start();
    x.see("Starting the game");
    o.see(MOVE_PROMPT);
    [o, x]
}

/// O, at the prompt, wins along the top row.
pub fn o_wins([o, x]: &mut [Program; 2]) {
    o.enter("1 3");
    for (theirs, ours) in [("2,1", "(1, 2)"), ("22", "11")] {
        x.reply(MOVE_PROMPT, theirs);
        o.reply(MOVE_PROMPT, ours);
    }
    o.see("You win!");
    x.see("You lose");
}

/// Takes players from the lobby into round 1 of the default game.
pub fn start_game(players: &mut [&mut Program]) {
    for player in players.iter_mut() {
        player.enter("join");
        player.see("Type ready");
    }
    players.iter_mut().for_each(|player| player.enter("ready"));
    players.iter_mut().for_each(|player| drop(player.see(PICK_PROMPT)));
}
