//! One bot as a client: its connection, its seat and its reports. [`Bot`] chooses its moves.

use super::{Game, Settings};
use crate::net::{CLASS_RETRY_TIME, Connection, Credentials, NetEvent, Transport, farewell};
use anyhow::{Context, Result, bail};
use core_rules::bot::{Bot, Dice};
use core_rules::wire::{ClientMessage, Envelope, Removal, ServerMessage, TableView};
use core_rules::{GameId, GameName, Nickname, Outcome, Player, Ticket};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// It has a game to play, and no seat.
    Unseated,
    Seating,
    Seated,
    Done,
}

pub struct BotPlayer {
    pub nickname: Nickname,
    pub state: State,
    me: Player,
    /// It lasts for the run, and is not saved.
    ticket: Option<Ticket>,
    bot: Bot,
    transport: Transport,
    games_left: u32,
    /// The latest request for a seat.
    seat_request: Option<ClientMessage>,
    is_waiting_for_partner: bool,
}

impl BotPlayer {
    pub fn sign_in(
        number: usize,
        settings: &Settings,
        dice: Dice,
        mut connection: Connection,
        report: impl Fn(NetEvent) + Send + Sync + 'static,
    ) -> Result<Self> {
        let nickname: Nickname = format!("bot{number}").parse()?;
        let credentials = match settings.game {
            Game::TicTacToe(_) => Credentials::Guest,
            Game::TwoThirds(_) => Credentials::Nickname(nickname.clone()),
        };
        let welcome = connection.hello(&credentials, true)?;
        Ok(Self {
            nickname,
            state: State::Unseated,
            bot: Bot::new(welcome.player.id, settings.strategy, dice),
            me: welcome.player,
            ticket: welcome.ticket,
            transport: Transport::start(connection, report).context("cannot start a thread")?,
            games_left: settings.games,
            seat_request: None,
            is_waiting_for_partner: false,
        })
    }

    pub fn is_connected(&self) -> bool {
        self.transport.is_connected()
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.state, State::Seating | State::Seated)
    }

    pub fn is_alone(&self) -> bool {
        let is_alone = match self.bot.table() {
            Some(TableView::TwoThirds(table)) => table.round == 0 && table.players.len() < 2,
            _ => self.is_waiting_for_partner,
        };
        is_alone && self.state == State::Seated
    }

    pub fn ask_for_seat(&mut self, game: &Game) {
        let text = |name: &Option<GameName>| name.as_ref().map(GameName::to_string);
        let request = match game {
            Game::TicTacToe(room) => {
                ClientMessage::Pair { room: text(room), stay: None, new: None }
            }
            Game::TwoThirds(_) if self.seat_request.is_some() => ClientMessage::Again,
            // If a class's host asks a question, this is an answer that nobody else has.
            Game::TwoThirds(name) => ClientMessage::Join {
                name: text(name),
                answer: Some(self.me.to_string()),
                game: None,
            },
        };
        self.transport.send(request.clone());
        self.seat_request = Some(request);
        self.state = State::Seating;
    }

    pub fn act(&mut self) {
        if self.state != State::Seated || !self.is_connected() {
            return;
        }
        match self.bot.act() {
            Some(ClientMessage::Replay { .. }) => {
                self.transport.send(ClientMessage::Replay { yes: self.games_left > 0 });
            }
            Some(request) => _ = self.transport.send(request),
            None => {}
        }
    }

    /// Says whether there was a connection to say it on.
    pub fn say_bye(&mut self) -> bool {
        self.transport.send(ClientMessage::Bye).is_some()
    }

    pub fn on_event(&mut self, event: NetEvent) -> Result<()> {
        match event {
            NetEvent::Messages(messages) => {
                for message in &messages {
                    self.on_message(message)?;
                }
            }
            NetEvent::Broken(cause) => self.reconnect(&cause)?,
            NetEvent::StillTrying(cause) => self.say(&format!("still trying: {cause}")),
            NetEvent::Reconnected(reconnection) => {
                self.transport.resume(&reconnection);
                match &reconnection.seat {
                    Some(table) => self.on_message(table)?,
                    None => self.on_unseated(),
                }
            }
            NetEvent::GaveUp(cause) => bail!("could not reconnect to the game server: {cause:#}"),
        }
        Ok(())
    }

    /// A closed standard output stops no bot.
    pub fn say(&self, text: &str) {
        let _ = writeln!(io::stdout(), "{}: {text}", self.nickname);
    }

    fn reconnect(&mut self, cause: &anyhow::Error) -> Result<()> {
        self.transport.disconnect();
        if self.state == State::Done {
            return Ok(());
        }
        let Some(ticket) = self.ticket.clone() else {
            bail!("lost the connection to the game server: {cause}.");
        };
        let is_in_class = matches!(self.bot.table(), Some(TableView::Class(_)));
        let retry_time = if is_in_class { CLASS_RETRY_TIME } else { self.transport.seat_grace() };
        Ok(self.transport.reconnect(ticket, true, retry_time)?)
    }

    fn on_unseated(&mut self) {
        match (self.state, self.seat_request.clone()) {
            (State::Seating, Some(request)) => _ = self.transport.send(request),
            (State::Seated, _) => {
                self.say("its seat was lost, or the game ended, while it was away");
                self.state = State::Done;
            }
            _ => {}
        }
    }

    fn on_message(&mut self, envelope: &Envelope) -> Result<()> {
        let request = self.transport.take_request(envelope);
        let message = &envelope.message;
        self.bot.observe(message);
        match message {
            ServerMessage::Table(_)
            | ServerMessage::Waiting { .. }
            | ServerMessage::Match { .. } => {
                self.is_waiting_for_partner = matches!(message, ServerMessage::Waiting { .. });
                if self.state == State::Seating {
                    self.state = State::Seated;
                }
            }
            ServerMessage::Error(problem) if request.is_some() && request == self.seat_request => {
                bail!("cannot join {}: {problem}", self.wanted_game());
            }
            ServerMessage::MatchOver { game, outcome, winner, .. } => {
                self.count_game(*game, *outcome, winner.as_ref());
            }
            ServerMessage::GameOver { game, reason, winner, rounds, .. } => {
                self.count_game(*game, *reason, winner.as_ref());
                // Only a host can open the next class.
                let has_more = self.games_left > 0 && rounds.is_none();
                self.state = if has_more { State::Unseated } else { State::Done };
            }
            ServerMessage::Removed { why, .. } => {
                let is_deleted = *why == Removal::Deleted;
                self.say(if is_deleted { "the class was deleted" } else { "removed by the host" });
                self.state = State::Done;
            }
            ServerMessage::Goodbye { reason } => {
                self.transport.disconnect();
                let why = farewell(*reason)?;
                if self.games_left > 0 {
                    self.say(why);
                }
                self.state = State::Done;
            }
            _ => {}
        }
        Ok(())
    }

    fn wanted_game(&self) -> &str {
        match &self.seat_request {
            Some(ClientMessage::Join { name: Some(name), .. }) => name,
            Some(ClientMessage::Pair { room: Some(room), .. }) => room,
            _ => "a game",
        }
    }

    fn count_game(&mut self, game: GameId, outcome: Outcome, winner: Option<&Player>) {
        self.games_left = self.games_left.saturating_sub(1);
        let how = match winner {
            Some(winner) if *winner == self.me => "won".into(),
            Some(_) => "lost".into(),
            None => outcome.to_string(),
        };
        self.say(&format!("game {game}, {how}"));
    }
}
