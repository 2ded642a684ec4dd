//! The processes under test, and what they cost.

use crate::channel::Ports;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;
use tempfile::TempDir;

/// Killed on drop.
pub struct Process {
    pub child: Child,
    pub ports: Ports,
    output: Option<BufReader<ChildStdout>>,
}

/// Under `target`, since `/tmp` may be memory, where a sync costs nothing.
pub fn folder() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// A build of `gameserver`.
pub enum Program {
    Current,
    Earlier(PathBuf),
}

impl Program {
    /// The release to compare with, if one was given.
    pub fn earlier() -> Option<Self> {
        std::env::var_os("EARLIER_GAMESERVER").map(|path| Self::Earlier(path.into()))
    }

    pub fn on(&self, folder: &Path) -> Command {
        let mut command = match self {
            Self::Current => Command::new(env!("CARGO_BIN_EXE_gameserver")),
            Self::Earlier(path) => Command::new(path),
        };
        command.arg("--data-dir").arg(folder);
        command
    }
}

pub fn peers_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/peers")
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: child.stdout.take().map(BufReader::new), child, ports: Ports::default() }
    }

    /// A server with one port.
    pub fn serve(command: &mut Command) -> Self {
        let mut server = Self::spawn(command);
        server.ports.game = server.next_port();
        server.discard_output();
        server
    }

    pub fn parlor(folder: &Path, options: &[&str]) -> Self {
        Self::start(&Program::Current, folder, options)
    }

    /// With default options but for where it listens, and any given here.
    pub fn start(program: &Program, folder: &Path, options: &[&str]) -> Self {
        let listening = ["--bind", "127.0.0.1", "--port", "0"];
        let mut command = program.on(folder);
        let mut server = Self::spawn(command.args(listening).args(options).stderr(Stdio::piped()));
        let warnings = BufReader::new(server.child.stderr.take().unwrap()).lines();
        thread::spawn(move || {
            // Of several servers at once, only one can have the port for discovery.
            let news = warnings.map_while(Result::ok).filter(|line| !line.starts_with("Discovery"));
            news.for_each(|line| eprintln!("{line}"));
        });
        server.ports = Ports { game: server.next_port(), web: server.next_port() };
        server.discard_output();
        server
    }

    /// Servers name their ports at the ends of lines.
    fn next_port(&mut self) -> u16 {
        loop {
            if let Ok(port) = self.line().trim_end_matches('/').rsplit(':').next().unwrap().parse()
            {
                return port;
            }
        }
    }

    pub fn floor() -> Self {
        let floor = Path::new(env!("CARGO_TARGET_TMPDIR")).join("floor");
        let built = Command::new("cc")
            .args(["-O2", "-o"])
            .arg(&floor)
            .arg(peers_folder().join("floor.c"))
            .status();
        assert!(built.unwrap().success());
        Self::serve(&mut Command::new(floor))
    }

    pub fn line(&mut self) -> String {
        self.output.as_mut().unwrap().lines().next().expect("the process ended early").unwrap()
    }

    pub fn discard_output(&mut self) {
        let mut output = self.output.take().unwrap();
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
    }

    /// User and system time of all its threads.
    pub fn cpu(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let stats = threads
            .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        Duration::from_nanos(
            stats.map(|stat| stat.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
        )
    }

    /// A figure from `/proc/PID/status`, such as `VmRSS` in KiB. 0 once the process has ended.
    pub fn status(&self, name: &str) -> f64 {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
