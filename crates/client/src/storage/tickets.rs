//! The saved tickets: one JSON object a line. The file is only ever added to, so no crash, full
//! disk or second client can lose a ticket.

use crate::net::Endpoint;
use anyhow::{Context, Result, ensure};
use core_rules::{GameName, Nickname, Ticket, fold, wire};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "tickets.jsonl";
const HOST_PREFIX: &str = "host:";

/// What a ticket is saved under.
#[derive(Clone)]
pub enum Label {
    Player(Nickname),
    /// A host who gives no name has a ticket for each class, so one account can run two at once.
    HostOf(GameName),
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    server: String,
    /// The nickname or, after `host:`, the class's name, without their case.
    label: String,
    /// Where the ticket was accepted.
    address: SocketAddr,
    ticket: String,
    /// The only server key that the ticket may go to. Version 0.1 saved none.
    key: Option<String>,
}

pub struct Tickets {
    folder: PathBuf,
    records: Vec<(Record, Ticket)>,
    first_damaged_line: Option<usize>,
}

impl Label {
    fn key(&self) -> String {
        match self {
            Self::Player(nickname) => nickname.key(),
            Self::HostOf(class) => format!("{HOST_PREFIX}{}", class.key()),
        }
    }

    /// As version 0.1 wrote it.
    fn old_key(&self) -> String {
        let spelling = match self {
            Self::Player(nickname) => nickname.to_string(),
            Self::HostOf(class) => format!("{HOST_PREFIX}{class}"),
        };
        spelling.to_uppercase().to_lowercase()
    }

    fn matches(&self, record: &Record, ticket: &Ticket) -> bool {
        match self {
            // The old label took `Sıla` for `Sila`. The ticket has the name as it was spelt.
            Self::Player(nickname) => {
                !record.label.starts_with(HOST_PREFIX) && ticket.nickname.key() == nickname.key()
            }
            Self::HostOf(_) => {
                let has_old_label = record.key.is_none() && record.label == self.old_key();
                has_old_label || fold(&record.label) == self.key()
            }
        }
    }
}

impl Tickets {
    pub fn of_this_user() -> Result<Self> {
        Self::read(&super::folder()?)
    }

    fn read(folder: &Path) -> Result<Self> {
        super::make_private(folder);
        let mut tickets =
            Self { folder: folder.into(), records: Vec::new(), first_damaged_line: None };
        let bytes = match fs::read(tickets.path()) {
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

    /// The newest ticket that is bound to the server's key, or else one from before keys.
    pub fn find(&self, server: &Endpoint, label: &Label) -> Option<Ticket> {
        let usable = self.of(server).filter(|(record, ticket)| {
            label.matches(record, ticket) && record.key.as_ref().is_none_or(|k| *k == server.key)
        });
        // Of equals, the last is taken.
        let best = usable.max_by_key(|(record, _)| {
            let is_bound = record.key.is_some();
            let is_same_name = record.label == label.old_key();
            (is_bound, !is_bound && is_same_name, !is_bound && record.address == server.address)
        });
        best.map(|(_, ticket)| ticket.clone())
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

fn parse(line: &[u8]) -> Option<(Record, Ticket)> {
    let record: Record = wire::decode(line).ok()?;
    let ticket = record.ticket.parse().ok()?;
    Some((record, ticket))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As version 0.1 wrote it, for the host of İzmir and the players Sıla and Zoë.
    const RELEASED: &str = include_str!("../../tests/released/tickets.jsonl");

    fn server(key: &str) -> Endpoint {
        Endpoint {
            address: "192.0.2.1:13337".parse().unwrap(),
            id: "01aee2d6ae760774bb07520a56520360".into(),
            key: key.into(),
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
        let dotless = RELEASED.replace("host:i\u{307}zmir", "host:sinif");
        for (file, label, id) in [
            (RELEASED, player("sıla"), Some(2)),
            (RELEASED, player("Sila"), None),
            (RELEASED, player("ZOË"), Some(3)),
            (RELEASED, player("host"), None),
            (RELEASED, host_of("İzmir"), Some(1)),
            (RELEASED, host_of("izmir"), Some(1)),
            (&dotless, host_of("Sınıf"), Some(1)),
        ] {
            let tickets = Tickets::read(folder_with(file).path()).unwrap();
            let found = tickets.find(&server("a"), &label);
            assert_eq!(found.map(|ticket| ticket.id.0), id, "{}", label.key());
        }
    }

    #[test]
    fn the_first_use_binds_a_server_to_its_key() {
        let folder = folder_with(RELEASED);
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
