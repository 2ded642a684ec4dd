//! From the welcome to the place that the person came for.

use super::Plan;
use super::host::OpenClass;
use super::lobby::Lobby;
use super::session::{Place, Session};
use super::tictactoe::TicTacToe;
use super::view::View;
use crate::draw::{self, lists};
use crate::net::Welcome;
use anyhow::Result;
use core_rules::wire::{Envelope, ServerMessage, TableView};
use core_rules::{GameName, Kind};

impl Session {
    pub fn begin(&mut self, plan: Plan, welcome: Welcome) -> Result<()> {
        let mut lobby = match &plan {
            Plan::TwoThirds { join } => self.greet(join.as_ref(), &welcome),
            _ => Lobby::default(),
        };
        let context = &mut self.context;
        match &welcome.seat {
            Some(seat) if is_another_class(seat, &plan) => context.stop_attending(),
            Some(seat) => {
                let news = "Your game is still on; to go elsewhere, leave it first.";
                context.screen.print(format!("Welcome back, {}. {news}", draw::name(&context.me)));
                return self.on_envelope(seat).map(drop);
            }
            None => {}
        }
        match plan {
            Plan::TicTacToe { room } => {
                if let Some((leaders, _)) = &welcome.lists {
                    context.screen.print_all(lists::leaderboard("Tic-tac-toe", &leaders.tictactoe));
                }
                self.view = Box::new(TicTacToe::pair(room, context));
                self.place = Place::Pair;
            }
            Plan::TwoThirds { join } => {
                match join {
                    Some(game) => lobby.join(Some(game.to_string()), None, context),
                    None => context.screen.print(lobby.hint(context)),
                }
                self.view = Box::new(lobby);
            }
            Plan::Host(class) => self.view = Box::new(OpenClass::new(class, context)),
        }
        Ok(())
    }

    /// Gives the lobby as it has been shown.
    fn greet(&mut self, join: Option<&GameName>, welcome: &Welcome) -> Lobby {
        let Some((leaders, view)) = &welcome.lists else { return Lobby::default() };
        let (name, id) = (draw::name(&welcome.player), welcome.player.id);
        let text = format!("Connected to the game server as {name}. Your player ID is {id}.");
        self.context.screen.print(text);
        // A student has no use for the lists, which are long in a full hall.
        let mut classes = view.games.iter().filter(|game| game.kind == Kind::Class);
        if join.is_some_and(|join| view.only_classes || classes.any(|c| c.name.key() == join.key()))
        {
            return Lobby::default();
        }
        if !view.only_classes {
            self.show_leaders(leaders);
        }
        self.show_lobby(view);
        Lobby::listing(view)
    }
}

/// A ticket can belong to many classes, and the server brings it back to the last.
fn is_another_class(seat: &Envelope, plan: &Plan) -> bool {
    let wanted = match plan {
        Plan::TwoThirds { join: Some(name) } => name,
        Plan::Host(class) => &class.name,
        _ => return false,
    };
    matches!(&seat.message, ServerMessage::Table(TableView::Class(class)) if class.name.key() != wanted.key())
}
