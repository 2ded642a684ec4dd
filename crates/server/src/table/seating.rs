//! Coming to a table, going from it, and how long a seat is kept in between.

use super::seats::{Occupant, Seat};
use super::{Locked, Table};
use crate::context::Context;
use crate::games::{Arrival, Audience, Client, Input, Phase};
use crate::transport::Peer;
use core_rules::limits::SILENT_HEARTBEATS;
use core_rules::wire::ServerMessage;
use core_rules::{Kind, PlayerId, Refusal, Role};
use std::sync::Arc;
use std::time::Instant;

/// How long a browser may be out of touch, in heartbeats: while a game's clocks run, and otherwise.
const BROWSER_GRACE: u32 = 10;
const BROWSER_WAIT: u32 = 60;

/// A table is found under the lobby's lock and entered under its own, so it may change in between.
#[derive(PartialEq)]
pub enum Admission {
    Seated,
    /// It has gone or, for one who would take any table, filled. Look again.
    TooLate,
}

/// How a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// The client said `bye`.
    Quit,
    /// It closed or failed without one.
    Broken,
    /// It replied to no ping.
    Silent,
    /// The server closed it: its game was over, it was replaced, or it broke a limit.
    Dropped,
}

impl Table {
    pub fn join(
        self: &Arc<Self>,
        arrival: &Arrival,
        peer: &Arc<Peer>,
        takes_any_table: bool,
        context: &mut Context,
    ) -> Result<Admission, Refusal> {
        let admission = self.lock(context, |table| {
            table.update_lobby_if_over();
            match table.state.listed {
                Some(listed) if listed.open || !takes_any_table => table.seat(arrival, peer)?,
                _ => return Ok(Admission::TooLate),
            }
            Ok(Admission::Seated)
        });
        admission.ok_or(Refusal::Fault)?
    }

    /// Seats someone for another game. The first to ask has the table listed again, under its old
    /// name if that is free.
    pub fn again(
        self: &Arc<Self>,
        arrival: &Arrival,
        peer: &Arc<Peer>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let seated = self.lock(context, |table| {
            if self.kind != Kind::TwoThirds || table.state.is_aborted {
                return Err(Refusal::NothingToPlayAgain);
            }
            table.update_lobby();
            if table.state.listed.is_some() {
                return table.seat(arrival, peer);
            }
            let mut lobby = self.lobby.lock();
            let old_name =
                table.state.name.take().filter(|it| lobby.directory.check_free(it).is_ok());
            let name = old_name.unwrap_or_else(|| lobby.directory.vacancy().name);
            lobby.directory.insert_table(name.clone(), self.kind, self);
            drop(lobby);
            table.notify(Input::Revive(&name));
            (table.state.name, table.state.listed) =
                (Some(name.clone()), Some(table.state.game.occupancy()));
            table.seat(arrival, peer)?;
            table.update_lobby();
            self.lobby.lock().announce(&name, table.context);
            Ok(())
        });
        seated.ok_or(Refusal::Fault)?
    }

    /// Gives `None` if this connection has no seat here, as do the methods below.
    pub fn role_of(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        context: &mut Context,
    ) -> Option<Role> {
        self.at_seat(player, peer, context, |_, role| role)
    }

    pub fn leave(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        context: &mut Context,
    ) -> Option<()> {
        self.at_seat(player, peer, context, |table, _| {
            table.leave(player);
            table.context.writer.reply_after = table.state.receipt.clone();
        })
    }

    /// Tells a phone that has slept where things stand, and how much time is left.
    pub fn show_again(self: &Arc<Self>, player: PlayerId, peer: &Arc<Peer>, context: &mut Context) {
        self.at_seat(player, peer, context, |table, _| table.show(player));
    }

    /// A connection has ended. Says whether the seat is kept.
    pub fn disconnect(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        how: Parting,
        context: &mut Context,
    ) -> Option<bool> {
        self.at_seat(player, peer, context, |table, _| {
            table.lose_connection(player, how);
            table.state.seats.get(player).is_some()
        })
    }

