//! Private networks, and yapp running in them.

pub mod scripted_host;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

/// Set, to the kind of socket under test, only in a copy of the tests that has its own namespace.
const SOCKET: &str = "YAPP_TEST_SOCKET";

/// Turns a hang into a failure. No passing test comes near it.
const PATIENCE: Duration = Duration::from_mins(1);

/// A `-W` far beyond [`PATIENCE`]: a run that ends was ended by an event.
pub const FOREVER: &str = "3600";

/// Proof of being in a namespace that has no way out.
pub struct Network {
    datagram: bool,
}

/// Runs the calling test again in a new namespace, once for each kind of socket.
pub fn with_each_socket(test: impl FnOnce(&Network)) {
    with_sockets(&["datagram", "raw"], test);
}

pub fn with_sockets(sockets: &[&str], test: impl FnOnce(&Network)) {
    if let Ok(socket) = env::var(SOCKET) {
        assert_eq!(sh("ip link show up"), "", "this is not a new namespace");
        sh("ip link set lo up");
        let datagram = socket == "datagram";
        if datagram {
            sh("echo 0 0 > /proc/sys/net/ipv4/ping_group_range");
        }
        return test(&Network { datagram });
    }
    for socket in sockets {
        let output = Command::new("unshare")
            .arg("-rn")
            .arg(env::current_exe().unwrap())
            .args(["--ignored", "--exact", thread::current().name().unwrap()])
            .env(SOCKET, socket)
            .output()
            .expect("cannot run unshare");
        let report = String::from_utf8_lossy_owned([output.stdout, output.stderr].concat());
        assert!(report.contains("ok. 1 passed"), "with the {socket} socket:\n{report}");
    }
}

pub fn sh(script: &str) -> String {
    let output = Command::new("sh").args(["-ec", script]).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The pause and [`PATIENCE`] bound the loop to 12,000 turns.
pub fn repeat_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

impl Network {
    pub fn ping(&self, wait: &str, address: &str) -> Process {
        Process::start(&mut self.command(wait, address))
    }

    /// Only the socket under test can be opened: the datagram one is closed by default, and the
    /// raw one needs privilege.
    pub fn command(&self, wait: &str, address: &str) -> Command {
        self.command_as(!self.datagram, wait, address)
    }

    /// A further user namespace has no privilege over this network.
    pub fn command_as(&self, privileged: bool, wait: &str, address: &str) -> Command {
        let mut command = Command::new("unshare");
        command.args((!privileged).then_some("-U"));
        command.args([env!("CARGO_BIN_EXE_yapp"), "-W", wait, address]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Joins this host, as 192.0.2.1/24, to a second one at 192.0.2.2, which runs `setup` and
    /// lives as long as the result.
    pub fn add_neighbour(&self, setup: &str) -> Process {
        let mut shell = Command::new("unshare");
        shell.args(["-n", "sh", "-e"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut host = Process::start(&mut shell);
        let id = host.0.id();
        let mut lines = BufReader::new(host.0.stdout.take().unwrap()).lines();
        let mut run_there = |script: &str| {
            writeln!(host.0.stdin.as_mut().unwrap(), "{script}\necho done").unwrap();
            assert_eq!(lines.next().expect(script).unwrap(), "done");
        };
        // Its namespace exists once its shell answers.
        run_there("ip link set lo up");
        sh(&format!("ip link add name near type veth peer name far netns {id}"));
        sh("ip address add 192.0.2.1/24 dev near; ip link set near up");
        run_there("ip address add 192.0.2.2/24 dev far; ip link set far up");
        run_there(setup);
        repeat_until("the link is up", || sh("ip link show near").contains("state UP"));
        host
    }
}

/// A child that does not outlive its test.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Packets sent by `action` are all queued before yapp reads any. The stop also fails a read
    /// that has a timeout with `EINTR`, though no handler is set.
    pub fn while_stopped(&mut self, action: impl FnOnce()) {
        let id = self.0.id();
        let stopped = || fs::read_to_string(format!("/proc/{id}/stat")).unwrap().contains(") T ");
        sh(&format!("kill -STOP {id}"));
        repeat_until("yapp stops", || stopped() || self.has_ended());
        action();
        if !self.has_ended() {
            sh(&format!("kill -CONT {id}"));
        }
    }

    /// Exit status, standard output and standard error.
    pub fn finish(mut self) -> (i32, String, String) {
        repeat_until("yapp ends", || self.has_ended());
        let stdout = self.0.stdout.take().map(|pipe| io::read_to_string(pipe).unwrap());
        let stderr = io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        (self.0.wait().unwrap().code().unwrap(), stdout.unwrap_or_default(), stderr)
    }

    #[track_caller]
    pub fn expect_reply(self, from: &str) {
        let (status, stdout, stderr) = self.finish();
        let ms: f64 = stdout.split(' ').nth(5).and_then(|ms| ms.parse().ok()).unwrap_or(0.0);
        let line = format!("Reply from {from}. RTT = {ms:.3} ms\n");
        assert_eq!((status, stdout, &*stderr), (0, line, ""));
    }

    #[track_caller]
    pub fn expect_unreachable(self) {
        let line = "Request timed out or host unreacheable\n";
        assert_eq!(self.finish(), (1, line.into(), "".into()));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
