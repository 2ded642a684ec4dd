//! Finding or opening a table, and sitting down at it.

use super::wanted::{Wanted, no_such_game};
use super::{Handling, Session};
use crate::games::Arrival;
use crate::lobby::is_reserved;
use crate::quota::Quota;
use crate::shared::Context;
use crate::table::{Admission, Table};
use core_rules::class::{self, Plan};
use core_rules::twothirds::Rule;
use core_rules::wire::{ClientMessage, Role, ServerMessage};
use core_rules::{Code, GameName, Kind, Refusal};
use std::sync::Arc;

/// Even the loser of the shortest game makes this many.
const MOVES_IN_A_PLAYED_GAME: u8 = 2;

struct Found {
    table: Arc<Table>,
    is_new: bool,
}

impl Session {
    pub(super) fn about(&self, name: &str, context: &mut Context) -> Result<(), Refusal> {
        let name = existing_name(name)?;
        let lobby = context.shared.lobby.lock();
        let table = lobby.directory.find(&name);
        let listing = table.as_ref().and_then(|table| lobby.directory.listing_of(table));
        let listing = listing.unwrap_or_else(|| lobby.directory.vacancy());
        drop(lobby);
        if listing.name.key() != name.key() {
            return Err(no_such_game());
        }
        let ask = table.and_then(|table| table.info.class.as_ref()?.ask.clone());
        context.send(&self.link, ServerMessage::About { listing, ask });
        Ok(())
    }

    pub(super) fn take_seat(
        &mut self,
        request: ClientMessage,
        context: &mut Context,
    ) -> Result<Handling, Refusal> {
        if self.role(context).is_some() {
            return Err(Code::AlreadyInGame.because("You are already in a game. Leave it first."));
        }
        // The last game may have ended this very moment, and its result must come first.
        if self.link.is_held() {
            return Ok(self.wait_for_turn(Ok(request)));
        }
        self.settle_pairing(context);
        let (wanted, arrival) = self.read_request(request)?;
        let takes_any_table = matches!(wanted, Wanted::AnyPartner | Wanted::AnyDefaultGame);
        // A table is found under the lobby's lock and entered under its own. If it has closed or
        // filled in between, the lobby knows by then, and the next search gives another.
        loop {
            let found = self.find(&wanted, arrival.role, context)?;
            let admission = found.table.join(&arrival, &self.link, takes_any_table, context);
            if admission.map_err(|refusal| self.discreet(refusal, context))? == Admission::Seated {
                self.on_seated(found, &wanted, arrival.role, context);
                return Ok(Handling::Done);
            }
        }
    }

    /// Keeps one address from learning who gave each answer by trying them all.
    pub(super) fn discreet(&self, refusal: Refusal, context: &Context) -> Refusal {
        let quotas = &context.shared.quotas;
        if refusal.code != Code::AnswerTaken
            || quotas.take(self.address, Quota::NamedAnswers, 1, context.now).is_ok()
        {
            return refusal;
        }
        let message = "Someone has a seat with that answer. If that was you, ask the host.".into();
        Refusal { message, ..refusal }
    }

    /// Counts a tic-tac-toe pairing that is over without having been played.
    pub(super) fn settle_pairing(&mut self, context: &Context) {
        if std::mem::take(&mut self.moves_owed) > 0 {
            context.shared.quotas.spend(self.address, Quota::UnplayedPairings, 1, context.now);
        }
    }

