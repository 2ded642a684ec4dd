//! Opening a class, and finding the way into one.

use super::{Session, Venue};
use crate::classroom::{Classroom, Entrance};
use crate::context::Context;
use crate::records::Rank;
use core_rules::class::Header;
use core_rules::wire::HostRequest;
use core_rules::{GameId, Refusal};
use std::sync::Arc;

impl Session {
    pub(super) fn host(
        &mut self,
        request: &HostRequest,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        self.check_not_seated(context)?;
        let host = self.player_with_ticket()?.clone();
        if !self.may_host() {
            return Err(Refusal::MayNotHost);
        }
        let header =
            Header::new(GameId(0), request.name.parse()?, host, request, context.wall_ms())?;
        let room = self.shared.classrooms.open(header, context)?;
        self.promote(Rank::Host, context);
        self.arrive(room.clone(), Entrance::Open, context)?;
        self.shared.lobby.lock().announce(&room.name, context);
        Ok(())
    }

    pub(super) fn attend(&mut self, game: GameId, context: &mut Context) -> Result<(), Refusal> {
        self.check_not_seated(context)?;
        self.go_to_class(game, Entrance::Attend, context)
    }

    pub(super) fn join_class(
        &mut self,
        game: GameId,
        answer: Option<&str>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        self.player_with_ticket()?;
        let (answer, network) =
            (answer.map(str::parse).transpose()?, self.shared.network_of(self.source.address));
        self.go_to_class(game, Entrance::Join { answer, network }, context)
    }

    pub(super) fn go_to_class(
        &mut self,
        game: GameId,
        entrance: Entrance,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let members_only = matches!(entrance, Entrance::Attend);
        self.with_class(game, members_only, context, |session, room, context| {
            session.arrive(room, entrance, context)
        })
    }

    /// The running class of that name.
    pub(super) fn class_called(&self, name: &str) -> Option<GameId> {
        self.shared.lobby.lock().directory.about(&name.parse().ok()?)?.game
    }

    /// Stops attending any other class than the one in `venue`.
    pub(super) fn move_to(&mut self, venue: Venue, context: &mut Context) {
        if let (Venue::Class(old, _), Some(player)) =
            (std::mem::replace(&mut self.venue, venue), &self.player)
            && !matches!(&self.venue, Venue::Class(new, _) if new.id == old.id)
        {
            context.aside(|context| old.detach(player.id, &self.peer, context));
        }
    }

    fn arrive(
        &mut self,
        room: Arc<Classroom>,
        entrance: Entrance,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let role = room.enter(&self.visitor()?, entrance, context)?;
        self.move_to(Venue::Class(room, role), context);
        Ok(())
    }

    pub(super) fn check_not_seated(&self, context: &mut Context) -> Result<(), Refusal> {
        self.table(context).map_or(Ok(()), |_| Err(Refusal::AlreadyInGame))
    }
}
