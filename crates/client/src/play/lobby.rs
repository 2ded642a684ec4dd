use super::desk::{Desk, View};
use crate::command::{self, Command};
use crate::screen::Prompt;
use anyhow::Result;
use core_rules::Kind;
use core_rules::wire::{ClientMessage, Listing, ServerMessage};

#[derive(Default)]
pub struct Lobby {
    /// As last shown here. It starts empty, so a pick that comes too late for a game joins nothing.
    listed: Vec<Listing>,
}

impl Lobby {
    fn numbered(&self, numbers: &[i64]) -> Option<String> {
        (1..)
            .zip(&self.listed)
            .find(|(number, _)| numbers == [*number])
            .map(|(_, game)| game.name.to_string())
    }

    /// A game's own name comes before a number in the list.
    fn resolve(&self, typed: &str) -> String {
        match command::parse(typed) {
            Ok(Command::Numbers(numbers))
                if self.listed.iter().all(|game| game.name.as_str() != typed) =>
            {
                self.numbered(&numbers)
            }
            _ => None,
        }
        .unwrap_or_else(|| typed.into())
    }
}

impl View for Lobby {
    fn hear(&mut self, message: &ServerMessage, _: &mut Desk) -> Result<()> {
        if let ServerMessage::Lobby(lobby) = message {
            self.listed = lobby.games.clone();
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, desk: &mut Desk) -> Result<bool> {
        match command {
            Command::Join(name) => desk
                .send(&ClientMessage::Join { name: name.as_ref().map(|name| self.resolve(name)) }),
            Command::Watch(name) => desk.send(&ClientMessage::Watch { name: self.resolve(name) }),
            Command::Create(name) => desk.send(&ClientMessage::Create { name: name.clone() }),
            Command::Numbers(numbers) => match self.numbered(numbers) {
                None => desk.complain(
                    "You are not in a game, and no game has that number. Type list to see them.",
                ),
                name => desk.send(&ClientMessage::Join { name }),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn prompt(&self, _: &mut Desk) -> Prompt {
        Prompt::asking("Lobby (join, create, watch, list, help): ", ("lobby", 0))
    }

    fn hint(&self, _: &Desk) -> String {
        match self.listed.iter().find(|game| game.kind == Kind::Class) {
            Some(class) => format!(
                "For the class, type join {}. Just join is for a game of up to six.",
                class.name
            ),
            None => "Type join to play, or join and a game's name or number.".into(),
        }
    }

    fn help(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("join", "take a seat in the fullest open default game"),
            ("join GAME", "join a game or class, by name or by its number in the list"),
            ("create GAME", "open a game of your own"),
            ("watch GAME", "watch a running game"),
            ("list", "show the games and the players"),
        ]
    }
}
