use crossbeam_channel::{Receiver, unbounded};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

/// A running program, behind pipes or in an 80x24 pseudo-terminal. It is killed on drop.
pub struct Program {
    child: Box<dyn Child + Send + Sync>,
    input: Option<Box<dyn Write + Send>>,
    chunks: Receiver<Vec<u8>>,
    /// Standard output and error together.
    output: Vec<u8>,
    /// How much of the output has been looked at.
    seen: usize,
    pub screen: vt100::Parser,
    pub pty: Option<Box<dyn MasterPty + Send>>,
}

impl Program {
    pub fn piped(mut command: Command) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let input = Box::new(child.stdin.take().unwrap());
        Self::new(Box::new(child), input, reader, None)
    }

    pub fn in_terminal(command: Command) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env("TERM", "xterm-256color");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let child = pty.slave.spawn_command(builder).unwrap();
        let (input, reader) =
            (pty.master.take_writer().unwrap(), pty.master.try_clone_reader().unwrap());
        Self::new(child, input, reader, Some(pty.master))
    }

    fn new(
        child: Box<dyn Child + Send + Sync>,
        input: Box<dyn Write + Send>,
        mut reader: impl Read + Send + 'static,
        pty: Option<Box<dyn MasterPty + Send>>,
    ) -> Self {
        let (chunk, chunks) = unbounded();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = chunk.send(buffer[..count].to_vec());
            }
        });
        let screen = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self { child, input: Some(input), chunks, output: Vec::new(), seen: 0, screen, pty }
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&self, name: &str) {
        let kill =
            Command::new("sh").args(["-c", &format!("kill -{name} {}", self.pid())]).status();
        assert!(kill.unwrap().success());
    }

    pub fn press(&mut self, keys: &str) {
        self.input.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    pub fn enter(&mut self, line: &str) {
        self.press(&format!("{line}{}", if self.pty.is_some() { "\r" } else { "\n" }));
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    /// Waits for `text` to be printed, and gives all that is new up to its end.
    #[track_caller]
    pub fn see(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let unseen = &self.output[self.seen..];
            if let Some(at) =
                unseen.windows(text.len()).position(|window| window == text.as_bytes())
            {
                self.seen += at + text.len();
                return String::from_utf8_lossy(&unseen[..at + text.len()]).into();
            }
            assert!(
                self.read(deadline),
                "no {text:?} came after byte {} of:\n{}",
                self.seen,
                self.transcript()
            );
        }
    }

    #[track_caller]
    pub fn reply(&mut self, prompt: &str, line: &str) {
        self.see(prompt);
        self.enter(line);
    }

    /// Waits until `text` is on the terminal's screen, and gives its row and column.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> (u16, u16) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let rows = self.screen.screen().rows(0, 80);
            let found = (0..)
                .zip(rows)
                .filter_map(|(at, row)| Some((at, row[..row.find(text)?].chars().count() as u16)));
            if let Some(place) = found.last() {
                return place;
            }
            assert!(self.read(deadline), "no {text:?} on:\n{}", self.screen.screen().contents());
        }
    }

    /// Waits for the end, and gives all that was printed.
    #[track_caller]
    pub fn exits(&mut self, code: u32) -> String {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        assert!(
            self.chunks.try_recv().is_err_and(|end| end.is_disconnected()),
            "still running:\n{}",
            self.transcript()
        );
        assert_eq!(self.child.wait().unwrap().exit_code(), code, "{}", self.transcript());
        self.transcript()
    }

    pub fn wait(&mut self) {
        self.child.wait().unwrap();
    }

    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&self.output).into()
    }

    fn read(&mut self, deadline: Instant) -> bool {
        let Ok(chunk) = self.chunks.recv_deadline(deadline) else { return false };
        self.screen.process(&chunk);
        self.output.extend(chunk);
        true
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}
