//! The games that have names. The ever-empty default game is no table at all: it is the lowest
//! free default name, and joining it makes the table.

use super::{Notice, Table};
use core_rules::wire::Listing;
use core_rules::{Code, GameName, Kind, Refusal};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Default)]
pub struct Directory {
    /// A table's serial number, by the key of its name.
    serials: HashMap<String, u64>,
    /// Both by serial number, so oldest first.
    open: BTreeMap<u64, Entry>,
    locked: BTreeMap<u64, Entry>,
    /// The open default games, fullest first.
    open_defaults: BTreeSet<(Reverse<usize>, u64)>,
    /// The highest default number used so far, and those up to it that are free again.
    highest_default: u32,
    free_defaults: BTreeSet<u32>,
}

struct Entry {
    table: Arc<Table>,
    listing: Listing,
    default_number: Option<u32>,
}

pub enum Found {
    Table(Arc<Table>),
    /// The empty default game.
    Vacant(GameName),
}

/// Whether a name is `default` or `default-N`.
pub fn is_reserved(name: &GameName) -> bool {
    let key = name.key();
    let numbered = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    key == "default" || key.strip_prefix("default-").is_some_and(numbered)
}

impl Directory {
    /// How many games there are, the empty one included.
    pub fn count(&self) -> usize {
        self.serials.len() + 1
    }

    /// At most `limit` games, open ones first. The empty one is always among them.
    pub fn list(&self, limit: usize) -> Vec<Listing> {
        let listing = |entry: &Entry| entry.listing.clone();
        let empty =
            Listing { name: self.vacant_name(), kind: Kind::TwoThirds, players: 0, open: true };
        let open = self.open.values().take(limit - 1).map(listing);
        open.chain([empty]).chain(self.locked.values().map(listing)).take(limit).collect()
    }

    /// The game of that name or, given none, the fullest open default game.
    pub fn find(&self, name: Option<&GameName>) -> Option<Found> {
        let serial = match name {
            Some(name) => self.serials.get(&name.key()),
            None => self.open_defaults.first().map(|(_, serial)| serial),
        };
        match serial.and_then(|serial| self.open.get(serial).or(self.locked.get(serial))) {
            Some(entry) => Some(Found::Table(entry.table.clone())),
            None => {
                let vacant = self.vacant_name();
                name.is_none_or(|name| name.key() == vacant.key()).then_some(Found::Vacant(vacant))
            }
        }
    }

    /// Of the reserved names, only the vacant one can be had.
    pub fn insert(
        &mut self,
        name: &GameName,
        kind: Kind,
        table: &Arc<Table>,
    ) -> Result<(), Refusal> {
        let is_default = is_reserved(name);
        if self.serials.contains_key(&name.key()) || is_default && *name != self.vacant_name() {
            return Err(Code::NameTaken.because(format!("There is already a game called {name}.")));
        }
        let default_number = is_default.then(|| self.vacant_number());
        if let Some(number) = default_number {
            self.free_defaults.remove(&number);
            self.highest_default = self.highest_default.max(number);
        }
        self.serials.insert(name.key(), table.serial());
        let listing = Listing { name: name.clone(), kind, players: 0, open: true };
        self.file(Entry { table: table.clone(), listing, default_number });
        Ok(())
    }

    pub(super) fn update(&mut self, table: &Table, notice: Notice) {
        if let Some(mut entry) = self.take(table.serial()) {
            (entry.listing.players, entry.listing.open) = (notice.players, notice.open);
            self.file(entry);
        }
    }

    pub(super) fn remove(&mut self, table: &Table) {
        if let Some(entry) = self.take(table.serial()) {
            self.serials.remove(&entry.listing.name.key());
            self.free_defaults.extend(entry.default_number);
        }
    }

    fn file(&mut self, entry: Entry) {
        let serial = entry.table.serial();
        if entry.listing.open && entry.default_number.is_some() {
            self.open_defaults.insert((Reverse(entry.listing.players), serial));
        }
        let shelf = if entry.listing.open { &mut self.open } else { &mut self.locked };
        shelf.insert(serial, entry);
    }

    fn take(&mut self, serial: u64) -> Option<Entry> {
        let entry = self.open.remove(&serial).or_else(|| self.locked.remove(&serial))?;
        self.open_defaults.remove(&(Reverse(entry.listing.players), serial));
        Some(entry)
    }

    fn vacant_number(&self) -> u32 {
        self.free_defaults.first().copied().unwrap_or(self.highest_default + 1)
    }

    fn vacant_name(&self) -> GameName {
        let name = match self.vacant_number() {
            1 => "default".to_string(),
            number => format!("default-{number}"),
        };
        name.parse().expect("a default name is short and printable")
    }
}
