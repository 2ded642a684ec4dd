//! The tables and running classes, by name. The ever-empty default game is no table at all: it is
//! the lowest free default name, and joining it makes the table.

use crate::games::Occupancy;
use core_rules::class::Header;
use core_rules::wire::{About, Listing};
use core_rules::{GameName, Kind, Refusal};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

pub struct Directory<Table> {
    /// By the key of the name.
    positions: HashMap<String, Position>,
    entries: BTreeMap<Position, Entry<Table>>,
    /// The open default games, fullest first.
    open_defaults: BTreeSet<(Reverse<usize>, Position)>,
    /// The highest default number used so far, and those up to it that are free again.
    highest_default: u32,
    free_defaults: BTreeSet<u32>,
    last_serial: u64,
}

/// A section of the list, and a serial number that grows with each new entry.
type Position = (Section, u64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Classes,
    Open,
    Running,
}

struct Entry<Table> {
    about: About,
    /// `None` for a class, which need not be in memory.
    table: Option<Arc<Table>>,
    default_number: Option<u32>,
}

/// Whether a name is `default` or `default-N`.
pub fn is_reserved(name: &GameName) -> bool {
    let key = name.key();
    let numbered = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    key == "default" || key.strip_prefix("default-").is_some_and(numbered)
}

impl<Table> Directory<Table> {
    pub fn new() -> Self {
        let (positions, entries, open_defaults, free_defaults) = Default::default();
        Self {
            positions,
            entries,
            open_defaults,
            highest_default: 0,
            free_defaults,
            last_serial: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// How many there are, and at most `limit` of them. The empty game is always among the games,
    /// after the other open ones.
    pub fn list(&self, has_classes: bool, has_games: bool, limit: usize) -> (usize, Vec<Listing>) {
        let listing = |(_, entry): (_, &Entry<Table>)| entry.about.listing.clone();
        let (first_open, first_running) = ((Section::Open, 0), (Section::Running, 0));
        // Newest first, so that classes which only wait for their hosts hide no new one.
        let classes = self.entries.range(..first_open).rev();
        let (class_count, mut count, mut list) = (classes.clone().count(), 0, Vec::new());
        if has_classes {
            count += class_count;
            list.extend(classes.take(limit - 1).map(listing));
        }
        if has_games {
            count += self.len() - class_count + 1;
            let open = self.entries.range(first_open..first_running);
            list.extend(open.take(limit - 1 - list.len()).map(listing));
            list.push(self.vacancy());
            list.extend(self.entries.range(first_running..).take(limit - list.len()).map(listing));
        }
        (count, list)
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

    pub fn about(&self, name: &GameName) -> Option<About> {
        match self.entry(name) {
            Some(entry) => Some(entry.about.clone()),
            None => Some(self.vacancy()).filter(|it| it.name.key() == name.key()).map(about_game),
        }
    }

    pub fn table(&self, name: &GameName) -> Option<Arc<Table>> {
        self.entry(name)?.table.clone()
    }

    pub fn fullest_open_default(&self) -> Option<Arc<Table>> {
        self.entries[&self.open_defaults.first()?.1].table.clone()
    }

    /// Whether someone may give this name to a new game or class.
    pub fn check_free(&self, name: &GameName) -> Result<(), Refusal> {
        if is_reserved(name) {
            return Err(Refusal::NameReserved { name: name.clone() });
        }
        self.entry(name).map_or(Ok(()), |_| Err(Refusal::NameTaken { name: name.clone() }))
    }

    /// The name must be free or, if it is a reserved one, that of the vacancy.
    pub fn insert_table(&mut self, name: GameName, kind: Kind, table: &Arc<Table>) {
        let default_number = is_reserved(&name).then(|| self.vacant_number());
        if let Some(number) = default_number {
            self.free_defaults.remove(&number);
            self.highest_default = self.highest_default.max(number);
        }
        let about = about_game(Listing { name, kind, players: 0, open: true });
        self.last_serial += 1;
        self.put(self.last_serial, Entry { about, table: Some(table.clone()), default_number });
    }

    /// Adds a running class, or brings its entry up to date.
    pub fn put_class(&mut self, class: &Header, Occupancy { players, open }: Occupancy) {
        let listing = Listing { name: class.name.clone(), kind: Kind::Class, players, open };
        let (ask, until_ms) = (class.plan.ask.clone(), class.plan.until_ms);
        let about = About { listing, game: Some(class.id), ask, until_ms };
        self.put(class.id.0, Entry { about, table: None, default_number: None });
    }

    pub fn update_table(&mut self, name: &GameName, occupancy: Occupancy) {
        if let Some((serial, mut entry)) = self.take(name) {
            entry.about.listing.players = occupancy.players;
            entry.about.listing.open = occupancy.open;
            self.put(serial, entry);
        }
    }

    pub fn remove(&mut self, name: &GameName) {
        if let Some((_, entry)) = self.take(name) {
            self.free_defaults.extend(entry.default_number);
        }
    }

    fn entry(&self, name: &GameName) -> Option<&Entry<Table>> {
        self.entries.get(self.positions.get(&name.key())?)
    }

    fn put(&mut self, serial: u64, entry: Entry<Table>) {
        let listing = &entry.about.listing;
        let section = match listing {
            Listing { kind: Kind::Class, .. } => Section::Classes,
            Listing { open: true, .. } => Section::Open,
            Listing { open: false, .. } => Section::Running,
        };
        if section == Section::Open && entry.default_number.is_some() {
            self.open_defaults.insert((Reverse(listing.players), (section, serial)));
        }
        self.positions.insert(listing.name.key(), (section, serial));
        self.entries.insert((section, serial), entry);
    }

    fn take(&mut self, name: &GameName) -> Option<(u64, Entry<Table>)> {
        let position = self.positions.remove(&name.key())?;
        let entry = self.entries.remove(&position)?;
        self.open_defaults.remove(&(Reverse(entry.about.listing.players), position));
        Some((position.1, entry))
    }

    fn vacant_number(&self) -> u32 {
        self.free_defaults.first().copied().unwrap_or(self.highest_default + 1)
    }
}

fn about_game(listing: Listing) -> About {
    About { listing, game: None, ask: None, until_ms: None }
}
