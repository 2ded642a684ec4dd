use crate::link::Link;
use core_rules::wire::Role;
use core_rules::{Player, PlayerId};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

/// Everyone at one table, watchers too.
#[derive(Default)]
pub struct Seats {
    /// In order of player ID.
    seats: Vec<Seat>,
    /// When each absent player's seat runs out.
    kept: BTreeSet<(Instant, PlayerId)>,
}

pub struct Seat {
    pub player: Player,
    pub role: Role,
    presence: Presence,
}

pub enum Presence {
    Here(Arc<Link>),
    AwayUntil(Instant),
}

impl Seat {
    pub fn link(&self) -> Option<&Arc<Link>> {
        match &self.presence {
            Presence::Here(link) => Some(link),
            Presence::AwayUntil(_) => None,
        }
    }
}

impl Seats {
    pub fn iter(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    pub fn get(&self, id: PlayerId) -> Option<&Seat> {
        Some(&self.seats[self.find(id).ok()?])
    }

    /// Seats a player, in place of any seat they had.
    pub fn put(&mut self, player: Player, role: Role, presence: Presence) {
        self.remove(player.id);
        if let Presence::AwayUntil(until) = presence {
            self.kept.insert((until, player.id));
        }
        let at = self.find(player.id).unwrap_or_else(|at| at);
        self.seats.insert(at, Seat { player, role, presence });
    }

    pub fn remove(&mut self, id: PlayerId) -> Option<Seat> {
        let seat = self.seats.remove(self.find(id).ok()?);
        if let Presence::AwayUntil(until) = seat.presence {
            self.kept.remove(&(until, id));
        }
        Some(seat)
    }

    /// The kept seat that runs out first.
    pub fn first_kept(&self) -> Option<(Instant, PlayerId)> {
        self.kept.first().copied()
    }

    fn find(&self, id: PlayerId) -> Result<usize, usize> {
        self.seats.binary_search_by_key(&id, |seat| seat.player.id)
    }
}
