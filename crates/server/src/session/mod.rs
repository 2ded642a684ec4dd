//! One connection's conversation: who it is, where it sits, and what each request does.
//!
//! A request that has to wait for the disk is *held*. The worker reads no further on this
//! connection until it is done, which keeps requests in order, and serves its others meanwhile.

mod awaited;
mod chat;
mod identify;
mod seating;

use crate::hall::{Allowance, Blocked, Errand, Game, Parting, Scene, Table};
use crate::link::Link;
use crate::records::not_the_host;
use awaited::Awaited;
use core_rules::wire::{self, ClientMessage, Role, ServerMessage};
use core_rules::{Code, GameId, Player, Refusal, Ticket};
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
    joins: Allowance,
    held: Option<Box<Held>>,
}

enum Held {
    /// Its table is saving.
    Request(ClientMessage),
    Ticket(Awaited<Ticket>),
    Reply(Awaited<ServerMessage>),
}

/// Why a request has not been carried out.
enum Stop {
    Refused(Refusal),
    /// The link will be rung when it is worth trying again.
    Held,
    /// Its first step is done, and this is the next.
    Then(Held),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Session {
    pub fn greet(link: Arc<Link>, address: IpAddr, errand: &mut Errand) -> Self {
        let greeting = ServerMessage::Greeting {
            protocol: wire::VERSION,
            server: errand.hall.server_id.as_str().into(),
            heartbeat_ms: errand.hall.settings.heartbeat.as_millis() as u64,
        };
        errand.post.send(&link, &greeting);
        let joins = Allowance::for_joining(errand.now);
        Self { link, address, player: None, table: None, hosted: None, joins, held: None }
    }

    pub fn is_identified(&self) -> bool {
        self.player.is_some()
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// When to try again even if the link has not been rung, so as to give up on the disk.
    pub fn retry_at(&self, now: Instant) -> Option<Instant> {
        match self.held.as_deref()? {
            Held::Ticket(Awaited { give_up_at, .. }) | Held::Reply(Awaited { give_up_at, .. }) => {
                Some(*give_up_at)
            }
            Held::Request(_) => None,
        }
        .filter(|&at| at > now)
    }

    pub fn request(&mut self, request: ClientMessage, errand: &mut Errand) {
        let done = self.carry_out(&request, errand);
        self.conclude(done, Held::Request(request), errand);
    }

    /// Tries a held request again.
    pub fn retry(&mut self, errand: &mut Errand) {
        let Some(held) = self.held.take() else { return };
        let done = match &*held {
            Held::Request(request) => self.carry_out(request, errand),
            Held::Ticket(ticket) => ticket.get(errand.now).and_then(|t| self.sign_in(t, errand)),
            Held::Reply(reply) => reply.get(errand.now).map(|r| errand.post.send(&self.link, r)),
        };
        self.conclude(done, *held, errand);
    }

    /// The connection has ended. Says whether a seat is kept for the player, or gives `None` if
    /// this is held and must be called again.
    pub fn part(&mut self, how: Parting, errand: &mut Errand) -> Option<bool> {
        let Some(player) = self.player.clone() else { return Some(false) };
        let parted =
            self.at_table(errand, |game, scene, player, role| scene.part(game, player, role, how));
        let kept = parted.ok()?.unwrap_or(false);
        errand.hall.lobby.lock().roster.sign_out(player.id, &self.link);
        let went = match how {
            Parting::Quit => "left",
            Parting::Broken => "disconnected",
            Parting::Dropped => "stopped answering and was dropped",
        };
        let seat = if kept { "; their seat is kept for now" } else { "" };
        errand.hall.console.note(format_args!("{player} {went}{seat}."));
        Some(kept)
    }

    fn conclude(&mut self, done: Result<(), Stop>, held: Held, errand: &mut Errand) {
        match done {
            Ok(()) => {}
            Err(Stop::Refused(refusal)) => {
                errand.post.send(&self.link, &ServerMessage::Error(refusal))
            }
            Err(Stop::Held) => self.held = Some(Box::new(held)),
            Err(Stop::Then(next)) => {
                self.held = Some(Box::new(next));
                self.retry(errand);
            }
        }
    }

    fn carry_out(&mut self, request: &ClientMessage, errand: &mut Errand) -> Result<(), Stop> {
        use ClientMessage::*;
        match request {
            Pong | Bye => Ok(()),
            Hello { nickname, ticket } => {
                self.hello(nickname.as_deref(), ticket.as_deref(), errand)
            }
            _ if !self.is_identified() => Err(not_identified().into()),
            Say { text, to } => self.say(text, to.as_deref(), errand),
            Leaderboard | Lobby => self.list(request, errand),
            Pair => self.pair(errand),
            Create { name } => self.create(name, errand),
            Join { name } => self.join(name.as_deref(), Role::Player, errand),
            Watch { name } => self.join(Some(name), Role::Watcher, errand),
            Host { name, rounds, fraction } => self.host(name, *rounds, *fraction, errand),
            Leave => self.leave(errand),
            Picks { round, game } => self.picks(*round, *game, errand),
            Move { .. } | Replay { .. } | Ready | Guess { .. } | Next | Close => {
                let played = self.at_table(errand, |game, scene, player, role| {
                    game.request(player, role, request, scene)
                });
                Ok(played?.ok_or_else(not_in_game)??)
            }
        }
    }

    fn list(&mut self, request: &ClientMessage, errand: &mut Errand) -> Result<(), Stop> {
        // A result of this player's that is on its way to disk belongs in the answer.
        self.is_seated(errand)?;
        let answer = match request {
            ClientMessage::Lobby => errand.hall.lobby.lock().view(),
            _ => ServerMessage::Leaderboard(errand.hall.recorder.leaderboard()),
        };
        errand.post.send(&self.link, &answer);
        Ok(())
    }

    /// Picks come from the records, not the table, so a host can fetch them after the class too.
    fn picks(&mut self, round: i64, game: Option<GameId>, errand: &mut Errand) -> Result<(), Stop> {
        self.is_seated(errand)?;
        let game = game.or(self.hosted).ok_or_else(not_the_host)?;
        let (awaited, reply) = Awaited::new(&self.link, errand.now);
        errand.hall.recorder.fetch_picks(self.player()?.id, game, round, reply);
        Err(Stop::Then(Held::Reply(awaited)))
    }

    fn player(&self) -> Result<&Player, Refusal> {
        self.player.as_ref().ok_or_else(not_identified)
    }

    fn is_seated(&mut self, errand: &mut Errand) -> Result<bool, Stop> {
        Ok(self.at_table(errand, |_, _, _, _| ())?.is_some())
    }

    /// Acts at this connection's table, under its lock. Gives `None` if it has no seat.
    fn at_table<T>(
        &mut self,
        errand: &mut Errand,
        action: impl FnOnce(&mut dyn Game, &mut Scene, &Player, Role) -> T,
    ) -> Result<Option<T>, Stop> {
        let (Some(table), Some(player)) = (&self.table, &self.player) else { return Ok(None) };
        let visit = table.visit(errand, &self.link, |game, scene| {
            let role =
                scene.role_of(player.id).filter(|_| scene.is_seated_by(player.id, &self.link))?;
            Some(action(game, scene, player, role))
        });
        match visit {
            Ok(Some(result)) => Ok(Some(result)),
            Err(Blocked::Saving) => Err(Stop::Held),
            Ok(None) | Err(Blocked::Closed) => {
                self.table = None;
                Ok(None)
            }
        }
    }
}

fn not_identified() -> Refusal {
    Code::NotIdentified.because("Send hello first.")
}

fn not_in_game() -> Refusal {
    Code::NotInGame.because("You are not in a game.")
}
