//! `secure` and `hello`: becoming a player, and taking over from an earlier connection.

use super::waiting::{Wait, unreadable};
use super::{Session, Venue};
use crate::classroom::Visitor;
use crate::context::Context;
use crate::games::Client;
use crate::records::{Change, Rank, Reader, random_secret};
use core_rules::wire::{self, Hello, Reason, ServerMessage};
use core_rules::{Player, Refusal, Role, Ticket};

/// Who has said `hello`, and how.
struct Identity {
    player: Player,
    ticket: Option<Ticket>,
    tab: Option<u128>,
}

impl Session {
    pub(super) fn secure(&mut self) -> Result<(), Refusal> {
        let mut reply = Vec::new();
        wire::write_json(&mut reply, &ServerMessage::Secure);
        let has_begun = !self.is_identified() && self.peer.begin_tls(&self.shared.tls, &reply);
        has_begun.ok_or(Refusal::TlsTooLate)
    }

    pub(super) fn hello(&mut self, hello: Hello, context: &mut Context) -> Result<(), Refusal> {
        if self.is_identified() {
            return Err(Refusal::SecondHello);
        }
        let tab = hello.tab.as_deref().map(read_tab).transpose()?;
        let (bot, is_resuming) = (hello.bot == Some(true), hello.resume == Some(true));
        let holder = move |ticket: Ticket| {
            let player = Player { bot, ..Player::new(ticket.id, Some(ticket.nickname.clone())) };
            Identity { player, ticket: Some(ticket), tab }
        };
        match (hello.nickname, hello.ticket) {
            (None, None) => {
                let earlier =
                    tab.and_then(|tab| self.shared.lobby.lock().players.guest_in(tab).cloned());
                let new = || Player { bot, ..Player::new(context.services.new_player_id(), None) };
                self.sign_in(
                    &Identity { player: earlier.unwrap_or_else(new), ticket: None, tab },
                    context,
                )
            }
            (Some(nickname), None) => {
                let nickname = nickname.parse()?;
                let ticket = Ticket {
                    id: context.services.new_player_id(),
                    nickname,
                    secret: random_secret(),
                };
                let receipt = context.save(Change::Ticket(ticket.clone()));
                let rest = move |it: &mut Self, context: &mut Context| {
                    it.sign_in(&holder(ticket), context)
                };
                self.wait = Some(Box::new(Wait::Ticket(receipt, Box::new(rest))));
                Ok(())
            }
            (None, Some(ticket)) => {
                let ticket: Ticket = ticket.parse()?;
                let check = |reader: &Reader| {
                    let rank = reader.rank_of(&ticket).map_err(unreadable)?;
                    Ok((ticket, rank.ok_or(Refusal::UnknownTicket)?))
                };
                self.hand_off(
                    &context.services.lookups,
                    check,
                    move |session, (ticket, rank), context| {
                        let lobby = session.shared.lobby.lock();
                        if is_resuming
                            && lobby.players.get(ticket.id).is_some_and(|other| other.tab != tab)
                        {
                            return Err(Refusal::Replaced);
                        }
                        drop(lobby);
                        session.rank = rank;
                        session.sign_in(&holder(ticket), context)
                    },
                )
            }
            (Some(_), Some(_)) => Err(Refusal::NicknameAndTicket),
        }
    }

    /// Takes back any seat that they have, or else for a terminal the class that it last attended.
    fn sign_in(&mut self, identity: &Identity, context: &mut Context) -> Result<(), Refusal> {
        let (shared, peer, id) = (self.shared.clone(), self.peer.clone(), identity.player.id);
        self.is_browser = identity.tab.is_some();
        let seat = || shared.lobby.lock().players.get(id)?.table.clone();
        // Each further pass means that the seat went between the two locks.
        while let Some(table) = seat().filter(|_| !self.is_identified()) {
            table.take_over(id, self.client(), &peer, context, |seated, context| {
                self.welcome(identity, seated, context)
            });
            self.venue = Venue::Table(table);
        }
        let last_class = shared
            .classrooms
            .last_attended_by(id)
            .filter(|_| !self.is_browser && !self.is_identified());
        if let Some(room) = last_class {
            let visitor = self.visitor_as(identity.player.clone());
            if let Ok(role) =
                room.resume(&visitor, context, |context| self.welcome(identity, true, context))
            {
                self.venue = Venue::Class(room, role);
            }
        }
        if !self.is_identified() {
            self.welcome(identity, false, context);
        }
        Ok(())
    }

    /// Holds the lobby's lock, so that no chat comes between these messages.
    fn welcome(
        &mut self,
        Identity { player, ticket, tab }: &Identity,
        seated: bool,
        context: &mut Context,
    ) {
        let mut lobby = self.shared.lobby.lock();
        if let Some(replaced) = lobby.players.sign_in(player, &self.peer, *tab) {
            context.writer.close(&replaced, Some(Reason::Replaced));
        }
        self.player = Some(player.clone());
        context.send(
            &self.peer,
            ServerMessage::Welcome { player: player.clone(), ticket: ticket.clone(), seated },
        );
        if ticket.is_some() && !self.is_browser {
            context.send(&self.peer, super::lobby::leaderboard(&lobby, context));
            context.send(&self.peer, lobby.view(true));
        }
        context
            .services
            .console
            .note(format_args!("{player} connected from {}.", self.source.address));
    }

    pub(super) fn client(&self) -> Client {
        if self.is_browser { Client::Browser } else { Client::Terminal }
    }

    pub(super) fn visitor(&self) -> Result<Visitor, Refusal> {
        Ok(self.visitor_as(self.player()?.clone()))
    }

    fn visitor_as(&self, player: Player) -> Visitor {
        let (is_operator, is_browser) = (self.rank == Rank::Operator, self.is_browser);
        Visitor { player, peer: self.peer.clone(), is_operator, is_browser }
    }

    /// Whether it may open a class, or attends one as a host.
    pub(super) fn check_is_host(&self, context: &mut Context) -> Result<(), Refusal> {
        let is_host =
            self.may_host() || self.classroom(context).is_some_and(|it| it.1 == Role::Host);
        is_host.ok_or(Refusal::OnlyHost)
    }
}

fn read_tab(digits: &str) -> Result<u128, Refusal> {
    let tab = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 32);
    tab.ok_or_else(|| Refusal::Unreadable { detail: "a tab is 32 hexadecimal digits".into() })
}
