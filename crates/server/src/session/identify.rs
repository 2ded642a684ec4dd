//! `secure` and `hello`: becoming a player, and taking over from an earlier connection.

use super::{Awaited, Handling, Session, Wait};
use crate::lobby::Lobby;
use crate::quota::Quota;
use crate::shared::Context;
use core_rules::wire::{self, Reason, Role, ServerMessage};
use core_rules::{Code, Player, Refusal, Ticket};

impl Session {
    pub(super) fn secure(&mut self, context: &Context) -> Result<(), Refusal> {
        let mut answer = Vec::new();
        wire::write_json(&mut answer, &ServerMessage::Secure);
        if self.is_identified() || !self.link.begin_tls(&context.shared.tls, &answer) {
            return Err(
                Code::BadRequest.because("TLS is begun once, on plain lines, before hello.")
            );
        }
        Ok(())
    }

    pub(super) fn hello(
        &mut self,
        nickname: Option<String>,
        ticket: Option<String>,
        is_bot: bool,
        context: &mut Context,
    ) -> Result<Handling, Refusal> {
        if self.is_identified() {
            return Err(Code::BadRequest.because("You have already said hello."));
        }
        let shared = context.shared;
        let (awaited, reply) = Awaited::new(&self.link, context.now);
        let reply = |answer| reply.send(|| answer);
        match (nickname, ticket) {
            (None, None) => {
                let guest = Player { bot: is_bot, ..Player::new(shared.new_player_id(), None) };
                self.welcome(&guest, None, false, &mut shared.lobby.lock(), context);
                return Ok(Handling::Done);
            }
            (Some(nickname), None) => {
                let nickname = nickname.parse()?;
                shared.quotas.take(self.address, Quota::Tickets, 1, context.now)?;
                shared.recorder.issue_ticket(shared.new_player_id(), nickname, reply);
            }
            (None, Some(ticket)) => {
                let ticket = ticket.parse()?;
                // Coming back to a seat must not depend on the disk.
                if shared.lobby.lock().roster.knows(&ticket) {
                    self.sign_in(&ticket, is_bot, context);
                    return Ok(Handling::Done);
                }
                shared.recorder.check_ticket(ticket, reply);
            }
            (Some(_), Some(_)) => {
                return Err(Code::BadRequest.because("Send a nickname or a ticket, not both."));
            }
        }
        Ok(Handling::Waiting(Wait::Ticket { ticket: awaited, is_bot }))
    }

    pub(super) fn sign_in(&mut self, ticket: &Ticket, is_bot: bool, context: &mut Context) {
        let shared = context.shared;
        let player =
            Player { bot: is_bot, ..Player::new(ticket.id, Some(ticket.nickname.clone())) };
        let link = self.link.clone();
        // Each further pass means that the player's seat went between the two locks.
        while !self.is_identified() {
            let mut lobby = shared.lobby.lock();
            let Some(table) = lobby.roster.table_of(player.id) else {
                return self.welcome(&player, Some(ticket), false, &mut lobby, context);
            };
            drop(lobby);
            table.take_over(&player, &link, context, |role, context| {
                let is_seated = role.is_some();
                self.welcome(&player, Some(ticket), is_seated, &mut shared.lobby.lock(), context);
                if role == Some(Role::Host) {
                    self.hosted = table.info.class_id();
                }
            });
            self.table = Some(table);
        }
    }

    /// Runs under the lobby's lock, so that no chat comes between these messages.
    fn welcome(
        &mut self,
        player: &Player,
        ticket: Option<&Ticket>,
        seated: bool,
        lobby: &mut Lobby,
        context: &mut Context,
    ) {
        if let Some(replaced) = lobby.roster.sign_in(player, ticket, &self.link) {
            context.writer.close(&replaced, Some(Reason::Replaced));
        }
        self.player = Some(player.clone());
        let welcome =
            ServerMessage::Welcome { player: player.clone(), ticket: ticket.cloned(), seated };
        context.send(&self.link, welcome);
        if ticket.is_some() {
            let leaderboard = context.shared.recorder.leaderboard();
            context.send(&self.link, ServerMessage::Leaderboard(leaderboard));
            context.send(&self.link, lobby.view());
        }
        context.shared.console.note(format_args!("{player} connected from {}.", self.address));
    }
}