    /// Gives a player's seat to their new connection. `welcome` runs under the table's lock, so the
    /// old connection's last request comes wholly before it or has no effect. It is told whether they
    /// are seated, and is not called if the seat has gone.
    pub fn take_over(
        self: &Arc<Self>,
        player: PlayerId,
        client: Client,
        peer: &Arc<Peer>,
        context: &mut Context,
        welcome: impl FnOnce(bool, &mut Context),
    ) {
        self.lock(context, |table| {
            let Some(seat) = table.state.seats.get(player) else { return };
            let was_away = seat.is_away_browser();
            let are_browsers = client == Client::Browser && seat.holder.client == Client::Browser;
            let holder = Arrival { client, ..seat.holder.clone() };
            let is_over = table.state.game.phase() == Phase::Over;
            // A terminal cannot go on with tic-tac-toe, or with a game that has ended.
            let is_resumed = are_browsers || self.kind == Kind::TwoThirds && !is_over;
            welcome(is_resumed, table.context);
            if !is_resumed {
                return table.leave(player);
            }
            table
                .state
                .seats
                .put(Seat { holder: holder.clone(), occupant: Occupant::Here(peer.clone()) });
            table.show(player);
            if was_away && holder.role == Role::Player {
                let back = ServerMessage::Away { player: holder.player, away: false };
                table.send(Audience::AllBut(player), back);
            }
        });
    }
}

impl Locked<'_, '_> {
    /// A deadline may have ended the game just now. A new table has no seats yet, and stays.
    fn update_lobby_if_over(&mut self) {
        if !self.state.seats.is_empty() || self.state.game.phase() == Phase::Over {
            self.update_lobby();
        }
    }

    fn seat(&mut self, arrival: &Arrival, peer: &Arc<Peer>) -> Result<(), Refusal> {
        let id = arrival.player.id;
        self.table.lobby.lock().players.seat(id, peer, self.table)?;
        // Seated first, so that a panic in the game leaves nobody behind in the lobby's list.
        let seat = Seat { holder: arrival.clone(), occupant: Occupant::Here(peer.clone()) };
        let earlier_seat = self.state.seats.put(seat);
        self.input(Input::Join(arrival)).inspect_err(|_| match earlier_seat {
            Some(seat) => _ = self.state.seats.put(seat),
            None => self.unseat(Audience::One(id)),
        })?;
        self.tell_who_is_away(id);
        Ok(())
    }

    /// Takes a seat away, and tells the game.
    pub(super) fn leave(&mut self, id: PlayerId) {
        self.unseat(Audience::One(id));
        self.notify(Input::Leave(id));
    }

    pub(super) fn lose_connection(&mut self, id: PlayerId, how: Parting) {
        let Some(holder) = self.state.seats.get(id).map(|seat| seat.holder.clone()) else { return };
        let is_kept = match holder.client {
            // Nobody should be paired with a stranger who is not there.
            Client::Browser => how != Parting::Quit && !self.is_queue(),
            // A guest has no ticket to come back with.
            _ => {
                let is_running = self.state.game.phase() == Phase::Running;
                self.table.kind == Kind::TwoThirds
                    && is_running
                    && how == Parting::Broken
                    && !holder.player.is_guest()
            }
        };
        if !is_kept {
            return self.leave(id);
        }
        if holder.client == Client::Browser && holder.role == Role::Player {
            let away = ServerMessage::Away { player: holder.player.clone(), away: true };
            self.send(Audience::AllBut(id), away);
        }
        let was_silent = how == Parting::Silent;
        let occupant = Occupant::Away { since: self.context.now, was_silent };
        self.state.seats.put(Seat { holder, occupant });
        self.notify(Input::Away(id));
    }

    /// The kept seat that runs out first, and when.
    pub(super) fn first_seat_to_go(&self) -> Option<(Instant, PlayerId)> {
        let runs_out = |seat: &Seat| {
            let Occupant::Away { since, was_silent } = seat.occupant else { return None };
            let heartbeats = match (seat.holder.client, self.state.game.phase()) {
                (Client::Browser, Phase::Running) if was_silent => {
                    BROWSER_GRACE - SILENT_HEARTBEATS
                }
                (Client::Browser, Phase::Running) => BROWSER_GRACE,
                (Client::Browser, _) => BROWSER_WAIT,
                _ => SILENT_HEARTBEATS,
            };
            Some((since + self.context.services.settings.heartbeat * heartbeats, seat.id()))
        };
        self.state.seats.iter().filter_map(runs_out).min()
    }

    fn show(&mut self, viewer: PlayerId) {
        let Some(holder) = self.state.seats.get(viewer).map(|seat| seat.holder.clone()) else {
            return;
        };
        self.notify(Input::Back(&holder));
        self.tell_who_is_away(viewer);
    }

    fn tell_who_is_away(&mut self, newcomer: PlayerId) {
        let away = self
            .state
            .seats
            .iter()
            .filter(|it| it.is_away_browser() && it.holder.role == Role::Player);
        for player in Vec::from_iter(away.map(|seat| seat.holder.player.clone())) {
            self.send(Audience::One(newcomer), ServerMessage::Away { player, away: true });
        }
    }
}
