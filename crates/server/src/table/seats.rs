use crate::games::Audience;
use crate::transport::Link;
use core_rules::bot::Bot;
use core_rules::wire::Role;
use core_rules::{Player, PlayerId};
use std::ops::Range;
use std::sync::Arc;

/// Everyone at one table, watchers too.
#[derive(Default)]
pub struct Seats {
    /// In order of player ID.
    seats: Vec<Seat>,
    bot_count: usize,
}

pub struct Seat {
    pub player: Player,
    pub role: Role,
    pub occupant: Occupant,
}

pub enum Occupant {
    Here(Arc<Link>),
    Away,
    /// A computer player that the server runs.
    Bot(Box<Bot>),
}

impl Seat {
    pub fn link(&self) -> Option<&Arc<Link>> {
        match &self.occupant {
            Occupant::Here(link) => Some(link),
            Occupant::Away | Occupant::Bot(_) => None,
        }
    }

    pub fn is_bot(&self) -> bool {
        matches!(self.occupant, Occupant::Bot(_))
    }
}

impl Seats {
    /// Most tables need no more.
    pub fn with_room_for_two() -> Self {
        Self { seats: Vec::with_capacity(2), bot_count: 0 }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    pub fn has_bots(&self) -> bool {
        self.bot_count > 0
    }

    pub fn get(&self, id: PlayerId) -> Option<&Seat> {
        Some(&self.seats[self.find(id).ok()?])
    }

    /// A connection that has been taken over no longer speaks for its seat.
    pub fn role_of(&self, id: PlayerId, link: &Arc<Link>) -> Option<Role> {
        let seat = self.get(id)?;
        Arc::ptr_eq(seat.link()?, link).then_some(seat.role)
    }

    /// Seats a player, in place of any seat they had.
    pub fn put(&mut self, seat: Seat) {
        self.bot_count += usize::from(seat.is_bot());
        match self.find(seat.player.id) {
            Ok(index) => self.seats[index] = seat,
            Err(index) => self.seats.insert(index, seat),
        }
    }

    pub fn remove(&mut self, id: PlayerId) -> Option<Seat> {
        let seat = self.seats.remove(self.find(id).ok()?);
        self.bot_count -= usize::from(seat.is_bot());
        Some(seat)
    }

    pub fn links(&self, audience: Audience) -> impl Iterator<Item = &Arc<Link>> {
        let seats = self.seats[self.candidates(audience)].iter();
        seats
            .filter(move |seat| audience.includes(seat.player.id, seat.role))
            .filter_map(Seat::link)
    }

    pub fn bots(&mut self, audience: Audience) -> impl Iterator<Item = (&Player, &mut Bot)> {
        let candidates = if self.has_bots() { self.candidates(audience) } else { 0..0 };
        self.seats[candidates].iter_mut().filter_map(move |seat| match &mut seat.occupant {
            Occupant::Bot(bot) if audience.includes(seat.player.id, seat.role) => {
                Some((&seat.player, bot.as_mut()))
            }
            _ => None,
        })
    }

    /// A player whose connection has ended, though its worker has yet to say so.
    pub fn first_gone(&self) -> Option<PlayerId> {
        let mut players = self.iter().filter(|seat| seat.role == Role::Player);
        let gone = players.find(|seat| seat.link().is_some_and(|link| link.has_gone()))?;
        Some(gone.player.id)
    }

    /// Saves a pass over a whole class for a message to one student.
    fn candidates(&self, audience: Audience) -> Range<usize> {
        match audience {
            Audience::One(id) => self.find(id).map_or(0..0, |index| index..index + 1),
            _ => 0..self.seats.len(),
        }
    }

    fn find(&self, id: PlayerId) -> Result<usize, usize> {
        self.seats.binary_search_by_key(&id, |seat| seat.player.id)
    }
}
