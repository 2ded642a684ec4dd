//! Sitting down and getting up. A table is found under the lobby's lock and entered under its
//! own, so it may fill or close in between; the search then starts again.

use super::{Held, Session, Stop, not_in_game};
use crate::games::{Class, TicTacToe, TwoThirds};
use crate::hall::{Blocked, Errand, Found, Game, Lobby, Table, is_reserved};
use core_rules::twothirds::Fraction;
use core_rules::wire::{ClientMessage, Role};
use core_rules::{Code, GameName, Kind, Refusal, class};
use std::sync::Arc;

impl Session {
    pub(super) fn pair(&mut self, errand: &mut Errand) -> Result<(), Stop> {
        self.require_no_seat(errand)?;
        loop {
            let new = || Table::new(TicTacToe::default(), errand.now);
            let table = errand.hall.lobby.lock().queue.get_or_insert_with(new).clone();
            match self.sit(table, Role::Player, errand, |_, _| Ok(())) {
                Err(Stop::Refused(Refusal {
                    code: Code::GameLocked | Code::NoSuchGame, ..
                })) => {}
                done => return done,
            }
        }
    }

    pub(super) fn join(
        &mut self,
        name: Option<&str>,
        role: Role,
        errand: &mut Errand,
    ) -> Result<(), Stop> {
        self.require_no_seat(errand)?;
        if role == Role::Player {
            self.require_ticket()?;
        }
        let name = name.map(|name| name.parse().map_err(|_| no_such_game())).transpose()?;
        loop {
            let found = errand.hall.lobby.lock().directory.find(name.as_ref());
            let done = match found.ok_or_else(no_such_game)? {
                Found::Table(table) => {
                    let joins = self.joins.less_one(errand.now)?;
                    self.sit(table, role, errand, |_, _| Ok(())).map(|()| self.joins = joins)
                }
                Found::Vacant(name) => {
                    self.open(&name, Kind::TwoThirds, TwoThirds::new(name.clone()), role, errand)
                }
            };
            match done {
                Err(Stop::Refused(Refusal {
                    code: Code::NoSuchGame | Code::NameTaken, ..
                })) => {}
                Err(Stop::Refused(Refusal { code: Code::GameLocked, .. })) if name.is_none() => {}
                done => return done,
            }
        }
    }

    pub(super) fn create(&mut self, name: &str, errand: &mut Errand) -> Result<(), Stop> {
        let name = self.name_for_new_game(name, errand)?;
        self.open(&name, Kind::TwoThirds, TwoThirds::new(name.clone()), Role::Player, errand)
    }

    pub(super) fn host(
        &mut self,
        name: &str,
        rounds: i64,
        fraction: Option<(i64, i64)>,
        errand: &mut Errand,
    ) -> Result<(), Stop> {
        let name = self.name_for_new_game(name, errand)?;
        let rules = class::Game::new(rounds)?;
        let fraction = fraction.map_or(Ok(Fraction::TWO_THIRDS), Fraction::try_from)?;
        let class = Class::new(name.clone(), self.player()?.clone(), rules, fraction, errand);
        let id = class.class_id();
        self.open(&name, Kind::Class, class, Role::Host, errand)?;
        self.hosted = id;
        Ok(())
    }

    pub(super) fn leave(&mut self, errand: &mut Errand) -> Result<(), Stop> {
        let left = self.at_table(errand, |game, scene, player, _| scene.unseat(game, player.id));
        left?.ok_or_else(not_in_game)?;
        Err(Stop::Then(Held::Request(ClientMessage::Lobby)))
    }

    fn name_for_new_game(&mut self, name: &str, errand: &mut Errand) -> Result<GameName, Stop> {
        self.require_no_seat(errand)?;
        self.require_ticket()?;
        let name = name.parse()?;
        if is_reserved(&name) {
            let why = format!("The name {name} is reserved for the default games.");
            return Err(Code::NameTaken.because(why).into());
        }
        Ok(name)
    }

    /// The new table is locked before it is listed, so nobody gets in ahead of its maker.
    fn open(
        &mut self,
        name: &GameName,
        kind: Kind,
        game: impl Game + 'static,
        role: Role,
        errand: &mut Errand,
    ) -> Result<(), Stop> {
        let table = Table::new(game, errand.now);
        self.sit(table, role, errand, |lobby, table| lobby.directory.insert(name, kind, table))
    }

    fn sit(
        &mut self,
        table: Arc<Table>,
        role: Role,
        errand: &mut Errand,
        first: impl FnOnce(&mut Lobby, &Arc<Table>) -> Result<(), Refusal>,
    ) -> Result<(), Stop> {
        let player = self.player()?;
        let visit = table.visit(errand, &self.link, |game, scene| {
            first(&mut scene.errand.hall.lobby.lock(), &table)?;
            scene.seat(game, player, role, &self.link)
        });
        match visit {
            Ok(seated) => seated?,
            Err(Blocked::Saving) => return Err(Stop::Held),
            // A game that panicked has said goodbye; looking again could go on for ever.
            Err(Blocked::Closed) if self.link.is_closed() => {}
            Err(Blocked::Closed) => return Err(no_such_game().into()),
        }
        self.table = Some(table);
        Ok(())
    }

    fn require_no_seat(&mut self, errand: &mut Errand) -> Result<(), Stop> {
        if self.is_seated(errand)? {
            return Err(Code::AlreadyInGame
                .because("You are already in a game. Leave it first.")
                .into());
        }
        Ok(())
    }

    fn require_ticket(&self) -> Result<(), Refusal> {
        if self.player()?.is_guest() {
            return Err(Code::TicketRequired.because("This game is for players with a nickname."));
        }
        Ok(())
    }
}

fn no_such_game() -> Refusal {
    Code::NoSuchGame.because("There is no game of that name.")
}
