//! What the operator reads. A thread of its own does the writing, so a stalled or closed console
//! holds nobody up.

use crossbeam_channel::{Receiver, Sender, bounded};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

const MAX_WAITING_LINES: usize = 8192;
/// After writing, the thread rests this long. A busy server then pays for one write and no
/// wake-up for a whole batch of lines.
const REST: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Console {
    lines: Sender<Line>,
    dropped: Arc<AtomicUsize>,
    quiet: bool,
}

enum Line {
    Out(String),
    Err(String),
    /// Dropped, which its receiver sees, once all before it is written.
    Mark(Sender<()>),
}

impl Console {
    pub fn start(
        quiet: bool,
        out: impl Write + Send + 'static,
        err: impl Write + Send + 'static,
    ) -> io::Result<Self> {
        let (lines, waiting) = bounded(MAX_WAITING_LINES);
        let dropped = Arc::new(AtomicUsize::new(0));
        let console = Self { lines, dropped: dropped.clone(), quiet };
        let write = move || write_lines(&waiting, &dropped, out, err);
        thread::Builder::new().name("console".into()).spawn(write)?;
        Ok(console)
    }

    /// Shown even with `--quiet`.
    pub fn say(&self, line: impl Display) {
        self.send(Line::Out(line.to_string()));
    }

    /// Who came and went, and how games ended.
    pub fn note(&self, line: impl Display) {
        if !self.quiet {
            self.say(line);
        }
    }

    pub fn warn(&self, line: impl Display) {
        self.send(Line::Err(line.to_string()));
    }

    /// Waits until all lines so far are written, or until `patience` runs out.
    pub fn drain(&self, patience: Duration) {
        let (mark, written) = bounded(0);
        self.send(Line::Mark(mark));
        let _ = written.recv_timeout(patience);
    }

    fn send(&self, line: Line) {
        if self.lines.try_send(line).is_err() {
            self.dropped.fetch_add(1, Relaxed);
        }
    }
}

fn write_lines(
    waiting: &Receiver<Line>,
    dropped: &AtomicUsize,
    out: impl Write,
    mut err: impl Write,
) {
    let mut out = io::BufWriter::with_capacity(64 * 1024, out);
    // Write errors are ignored: with the console closed there is nobody to tell.
    while let Ok(first) = waiting.recv() {
        for line in [first].into_iter().chain(waiting.try_iter()) {
            match line {
                Line::Out(text) => drop(writeln!(out, "{text}")),
                Line::Err(text) => drop((out.flush(), writeln!(err, "{text}"))),
                Line::Mark(mark) => drop((out.flush(), mark)),
            }
        }
        if let count @ 1.. = dropped.swap(0, Relaxed) {
            let _ = writeln!(out, "({count} lines were left out: the console did not keep up.)");
        }
        let _ = out.flush();
        thread::sleep(REST);
    }
}
