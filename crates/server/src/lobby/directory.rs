//! The tables that have names. The ever-empty default game is no table at all: it is the lowest
//! free default name, and joining it makes the table.

use crate::games::Occupancy;
use crate::table::Table;
use core_rules::wire::Listing;
use core_rules::{GameName, Kind};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Default)]
pub struct Directory {
    /// A table's serial number, by the key of its name.
    serials: HashMap<String, u64>,
    /// By section of the list, and then by serial number.
    entries: BTreeMap<(Section, u64), Entry>,
    /// The open default games, fullest first.
    open_defaults: BTreeSet<(Reverse<usize>, u64)>,
    /// The highest default number used so far, and those up to it that are free again.
    highest_default: u32,
    free_defaults: BTreeSet<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Classes,
    Open,
    Running,
}

struct Entry {
    table: Arc<Table>,
    listing: Listing,
    default_number: Option<u32>,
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
        self.entries.len() + 1
    }

    /// At most `limit` games. The empty one is always among them, after the other open ones.
    pub fn list(&self, limit: usize) -> Vec<Listing> {
        let listing = |(_, entry): (_, &Entry)| entry.listing.clone();
        let first_running = (Section::Running, 0);
        let first_open = (Section::Open, 0);
        // Newest first, so that classes which only wait for their hosts hide no new one.
        let classes = self.entries.range(..first_open).rev();
        let open = self.entries.range(first_open..first_running);
        let mut list: Vec<_> = classes.chain(open).take(limit - 1).map(listing).collect();
        list.push(self.vacancy());
        list.extend(self.entries.range(first_running..).take(limit - list.len()).map(listing));
        list
    }

    /// The empty default game.
    pub fn vacancy(&self) -> Listing {
        let name = match self.vacant_number() {
            1 => "default".to_string(),
            number => format!("default-{number}"),
        };
        let name = name.parse().expect("a default name is short and printable");
        Listing { name, kind: Kind::TwoThirds, players: 0, open: true }
    }

    pub fn find(&self, name: &GameName) -> Option<Arc<Table>> {
        Some(self.entry(*self.serials.get(&name.key())?)?.table.clone())
    }

    pub fn fullest_open_default(&self) -> Option<Arc<Table>> {
        let &(_, serial) = self.open_defaults.first()?;
        Some(self.entry(serial)?.table.clone())
    }

    pub fn listing_of(&self, table: &Table) -> Option<Listing> {
        Some(self.entry(table.serial)?.listing.clone())
    }

    /// The table's name must be free and, if it is a reserved one, that of the vacancy.
    pub fn insert(&mut self, table: &Arc<Table>) {
        let Some(name) = table.info.name.clone() else { return };
        let default_number = is_reserved(&name).then(|| self.vacant_number());
        if let Some(number) = default_number {
            self.free_defaults.remove(&number);
            self.highest_default = self.highest_default.max(number);
        }
        self.serials.insert(name.key(), table.serial);
        let listing = Listing { name, kind: table.info.kind, players: 0, open: true };
        self.put(Entry { table: table.clone(), listing, default_number });
    }

    pub(super) fn update(&mut self, table: &Table, occupancy: Occupancy) {
        if let Some(mut entry) = self.take(table.serial) {
            entry.listing.players = occupancy.players;
            entry.listing.open = occupancy.open;
            self.put(entry);
        }
    }

    pub(super) fn remove(&mut self, table: &Table) {
        if let Some(entry) = self.take(table.serial) {
            self.serials.remove(&entry.listing.name.key());
            self.free_defaults.extend(entry.default_number);
        }
    }

    fn key_of(&self, serial: u64) -> Option<(Section, u64)> {
        let keys =
            [Section::Open, Section::Running, Section::Classes].map(|section| (section, serial));
        keys.into_iter().find(|key| self.entries.contains_key(key))
    }

    fn entry(&self, serial: u64) -> Option<&Entry> {
        self.entries.get(&self.key_of(serial)?)
    }

    fn put(&mut self, entry: Entry) {
        let serial = entry.table.serial;
        let section = match entry.listing {
            Listing { kind: Kind::Class, .. } => Section::Classes,
            Listing { open: true, .. } => Section::Open,
            Listing { open: false, .. } => Section::Running,
        };
        if section == Section::Open && entry.default_number.is_some() {
            self.open_defaults.insert((Reverse(entry.listing.players), serial));
        }
        self.entries.insert((section, serial), entry);
    }

    fn take(&mut self, serial: u64) -> Option<Entry> {
        let entry = self.entries.remove(&self.key_of(serial)?)?;
        self.open_defaults.remove(&(Reverse(entry.listing.players), serial));
        Some(entry)
    }

    fn vacant_number(&self) -> u32 {
        self.free_defaults.first().copied().unwrap_or(self.highest_default + 1)
    }
}
