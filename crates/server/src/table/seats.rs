use crate::games::{Arrival, Audience, Client};
use crate::transport::Peer;
use core_rules::bot::Bot;
use core_rules::{Player, PlayerId, Role};
use std::sync::Arc;
use std::time::Instant;

/// Everyone at one table, watchers too, in order of arrival.
pub struct Seats(Vec<Seat>);

pub struct Seat {
    pub holder: Arrival,
    pub occupant: Occupant,
}

pub enum Occupant {
    Here(Arc<Peer>),
    Away {
        since: Instant,
        was_silent: bool,
    },
    /// A computer player that the server runs.
    Bot(Box<Bot>),
}

impl Seat {
    pub fn id(&self) -> PlayerId {
        self.holder.player.id
    }

    pub fn is_away_browser(&self) -> bool {
        self.holder.client == Client::Browser && self.peer().is_none()
    }

    fn peer(&self) -> Option<&Arc<Peer>> {
        match &self.occupant {
            Occupant::Here(peer) => Some(peer),
            Occupant::Away { .. } | Occupant::Bot(_) => None,
        }
    }

    fn is_in(&self, audience: Audience) -> bool {
        match audience {
            Audience::One(id) => self.id() == id,
            Audience::All => true,
            Audience::AllBut(id) => self.id() != id,
            Audience::Watchers => self.holder.role == Role::Watcher,
            Audience::On(client) => self.holder.client == client,
            Audience::Present => !matches!(self.occupant, Occupant::Away { .. }),
        }
    }
}

impl Seats {
    /// Most tables need room for no more than two.
    pub fn new() -> Self {
        Self(Vec::with_capacity(2))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Seat> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, id: PlayerId) -> Option<&Seat> {
        self.iter().find(|seat| seat.id() == id)
    }

    /// A connection that has been taken over no longer speaks for its seat.
    pub fn role_of(&self, id: PlayerId, peer: &Arc<Peer>) -> Option<Role> {
        let seat = self.get(id)?;
        Arc::ptr_eq(seat.peer()?, peer).then_some(seat.holder.role)
    }

    /// Gives the seat that the same player had before, if any.
    pub fn put(&mut self, seat: Seat) -> Option<Seat> {
        if let Some(old) = self.0.iter_mut().find(|old| old.id() == seat.id()) {
            return Some(std::mem::replace(old, seat));
        }
        self.0.push(seat);
        None
    }

    pub fn remove(&mut self, audience: Audience) -> impl Iterator<Item = PlayerId> {
        self.0.extract_if(.., move |seat| seat.is_in(audience)).map(|seat| seat.id())
    }

    pub fn peers(&self, audience: Audience) -> impl Iterator<Item = &Arc<Peer>> {
        self.iter().filter(move |seat| seat.is_in(audience)).filter_map(Seat::peer)
    }

    pub fn bots(&mut self, audience: Audience) -> impl Iterator<Item = (&Player, &mut Bot)> {
        let seats = self.0.iter_mut().filter(move |seat| seat.is_in(audience));
        seats.filter_map(|seat| match &mut seat.occupant {
            Occupant::Bot(bot) => Some((&seat.holder.player, bot.as_mut())),
            _ => None,
        })
    }

    /// A player whose connection has ended, though its worker has yet to say so.
    pub fn first_gone(&self) -> Option<PlayerId> {
        let mut players = self.iter().filter(|seat| seat.holder.role == Role::Player);
        Some(players.find(|seat| seat.peer().is_some_and(|peer| peer.has_gone()))?.id())
    }
}
