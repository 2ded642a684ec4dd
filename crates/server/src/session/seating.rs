//! Finding or opening a table, and sitting down at it.

use super::{Session, Venue};
use crate::classroom::Entrance;
use crate::context::Context;
use crate::games::{Arrival, TicTacToe, TwoThirds};
use crate::lobby::is_reserved;
use crate::table::{Admission, Table};
use core_rules::wire::ClientMessage;
use core_rules::{GameName, Kind, Refusal, Role};
use std::sync::Arc;

/// Which table a request asks for.
enum Wanted {
    AnyPartner,
    AnyDefaultGame,
    /// Of tic-tac-toe, opened if need be.
    Room(GameName),
    Existing(GameName),
    New(Kind, GameName),
}

impl Session {
    pub(super) fn take_seat(
        &mut self,
        request: ClientMessage,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        // Only a browser is still seated when it asks to play again.
        if !(self.is_browser && request == ClientMessage::Again) {
            self.check_not_seated(context)?;
        }
        match &request {
            ClientMessage::Join { name: Some(name), answer, game } => {
                if let Some(class) =
                    self.class_called(name).filter(|&it| game.is_none_or(|game| game == it))
                {
                    return self.join_class(class, answer.as_deref(), context);
                }
            }
            ClientMessage::Watch { name } => {
                if let Some(class) = self.class_called(name) {
                    return self.go_to_class(class, Entrance::Watch, context);
                }
            }
            _ => {}
        }
        if self.classroom(context).is_some_and(|(.., is_running)| is_running) {
            return Err(Refusal::AlreadyInGame);
        }
        self.take_table_seat(request, context)
    }

    fn take_table_seat(
        &mut self,
        request: ClientMessage,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let (player, client) = (self.player()?.clone(), self.client());
        let mut arrival = Arrival { player, role: Role::Player, client, stays: self.is_browser };
        let wanted = match request {
            ClientMessage::Pair { room, stay, new } => {
                arrival.stays |= stay == Some(true);
                match room.map(|room| room.parse()).transpose()? {
                    Some(room) if new == Some(true) => Wanted::New(Kind::TicTacToe, room),
                    Some(room) => Wanted::Room(room),
                    None => Wanted::AnyPartner,
                }
            }
            ClientMessage::Join { game: Some(_), .. } => return Err(Refusal::NoSuchGame),
            ClientMessage::Join { name: Some(name), .. } => {
                arrival.stays = true;
                Wanted::Existing(name.parse().map_err(|_| Refusal::NoSuchGame)?)
            }
            ClientMessage::Watch { name } => {
                arrival.role = Role::Watcher;
                Wanted::Existing(name.parse().map_err(|_| Refusal::NoSuchGame)?)
            }
            ClientMessage::Join { .. } => Wanted::AnyDefaultGame,
            ClientMessage::Create { name } => Wanted::New(Kind::TwoThirds, name.parse()?),
            _ => return self.again(&arrival, context),
        };
        let takes_any_table = matches!(wanted, Wanted::AnyPartner | Wanted::AnyDefaultGame);
        // A table is found under the lobby's lock and entered under its own. If it has gone or
        // filled in between, the lobby knows by then, and the next search gives another.
        loop {
            let (table, new_name) = self.find(&wanted, &arrival, context)?;
            if table.join(&arrival, &self.peer, takes_any_table, context)? == Admission::Seated {
                if let Some(name) = new_name {
                    context.aside(|context| self.shared.lobby.lock().announce(&name, context));
                }
                self.move_to(Venue::Table(table), context);
                return Ok(());
            }
        }
    }

    fn again(&self, arrival: &Arrival, context: &mut Context) -> Result<(), Refusal> {
        self.player_with_ticket()?;
        self.shared.lobby.lock().check_games_are_on()?;
        let Venue::Table(table) = &self.venue else { return Err(Refusal::NothingToPlayAgain) };
        table.again(arrival, &self.peer, context)
    }

    /// Also gives the table's name if it is new, and has one.
    fn find(
        &self,
        wanted: &Wanted,
        arrival: &Arrival,
        context: &Context,
    ) -> Result<(Arc<Table>, Option<GameName>), Refusal> {
        let mut lobby = self.shared.lobby.lock();
        lobby.check_games_are_on()?;
        let directory = &lobby.directory;
        let (existing, kind, name) = match wanted {
            Wanted::AnyPartner => (lobby.queue.clone(), Kind::TicTacToe, None),
            Wanted::AnyDefaultGame => {
                (directory.fullest_open_default(), Kind::TwoThirds, Some(directory.vacancy().name))
            }
            Wanted::Existing(name) => {
                let listing = directory.about(name).ok_or(Refusal::NoSuchGame)?.listing;
                (directory.table(name), listing.kind, Some(listing.name))
            }
            Wanted::Room(name) => {
                let room = directory.table(name).filter(|table| table.kind == Kind::TicTacToe);
                (room, Kind::TicTacToe, Some(name.clone()))
            }
            Wanted::New(kind, name) => (None, *kind, Some(name.clone())),
        };
        if kind == Kind::TwoThirds && arrival.role == Role::Player {
            self.player_with_ticket()?;
        }
        if let Some(table) = existing {
            return Ok((table, None));
        }
        let is_vacancy = matches!(wanted, Wanted::AnyDefaultGame | Wanted::Existing(_));
        if let Some(name) = name.as_ref().filter(|name| !(is_vacancy && is_reserved(name))) {
            directory.check_free(name)?;
        }

        let (ids, settings) = (context.services.game_ids.clone(), &context.services.settings);
        let table = match name.clone().filter(|_| kind == Kind::TwoThirds) {
            Some(title) => Table::new(
                kind,
                name.clone(),
                TwoThirds::new(title, ids, settings),
                &self.shared.lobby,
            ),
            None => {
                let game = TicTacToe::new(name.clone(), ids, settings.move_time);
                Table::new(kind, name.clone(), game, &self.shared.lobby)
            }
        };
        match name.clone() {
            Some(name) => lobby.directory.insert_table(name, kind, &table),
            None => lobby.queue = Some(table.clone()),
        }
        Ok((table, name))
    }
}
