//! One connection's conversation: who it is, where it sits, and what each request does.
//!
//! A request may have to wait for the disk. The worker then reads no further on this connection,
//! which keeps its requests in order, and serves its others meanwhile.

mod awaited;
mod chat;
mod identify;
mod playing;
mod records;
mod seating;
mod wanted;

use crate::games::Parting;
use crate::shared::Context;
use crate::table::Table;
use crate::transport::Link;
use awaited::Awaited;
use core_rules::wire::{self, ClientMessage, Role, ServerMessage};
use core_rules::{Code, GameId, Kind, Player, Refusal, Ticket};
use records::ExportedFile;
use serde_json::Value;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

pub struct Session {
    link: Arc<Link>,
    address: IpAddr,
    player: Option<Player>,
    /// Where this connection last sat down. The table knows whether it still sits there.
    table: Option<Arc<Table>>,
    /// The class that this connection hosts or last hosted.
    hosted: Option<GameId>,
    /// How many more moves make its tic-tac-toe pairing a played one.
    moves_owed: u8,
    file: Option<Box<ExportedFile>>,
    /// What the request in hand waits for, and its `id`.
    waiting: Option<Box<(Wait, Option<Value>)>>,
    has_quit: bool,
}

/// How far a request has got, if it has not been refused.
enum Handling {
    Done,
    /// The link will be woken when it is worth looking again.
    Waiting(Wait),
}

enum Wait {
    /// For its turn: so many of the link's holds come first.
    Turn {
        holds: u64,
        request: Box<Result<ClientMessage, Refusal>>,
    },
    Ticket {
        ticket: Awaited<Ticket>,
        is_bot: bool,
    },
    Reply(Awaited<ServerMessage>),
    File(Awaited<ExportedFile>),
}

impl Session {
    pub fn greet(link: Arc<Link>, address: IpAddr, context: &mut Context) -> Self {
        let greeting = ServerMessage::Greeting {
            protocol: wire::VERSION,
            server: context.shared.server_id.as_str().into(),
            heartbeat_ms: context.shared.settings.heartbeat.as_millis() as u64,
        };
        context.send(&link, greeting);
        Self {
            link,
            address,
            player: None,
            table: None,
            hosted: None,
            moves_owed: 0,
            file: None,
            waiting: None,
            has_quit: false,
        }
    }

