//! The event loop, and the messages that mean the same everywhere.

use super::Plan;
use super::context::Context;
use super::host::Host;
use super::lobby::Lobby;
use super::room_watcher::RoomWatcher;
use super::student::Student;
use super::tictactoe::TicTacToe;
use super::twothirds::TwoThirds;
use super::view::{Flow, View};
use crate::command::Command;
use crate::draw::chat::Chat;
use crate::draw::{invitation, lists};
use crate::net::{Connection, NetEvent, Reconnection, Transport, Welcome, farewell};
use crate::screen::{Event, Screen, Tone};
use anyhow::{Result, bail};
use core_rules::wire::{ClientMessage, Envelope, Leaderboard, LobbyView, ServerMessage, TableView};
use core_rules::{GameId, GameName, Kind, Role};
use crossbeam_channel::{Receiver, bounded};
use std::time::{Duration, Instant};

/// How long to wait after `bye` for the server to close, which shows that it was heard.
const CLOSE_TIME: Duration = Duration::from_millis(300);

pub struct Session {
    pub context: Context,
    pub view: Box<dyn View>,
    pub place: Place,
    /// `leave` has been sent, so the next lobby list means that it is done.
    pub is_leaving: bool,
    /// Which link has been asked for, from 0.
    pub wanted_link: Option<usize>,
    /// The server has said goodbye, or cannot be reached any more.
    is_closed: bool,
    events: Receiver<NetEvent>,
}

/// What the view shows. A message about any other place calls for a new view.
#[derive(PartialEq)]
pub enum Place {
    Lobby,
    Pair,
    Table(GameName, Kind),
    Class(GameId),
}

pub fn run(screen: Screen, connection: Connection, welcome: Welcome, plan: Plan) -> Result<()> {
    let (sender, events) = bounded(256);
    let transport = Transport::start(connection, move |event| drop(sender.send(event)))?;
    let context = Context::new(screen, transport, welcome.player.clone(), welcome.ticket.clone());
    let mut session = Session {
        context,
        view: Box::new(Lobby::default()),
        place: Place::Lobby,
        is_leaving: false,
        wanted_link: None,
        is_closed: false,
        events,
    };
    let ended = session.begin(plan, welcome).and_then(|()| session.event_loop());
    session.close();
    ended
}

impl Session {
    fn event_loop(&mut self) -> Result<()> {
        loop {
            let mut prompt = self.view.prompt(&self.context);
            if !self.context.transport.is_connected() {
                prompt.status.push(Tone::Warning.line("Not connected. Still trying . . ."));
            }
            self.context.screen.set_prompt(prompt);
            let flow = match self.context.screen.next(&self.events, self.context.reply_due())? {
                Event::Message(event) => self.on_net_event(event)?,
                Event::Line(line) => self.on_line(&line),
                Event::Interrupt => self.on_command(Command::Quit),
                Event::End => Flow::Exit,
            };
            match flow {
                Flow::Continue => {}
                Flow::ToLobby => self.go_to_lobby(),
                Flow::Exit => return Ok(()),
            }
        }
    }

    /// Gives the seat up at once, unless it is one that should wait.
    fn close(&mut self) {
        self.view.on_exit(&mut self.context);
        if self.is_closed {
            return;
        }
        if self.view.keeps_seat() {
            let advice = "The class waits for its host. Run the same command to carry on.";
            self.context.print(Tone::Warning, advice);
        } else if self.context.transport.send(ClientMessage::Bye).is_some() {
            let until = Instant::now() + CLOSE_TIME;
            while let Ok(NetEvent::Messages(_)) = self.events.recv_deadline(until) {}
        }
    }

    fn on_net_event(&mut self, event: NetEvent) -> Result<Flow> {
        match event {
            NetEvent::Messages(messages) => {
                for envelope in &messages {
                    match self.on_envelope(envelope)? {
                        Flow::Continue => {}
                        Flow::ToLobby => self.go_to_lobby(),
                        Flow::Exit => return Ok(Flow::Exit),
                    }
                }
            }
            NetEvent::Broken(cause) => self.reconnect(&cause)?,
            NetEvent::StillTrying(cause) => self.context.complain(format!("Still trying: {cause}")),
            NetEvent::Reconnected(reconnection) => return self.on_reconnected(&reconnection),
            NetEvent::GaveUp(cause) => {
                self.is_closed = true;
                let seat = if self.place == Place::Lobby { "" } else { ", so your seat is lost" };
                bail!("could not reconnect to the game server{seat}: {cause:#}");
            }
        }
        Ok(Flow::Continue)
    }

    fn reconnect(&mut self, cause: &anyhow::Error) -> Result<()> {
        let context = &mut self.context;
        let may_lose_command = context.has_pending_command();
        context.transport.disconnect();
        let Some((ticket, retry_time)) = context.ticket.clone().zip(self.view.retry_time(context))
        else {
            bail!("lost the connection to the game server: {cause}.");
        };
        context.print(Tone::Warning, format!("Lost the connection to the game server: {cause}."));
        if may_lose_command {
            context.print(Tone::Warning, "Your last command may not have arrived.");
        }
        context.print(Tone::Warning, "Trying to reconnect . . .");
        Ok(context.transport.reconnect(ticket, false, retry_time)?)
    }

