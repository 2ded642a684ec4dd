use super::context::Context;
use super::view::{Flow, Help, View};
use crate::command::{self, Command};
use crate::draw::lists;
use crate::net::CLASS_RETRY_TIME;
use crate::screen::{Prompt, Tone};
use anyhow::Result;
use core_rules::wire::{ClientMessage, Listing, LobbyView, ServerMessage};
use core_rules::{Code, GameName, Kind, Problem, Refusal, fold};
use std::time::Duration;

#[derive(Default)]
pub struct Lobby {
    /// As last shown here. It starts empty, so a pick that comes too late for a game joins nothing.
    listed: Vec<Listing>,
    /// The games that have opened since, and are named like a place in that list.
    numbers_taken: Vec<GameName>,
    /// A `join` that has had no reply. It is sent again if the connection breaks.
    pending_join: Option<ClientMessage>,
    /// The class whose host's question is on the screen.
    asking_for: Option<String>,
    only_classes: bool,
}

impl Lobby {
    pub fn listing(view: &LobbyView) -> Self {
        Self { listed: view.games.clone(), only_classes: view.only_classes, ..Self::default() }
    }

    pub fn join(&mut self, name: Option<String>, answer: Option<String>, context: &mut Context) {
        let request = ClientMessage::Join { name, answer, game: None };
        context.send_if_connected(request.clone());
        self.pending_join = Some(request);
    }

    fn numbered(&self, typed: &str) -> Option<String> {
        let game = self.listed.get(command::position(typed)? - 1)?;
        Some(game.name.to_string())
    }

    /// A game's own name comes before a number in the list.
    fn resolve(&self, typed: &str) -> String {
        let mut names = self.listed.iter().map(|game| &game.name).chain(&self.numbers_taken);
        let is_a_name = names.any(|name| name.as_str() == typed);
        self.numbered(typed).filter(|_| !is_a_name).unwrap_or_else(|| typed.into())
    }
}

impl View for Lobby {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        match message {
            ServerMessage::Lobby(lobby) => {
                self.listed = lobby.games.clone();
                self.numbers_taken.clear();
                self.only_classes = lobby.only_classes;
            }
            ServerMessage::Opened(game) if self.asking_for.is_none() => {
                context.screen.print(lists::opened(game));
                if self.numbered(game.name.as_str()).is_some() {
                    self.numbers_taken.push(game.name.clone());
                }
            }
            _ => {}
        }
        Ok(Flow::Continue)
    }

    /// Any text can answer the host's question, so only the ways out are commands then.
    fn on_line(&mut self, line: &str, context: &mut Context) -> bool {
        if self.asking_for.is_none() {
            return false;
        }
        match command::parse(line) {
            Ok(Command::Quit) => return false,
            Ok(Command::Leave) => self.asking_for = None,
            _ if line.trim().is_empty() => context.complain(self.hint(context)),
            _ => {
                let class = self.asking_for.take();
                self.join(class, Some(command::short(line.trim())), context);
            }
        }
        true
    }

    fn on_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        match command {
            Command::Join(name) => {
                let name = name.as_ref().map(|name| self.resolve(name));
                self.join(name, None, context);
            }
            Command::Numbers(typed) => match self.numbered(typed) {
                Some(name) => self.join(Some(name), None, context),
                None => context.complain(
                    "You are not in a game, and no game has that number. Type list to see them.",
                ),
            },
            Command::Watch(name) => {
                context.send(ClientMessage::Watch { name: self.resolve(name) });
            }
            Command::Create(name) => _ = context.send(ClientMessage::Create { name: name.clone() }),
            Command::TicTacToe(room) => {
                context.send(ClientMessage::Pair {
                    room: room.clone(),
                    stay: Some(true),
                    new: None,
                });
            }
            Command::Bot { .. } => context.complain("Type join or tictactoe first, and then bot."),
            Command::Again => _ = context.send(ClientMessage::Again),
            _ => return None,
        }
        Some(Flow::Continue)
    }

    /// Homework that has been revealed has ended, and its students come back for the result.
    fn on_reply(&mut self, request: &ClientMessage, reply: &ServerMessage, context: &mut Context) {
        let (
            ClientMessage::Classes { search: Some(name), .. },
            ServerMessage::Classes { classes, .. },
        ) = (request, reply)
        else {
            return;
        };
        let last = classes.iter().find(|class| class.name.key() == fold(name));
        match last.filter(|class| class.until_ms.is_some()) {
            Some(homework) => _ = context.send(ClientMessage::Attend { game: homework.game }),
            None => context.complain(Refusal::NoSuchGame.to_string()),
        }
    }

    fn on_refusal(
        &mut self,
        request: &ClientMessage,
        problem: &Problem,
        context: &mut Context,
    ) -> Result<Flow> {
        let mut tone = Tone::Bad;
        match request {
            ClientMessage::Join { name, .. } => {
                self.pending_join = None;
                match (problem.code, name) {
                    (Code::NoSuchGame, Some(_)) if !context.me.is_guest() => {
                        let search = name.clone();
                        context.send(ClientMessage::Classes {
                            search,
                            offset: None,
                            joined: Some(true),
                        });
                        return Ok(Flow::Continue);
                    }
                    (Code::AnswerRequired, _) => {
                        self.asking_for = name.clone();
                        tone = Tone::Strong;
                    }
                    (Code::AnswerTaken | Code::NotOnList | Code::OutOfRange, _) => {
                        self.asking_for = name.clone();
                    }
                    _ => {}
                }
            }
            // The game's own view has said that it came too late.
            ClientMessage::Guess { .. } => return Ok(Flow::Continue),
            _ => {}
        }
        context.print(tone, problem.to_string());
        Ok(Flow::Continue)
    }

    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        if let Some(request) = self.pending_join.clone() {
            context.send_if_connected(request);
        }
        Flow::Continue
    }

    fn prompt(&self, _: &Context) -> Prompt {
        if self.asking_for.is_some() {
            Prompt::asking("Your answer: ", ("answer", 0))
        } else if self.pending_join.is_some() {
            Prompt::waiting("Joining . . . ", ("lobby", 0))
        } else {
            Prompt::asking("Lobby (join, create, watch, tictactoe, list, help): ", ("lobby", 0))
        }
    }

    fn hint(&self, _: &Context) -> String {
        if self.asking_for.is_some() {
            return "Type your answer, which only the host's data gets, or leave.".into();
        }
        match self.listed.iter().find(|game| game.kind == Kind::Class) {
            _ if self.only_classes => "Type join and your class's name.".into(),
            Some(class) => format!(
                "For the class, type join {}. Just join is for a game of up to six.",
                class.name
            ),
            None => "Type join to play, or join and a game's name or number.".into(),
        }
    }

    fn help(&self) -> Help {
        &[
            ("join", "take a seat in the fullest open default game"),
            ("join GAME", "join a game or class, by name or by its number in the list"),
            ("create GAME", "open a 2/3 game of your own"),
            ("again", "after a 2/3 game: play again with the same people"),
            ("tictactoe [ROOM]", "play anyone, or whoever names the same room"),
            ("watch GAME", "watch a running game"),
            ("list", "show the games and the players"),
        ]
    }

    /// Someone who may be on their way into a class waits as long as it would.
    fn retry_time(&self, context: &Context) -> Option<Duration> {
        let is_joining = self.pending_join.is_some() || self.asking_for.is_some();
        Some(if is_joining { CLASS_RETRY_TIME } else { context.transport.seat_grace() })
    }
}
