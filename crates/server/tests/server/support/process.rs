use super::Venue;
use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// The real `gameserver`, on loopback. It is killed on drop.
pub struct Process {
    pub child: Child,
    /// Past the start-up lines. Nothing reads it unless the test does.
    pub console: Option<BufReader<ChildStdout>>,
    pub startup: Vec<String>,
    warnings: Receiver<String>,
    address: SocketAddr,
    folder: PathBuf,
}

pub fn gameserver(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gameserver"));
    command
        .arg("--data-dir")
        .arg(folder)
        .args(["--bind", "127.0.0.1"])
        .args(words.split_whitespace());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(folder: &Path, words: &str) -> Output {
    gameserver(folder, words).output().unwrap()
}

impl Process {
    /// Nothing times out unless `options` says so.
    pub fn start(folder: &Path, options: &str) -> Self {
        let slow = ["--heartbeat", "--move-time", "--round-time"]
            .into_iter()
            .filter(|o| !options.contains(o));
        let mut command = gameserver(folder, &format!("--port 0 {options}"));
        let mut child = command.args(slow.flat_map(|option| [option, "1h"])).spawn().unwrap();
        let mut console = BufReader::new(child.stdout.take().unwrap());
        let startup: Vec<_> = console.by_ref().lines().take(3).map(Result::unwrap).collect();
        let (warn, warnings) = mpsc::channel();
        let errors = BufReader::new(child.stderr.take().unwrap());
        thread::spawn(move || {
            errors.lines().map_while(Result::ok).try_for_each(|line| warn.send(line))
        });
        assert_eq!(startup.len(), 3, "it did not start: {:?}", warnings.iter().collect::<Vec<_>>());
        let address = startup[1].strip_prefix("Connect to ").unwrap().parse().unwrap();
        Self { child, console: Some(console), startup, warnings, address, folder: folder.into() }
    }

    pub fn await_line(&mut self, text: &str) {
        let mut lines = self.console.as_mut().unwrap().lines();
        assert!(lines.any(|line| line.unwrap().contains(text)), "never printed: {text}");
    }

    pub fn await_warning(&self, text: &str) {
        while !self.warnings.recv_timeout(super::PATIENCE).expect(text).contains(text) {}
    }

    #[cfg(unix)]
    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.child)
    }
}

impl Venue for Process {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn folder(&self) -> &Path {
        &self.folder
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        self.warnings.try_iter().for_each(|warning| eprintln!("gameserver warned: {warning}"));
    }
}

/// Exit 1, with one line that names the cause.
#[track_caller]
pub fn assert_fails(output: &Output, cause: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        (output.status.code(), said.lines().count(), output.stdout.len()),
        (Some(1), 1, 0),
        "{said}"
    );
    assert!(said.contains(cause), "{said}");
}
