//! What reading has in common before and after TLS begins.

use anyhow::{Result, anyhow};
use core_rules::wire::{self, Envelope, LineBuffer};
use std::io::{self, ErrorKind};

/// A message that this version cannot read is skipped.
pub fn next_message(lines: &mut LineBuffer) -> Result<Option<Envelope>> {
    while let Some(line) = lines.next_line().map_err(|_| anyhow!("it sent too long a line"))? {
        if let Ok(message) = wire::decode(line) {
            return Ok(Some(message));
        }
    }
    Ok(None)
}

/// A socket's failure, in a player's words.
pub fn describe(error: io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => anyhow!("it closed the connection"),
        ErrorKind::WouldBlock | ErrorKind::TimedOut => anyhow!("it has gone silent"),
        // What rustls says is wrong.
        ErrorKind::InvalidData | ErrorKind::Other => anyhow!("{error}"),
        kind => anyhow!("{kind}"),
    }
}