    fn read_request(&self, request: ClientMessage) -> Result<(Wanted, Arrival), Refusal> {
        let mut arrival = Arrival::new(self.player()?.clone(), Role::Player, Some(self.address));
        let wanted = match request {
            ClientMessage::Pair { room, stay } => {
                arrival.stays = stay == Some(true);
                match room {
                    Some(room) => Wanted::Room(new_name(&room)?),
                    None => Wanted::AnyPartner,
                }
            }
            ClientMessage::Watch { name } => {
                arrival.role = Role::Watcher;
                Wanted::Named(existing_name(&name)?, None)
            }
            ClientMessage::Join { name: Some(name), answer, game } => {
                arrival.answer = answer;
                arrival.stays = true;
                Wanted::Named(existing_name(&name)?, game)
            }
            _ if arrival.player.is_guest() => return Err(ticket_required()),
            ClientMessage::Join { .. } => Wanted::AnyDefaultGame,
            ClientMessage::Create { name } => Wanted::NewGame(new_name(&name)?),
            ClientMessage::Host { name, rounds, fraction, statistic, ask } => {
                arrival.role = Role::Host;
                let name = new_name(&name)?;
                let ask = class::question(ask.as_deref().unwrap_or_default())?;
                let plan = Plan::new(arrival.player.clone(), rounds, ask)?;
                Wanted::NewClass(name, plan, Rule::CLASSIC.changed(fraction, statistic.as_deref())?)
            }
            ClientMessage::Again => {
                match self.table.clone().filter(|table| table.info.kind == Kind::TwoThirds) {
                    Some(table) => Wanted::SuccessorOf(table),
                    None => {
                        return Err(Code::NotInGame.because("There is no 2/3 game to play again."));
                    }
                }
            }
            _ => unreachable!("no other request asks for a seat"),
        };
        Ok((wanted, arrival))
    }

    fn find(&self, wanted: &Wanted, role: Role, context: &Context) -> Result<Found, Refusal> {
        let shared = context.shared;
        if matches!(wanted, Wanted::NewClass(..)) {
            shared.quotas.check(self.address, Quota::Classes, 1, context.now)?;
        }
        let mut lobby = shared.lobby.lock();
        let found = match wanted.existing_table(&lobby)? {
            Some(table) => Found { table, is_new: false },
            None => Found { table: wanted.new_table(&lobby, shared, context.now)?, is_new: true },
        };
        if role == Role::Player && found.table.info.kind == Kind::TicTacToe {
            shared.quotas.check(self.address, Quota::UnplayedPairings, 1, context.now)?;
        } else if role == Role::Player {
            if self.player()?.is_guest() {
                return Err(ticket_required());
            }
            shared.quotas.take(self.address, Quota::Joins, 1, context.now)?;
        }
        if !found.is_new && !matches!(wanted, Wanted::AnyPartner) {
            self.charge_costly(context)?;
        }
        if found.is_new {
            lobby.directory.insert(&found.table);
            match wanted {
                Wanted::AnyPartner => lobby.queue = Some(found.table.clone()),
                Wanted::SuccessorOf(last) => *last.successor.lock() = Arc::downgrade(&found.table),
                _ => {}
            }
        }
        Ok(found)
    }

    fn on_seated(&mut self, found: Found, wanted: &Wanted, role: Role, context: &mut Context) {
        let Found { table, is_new } = found;
        match wanted {
            Wanted::NewClass(..) => {
                context.shared.quotas.spend(self.address, Quota::Classes, 1, context.now);
                self.hosted = table.info.class_id();
            }
            // If the seats or the quota have gone meanwhile, there are no computer players.
            Wanted::SuccessorOf(last) if is_new => {
                let _ = self.seat_bots(&table, role, &last.bot_strategies(), context);
            }
            _ => {}
        }
        if is_new {
            context.shared.lobby.lock().announce(&table, context);
        }
        if table.info.kind == Kind::TicTacToe && role == Role::Player {
            self.moves_owed = MOVES_IN_A_PLAYED_GAME;
        }
        self.table = Some(table);
    }
}

fn existing_name(typed: &str) -> Result<GameName, Refusal> {
    typed.parse().map_err(|_| no_such_game())
}

fn new_name(typed: &str) -> Result<GameName, Refusal> {
    let name = typed.parse()?;
    if is_reserved(&name) {
        let why = format!("The name {name} is reserved for the default games.");
        return Err(Code::NameTaken.because(why));
    }
    Ok(name)
}

fn ticket_required() -> Refusal {
    Code::TicketRequired.because("This game is for players with a nickname.")
}
