//! One connection's conversation: who it is, where it is, and what each request does.

mod classes;
mod enter;
mod files;
mod hosts;
mod identify;
mod lobby;
mod records;
mod seating;
mod waiting;

use crate::classroom::Classroom;
use crate::connection_limit::Priority;
use crate::context::Context;
use crate::lobby::Whereabouts;
use crate::quota::{Charge, Meter};
use crate::records::Rank;
use crate::shared::Shared;
use crate::table::{Parting, Table};
use crate::transport::{Peer, Source};
use crate::web;
use core_rules::bot::Strategy;
use core_rules::wire::{self, ClientMessage, ServerMessage};
use core_rules::{Player, Refusal, Role};
use files::Files;
use serde_json::Value;
use std::sync::Arc;
use waiting::Wait;

pub struct Session {
    shared: Arc<Shared>,
    peer: Arc<Peer>,
    source: Source,
    meter: Meter,
    player: Option<Player>,
    rank: Rank,
    is_browser: bool,
    venue: Venue,
    files: Option<Box<Files>>,
    /// What the request in hand waits for. No other is read meanwhile, which keeps them in order.
    wait: Option<Box<Wait>>,
    /// The `id` of that request.
    request_id: Option<Box<Value>>,
    has_quit: bool,
}

/// Where this connection last went. The table or the class knows whether it is still there.
enum Venue {
    Nowhere,
    Table(Arc<Table>),
    Class(Arc<Classroom>, Role),
}

impl Session {
    pub fn greet(
        shared: Arc<Shared>,
        peer: Arc<Peer>,
        source: Source,
        context: &mut Context,
    ) -> Self {
        let greeting = ServerMessage::Greeting {
            protocol: wire::VERSION,
            server: shared.server_id.as_str().into(),
            heartbeat_ms: context.services.settings.heartbeat.as_millis() as u64,
            page: Some(web::VERSION.into()),
        };
        context.send(&peer, greeting);
        Self {
            shared,
            peer,
            source,
            meter: Meter::new(source.address),
            player: None,
            rank: Rank::Player,
            is_browser: false,
            venue: Venue::Nowhere,
            files: None,
            wait: None,
            request_id: None,
            has_quit: false,
        }
    }

    /// Decodes a request, checks its quota, applies it and replies.
    pub fn receive(&mut self, message: &[u8], context: &mut Context) {
        self.respond(wire::request_id(message), context, |session, context| {
            let request = wire::decode(message)?;
            let charge = session.check_quota(&request, context)?;
            session.apply(request, context)?;
            session.meter.charge(charge, &session.shared.quotas, context.now);
            Ok(())
        });
    }

    fn check_quota(
        &self,
        request: &ClientMessage,
        context: &mut Context,
    ) -> Result<Charge, Refusal> {
        let player = self.player.as_ref().map(|player| player.id);
        let charge = self.meter.check(request, player, &self.shared.quotas, context.now);
        charge.inspect_err(|refusal| self.on_limit(refusal, context))
    }

    #[rustfmt::skip]
    fn apply(&mut self, request: ClientMessage, context: &mut Context) -> Result<(), Refusal> {
        use ClientMessage::*;
        match request {
            // These get no reply.
            Pong | Bye | Secure => {
                context.writer.reply_to = None;
                self.has_quit = request == Bye;
                if request == Secure { self.secure() } else { Ok(()) }
            }
            Hello(hello) => self.hello(hello, context),
            About { name } => self.about(&name, context),
            Lobby => self.show_lobby(context),
            Enter { name, game, watch } => {
                self.enter(name.as_deref(), game, watch == Some(true), context)
            }
            _ if self.player.is_none() => Err(Refusal::NotIdentified),

            Move { .. } | Replay { .. } | Ready | Guess { .. } | Skip | Bot { .. }
            | Answer { .. } | Reason { .. } | Next { .. } | Close | Reopen | TakeBack | End
            | Configure(_) | Students { .. } | Remove { .. } | Restore { .. } | Quote { .. } => {
                self.play(&request, context)
            }
            Pair { .. } | Create { .. } | Join { .. } | Watch { .. } | Again => {
                self.take_seat(request, context)
            }
            Leave => self.leave(context),
            Leaderboard => self.show_leaderboard(context),
            Say { text, to } => self.say(&text, to.as_deref(), context),
            Links => self.links(context),

            Host(request) => self.host(&request, context),
            Attend { game } => self.attend(game, context),
            Classes { search, offset, joined } => {
                self.classes(search, offset, joined == Some(true), context)
            }
            Debrief { game } => self.read(game, context, Classroom::debrief),
            Picks { game, round, offset } => {
                self.read(game, context, move |room, host, context| {
                    room.picks(host, round, offset, context)
                })
            }
            Reasons { game, round, from, to, offset } => {
                self.read(game, context, move |room, host, context| {
                    room.reasons(host, round, (from, to), offset, context)
                })
            }
            Erase { game, players } => self.erase(game, players, context),
            Delete { game } => self.delete(game, context),

            Export { game, format, anonymous, offset } => {
                self.export(game, format, anonymous == Some(true), offset.unwrap_or(0), context)
            }
            Download { offset } => self.download(offset, context),
            Upload { offset, data } => self.upload(offset, &data, context),
            ClassList { column } => self.class_list(column, context),
            Credit { games, gradebook, column } => {
                self.credit(games, gradebook == Some(true), column, context)
            }

            Invite { game } => self.invite(game, context),
            Claim { key } => self.claim(key.trim(), context),
            OnlyClasses { on } => self.set_only_classes(on, context),
            LetIn => self.let_in(context),
        }
    }

