//! What sessions ask of a table.

use super::seats::{Occupant, Seat};
use super::{ClassInfo, Info, Locked, Table};
use crate::games::{Arrival, Audience, Class, Input, Parting};
use crate::rate_limit::Rate;
use crate::shared::Context;
use crate::transport::Link;
use core_rules::wire::{ClientMessage, Role};
use core_rules::{Code, GameName, Kind, Player, Refusal, Text};
use std::sync::Arc;

const ROOM_CHAT: Rate = Rate::per_second(20, 20);

/// A table is found under the lobby's lock and entered under its own, so it may change in between.
#[derive(PartialEq)]
pub enum Admission {
    Seated,
    /// It has closed or, for one who would take any table, filled. Look again.
    TooLate,
}

impl Table {
    pub fn for_class(class: Class, name: GameName, ask: Option<Text>) -> Arc<Self> {
        let class_info = Some(Box::new(ClassInfo { id: class.id(), ask }));
        Self::new(Info { kind: Kind::Class, name: Some(name), class: class_info }, class)
    }

    /// Gives a restored class's people their seats, to come back to.
    pub fn keep_seats(self: &Arc<Self>, people: Vec<Arrival>, context: &mut Context) {
        self.lock(context, |table| {
            let mut bots = Vec::new();
            for arrival in people {
                let is_bot = arrival.is_servers_bot();
                let Arrival { player, role, .. } = arrival;
                if is_bot {
                    table.seat_bot(player.clone(), None);
                    bots.push(player);
                } else {
                    table.context.shared.lobby.lock().roster.keep_seat(&player, self);
                    table.state.seats.put(Seat { player, role, occupant: Occupant::Away });
                }
            }
            for bot in &bots {
                table.notify(Input::Reconnect(bot, Role::Player));
            }
        });
    }

    pub fn join(
        self: &Arc<Self>,
        arrival: &Arrival,
        link: &Arc<Link>,
        takes_any_table: bool,
        context: &mut Context,
    ) -> Result<Admission, Refusal> {
        let admission = self.lock(context, |table| table.join(arrival, link, takes_any_table));
        admission.unwrap_or_else(|| Err(Code::Unavailable.because("A fault has ended that game.")))
    }

    /// Gives `None` if this connection has no seat here, as do the methods below.
    pub fn role_of(
        self: &Arc<Self>,
        player: &Player,
        link: &Arc<Link>,
        context: &mut Context,
    ) -> Option<Role> {
        self.at_seat(player, link, context, |_, role| role)
    }

    pub fn request(
        self: &Arc<Self>,
        player: &Player,
        link: &Arc<Link>,
        request: &ClientMessage,
        context: &mut Context,
    ) -> Option<Result<(), Refusal>> {
        self.at_seat(player, link, context, |table, role| {
            table.input(Input::Request(player, role, request))
        })
    }

    /// The link's next request waits until the leaving is on disk.
    pub fn leave(
        self: &Arc<Self>,
        player: &Player,
        link: &Arc<Link>,
        context: &mut Context,
    ) -> Option<()> {
        self.at_seat(player, link, context, |table, _| {
            table.leave(player.id);
            table.state.output.hold(link);
        })
    }

    /// A connection has ended. Says whether the seat is kept.
    pub fn disconnect(
        self: &Arc<Self>,
        player: &Player,
        link: &Arc<Link>,
        how: Parting,
        context: &mut Context,
    ) -> Option<bool> {
        self.at_seat(player, link, context, |table, role| {
            if how == Parting::Quit {
                table.leave(player.id);
            } else {
                let seat = Seat { player: player.clone(), role, occupant: Occupant::Away };
                table.state.seats.put(seat);
                table.notify(Input::Disconnect(player, role, how));
            }
            table.state.seats.get(player.id).is_some()
        })
    }

    /// Gives a player's seat to their new connection. `welcome` runs under the table's lock, so the
    /// old connection's last request comes wholly before it or has no effect. It is told the role,
    /// or `None` in a game that cannot be resumed, and is not called if the seat has gone.
    pub fn take_over(
        self: &Arc<Self>,
        player: &Player,
        link: &Arc<Link>,
        context: &mut Context,
        welcome: impl FnOnce(Option<Role>, &mut Context),
    ) {
        self.lock(context, |table| {
            let (Some(game), Some(seat)) = (&table.state.game, table.state.seats.get(player.id))
            else {
                return;
            };
            let role = seat.role;
            if !game.is_resumable() {
                welcome(None, table.context);
                return table.leave(player.id);
            }
            welcome(Some(role), table.context);
            let occupant = Occupant::Here(link.clone());
            table.state.seats.put(Seat { player: player.clone(), role, occupant });
            table.notify(Input::Reconnect(player, role));
        });
    }

    pub fn check_chat(
        self: &Arc<Self>,
        player: &Player,
        link: &Arc<Link>,
        is_private: bool,
        context: &mut Context,
    ) -> Option<Result<(), Refusal>> {
        self.at_seat(player, link, context, |table, role| {
            table.state.game.as_ref().map_or(Ok(()), |game| game.check_chat(role, is_private))
        })
    }

    /// Also gives `None` for one who waits in the queue, and so chats with the lobby.
    pub fn chat(
        self: &Arc<Self>,
        player: &Player,
        link: &Arc<Link>,
        text: &Text,
        context: &mut Context,
    ) -> Option<Result<(), Refusal>> {
        let said = self.at_seat(player, link, context, |table, role| {
            let is_queue = self.info.name.is_none() && table.state.game.as_ref()?.is_gathering();
            (!is_queue).then(|| table.chat(player, role, text))
        });
        said.flatten()
    }

    fn at_seat<T>(
        self: &Arc<Self>,
        player: &Player,
        link: &Arc<Link>,
        context: &mut Context,
        action: impl FnOnce(&mut Locked, Role) -> T,
    ) -> Option<T> {
        self.lock(context, |table| {
            let role = table.state.seats.role_of(player.id, link)?;
            Some(action(table, role))
        })?
    }
}

impl Locked<'_, '_> {
    fn join(
        &mut self,
        arrival: &Arrival,
        link: &Arc<Link>,
        takes_any_table: bool,
    ) -> Result<Admission, Refusal> {
        let Some(game) = &mut self.state.game else { return Ok(Admission::TooLate) };
        if takes_any_table && !game.occupancy().open {
            return Ok(Admission::TooLate);
        }
        let Arrival { player, role, .. } = arrival;
        let lobby = &self.context.shared.lobby;
        if !lobby.lock().roster.seat(player.id, link, self.table) {
            return Err(Code::Unavailable.because("Another connection has taken over."));
        }
        // Seated first, so that a panic in the game leaves nobody behind in the roster.
        let occupant = Occupant::Here(link.clone());
        self.state.seats.put(Seat { player: player.clone(), role: *role, occupant });
        match game.handle(Input::Join(arrival), self.context.now) {
            Ok(effects) => self.carry_out(effects),
            Err(refusal) => {
                self.unseat(player.id);
                return Err(refusal);
            }
        }
        Ok(Admission::Seated)
    }

    fn chat(&mut self, player: &Player, role: Role, text: &Text) -> Result<(), Refusal> {
        self.state.chat.take(ROOM_CHAT, 1, self.context.now)?;
        let message = self.context.chat_message(player, text.clone(), None, role == Role::Host);
        let links = self.state.seats.links(Audience::All);
        self.context.writer.send_optional(links, &message, self.context.now);
        Ok(())
    }
}
