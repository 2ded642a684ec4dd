use crate::namesakes::Namesakes;
use crate::transport::Peer;
use core_rules::{Player, PlayerId, Refusal, Role, fold};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// Everyone who is connected or has a seat kept for them, and where they are.
pub struct Players<Table> {
    entries: BTreeMap<PlayerId, Entry<Table>>,
    /// Those who are connected and among friends.
    listed: BTreeSet<PlayerId>,
    /// Those who have a nickname, by its key.
    named: BTreeSet<(String, PlayerId)>,
    /// A guest has no ticket to come back with, so a browser's is known by its tab.
    guests: HashMap<u128, PlayerId>,
    namesakes: Arc<Namesakes>,
}

/// Has a peer, a table or both.
pub struct Entry<Table> {
    pub player: Player,
    pub peer: Option<Arc<Peer>>,
    pub table: Option<Arc<Table>>,
    pub whereabouts: Whereabouts,
    /// Of the browser that has this player.
    pub tab: Option<u128>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Whereabouts {
    /// In the lobby or at a table. Only these are listed, and get the lobby's chat.
    AmongFriends,
    /// A browser that has not asked for the lobby, and may be on its way into a class.
    Outside,
    InClass(Role),
}

impl Whereabouts {
    /// Of one who has no seat and attends no class.
    pub fn outside_classes(is_browser: bool) -> Self {
        if is_browser { Self::Outside } else { Self::AmongFriends }
    }
}

impl<Table> Players<Table> {
    pub fn new(namesakes: Arc<Namesakes>) -> Self {
        let (entries, listed, named, guests) = Default::default();
        Self { entries, listed, named, guests, namesakes }
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry<Table>> {
        self.entries.values()
    }

    pub fn listed(&self) -> impl ExactSizeIterator<Item = &Entry<Table>> {
        self.listed.iter().map(|id| &self.entries[id])
    }

    pub fn get(&self, id: PlayerId) -> Option<&Entry<Table>> {
        self.entries.get(&id)
    }

    /// Each table at which someone has a seat, once for each of them.
    pub fn tables(&self) -> Vec<Arc<Table>> {
        self.entries().filter_map(|entry| entry.table.clone()).collect()
    }

    pub fn guest_in(&self, tab: u128) -> Option<&Player> {
        Some(&self.entries.get(self.guests.get(&tab)?)?.player)
    }

    /// Gives the connection that this one replaces, if any.
    pub fn sign_in(
        &mut self,
        player: &Player,
        peer: &Arc<Peer>,
        tab: Option<u128>,
    ) -> Option<Arc<Peer>> {
        if !self.entries.contains_key(&player.id) {
            self.add(player, tab);
        }
        let entry = self.entries.get_mut(&player.id)?;
        entry.player.bot = player.bot;
        entry.tab = tab;
        let replaced = entry.peer.replace(peer.clone());
        let whereabouts = Whereabouts::outside_classes(tab.is_some() && entry.table.is_none());
        self.move_to(player.id, peer, whereabouts);
        replaced
    }

    /// This and the next two do nothing if the connection has been replaced.
    pub fn sign_out(&mut self, id: PlayerId, peer: &Arc<Peer>) {
        let Some(entry) = self.connected_by(id, peer) else { return };
        entry.peer = None;
        self.listed.remove(&id);
        self.forget_if_gone(id);
    }

    pub fn move_to(&mut self, id: PlayerId, peer: &Arc<Peer>, whereabouts: Whereabouts) {
        let Some(entry) = self.connected_by(id, peer) else { return };
        entry.whereabouts = whereabouts;
        match whereabouts {
            Whereabouts::AmongFriends => self.listed.insert(id),
            Whereabouts::Outside | Whereabouts::InClass(_) => self.listed.remove(&id),
        };
    }

    pub fn seat(
        &mut self,
        id: PlayerId,
        peer: &Arc<Peer>,
        table: &Arc<Table>,
    ) -> Result<(), Refusal> {
        self.connected_by(id, peer).ok_or(Refusal::Replaced)?.table = Some(table.clone());
        self.move_to(id, peer, Whereabouts::AmongFriends);
        Ok(())
    }

    pub fn unseat(&mut self, id: PlayerId) {
        self.entries.entry(id).and_modify(|entry| entry.table = None);
        self.forget_if_gone(id);
    }

    /// Whom to send a private message for `alice`, `alice#7`, `guest#8` or `#8`, in any case.
    pub fn recipient(&self, name: &str) -> Result<(&Player, &Arc<Peer>), Refusal> {
        let ids: Vec<_> = match name.trim().split_once('#') {
            Some((nickname, id)) => {
                let is_called_so = |id: &PlayerId| {
                    let has_name =
                        |it: &Entry<Table>| fold(it.player.label()) == fold(nickname.trim());
                    nickname.is_empty() || self.get(*id).is_some_and(has_name)
                };
                id.parse().ok().map(PlayerId).filter(is_called_so).into_iter().collect()
            }
            None => self.with_key(&fold(name.trim())).collect(),
        };
        let entries = ids.iter().filter_map(|&id| self.get(id));
        let connected = entries.filter_map(|entry| Some((entry, entry.peer.as_ref()?)));
        let listed =
            connected.clone().filter(|(it, _)| it.whereabouts == Whereabouts::AmongFriends);
        let found: Vec<_> = listed.map(|(entry, peer)| (&entry.player, peer)).take(5).collect();
        let mut whereabouts = connected.map(|(entry, _)| entry.whereabouts);
        match found[..] {
            [one] => Ok(one),
            [] if whereabouts.any(|it| it != Whereabouts::Outside) => Err(Refusal::NoPrivateChat),
            [] => Err(Refusal::NobodyOfThatName),
            _ => {
                let names: Vec<_> = found.iter().map(|(player, _)| player.to_string()).collect();
                Err(Refusal::SeveralOfThatName { names: names.join(", ").into() })
            }
        }
    }

    fn with_key(&self, key: &str) -> impl Iterator<Item = PlayerId> + use<'_, Table> {
        let all = (key.to_string(), PlayerId(0))..=(key.to_string(), PlayerId(u64::MAX));
        self.named.range(all).map(|&(_, id)| id)
    }

    fn connected_by(&mut self, id: PlayerId, peer: &Arc<Peer>) -> Option<&mut Entry<Table>> {
        let entry = self.entries.get_mut(&id)?;
        Arc::ptr_eq(entry.peer.as_ref()?, peer).then_some(entry)
    }

    fn add(&mut self, player: &Player, tab: Option<u128>) {
        if let Some(nickname) = &player.nickname {
            let key = nickname.key();
            // If there are several others, they are all marked already.
            if let Some(other) = self.with_key(&key).next() {
                self.namesakes.set(other, true);
                self.namesakes.set(player.id, true);
            }
            self.named.insert((key, player.id));
        } else if let Some(tab) = tab {
            self.guests.insert(tab, player.id);
        }
        let (player, whereabouts) = (player.clone(), Whereabouts::Outside);
        self.entries.insert(player.id, Entry { player, peer: None, table: None, whereabouts, tab });
    }

    fn forget_if_gone(&mut self, id: PlayerId) {
        if self.get(id).is_none_or(|entry| entry.peer.is_some() || entry.table.is_some()) {
            return;
        }
        let Some(Entry { player, tab, .. }) = self.entries.remove(&id) else { return };
        let Some(nickname) = player.nickname else {
            tab.inspect(|tab| _ = self.guests.remove(tab));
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
