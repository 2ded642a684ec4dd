//! What the operator reads. Each stream is written by a thread of its own, so one that is stalled
//! or closed holds up neither a game nor the other.

use crossbeam_channel::{Receiver, Sender, bounded};
use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

const MAX_WAITING_LINES: usize = 8192;
const USUAL_LINE_BYTES: usize = 120;
/// After writing, a thread rests this long. A busy server then pays for one write and no wake-up
/// for a whole batch of lines.
const REST: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Console {
    out: Stream,
    err: Stream,
    quiet: bool,
}

#[derive(Clone)]
struct Stream {
    items: Sender<Item>,
    dropped: Arc<AtomicUsize>,
}

enum Item {
    Line(String),
    /// Dropped, which its receiver sees, once all before it is written.
    Mark(Sender<()>),
}

impl Console {
    pub fn start(
        quiet: bool,
        out: impl Write + Send + 'static,
        err: impl Write + Send + 'static,
    ) -> io::Result<Self> {
        Ok(Self { out: Stream::start(out)?, err: Stream::start(err)?, quiet })
    }

    /// Shown even with `--quiet`.
    pub fn say(&self, line: impl Display) {
        self.out.send_line(line);
    }

    /// Who came and went, and how games ended.
    pub fn note(&self, line: impl Display) {
        if !self.quiet {
            self.say(line);
        }
    }

    pub fn warn(&self, line: impl Display) {
        self.err.send_line(line);
    }

    /// Waits until all lines so far are written, or until `patience` runs out.
    pub fn drain(&self, patience: Duration) {
        await_written(&[&self.out, &self.err], patience);
    }

    /// The same, but it does not wait for warnings.
    pub fn drain_output(&self, patience: Duration) {
        await_written(&[&self.out], patience);
    }
}

fn await_written(streams: &[&Stream], patience: Duration) {
    let (mark, written) = bounded(0);
    for stream in streams {
        stream.send(Item::Mark(mark.clone()));
    }
    drop(mark);
    let _ = written.recv_timeout(patience);
}

impl Stream {
    fn start(to: impl Write + Send + 'static) -> io::Result<Self> {
        let (items, waiting) = bounded(MAX_WAITING_LINES);
        let dropped = Arc::new(AtomicUsize::new(0));
        let stream = Self { items, dropped: dropped.clone() };
        thread::Builder::new()
            .name("console".into())
            .spawn(move || write_lines(&waiting, &dropped, to))?;
        Ok(stream)
    }

    fn send_line(&self, line: impl Display) {
        let mut text = String::with_capacity(USUAL_LINE_BYTES);
        let _ = write!(text, "{line}");
        self.send(Item::Line(text));
    }

    fn send(&self, item: Item) {
        if self.items.try_send(item).is_err() {
            self.dropped.fetch_add(1, Relaxed);
        }
    }
}

/// Write errors are ignored: with the console closed there is nobody to tell.
fn write_lines(waiting: &Receiver<Item>, dropped: &AtomicUsize, to: impl Write) {
    let mut to = BufWriter::with_capacity(64 * 1024, to);
    while let Ok(first) = waiting.recv() {
        for item in [first].into_iter().chain(waiting.try_iter()) {
            match item {
                Item::Line(text) => drop(writeln!(to, "{text}")),
                Item::Mark(mark) => drop((to.flush(), mark)),
            }
        }
        if let count @ 1.. = dropped.swap(0, Relaxed) {
            let _ = writeln!(to, "({count} lines were left out: the console did not keep up.)");
        }
        let _ = to.flush();
        thread::sleep(REST);
    }
}