    pub fn is_identified(&self) -> bool {
        self.player.is_some()
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// When to resume even if the link has not been woken, so as to give up on the disk.
    pub fn deadline(&self) -> Option<Instant> {
        match &self.waiting.as_ref()?.0 {
            Wait::Turn { .. } => None,
            Wait::Ticket { ticket, .. } => Some(ticket.give_up_at),
            Wait::Reply(reply) => Some(reply.give_up_at),
            Wait::File(file) => Some(file.give_up_at),
        }
    }

    pub fn receive(&mut self, message: &[u8], context: &mut Context) {
        let request = wire::decode(message);
        match request {
            Ok(ClientMessage::Pong) => return,
            // A result that the clock has just brought about belongs in these lists.
            Ok(ClientMessage::Leaderboard | ClientMessage::Lobby) => drop(self.role(context)),
            _ => {}
        }
        let handling = self.carry_out_in_turn(request, context);
        self.conclude(handling, || wire::request_id(message), context);
    }

    pub fn resume(&mut self, context: &mut Context) {
        let Some((wait, id)) = self.waiting.take().map(|waiting| *waiting) else { return };
        let handling = self.advance(wait, context);
        self.conclude(handling, || id, context);
    }

    /// The connection has ended. Says whether the player is expected back.
    pub fn disconnect(&mut self, how: Parting, context: &mut Context) -> bool {
        self.settle_pairing(context);
        let Some(player) = &self.player else { return false };
        let table = self.table.as_ref();
        let is_kept = table.and_then(|table| table.disconnect(player, &self.link, how, context));
        context.shared.lobby.lock().roster.sign_out(player.id, &self.link);
        let went = match how {
            Parting::Quit => "left",
            Parting::Broken => "disconnected",
            Parting::Silent => "answered no ping, and was dropped",
            Parting::Dropped => "was disconnected by the server",
        };
        let seat = if is_kept == Some(true) { "; their seat is kept for now" } else { "" };
        context.shared.console.note(format_args!("{player} {went}{seat}."));
        // A class's watcher has no seat kept, but may be a second screen that should come back.
        is_kept.is_some_and(|is_kept| is_kept || table.is_some_and(|t| t.info.kind == Kind::Class))
    }

    /// Even a refusal waits behind any message to this link that is waiting for the disk.
    fn carry_out_in_turn(
        &mut self,
        request: Result<ClientMessage, Refusal>,
        context: &mut Context,
    ) -> Result<Handling, Refusal> {
        if self.link.is_held() {
            return Ok(self.wait_for_turn(request));
        }
        self.carry_out(request?, context)
    }

    fn wait_for_turn(&self, request: Result<ClientMessage, Refusal>) -> Handling {
        let holds = self.link.holds_so_far();
        Handling::Waiting(Wait::Turn { holds, request: Box::new(request) })
    }

    fn advance(&mut self, wait: Wait, context: &mut Context) -> Result<Handling, Refusal> {
        let now = context.now;
        match wait {
            Wait::Turn { holds, request } if self.link.has_released(holds) => {
                return self.carry_out((*request)?, context);
            }
            Wait::Ticket { ticket, is_bot } if ticket.is_over(now) => {
                self.sign_in(&ticket.take()?, is_bot, context);
            }
            Wait::Reply(reply) if reply.is_over(now) => context.send(&self.link, reply.take()?),
            Wait::File(file) if file.is_over(now) => self.send_part(file.take()?, 0, context),
            wait => return Ok(Handling::Waiting(wait)),
        }
        Ok(Handling::Done)
    }

    fn conclude(
        &mut self,
        handling: Result<Handling, Refusal>,
        id: impl FnOnce() -> Option<Value>,
        context: &mut Context,
    ) {
        match handling {
            Ok(Handling::Done) => {}
            Ok(Handling::Waiting(wait)) => self.waiting = Some(Box::new((wait, id()))),
            Err(refusal) => context.send(&self.link, ServerMessage::Error { refusal, id: id() }),
        }
    }

    fn carry_out(
        &mut self,
        request: ClientMessage,
        context: &mut Context,
    ) -> Result<Handling, Refusal> {
        use ClientMessage::*;
        match request {
            Pong => {}
            Bye => self.has_quit = true,
            Secure => self.secure(context)?,
            About { name } => self.about(&name, context)?,
            Hello { nickname, ticket, bot } => {
                return self.hello(nickname, ticket, bot == Some(true), context);
            }
            Lobby => {
                let lobby = context.shared.lobby.lock().view();
                context.send(&self.link, lobby);
            }
            _ if !self.is_identified() => return Err(not_identified()),
            Leaderboard => {
                let leaderboard = context.shared.recorder.leaderboard();
                context.send(&self.link, ServerMessage::Leaderboard(leaderboard));
            }
            Say { text, to } => self.say(&text, to.as_deref(), context)?,
            Links => self.links(context)?,
            Bot { count, strategy } => self.add_bots(count, strategy.as_deref(), context)?,
            Leave => return self.leave(context),
            Pair { .. } | Create { .. } | Join { .. } | Watch { .. } | Again | Host { .. } => {
                return self.take_seat(request, context);
            }
            Move { .. } | Replay { .. } | Ready | Guess { .. } | Answer { .. } => {
                self.play(&request, context)?;
            }
            Next { .. } | Close | End | Configure { .. } | Students | Remove { .. } => {
                self.play(&request, context)?;
            }
            Picks { round, game } => return self.picks(round, game, context),
            Classes => return self.classes(context),
            Debrief { game } => return self.debrief(game, context),
            Export { game, format, offset } => {
                return self.export(game, format, offset.unwrap_or(0), context);
            }
        }
        Ok(Handling::Done)
    }

    fn player(&self) -> Result<&Player, Refusal> {
        self.player.as_ref().ok_or_else(not_identified)
    }

    fn charge_costly(&self, context: &Context) -> Result<(), Refusal> {
        context.shared.quotas.take_costly(self.player()?.id, context.now)
    }

    /// `None` if it has no seat.
    fn role(&self, context: &mut Context) -> Option<Role> {
        self.table.as_ref()?.role_of(self.player.as_ref()?, &self.link, context)
    }
}

fn not_identified() -> Refusal {
    Code::NotIdentified.because("Send hello first.")
}

fn not_in_game() -> Refusal {
    Code::NotInGame.because("You are not in a game.")
}
