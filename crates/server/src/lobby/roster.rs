use super::Namesakes;
use crate::records::secret_hash;
use crate::table::Table;
use crate::transport::Link;
use core_rules::{Code, Player, PlayerId, Refusal, Ticket, fold};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Everyone who is connected or has a seat kept for them, and where they are.
pub struct Roster {
    entries: BTreeMap<PlayerId, Entry>,
    /// Those who have a nickname, by its key.
    named: BTreeSet<(String, PlayerId)>,
    namesakes: Arc<Namesakes>,
    connected: usize,
}

/// Has a link, a table or both.
pub struct Entry {
    pub player: Player,
    pub link: Option<Arc<Link>>,
    pub table: Option<Arc<Table>>,
    secret_hash: Option<[u8; 32]>,
}

impl Roster {
    pub fn new(namesakes: Arc<Namesakes>) -> Self {
        Self { entries: BTreeMap::new(), named: BTreeSet::new(), namesakes, connected: 0 }
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.entries.values()
    }

    pub fn connected(&self) -> usize {
        self.connected
    }

    pub fn table_of(&self, id: PlayerId) -> Option<Arc<Table>> {
        self.entries.get(&id)?.table.clone()
    }

    /// Whether this is the ticket with which a player who is here signed in.
    pub fn knows(&self, ticket: &Ticket) -> bool {
        self.entries.get(&ticket.id).is_some_and(|entry| {
            entry.player.nickname.as_ref() == Some(&ticket.nickname)
                && entry.secret_hash == Some(secret_hash(ticket))
        })
    }

    /// Gives the connection that this one replaces, if any.
    pub fn sign_in(
        &mut self,
        player: &Player,
        ticket: Option<&Ticket>,
        link: &Arc<Link>,
    ) -> Option<Arc<Link>> {
        let entry = self.entry_for(player);
        entry.player.bot = player.bot;
        entry.secret_hash = ticket.map(secret_hash);
        let replaced = entry.link.replace(link.clone());
        self.connected += usize::from(replaced.is_none());
        replaced
    }

    /// Does nothing if the connection has been replaced.
    pub fn sign_out(&mut self, id: PlayerId, link: &Arc<Link>) {
        let Some(entry) = self.connected_by(id, link) else { return };
        entry.link = None;
        self.connected -= 1;
        self.forget_if_gone(id);
    }

    /// Fails if the connection has been replaced.
    pub fn seat(&mut self, id: PlayerId, link: &Arc<Link>, table: &Arc<Table>) -> bool {
        let Some(entry) = self.connected_by(id, link) else { return false };
        entry.table = Some(table.clone());
        true
    }

    /// For one who is not connected.
    pub fn keep_seat(&mut self, player: &Player, table: &Arc<Table>) {
        self.entry_for(player).table = Some(table.clone());
    }

    pub fn unseat(&mut self, id: PlayerId) {
        self.entries.entry(id).and_modify(|entry| entry.table = None);
        self.forget_if_gone(id);
    }

    /// The connected player meant by `alice`, `alice#7`, `guest#8` or `#8`, in any case.
    pub fn find(&self, name: &str) -> Result<(&Entry, &Arc<Link>), Refusal> {
        let connected = |id: PlayerId| {
            let entry = self.entries.get(&id)?;
            Some((entry, entry.link.as_ref()?))
        };
        let found: Vec<_> = match name.trim().split_once('#') {
            Some((nickname, id)) => {
                let found = id.parse().ok().map(PlayerId).and_then(connected);
                let is_called_so = |(entry, _): &(&Entry, _)| {
                    nickname.is_empty() || fold(entry.player.label()) == fold(nickname.trim())
                };
                found.filter(is_called_so).into_iter().collect()
            }
            None => self.with_key(&fold(name.trim())).filter_map(connected).take(5).collect(),
        };
        match found[..] {
            [one] => Ok(one),
            [] => Err(Code::NoSuchPlayer.because("Nobody of that name is connected.")),
            _ => {
                let names: Vec<_> =
                    found.iter().map(|(entry, _)| entry.player.to_string()).collect();
                let why =
                    format!("Several players have that name. Say which: {}.", names.join(", "));
                Err(Code::NoSuchPlayer.because(why))
            }
        }
    }

    fn with_key(&self, key: &str) -> impl Iterator<Item = PlayerId> + use<'_> {
        let all = (key.to_string(), PlayerId(0))..=(key.to_string(), PlayerId(u64::MAX));
        self.named.range(all).map(|&(_, id)| id)
    }

    fn connected_by(&mut self, id: PlayerId, link: &Arc<Link>) -> Option<&mut Entry> {
        let entry = self.entries.get_mut(&id)?;
        Arc::ptr_eq(entry.link.as_ref()?, link).then_some(entry)
    }

    fn entry_for(&mut self, player: &Player) -> &mut Entry {
        if let Some(nickname) = &player.nickname
            && !self.entries.contains_key(&player.id)
        {
            let key = nickname.key();
            // If there are several others, they are all marked already.
            if let Some(other) = self.with_key(&key).next() {
                self.namesakes.set(other, true);
                self.namesakes.set(player.id, true);
            }
            self.named.insert((key, player.id));
        }
        let absent =
            || Entry { player: player.clone(), link: None, table: None, secret_hash: None };
        self.entries.entry(player.id).or_insert_with(absent)
    }

    fn forget_if_gone(&mut self, id: PlayerId) {
        if self.entries.get(&id).is_none_or(|entry| entry.link.is_some() || entry.table.is_some()) {
            return;
        }
        let Some(nickname) = self.entries.remove(&id).and_then(|entry| entry.player.nickname)
        else {
            return;
        };
        let key = nickname.key();
        self.named.remove(&(key.clone(), id));
        self.namesakes.set(id, false);
        if let [only] = self.with_key(&key).take(2).collect::<Vec<_>>()[..] {
            self.namesakes.set(only, false);
        }
    }
}
