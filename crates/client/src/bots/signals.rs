//! The signals that end `gamebot` in good order.

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, Sender, bounded};

pub fn listen() -> Result<Receiver<()>> {
    let (sender, signals) = bounded(1);
    register(sender).context("cannot handle signals")?;
    Ok(signals)
}

/// A handler for SIGHUP would undo `nohup`, so there is one only on a terminal, which `nohup`
/// never leaves the output on.
#[cfg(unix)]
fn register(sender: Sender<()>) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use std::io::{self, IsTerminal};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    if io::stderr().is_terminal() {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::spawn(move || {
        for _ in signals.forever() {
            let _ = sender.try_send(());
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn register(sender: Sender<()>) -> Result<()> {
    Ok(ctrlc::set_handler(move || _ = sender.try_send(()))?)
}
