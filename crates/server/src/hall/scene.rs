use super::seats::{Presence, Seat, Seats};
use super::{Allowance, Errand, Game, Parting, Table};
use crate::Settings;
use crate::link::Link;
use crate::records::GameRecord;
use core_rules::wire::{Reason, Role, ServerMessage};
use core_rules::{Code, Player, PlayerId, Refusal};
use std::sync::Arc;
use std::time::Instant;

/// All that can be done at a locked table besides the game's own rules. The lobby's roster is kept
/// in step with the seats here and nowhere else.
pub struct Scene<'a, 'b> {
    pub errand: &'a mut Errand<'b>,
    pub(super) table: &'a Arc<Table>,
    pub(super) seats: &'a mut Seats,
    pub(super) chat: &'a mut Allowance,
    pub(super) to_save: Option<GameRecord>,
}

/// What games do.
impl Scene<'_, '_> {
    pub fn now(&self) -> Instant {
        self.errand.now
    }

    pub fn settings(&self) -> &Settings {
        &self.errand.hall.settings
    }

    pub fn ms_until(&self, deadline: Instant) -> u64 {
        deadline.duration_since(self.now()).as_millis() as u64
    }

    /// Everyone seated in this role, here or away.
    pub fn seated(&self, role: Role) -> impl Iterator<Item = &Player> {
        self.seats.iter().filter(move |seat| seat.role == role).map(|seat| &seat.player)
    }

    pub fn send(&mut self, to: PlayerId, message: &ServerMessage) {
        self.errand.post.send_all(self.seats.get(to).and_then(Seat::link), message);
    }

    pub fn broadcast(&mut self, message: &ServerMessage) {
        self.errand.post.send_all(self.seats.iter().filter_map(Seat::link), message);
    }

    pub fn broadcast_but(&mut self, left_out: PlayerId, message: &ServerMessage) {
        let others = self.seats.iter().filter(|seat| seat.player.id != left_out);
        self.errand.post.send_all(others.filter_map(Seat::link), message);
    }

    /// Hands a record to the recorder. The table stands still until [`Game::saved`].
    pub fn save(&mut self, record: Option<GameRecord>) {
        self.to_save = record;
    }

    /// Someone whose connection has ended unnoticed so far. No game starts with one seated.
    pub fn ghost(&self) -> Option<PlayerId> {
        let gone = |seat: &&Seat| seat.link().is_none_or(|link| link.has_gone());
        self.seats.iter().find(gone).map(|seat| seat.player.id)
    }

    /// Takes a seat away and tells the game.
    pub fn unseat(&mut self, game: &mut dyn Game, id: PlayerId) {
        if let Some(seat) = self.seats.remove(id) {
            self.errand.hall.lobby.lock().roster.unseat(id);
            game.departed(&seat.player, seat.role, self);
        }
    }

    /// Sends everyone back to the lobby, which closes the table.
    pub fn clear(&mut self) {
        let mut lobby = self.errand.hall.lobby.lock();
        for seat in std::mem::take(self.seats).iter() {
            lobby.roster.unseat(seat.player.id);
        }
    }

    /// Disconnects everyone, which closes the table.
    pub fn dismiss(&mut self, reason: Reason) {
        for link in self.seats.iter().filter_map(Seat::link) {
            self.errand.post.close(link, Some(reason));
        }
        self.clear();
    }
}

/// What sessions do.
impl Scene<'_, '_> {
    pub fn role_of(&self, id: PlayerId) -> Option<Role> {
        self.seats.get(id).map(|seat| seat.role)
    }

    /// Whether the seat is this connection's. One that was taken over no longer speaks for it.
    pub fn is_seated_by(&self, id: PlayerId, link: &Arc<Link>) -> bool {
        self.seats.get(id).and_then(Seat::link).is_some_and(|seated| Arc::ptr_eq(seated, link))
    }

    pub fn seat(
        &mut self,
        game: &mut dyn Game,
        player: &Player,
        role: Role,
        link: &Arc<Link>,
    ) -> Result<(), Refusal> {
        game.admits(player, role)?;
        if !self.errand.hall.lobby.lock().roster.seat(player.id, link, self.table) {
            return Err(Code::Unavailable.because("Another connection has taken over."));
        }
        self.seats.put(player.clone(), role, Presence::Here(link.clone()));
        game.arrived(player, role, self);
        Ok(())
    }

    /// Gives a player's seat to their new connection.
    pub fn resume(&mut self, game: &mut dyn Game, player: &Player, role: Role, link: &Arc<Link>) {
        self.seats.put(player.clone(), role, Presence::Here(link.clone()));
        game.show(player.id, role, self);
    }

    /// A seated player's connection has ended. Says whether their seat is kept for them.
    pub fn part(&mut self, game: &mut dyn Game, player: &Player, role: Role, how: Parting) -> bool {
        // A guest has no ticket to come back with.
        let grace =
            game.grace(role, how, self.settings().silence_limit()).filter(|_| !player.is_guest());
        match grace {
            Some(grace) => {
                self.seats.put(player.clone(), role, Presence::AwayUntil(self.now() + grace))
            }
            None => self.unseat(game, player.id),
        }
        grace.is_some()
    }

    pub fn chat(&mut self, message: &ServerMessage) -> Result<(), Refusal> {
        *self.chat = self.chat.less_one(self.now())?;
        self.broadcast(message);
        Ok(())
    }
}
