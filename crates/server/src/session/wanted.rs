use crate::games::{Class, TicTacToe, TwoThirds};
use crate::lobby::{Lobby, is_reserved};
use crate::shared::Shared;
use crate::table::{Info, Table};
use core_rules::class::Plan;
use core_rules::twothirds::Rule;
use core_rules::{Code, GameId, GameName, Kind, Refusal};
use std::sync::Arc;
use std::time::Instant;

/// Which table a request asks for.
pub enum Wanted {
    AnyPartner,
    Room(GameName),
    AnyDefaultGame,
    /// With an ID, only that class.
    Named(GameName, Option<GameId>),
    NewGame(GameName),
    NewClass(GameName, Plan, Rule),
    /// The one that follows this.
    SuccessorOf(Arc<Table>),
}

impl Wanted {
    /// `None` if the table has yet to be opened.
    pub fn existing_table(&self, lobby: &Lobby) -> Result<Option<Arc<Table>>, Refusal> {
        let directory = &lobby.directory;
        let taken =
            |name| Code::NameTaken.because(format!("There is already a game called {name}."));
        Ok(match self {
            Self::AnyPartner => lobby.queue.clone(),
            Self::AnyDefaultGame => directory.fullest_open_default(),
            Self::Named(name, None) => directory.find(name),
            Self::Named(name, Some(game)) => {
                let is_it = |table: &Arc<Table>| table.info.class_id() == Some(*game);
                Some(directory.find(name).filter(is_it).ok_or_else(no_such_game)?)
            }
            Self::Room(name) => match directory.find(name) {
                Some(table) if table.info.kind != Kind::TicTacToe => return Err(taken(name)),
                table => table,
            },
            Self::NewGame(name) | Self::NewClass(name, ..) => match directory.find(name) {
                Some(_) => return Err(taken(name)),
                None => None,
            },
            Self::SuccessorOf(last) => {
                last.successor.lock().upgrade().filter(|next| directory.listing_of(next).is_some())
            }
        })
    }

    pub fn new_table(
        &self,
        lobby: &Lobby,
        shared: &Shared,
        now: Instant,
    ) -> Result<Arc<Table>, Refusal> {
        let ids = &shared.game_ids;
        let tictactoe = |room: Option<GameName>| {
            let game = TicTacToe::new(room.clone(), ids.clone(), shared.settings.move_time);
            Table::new(Info { kind: Kind::TicTacToe, name: room, class: None }, game)
        };
        let twothirds = |name: GameName| {
            let game = TwoThirds::new(name.clone(), ids.clone(), &shared.settings);
            Table::new(Info { kind: Kind::TwoThirds, name: Some(name), class: None }, game)
        };
        let vacant = || lobby.directory.vacancy().name;
        Ok(match self {
            Self::AnyPartner => tictactoe(None),
            Self::Room(name) => tictactoe(Some(name.clone())),
            Self::AnyDefaultGame => twothirds(vacant()),
            Self::Named(name, _) if name.key() == vacant().key() => twothirds(vacant()),
            Self::Named(..) => return Err(no_such_game()),
            Self::NewGame(name) => twothirds(name.clone()),
            Self::NewClass(name, plan, rule) => {
                let class = Class::new(name.clone(), plan.clone(), *rule, ids, now);
                Table::for_class(class, name.clone(), plan.ask.clone())
            }
            Self::SuccessorOf(last) => {
                let is_free =
                    |name: &GameName| !is_reserved(name) && lobby.directory.find(name).is_none();
                twothirds(last.info.name.clone().filter(is_free).unwrap_or_else(vacant))
            }
        })
    }
}

pub fn no_such_game() -> Refusal {
    Code::NoSuchGame.because("There is no game of that name.")
}
