//! The requests that name a class, and so work after it has ended too.

use super::Session;
use super::waiting::unreadable;
use crate::classroom::{Classroom, Visitor};
use crate::context::Context;
use crate::records::{Rank, Reader, Whose};
use core_rules::wire::ServerMessage;
use core_rules::{GameId, PlayerId, Refusal, Role};
use std::sync::Arc;

impl Session {
    pub(super) fn read(
        &mut self,
        game: GameId,
        context: &mut Context,
        read: impl FnOnce(&Arc<Classroom>, &Visitor, &mut Context) -> Result<ServerMessage, Refusal>
        + Send
        + 'static,
    ) -> Result<(), Refusal> {
        self.with_class(game, true, context, |session, room, context| {
            let reply = read(&room, &session.visitor()?, context)?;
            session.reply(reply, context);
            Ok(())
        })
    }

    pub(super) fn classes(
        &mut self,
        search: Option<String>,
        offset: Option<usize>,
        joined: bool,
        context: &Context,
    ) -> Result<(), Refusal> {
        let whose = if joined {
            Whose::Member(self.player()?.id, Role::Player)
        } else {
            self.hosted_classes()?
        };
        let list = move |reader: &Reader| {
            reader.classes(whose, &search.unwrap_or_default(), offset).map_err(unreadable)
        };
        self.hand_off(&context.services.lookups, list, |session, (page, classes), context| {
            session.reply(ServerMessage::Classes { page, classes }, context);
            Ok(())
        })
    }

    pub(super) fn delete(&mut self, game: GameId, context: &mut Context) -> Result<(), Refusal> {
        self.read(game, context, move |room, owner, context| {
            room.delete(owner, context).map(|()| ServerMessage::Deleted { game })
        })
    }

    /// Without `game`, from all the classes that this player hosts.
    pub(super) fn erase(
        &mut self,
        game: Option<GameId>,
        students: Vec<PlayerId>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        if let Some(game) = game {
            return self.read(game, context, move |room, host, context| {
                if !room.erase(host, &students, &[], context)? {
                    return Err(Refusal::NoneInClass);
                }
                Ok(ServerMessage::Erased { classes: 1 })
            });
        }
        let (whose, classrooms, now) =
            (self.hosted_classes()?, self.shared.classrooms.clone(), context.now);
        let find = move |reader: &Reader| {
            let (found, answers) = reader.find_students(whose, &students).map_err(unreadable)?;
            let load = |(game, students)| Ok((classrooms.load(game, reader, now)?, students));
            let found: Vec<(_, Vec<_>)> = found.into_iter().map(load).collect::<Result<_, _>>()?;
            Ok((found, answers))
        };
        self.hand_off(&context.services.reports, find, |session, (found, answers), context| {
            let host = session.visitor()?;
            let mut classes = 0;
            for (room, students) in &found {
                classes += usize::from(room.erase(&host, students, &answers, context)?);
            }
            if classes == 0 {
                return Err(Refusal::NoneInClass);
            }
            session.reply(ServerMessage::Erased { classes }, context);
            Ok(())
        })
    }

    fn hosted_classes(&self) -> Result<Whose, Refusal> {
        let id = self.player()?.id;
        Ok(if self.rank == Rank::Operator { Whose::Anyones } else { Whose::Member(id, Role::Host) })
    }
}
