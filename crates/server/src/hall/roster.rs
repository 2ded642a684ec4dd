use super::Table;
use crate::link::Link;
use crate::records::secret_hash;
use core_rules::{Code, Nickname, Player, PlayerId, Refusal, Ticket};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Everyone who is connected or has a seat kept for them, and where they are.
#[derive(Default)]
pub struct Roster {
    entries: BTreeMap<PlayerId, Entry>,
    /// The connected players who have a nickname, by its key.
    named: BTreeSet<(String, PlayerId)>,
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
        let secret_hash = ticket.map(secret_hash);
        let absent = || Entry { player: player.clone(), link: None, table: None, secret_hash };
        let replaced =
            self.entries.entry(player.id).or_insert_with(absent).link.replace(link.clone());
        if replaced.is_none() {
            self.connected += 1;
            self.named.extend(name_key(player));
        }
        replaced
    }

    /// Does nothing if the connection has been replaced.
    pub fn sign_out(&mut self, id: PlayerId, link: &Arc<Link>) {
        let Some(entry) = self.speaking_by(id, link) else { return };
        entry.link = None;
        if let Some(key) = name_key(&entry.player) {
            self.named.remove(&key);
        }
        self.connected -= 1;
        self.forget_if_gone(id);
    }

    /// Fails if the connection has been replaced.
    pub(super) fn seat(&mut self, id: PlayerId, link: &Arc<Link>, table: &Arc<Table>) -> bool {
        self.speaking_by(id, link).map(|entry| entry.table = Some(table.clone())).is_some()
    }

    pub(super) fn unseat(&mut self, id: PlayerId) {
        self.entries.entry(id).and_modify(|entry| entry.table = None);
        self.forget_if_gone(id);
    }

    /// The connected player meant by `alice`, `alice#7`, `guest#8` or `#8`, in any case.
    pub fn find(&self, name: &str) -> Result<(&Player, &Arc<Link>), Refusal> {
        let key_of = |nickname: &str| nickname.parse::<Nickname>().ok().map(|name| name.key());
        let ids: Vec<PlayerId> = match name.trim().split_once('#') {
            Some((nickname, id)) => {
                let called_so = |id: &PlayerId| {
                    let label = self.entries.get(id).map(|entry| entry.player.label());
                    nickname.is_empty() || label.and_then(key_of) == key_of(nickname)
                };
                id.parse().map(PlayerId).into_iter().filter(called_so).collect()
            }
            None => {
                let key = key_of(name).unwrap_or_default();
                let all = (key.clone(), PlayerId(0))..=(key, PlayerId(u64::MAX));
                self.named.range(all).take(5).map(|&(_, id)| id).collect()
            }
        };
        let entries = ids.iter().filter_map(|id| self.entries.get(id));
        let found: Vec<_> = entries.filter_map(|e| Some((&e.player, e.link.as_ref()?))).collect();
        match found[..] {
            [one] => Ok(one),
            [] => Err(Code::NoSuchPlayer.because("Nobody of that name is connected.")),
            _ => {
                let names: Vec<_> = found.iter().map(|(player, _)| player.to_string()).collect();
                let advice =
                    format!("Several players have that name. Say which: {}.", names.join(", "));
                Err(Code::NoSuchPlayer.because(advice))
            }
        }
    }

    fn speaking_by(&mut self, id: PlayerId, link: &Arc<Link>) -> Option<&mut Entry> {
        let current =
            |entry: &&mut Entry| entry.link.as_ref().is_some_and(|l| Arc::ptr_eq(l, link));
        self.entries.get_mut(&id).filter(current)
    }

    fn forget_if_gone(&mut self, id: PlayerId) {
        if self.entries.get(&id).is_some_and(|entry| entry.link.is_none() && entry.table.is_none())
        {
            self.entries.remove(&id);
        }
    }
}

fn name_key(player: &Player) -> Option<(String, PlayerId)> {
    Some((player.nickname.as_ref()?.key(), player.id))
}