    /// Takes a request to the table or the class that this connection is at.
    fn play(&self, request: &ClientMessage, context: &mut Context) -> Result<(), Refusal> {
        let (player, peer) = (self.player()?, &self.peer);
        let played = match (&self.venue, request) {
            (Venue::Table(table), ClientMessage::Bot { count, strategy }) => {
                let (count, strategy) = Strategy::for_request(*count, strategy.as_deref())?;
                table.add_bots(player.id, peer, count, strategy, context)
            }
            (Venue::Table(table), _) => table.request(player, peer, request, context),
            (Venue::Class(room, _), _) => room.request(player.id, peer, request, context),
            (Venue::Nowhere, _) => None,
        };
        played.unwrap_or(Err(Refusal::NotInGame))
    }

    /// Does some or all of a request's work, and sees to it that the request gets its one reply.
    fn respond(
        &mut self,
        id: Option<Value>,
        context: &mut Context,
        work: impl FnOnce(&mut Self, &mut Context) -> Result<(), Refusal>,
    ) {
        context.writer.reply_to = id.map(|id| (self.peer.clone(), id));
        context.writer.reply_after = None;
        match work(self, context) {
            Err(refusal) => self.reply(refusal.into(), context),
            Ok(()) if self.wait.is_some() => {
                self.request_id = context.writer.reply_to.take().map(|(_, id)| Box::new(id));
            }
            Ok(()) if context.writer.reply_to.is_some() => self.reply(ServerMessage::Done, context),
            Ok(()) => {}
        }
    }

    /// Waits for the disk if the request has changed anything, or has looked at a class that has.
    fn reply(&self, message: ServerMessage, context: &mut Context) {
        let receipt = context.writer.reply_after.take();
        context.send_after(receipt.as_ref(), [&self.peer], message);
    }

    fn leave(&mut self, context: &mut Context) -> Result<(), Refusal> {
        let (id, peer) = (self.player()?.id, &self.peer);
        let left = match &self.venue {
            Venue::Table(table) => table.leave(id, peer, context),
            Venue::Class(room, _) => room.leave(id, peer, context),
            Venue::Nowhere => None,
        };
        left.ok_or(Refusal::NotInGame)?;
        // A table is remembered, for `again`.
        if matches!(self.venue, Venue::Class(..)) {
            self.venue = Venue::Nowhere;
        }
        let lobby = self.shared.lobby.lock().view(true);
        self.reply(lobby, context);
        Ok(())
    }

    /// The connection has ended. Says whether the player is expected back.
    pub fn disconnect(&mut self, how: Parting, context: &mut Context) -> bool {
        self.meter.close(&self.shared.quotas, context.now);
        let Some(player) = &self.player else { return false };
        let (id, peer) = (player.id, &self.peer);
        let is_kept = match &self.venue {
            Venue::Table(table) => table.disconnect(id, peer, how, context) == Some(true),
            Venue::Class(room, _) if how == Parting::Quit => {
                room.leave(id, peer, context);
                false
            }
            Venue::Class(room, _) => room.detach(id, peer, context).is_some(),
            Venue::Nowhere => false,
        };
        self.shared.lobby.lock().players.sign_out(id, peer);
        let went = match how {
            Parting::Quit => "left",
            Parting::Broken => "disconnected",
            Parting::Silent => "answered no ping, and was dropped",
            Parting::Dropped => "was disconnected by the server",
        };
        let seat = if is_kept { "; their seat is kept for now" } else { "" };
        context.services.console.note(format_args!("{player} {went}{seat}."));
        is_kept
    }

    pub fn is_identified(&self) -> bool {
        self.player.is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn is_in_class(&self) -> bool {
        let lobby = self.shared.lobby.lock();
        let entry = self.player.as_ref().and_then(|player| lobby.players.get(player.id));
        entry.is_some_and(|entry| matches!(entry.whereabouts, Whereabouts::InClass(_)))
    }

    pub fn priority(&self) -> Priority {
        match self.venue {
            _ if self.rank > Rank::Player => Priority::InClass,
            Venue::Class(_, Role::Host | Role::Player) => Priority::InClass,
            Venue::Class(_, Role::Watcher) | Venue::Table(_) => Priority::Playing,
            Venue::Nowhere => Priority::Idle,
        }
    }

    fn player(&self) -> Result<&Player, Refusal> {
        self.player.as_ref().ok_or(Refusal::NotIdentified)
    }

    fn player_with_ticket(&self) -> Result<&Player, Refusal> {
        Some(self.player()?).filter(|player| !player.is_guest()).ok_or(Refusal::TicketRequired)
    }

    /// The table at which it has a seat.
    fn table(&self, context: &mut Context) -> Option<&Arc<Table>> {
        let Venue::Table(table) = &self.venue else { return None };
        let id = self.player.as_ref()?.id;
        context.aside(|context| table.role_of(id, &self.peer, context)).map(|_| table)
    }

    /// The class that it attends, its role there, and whether that class is running.
    fn classroom(&self, context: &mut Context) -> Option<(&Arc<Classroom>, Role, bool)> {
        let Venue::Class(room, _) = &self.venue else { return None };
        let (role, is_running) = room.role_of(self.player.as_ref()?.id, &self.peer, context)?;
        Some((room, role, is_running))
    }
}
