//! The threads that wait for the keyboard, a pipe or a signal, so that the main one need not.

use crossbeam_channel::{Receiver, bounded};
use crossterm::event::{self, Event};
use std::io::{self, BufRead};
use std::thread;

/// Hears of SIGINT, SIGTERM and SIGHUP.
pub fn signals() -> Result<Receiver<()>, ctrlc::Error> {
    let (signal, signals) = bounded(1);
    ctrlc::set_handler(move || _ = signal.try_send(()))?;
    Ok(signals)
}

/// Closes if the terminal goes away.
pub fn keys() -> Receiver<Event> {
    let (key, keys) = bounded(64);
    thread::spawn(move || while event::read().is_ok_and(|event| key.send(event).is_ok()) {});
    keys
}

/// Closes at the end of input.
pub fn lines() -> Receiver<String> {
    let (line, lines) = bounded(0);
    thread::spawn(move || {
        let mut read = io::stdin().lock().split(b'\n').map_while(Result::ok);
        read.try_for_each(|bytes| line.send(String::from_utf8_lossy(&bytes).into_owned()))
    });
    lines
}
