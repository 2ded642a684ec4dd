//! The saved tickets: one JSON object a line. A ticket is saved by adding a line, so no crash,
//! full disk or second client can lose another.

use super::migration;
use crate::net::Endpoint;
use anyhow::{Context, Result, ensure};
use core_rules::{GameName, Nickname, Ticket, fold, wire};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "tickets.jsonl";
pub(super) const HOST_PREFIX: &str = "host:";

/// What a ticket is saved under.
#[derive(Clone)]
pub enum Label {
    Player(Nickname),
    /// A host who gives no name has a ticket for each class, so one account can run two at once.
    HostOf(GameName),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    server: String,
    /// See [`Label::key`].
    pub label: String,
    /// Where the ticket was accepted, for a person who reads the file.
    address: SocketAddr,
    ticket: String,
    /// The only server key that the ticket may go to. Without one, its next use binds it.
    key: Option<String>,
}

pub struct Tickets {
    folder: PathBuf,
    records: Vec<(Record, Ticket)>,
    first_damaged_line: Option<usize>,
}

impl Label {
    /// The nickname or, after `host:`, the class's name, without their case.
    fn key(&self) -> String {
        match self {
            Self::Player(nickname) => nickname.key(),
            Self::HostOf(class) => host_key(class.as_str()),
        }
    }
}

/// Upper case makes `ı` an `i`, as it is in some saved labels. Two classes that differ only so
/// share a host's ticket.
pub(super) fn host_key(class: &str) -> String {
    format!("{HOST_PREFIX}{}", fold(&class.to_uppercase()))
}

impl Tickets {
    pub fn of_this_user() -> Result<Self> {
        Self::read(&super::folder()?)
    }

    fn read(folder: &Path) -> Result<Self> {
        let mut tickets =
            Self { folder: folder.into(), records: Vec::new(), first_damaged_line: None };
        let bytes = match migration::read_migrated(&tickets.path()) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(tickets);
            }
            read => read.with_context(|| format!("cannot read {}", tickets.path().display()))?,
        };
        for (number, line) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
            if let Some(record) = parse(line) {
                tickets.records.push(record);
            } else if line.iter().any(u8::is_ascii_graphic) {
                tickets.first_damaged_line.get_or_insert(number);
            }
        }
        Ok(tickets)
    }

    /// Fails if this is a known server's ID with another key.
    pub fn verify(&self, server: &Endpoint) -> Result<()> {
        let keys: Vec<_> = self.of(server).filter_map(|(record, _)| record.key.as_ref()).collect();
        ensure!(
            keys.is_empty() || keys.contains(&&server.key),
            "the machine at {} claims to be a server that you have played on, but does not have \
             its key, so nothing was sent to it. It may be posing as that server. If the server's \
             operator confirms a new key, delete the lines with {} from {}.",
            server.address,
            server.id,
            self.path().display()
        );
        Ok(())
    }

    /// Whether the ticket is saved with a key, and not with this server's.
    pub fn is_bound_elsewhere(&self, server: &Endpoint, ticket: &Ticket) -> bool {
        let records = self.records.iter().filter(|(_, saved)| saved == ticket);
        let keys: Vec<_> = records.filter_map(|(record, _)| record.key.as_ref()).collect();
        !keys.is_empty() && !keys.contains(&&server.key)
    }

    /// The newest ticket that is bound to the server's key, or else the newest that has no key.
    pub fn find(&self, server: &Endpoint, label: &Label) -> Option<Ticket> {
        let newest = |key: Option<&String>| {
            let labelled = self.of(server).filter(|(record, _)| record.label == label.key());
            labelled.filter(|(record, _)| record.key.as_ref() == key).last()
        };
        newest(Some(&server.key)).or_else(|| newest(None)).map(|(_, ticket)| ticket.clone())
    }

    /// Binds the ticket to the server's key.
    pub fn save(&self, server: &Endpoint, label: &Label, ticket: &Ticket) -> Result<()> {
        let is_bound = self.of(server).any(|(old, saved)| old.key.is_some() && saved == ticket);
        if is_bound && self.find(server, label).as_ref() == Some(ticket) {
            return Ok(());
        }
        let record = Record {
            server: server.id.to_string(),
            label: label.key(),
            address: server.address,
            ticket: ticket.to_string(),
            key: Some(server.key.clone()),
        };
        self.append(&record).with_context(|| format!("cannot write {}", self.path().display()))
    }

    /// Says where the file is damaged, if it is.
    pub fn damage(&self) -> Option<String> {
        let line = self.first_damaged_line?;
        Some(format!("Line {line} of {} is damaged.", self.path().display()))
    }

    fn of(&self, server: &Endpoint) -> impl Iterator<Item = &(Record, Ticket)> {
        self.records.iter().filter(|(record, _)| record.server == server.id.as_str())
    }

    fn append(&self, record: &Record) -> io::Result<()> {
        super::create_folder(&self.folder)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.append(true).create(true).open(self.path())?;
        // The first newline ends any line that a crash or an editor left open.
        file.write_all(&[b"\n", &wire::encode(record)[..]].concat())?;
        file.sync_all()
    }

    fn path(&self) -> PathBuf {
        self.folder.join(FILE_NAME)
    }
}

