//! The saved tickets: one JSON object a line. The file is only ever added to, so no crash, full
//! disk or second client can lose a ticket.

use anyhow::{Context, Result};
use core_rules::{Text, Ticket, wire};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

pub struct Tickets {
    path: PathBuf,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub server: Text,
    /// The nickname in lower case or, for a host who gave none, `host:` and the class's name.
    pub label: String,
    /// Where the ticket has been accepted.
    pub address: SocketAddr,
    pub ticket: Ticket,
}

/// Where the client keeps its own files.
pub fn folder() -> Result<PathBuf> {
    Ok(dirs::config_dir().context("this user has no folder for tickets")?.join("parlor"))
}

impl Tickets {
    pub fn of_this_user() -> Result<Self> {
        Ok(Self { path: folder()?.join("tickets.jsonl") })
    }

    /// The newest ticket used at this address, or else the newest for this server. Any machine can
    /// claim a server's ID, so one ticket never hides another that belongs to a different address.
    pub fn find(&self, server: &Text, label: &str, address: SocketAddr) -> Result<Option<Saved>> {
        let saved = self
            .lines()?
            .into_iter()
            .filter_map(|(_, saved)| saved)
            .filter(|s| s.server == *server && s.label == label)
            .collect::<Vec<_>>();
        Ok(saved.iter().rfind(|saved| saved.address == address).or(saved.last()).cloned())
    }

    pub fn save(&self, saved: &Saved) -> Result<()> {
        if self.find(&saved.server, &saved.label, saved.address)?.as_ref() == Some(saved) {
            return Ok(());
        }
        let append = || {
            fs::create_dir_all(self.path.with_file_name(""))?;
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let mut file = options.append(true).create(true).open(&self.path)?;
            // The first newline ends any line that a crash or an editor left open.
            file.write_all(&[b"\n", &wire::encode(saved)[..]].concat())?;
            file.sync_all()
        };
        append().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Says where the file is damaged, if it is.
    pub fn damage(&self) -> Result<Option<String>> {
        let first = self.lines()?.into_iter().find(|(_, saved)| saved.is_none());
        Ok(first.map(|(line, _)| format!("Line {line} of {} is damaged.", self.path.display())))
    }

    /// Each line's number, and its ticket unless it is damaged.
    fn lines(&self) -> Result<Vec<(usize, Option<Saved>)>> {
        let bytes = match fs::read(&self.path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Vec::new()
            }
            read => read.with_context(|| format!("cannot read {}", self.path.display()))?,
        };
        let lines = (1..).zip(bytes.split(|&byte| byte == b'\n'));
        let filled = lines.filter(|(_, line)| line.iter().any(u8::is_ascii_graphic));
        Ok(filled.map(|(number, line)| (number, wire::decode(line).ok())).collect())
    }
}
