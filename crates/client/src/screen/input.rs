//! The threads that wait for the keyboard, a pipe or a signal, so that the main one need not.

use anyhow::{Result, anyhow};
use crossbeam_channel::{Receiver, bounded};
use crossterm::event::{self, Event};
use std::io::{self, BufRead, IsTerminal, Read};
use std::time::Duration;
use std::{process, thread};

/// How long the main thread has to end in good order. It may be stuck writing to a stalled pipe.
const EXIT_TIME: Duration = Duration::from_secs(3);
const TERMINAL_CHECK_GAP: Duration = Duration::from_secs(1);
const MAX_LINE_BYTES: usize = 64 * 1024;

/// Hears of SIGINT, SIGTERM and SIGHUP, and of a terminal that goes away without one.
pub fn signals(on_terminal: bool) -> Result<Receiver<()>, ctrlc::Error> {
    let (signal, signals) = bounded(1);
    let end = move || {
        let _ = signal.try_send(());
        thread::sleep(EXIT_TIME);
        let _ = crossterm::terminal::disable_raw_mode();
        process::exit(1);
    };
    ctrlc::set_handler(end.clone())?;
    if on_terminal {
        // crossterm does not report the end of its input; it reads on for ever.
        thread::spawn(move || {
            while io::stdin().is_terminal() {
                thread::sleep(TERMINAL_CHECK_GAP);
            }
            end()
        });
    }
    Ok(signals)
}

pub fn keys() -> Receiver<Event> {
    let (key, keys) = bounded(64);
    thread::spawn(move || while event::read().is_ok_and(|event| key.send(event).is_ok()) {});
    keys
}

/// Closes at the end of input.
pub fn lines() -> Receiver<Result<String>> {
    let (sender, lines) = bounded(0);
    thread::spawn(move || {
        while let Some(line) = read_line() {
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    lines
}

fn read_line() -> Option<Result<String>> {
    let mut bytes = Vec::new();
    let mut limited = io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1);
    match limited.read_until(b'\n', &mut bytes) {
        Ok(0) | Err(_) => None,
        Ok(count) if count > MAX_LINE_BYTES => {
            Some(Err(anyhow!("a line of the input is longer than {MAX_LINE_BYTES} bytes.")))
        }
        Ok(_) => Some(Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\n').into())),
    }
}