    fn on_reconnected(&mut self, reconnection: &Reconnection) -> Result<Flow> {
        self.context.transport.resume(reconnection);
        self.context.print(Tone::Good, "Reconnected.");
        let flow = match &reconnection.seat {
            None if self.is_leaving => return Ok(Flow::ToLobby),
            None => self.view.on_unseated(&mut self.context),
            Some(_) if self.is_leaving => {
                self.context.send_if_connected(ClientMessage::Leave);
                Flow::Continue
            }
            Some(_) => Flow::Continue,
        };
        self.view.on_reconnect(&mut self.context);
        reconnection.seat.as_ref().map_or(Ok(flow), |table| self.on_envelope(table))
    }

    pub fn on_envelope(&mut self, envelope: &Envelope) -> Result<Flow> {
        let request = self.context.transport.take_request(envelope);
        let message = &envelope.message;
        if let (ServerMessage::Error(problem), Some(request)) = (message, &request) {
            self.is_leaving &= *request != ClientMessage::Leave;
            return self.view.on_refusal(request, problem, &mut self.context);
        }
        let flow = self.on_message(message)?;
        if let Some(request) = &request {
            self.view.on_reply(request, message, &mut self.context);
        }
        // What students cause would bury a host's screen in warnings.
        let is_frequent = matches!(
            message,
            ServerMessage::Progress(_) | ServerMessage::Joined { .. } | ServerMessage::Left { .. }
        );
        if envelope.saved == Some(false) && (request.is_some() || !is_frequent) {
            self.context.print(Tone::Warning, "This is not saved: the server's disk has failed.");
        }
        Ok(flow)
    }

    fn on_message(&mut self, message: &ServerMessage) -> Result<Flow> {
        if self.enter_place_of(message) {
            return Ok(Flow::Continue);
        }
        match message {
            ServerMessage::Goodbye { reason } => {
                self.is_closed = true;
                self.context.print(Tone::Strong, farewell(*reason)?);
                return Ok(Flow::Exit);
            }
            ServerMessage::Error(problem) => self.context.complain(problem.to_string()),
            ServerMessage::Chat { player, text, private, to, host } => {
                let to = to.clone().filter(|_| *private);
                let chat =
                    Chat { from: player.clone(), to, text: text.clone(), is_from_host: *host };
                self.view.on_chat(chat, &mut self.context);
            }
            ServerMessage::Leaderboard(leaders) => self.show_leaders(leaders),
            ServerMessage::Lobby(lobby) => {
                if self.is_leaving {
                    self.go_to_lobby();
                }
                self.show_lobby(lobby);
            }
            ServerMessage::Links { links } => {
                if let Some(wanted) = self.wanted_link.take() {
                    let chosen = wanted.min(links.len().saturating_sub(1));
                    let lines = invitation::link(links, chosen, self.context.terminal_size());
                    self.context.screen.print_all(lines);
                }
            }
            _ => {}
        }
        self.view.on_message(message, &mut self.context)
    }

    /// Changes the view if the message seats the player somewhere new. Says whether that is all
    /// there is to do with it.
    fn enter_place_of(&mut self, message: &ServerMessage) -> bool {
        let context = &mut self.context;
        match message {
            ServerMessage::Waiting { .. } | ServerMessage::Match { .. } => {
                if self.place != Place::Pair {
                    self.place = Place::Pair;
                    self.view = Box::new(TicTacToe::from_lobby());
                }
                false
            }
            ServerMessage::Table(_) if context.is_stopping_attending() => true,
            ServerMessage::Table(table) => {
                let place = match table {
                    TableView::Class(class) => Place::Class(class.game),
                    _ => Place::Table(table.name().clone(), table.kind()),
                };
                if place == self.place {
                    return false;
                }
                self.place = place;
                self.view = match table.clone() {
                    TableView::TicTacToe(table) => Box::new(RoomWatcher::new(*table, context)),
                    TableView::TwoThirds(table) => Box::new(TwoThirds::new(*table, context)),
                    TableView::Class(table) if table.role == Role::Host => {
                        Box::new(Host::new(*table, context))
                    }
                    TableView::Class(table) => Box::new(Student::new(*table, context)),
                };
                true
            }
            _ => false,
        }
    }

    pub fn go_to_lobby(&mut self) {
        self.view = Box::new(Lobby::default());
        self.place = Place::Lobby;
        self.is_leaving = false;
        self.context.screen.print("You are back in the lobby.");
    }

    pub fn show_leaders(&mut self, leaders: &Leaderboard) {
        let screen = &mut self.context.screen;
        screen.print_all(lists::leaderboard("Guess 2/3", &leaders.twothirds));
        screen.print_all(lists::leaderboard("Tic-tac-toe", &leaders.tictactoe));
    }

    pub fn show_lobby(&mut self, lobby: &LobbyView) {
        let context = &mut self.context;
        context.screen.print_all(lists::lobby(lobby, context.columns()));
        let class = lobby.games.iter().find(|game| game.kind == Kind::Class && game.open);
        if let Some(class) = class.filter(|_| context.me.is_guest()) {
            let command = invitation::join_command(&class.name);
            context.screen.print(format!("To join the class, quit and run: {command}"));
        }
    }
}
