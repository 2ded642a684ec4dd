//! Who may host, and what hosts decide for the whole server.

use super::Session;
use crate::context::Context;
use crate::lobby::Whereabouts;
use crate::records::{Change, Rank};
use core_rules::wire::{Reason, ServerMessage};
use core_rules::{GameId, Outcome, Refusal, Role};

impl Session {
    pub(super) fn may_host(&self) -> bool {
        self.rank >= Rank::Host || self.source.is_local && !self.source.may_be_proxied
    }

    /// A guest has the rank only for this connection.
    pub(super) fn promote(&mut self, rank: Rank, context: &mut Context) {
        if let Some(player) =
            self.player.as_ref().filter(|player| rank > self.rank && !player.is_guest())
        {
            context.writer.reply_after = Some(context.save(Change::Rank(player.id, rank)));
        }
        self.rank = self.rank.max(rank);
    }

    pub(super) fn invite(
        &mut self,
        game: Option<GameId>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let issue = move |session: &mut Self, context: &mut Context| {
            let (key, receipt) = session.shared.access.invite(game, context);
            let links = session.shared.site.links(&format!("/host#{key}"));
            context.send_after(
                Some(&receipt),
                [&session.peer],
                ServerMessage::Invitation { links },
            );
            Ok(())
        };
        match game {
            None if self.rank < Rank::Operator => Err(Refusal::OnlyOperator),
            None => issue(self, context),
            Some(game) => self.with_class(game, true, context, move |session, room, context| {
                room.check_owner(&session.visitor()?, context)?;
                issue(session, context)
            }),
        }
    }

    /// The operator's key may be seen on a projector, so it works only on this machine.
    pub(super) fn claim(&mut self, key: &str, context: &mut Context) -> Result<(), Refusal> {
        if self.source.is_local && self.shared.access.is_operator_key(key) {
            self.promote(Rank::Operator, context);
        } else {
            let player = self.player_with_ticket()?.clone();
            if let Some(game) = self.shared.access.class_of(key, context)? {
                let key = key.to_string();
                return self.with_class(game, false, context, move |session, room, context| {
                    let redeem = |context: &Context| session.shared.access.redeem(&key, context);
                    room.add_assistant(player, redeem, context)?;
                    session.reply(ServerMessage::Claimed { game: Some(game) }, context);
                    Ok(())
                });
            }
            self.shared.access.redeem(key, context)?;
            self.promote(Rank::Host, context);
        }
        self.reply(ServerMessage::Claimed { game: None }, context);
        Ok(())
    }

    pub(super) fn set_only_classes(&self, on: bool, context: &mut Context) -> Result<(), Refusal> {
        if !self.may_host() {
            return Err(Refusal::OnlyHost);
        }
        let mut lobby = self.shared.lobby.lock();
        lobby.only_classes = on;
        let receipt = context.save(Change::OnlyClasses(on));
        let tables = if on { lobby.players.tables() } else { Vec::new() };
        drop(lobby);
        context.send_after(Some(&receipt), [&self.peer], ServerMessage::OnlyClasses { on });
        tables.iter().for_each(|table| table.abort(Outcome::Abandoned, Reason::GamesOff, context));
        Ok(())
    }

    pub(super) fn let_in(&self, context: &mut Context) -> Result<(), Refusal> {
        self.check_is_host(context)?;
        self.shared.quotas.let_in(context.now);
        Ok(())
    }

    /// One script can use up the tickets of a whole hall, so the hosts and the console must know.
    pub(super) fn on_limit(&self, refusal: &Refusal, context: &mut Context) {
        if *refusal != Refusal::TooManyTickets || !self.shared.quotas.is_alert_due(context.now) {
            return;
        }
        context.services.console.warn(format_args!(
            "Newcomers from {} are being refused: that address has taken too many tickets. \
             A host can let them in, and so can `gameserver let-in`.",
            self.source.address
        ));
        let lobby = self.shared.lobby.lock();
        let hosts =
            lobby.players.entries().filter(|it| it.whereabouts == Whereabouts::InClass(Role::Host));
        context.send_after(
            None,
            hosts.filter_map(|host| host.peer.as_ref()),
            ServerMessage::Refusing,
        );
    }
}
