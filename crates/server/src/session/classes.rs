//! Opening a class, and finding the way into one.

use super::waiting::unreadable;
use super::{Place, Session};
use crate::classroom::{Classroom, Entry};
use crate::context::Context;
use crate::lobby::Whereabouts;
use crate::records::{Membership, Rank, Reader};
use core_rules::class::Header;
use core_rules::wire::{self, About, HostRequest, ServerMessage};
use core_rules::{GameId, GameName, Refusal};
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
        self.arrive(room.clone(), Entry::Open, context)?;
        self.shared.lobby.lock().announce(&room.name, context);
        Ok(())
    }

    pub(super) fn attend(&mut self, game: GameId, context: &mut Context) -> Result<(), Refusal> {
        self.check_not_seated(context)?;
        self.go_to_class(game, Entry::Attend, context)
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
        self.go_to_class(game, Entry::Join { answer, network }, context)
    }

    pub(super) fn go_to_class(
        &mut self,
        game: GameId,
        entry: Entry,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let members_only = matches!(entry, Entry::Attend);
        self.with_class(game, members_only, context, |session, room, context| {
            session.arrive(room, entry, context)
        })
    }

    /// The running class of that name.
    pub(super) fn class_called(&self, name: &str) -> Option<GameId> {
        self.shared.lobby.lock().directory.about(&name.parse().ok()?)?.game
    }

    /// Stops attending any other class than the one in `place`.
    pub(super) fn move_to(&mut self, place: Place, context: &mut Context) {
        if let (Place::Class(old, _), Some(player)) =
            (std::mem::replace(&mut self.place, place), &self.player)
            && !matches!(&self.place, Place::Class(new, _) if new.id == old.id)
        {
            context.aside(|context| old.detach(player.id, &self.peer, context));
        }
    }

    /// Tells a browser where it stands at an address. The reply comes last, after any table.
    pub(super) fn enter(
        &mut self,
        name: Option<&str>,
        game: Option<GameId>,
        watches: bool,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let name: Option<GameName> = name.and_then(|name| name.parse().ok());
        let about = name.as_ref().and_then(|name| self.shared.lobby.lock().directory.about(name));
        let (running, is_unused) = (about.as_ref().and_then(|about| about.game), about.is_none());
        let mut place = wire::Place { about, ..Default::default() };
        let Some(player) = self.player.clone() else { return self.tell_place(place, context) };
        if let Some(table) = self.table(context) {
            context.aside(|context| table.show_again(player.id, &self.peer, context));
            return self.tell_place(place, context);
        }
        if matches!(self.place, Place::Class(..)) || running.is_some() {
            self.move_to(Place::Nowhere, context);
            // A terminal that is nowhere else is in the lobby.
            let whereabouts =
                if self.is_browser { Whereabouts::Outside } else { Whereabouts::AmongFriends };
            self.shared.lobby.lock().players.move_to(player.id, &self.peer, whereabouts);
        }

        // The classes that the address may mean, best first.
        let (classrooms, now) = (self.shared.classrooms.clone(), context.now);
        let ended = name
            .as_ref()
            .filter(|_| watches && is_unused)
            .and_then(|name| classrooms.lately_ended(name, now));
        let name = name.filter(|_| !watches && (is_unused || running.is_some()));
        if game.or(running).or(ended).is_none() && name.is_none() {
            return self.tell_place(place, context);
        }
        let is_operator = self.rank == Rank::Operator;
        let look_up = move |reader: &Reader| {
            let memberships = reader.memberships(player.id).map_err(unreadable)?;
            let is_past = |it: &&Membership| {
                name.as_ref().is_some_and(|name| name.key() == it.class.name.key())
            };
            let past = memberships.iter().find(is_past).map(|it| it.class.id);
            let game = game
                .filter(|&game| is_operator || reader.has_member(game, player.id).unwrap_or(false));
            let ids = [game.or(running).or(ended), past.filter(|&past| Some(past) != running)];
            let rooms =
                ids.into_iter().flatten().filter_map(|id| classrooms.load(id, reader, now).ok());
            let rooms: Vec<_> = rooms.collect();
            if let Some(plan) =
                running.and_then(|id| reader.header(id).ok()?).map(|header| header.plan)
            {
                let is_alike = |it: &Membership| {
                    it.class.plan.host == plan.host && it.class.plan.ask == plan.ask
                };
                let answer = memberships.into_iter().filter(is_alike).find_map(|it| it.answer);
                place.answer = answer.map(|answer| answer.as_str().into());
            }
            Ok((place, rooms))
        };
        self.hand_off(
            &context.services.lookups,
            look_up,
            move |session, (mut place, rooms), context| {
                context
                    .aside(|context| session.enter_first_of(rooms, watches, &mut place, context))?;
                session.tell_place(place, context)
            },
        )
    }

    fn enter_first_of(
        &mut self,
        rooms: Vec<Arc<Classroom>>,
        watches: bool,
        place: &mut wire::Place,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let visitor = self.visitor()?;
        for room in rooms {
            let about = self.shared.lobby.lock().directory.about(&room.name);
            let entered = match watches {
                true => room.enter(&visitor, Entry::Watch, context).map_err(|_| None),
                false => room.resume(&visitor, context, |_| {}),
            };
            // Having been removed from an earlier class of this name keeps nobody from a new one.
            let has_successor =
                matches!(about, Some(About { game: Some(id), .. }) if id != room.id);
            match entered {
                Ok(role) => {
                    place.attending = Some(room.id);
                    self.place = Place::Class(room, role);
                }
                Err(Some(standing)) if !has_successor || place.about.is_none() => {
                    place.standing = Some(standing)
                }
                Err(_) => continue,
            }
            place.about = about;
            break;
        }
        Ok(())
    }

    fn tell_place(&self, place: wire::Place, context: &mut Context) -> Result<(), Refusal> {
        let place = wire::Place {
            may_host: self.may_host(),
            operator: self.rank == Rank::Operator,
            only_classes: self.shared.lobby.lock().only_classes,
            public: context.services.settings.public_url.is_some(),
            ..place
        };
        self.reply(ServerMessage::Place(Box::new(place)), context);
        Ok(())
    }

    fn arrive(
        &mut self,
        room: Arc<Classroom>,
        entry: Entry,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let role = room.enter(&self.visitor()?, entry, context)?;
        self.move_to(Place::Class(room, role), context);
        Ok(())
    }

    pub(super) fn check_not_seated(&self, context: &mut Context) -> Result<(), Refusal> {
        self.table(context).map_or(Ok(()), |_| Err(Refusal::AlreadyInGame))
    }
}
