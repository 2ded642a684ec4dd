//! `enter`: where a ticket stands at an address of the page.

use super::waiting::unreadable;
use super::{Session, Venue};
use crate::classroom::{Classroom, Classrooms, Entrance};
use crate::context::Context;
use crate::lobby::Whereabouts;
use crate::records::{Rank, Reader};
use core_rules::wire::{Place, ServerMessage};
use core_rules::{GameId, GameName, PlayerId, Refusal, Text};
use std::sync::Arc;
use std::time::Instant;

/// What is known of an address before the records are read.
struct Search {
    player: PlayerId,
    /// The class that it names by its ID, or else by its name.
    class: Option<GameId>,
    /// Anyone may look at that class, and not only its members.
    is_open_to_them: bool,
    /// Under which to look for an earlier class of theirs.
    earlier_name: Option<GameName>,
}

struct Found {
    /// The classes that the address may mean, best first.
    rooms: Vec<Arc<Classroom>>,
    /// Their last answer to the first one's host and question.
    answer: Option<Text>,
}

impl Session {
    /// The reply comes last, after any table.
    pub(super) fn enter(
        &mut self,
        name: Option<&str>,
        game: Option<GameId>,
        watches: bool,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let name: Option<GameName> = name.and_then(|name| name.parse().ok());
        let about = name.as_ref().and_then(|name| self.shared.lobby.lock().directory.about(name));
        let running = about.as_ref().and_then(|about| about.game);
        // A table that has the name hides every class that had it.
        let name = name.filter(|_| about.is_none() || running.is_some());
        let mut place = Place { about, ..Place::default() };
        let Some(player) = self.player.as_ref().map(|player| player.id) else {
            return self.tell_place(place, context);
        };
        if let Some(table) = self.table(context) {
            context.aside(|context| table.show_again(player, &self.peer, context));
            return self.tell_place(place, context);
        }
        if matches!(self.venue, Venue::Class(..)) || running.is_some() {
            self.move_to(Venue::Nowhere, context);
            let whereabouts = Whereabouts::outside_classes(self.is_browser);
            self.shared.lobby.lock().players.move_to(player, &self.peer, whereabouts);
        }

        let (classrooms, now) = (self.shared.classrooms.clone(), context.now);
        let just_ended = || classrooms.lately_ended(name.as_ref().filter(|_| watches)?, now);
        let search = Search {
            player,
            class: game.filter(|_| !watches).or(running).or_else(just_ended),
            is_open_to_them: game.is_none() || watches || self.rank == Rank::Operator,
            earlier_name: name.filter(|_| !watches),
        };
        if search.class.is_none() && search.earlier_name.is_none() {
            return self.tell_place(place, context);
        }
        let look_up =
            move |reader: &Reader| search.run(&classrooms, reader, now).map_err(unreadable);
        self.hand_off(&context.services.lookups, look_up, move |session, found, context| {
            place.answer = found.answer;
            context
                .aside(|context| session.enter_first(found.rooms, watches, &mut place, context))?;
            session.tell_place(place, context)
        })
    }

    /// Attends the first class that lets it, or stops at one in which it has a standing.
    fn enter_first(
        &mut self,
        rooms: Vec<Arc<Classroom>>,
        watches: bool,
        place: &mut Place,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let visitor = self.visitor()?;
        // Having been removed from an earlier class of this name keeps nobody from a new one.
        let running = place.about.as_ref().and_then(|about| about.game);
        for room in rooms {
            let entered = match watches {
                true => room.enter(&visitor, Entrance::Watch, context).map_err(|_| None),
                false => room.resume(&visitor, context, |_| {}),
            };
            match entered {
                Ok(role) => {
                    place.attending = Some(room.id);
                    self.venue = Venue::Class(room.clone(), role);
                }
                Err(Some(standing)) if running.is_none_or(|id| id == room.id) => {
                    place.standing = Some(standing);
                }
                Err(_) => continue,
            }
            place.about = self.shared.lobby.lock().directory.about(&room.name);
            break;
        }
        Ok(())
    }

    fn tell_place(&self, place: Place, context: &mut Context) -> Result<(), Refusal> {
        let place = Place {
            may_host: self.may_host(),
            operator: self.rank == Rank::Operator,
            only_classes: self.shared.lobby.lock().only_classes,
            public: context.services.settings.public_url.is_some(),
            ..place
        };
        self.reply(ServerMessage::Place(Box::new(place)), context);
        Ok(())
    }
}

impl Search {
    fn run(
        self,
        classrooms: &Arc<Classrooms>,
        reader: &Reader,
        now: Instant,
    ) -> anyhow::Result<Found> {
        // One in memory may have members who are not on disk yet, and checks for itself.
        let is_allowed = |id| {
            self.is_open_to_them
                || classrooms.get(id).is_some()
                || matches!(reader.role_in(id, self.player), Ok(Some(_)))
        };
        let first = self.class.filter(|&id| is_allowed(id));
        let class = first.map(|id| reader.header(id)).transpose()?.flatten();
        let mut memberships = reader.memberships(self.player)?.into_iter();
        let name = self.earlier_name.map(|name| name.key());
        let earlier = memberships.as_slice().iter().find(|it| Some(it.class.name.key()) == name);
        let ids =
            first.into_iter().chain(earlier.map(|it| it.class.id).filter(|&id| Some(id) != first));
        let rooms = ids.filter_map(|id| classrooms.load(id, reader, now).ok()).collect();

        let answer = class.and_then(|class| {
            let asked = (&class.plan.host, &class.plan.ask);
            memberships.find_map(|it| {
                it.answer.filter(|_| (&it.class.plan.host, &it.class.plan.ask) == asked)
            })
        });
        Ok(Found { rooms, answer: answer.map(|answer| answer.as_str().into()) })
    }
}