pub(super) fn parse(line: &[u8]) -> Option<(Record, Ticket)> {
    let record: Record = wire::decode(line).ok()?;
    let ticket = record.ticket.parse().ok()?;
    Some((record, ticket))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// In the two released formats: for the host of İzmir, the players Sıla and Zoë, and the
    /// host of Sınıf.
    const WITHOUT_KEYS: &str = include_str!("../../tests/released/tickets-without-keys.jsonl");
    const WITH_KEYS: &str = include_str!("../../tests/released/tickets-with-keys.jsonl");

    /// The server that issued the file's first ticket. `key` is for a file that has none.
    fn server_of(file: &str, key: &str) -> Endpoint {
        let (record, _) = file.lines().find_map(|line| parse(line.as_bytes())).unwrap();
        Endpoint {
            address: record.address,
            id: record.server.into(),
            key: record.key.unwrap_or(key.into()),
            discovered: false,
        }
    }

    fn folder_with(lines: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), lines).unwrap();
        folder
    }

    fn player(name: &str) -> Label {
        Label::Player(name.parse().unwrap())
    }

    fn host_of(class: &str) -> Label {
        Label::HostOf(class.parse().unwrap())
    }

    #[test]
    fn released_tickets_are_found_by_todays_names() {
        for file in [WITHOUT_KEYS, WITH_KEYS] {
            let tickets = Tickets::read(folder_with(file).path()).unwrap();
            for (label, id) in [
                (player("sıla"), Some(2)),
                (player("Sila"), None),
                (player("ZOË"), Some(3)),
                (player("host"), None),
                (host_of("İzmir"), Some(1)),
                (host_of("izmir"), Some(1)),
                (host_of("Sınıf"), Some(4)),
            ] {
                let found = tickets.find(&server_of(file, "a"), &label);
                assert_eq!(found.map(|ticket| ticket.id.0), id, "{}", label.key());
            }
        }
    }

    #[test]
    fn a_released_file_is_rewritten_once_and_loses_no_line() {
        let released = format!("{WITHOUT_KEYS}{{\"torn\n{WITH_KEYS}");
        let folder = folder_with(&released);
        let [first, second] = [(); 2].map(|()| {
            assert_eq!(Tickets::read(folder.path()).unwrap().records.len(), 8);
            fs::read_to_string(folder.path().join(FILE_NAME)).unwrap()
        });
        assert!(first != released && first == second && first.contains("{\"torn\n"), "{first}");
        assert_eq!(first.lines().count(), released.lines().count());
    }

    #[test]
    fn the_first_use_binds_a_server_to_its_key() {
        let server = |key| server_of(WITHOUT_KEYS, key);
        let folder = folder_with(WITHOUT_KEYS);
        let before = Tickets::read(folder.path()).unwrap();
        before.verify(&server("b")).unwrap();
        let ticket = before.find(&server("a"), &player("Zoë")).unwrap();
        before.save(&server("a"), &player("Zoë"), &ticket).unwrap();

        let after = Tickets::read(folder.path()).unwrap();
        after.verify(&server("a")).unwrap();
        assert!(after.verify(&server("b")).is_err());
        assert_eq!(after.find(&server("a"), &player("zoë")), Some(ticket));
    }
}
