//! `hello`: becoming a player, and taking over from an earlier connection.

use super::{Awaited, Held, Session, Stop};
use crate::hall::{Blocked, Errand, Lobby};
use core_rules::wire::{Reason, Role, ServerMessage};
use core_rules::{Code, Player, Ticket};

impl Session {
    pub(super) fn hello(
        &mut self,
        nickname: Option<&str>,
        ticket: Option<&str>,
        errand: &mut Errand,
    ) -> Result<(), Stop> {
        if self.is_identified() {
            return Err(Code::BadRequest.because("You have already said hello.").into());
        }
        let hall = errand.hall;
        let (awaited, reply) = Awaited::new(&self.link, errand.now);
        match (nickname, ticket) {
            (None, None) => {
                let guest = Player { id: hall.new_player_id(), nickname: None };
                self.welcome(&guest, None, false, &mut hall.lobby.lock(), errand);
                return Ok(());
            }
            (Some(nickname), None) => {
                let nickname = nickname.parse()?;
                hall.recorder.issue_ticket(hall.new_player_id(), nickname, reply);
            }
            (None, Some(ticket)) => {
                let ticket = ticket.parse()?;
                // Coming back to a seat must not depend on the disk.
                if hall.lobby.lock().roster.knows(&ticket) {
                    return self.sign_in(&ticket, errand);
                }
                hall.recorder.check_ticket(ticket, reply);
            }
            (Some(_), Some(_)) => {
                return Err(Code::BadRequest
                    .because("Send a nickname or a ticket, not both.")
                    .into());
            }
        }
        Err(Stop::Then(Held::Ticket(awaited)))
    }

    /// The takeover happens under the locks of both the player's table and the lobby, so the old
    /// connection's last request comes wholly before it or has no effect.
    pub(super) fn sign_in(&mut self, ticket: &Ticket, errand: &mut Errand) -> Result<(), Stop> {
        let hall = errand.hall;
        let player = Player { id: ticket.id, nickname: Some(ticket.nickname.clone()) };
        // Each further pass means that the player's seat changed between the two locks.
        loop {
            let mut lobby = hall.lobby.lock();
            let Some(table) = lobby.roster.table_of(player.id) else {
                self.welcome(&player, Some(ticket), false, &mut lobby, errand);
                return Ok(());
            };
            drop(lobby);
            let link = self.link.clone();
            let visit = table.visit(errand, &link, |game, scene| {
                let role = scene.role_of(player.id)?;
                let seated = game.is_resumable();
                self.welcome(&player, Some(ticket), seated, &mut hall.lobby.lock(), scene.errand);
                if seated {
                    scene.resume(game, &player, role, &link);
                    self.hosted = game.class_id().filter(|_| role == Role::Host);
                } else {
                    scene.unseat(game, player.id);
                }
                Some(())
            });
            match visit {
                Ok(Some(())) => {
                    self.table = Some(table);
                    return Ok(());
                }
                Err(Blocked::Saving) => return Err(Stop::Held),
                Ok(None) | Err(Blocked::Closed) if self.is_identified() => return Ok(()),
                Ok(None) | Err(Blocked::Closed) => {}
            }
        }
    }

    /// Runs under the lobby's lock, so that no chat comes between these messages.
    fn welcome(
        &mut self,
        player: &Player,
        ticket: Option<&Ticket>,
        seated: bool,
        lobby: &mut Lobby,
        errand: &mut Errand,
    ) {
        if let Some(replaced) = lobby.roster.sign_in(player, ticket, &self.link) {
            errand.post.close(&replaced, Some(Reason::Replaced));
        }
        self.player = Some(player.clone());
        let welcome =
            ServerMessage::Welcome { player: player.clone(), ticket: ticket.cloned(), seated };
        errand.post.send(&self.link, &welcome);
        if ticket.is_some() {
            let leaderboard = ServerMessage::Leaderboard(errand.hall.recorder.leaderboard());
            errand.post.send(&self.link, &leaderboard);
            errand.post.send(&self.link, &lobby.view());
        }
        errand.hall.console.note(format_args!("{player} connected from {}.", self.address));
    }
}
