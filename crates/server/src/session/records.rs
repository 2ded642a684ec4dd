//! The requests that read a class from the records, and so work after it has ended too.

use super::{Awaited, Handling, Session, Wait};
use crate::records::{ClassRecord, not_in_class};
use crate::shared::Context;
use core_rules::class::Debrief;
use core_rules::export::{self, Format};
use core_rules::wire::{FilePart, ServerMessage};
use core_rules::{Code, GameId, Player, Refusal};

/// Kept from its first part to its last, so that all are parts of the same file.
pub struct ExportedFile {
    game: GameId,
    format: Format,
    name: String,
    bytes: Vec<u8>,
}

impl Session {
    pub(super) fn picks(
        &self,
        round: i64,
        game: Option<GameId>,
        context: &Context,
    ) -> Result<Handling, Refusal> {
        let asker = self.player()?.clone();
        let game = game.or(self.hosted).ok_or_else(not_the_host)?;
        let reply = self.read_class(game, context, move |record| {
            let not_closed = || Code::WrongRound.because("That round has not been closed.");
            let class = hosted_by(&asker, record.ok_or_else(not_closed)?)?.class;
            let closed = class.closed.iter().find(|closed| i64::from(closed.number()) == round);
            let closed = closed.ok_or_else(not_closed)?;
            Ok(ServerMessage::Picks { game, round: closed.number(), picks: closed.picks().into() })
        });
        Ok(Handling::Waiting(Wait::Reply(reply?)))
    }

    pub(super) fn classes(&self, context: &Context) -> Result<Handling, Refusal> {
        self.charge_costly(context)?;
        let (awaited, reply) = Awaited::new(&self.link, context.now);
        context.shared.recorder.list_classes(self.player()?.id, |classes| {
            reply.send(|| Ok(ServerMessage::Classes { classes: classes? }));
        });
        Ok(Handling::Waiting(Wait::Reply(awaited)))
    }

    pub(super) fn debrief(&self, game: GameId, context: &Context) -> Result<Handling, Refusal> {
        let asker = self.player()?.clone();
        let reply = self.read_class(game, context, move |record| {
            let record = record.ok_or_else(no_such_class)?;
            if record.class.plan.host != asker && record.class.member(asker.id).is_none() {
                return Err(not_in_class());
            }
            let debrief = Debrief::new(record.lesson(), record.class, asker.id);
            Ok(ServerMessage::Debrief(Box::new(debrief)))
        });
        Ok(Handling::Waiting(Wait::Reply(reply?)))
    }

    pub(super) fn export(
        &mut self,
        game: GameId,
        format: Format,
        offset: usize,
        context: &mut Context,
    ) -> Result<Handling, Refusal> {
        if offset > 0 {
            let file = self.file.take_if(|file| file.game == game && file.format == format);
            let file = file.ok_or_else(|| Code::OutOfRange.because("Ask for offset 0 first."))?;
            self.send_part(*file, offset, context);
            return Ok(Handling::Done);
        }
        let asker = self.player()?.clone();
        let file = self.read_class(game, context, move |record| {
            let ClassRecord { name, class, .. } =
                hosted_by(&asker, record.ok_or_else(no_such_class)?)?;
            let bytes = export::class_file(game, name, class, format).map_err(|error| {
                Code::Unavailable.because(format!("The server cannot make that file: {error}."))
            })?;
            Ok(ExportedFile { game, format, name: export::file_name(game, name, format), bytes })
        });
        Ok(Handling::Waiting(Wait::File(file?)))
    }

    pub(super) fn send_part(&mut self, file: ExportedFile, offset: usize, context: &mut Context) {
        let part = FilePart::new(file.game, file.format, &file.name, &file.bytes, offset);
        self.file = if part.is_last() { None } else { Some(Box::new(file)) };
        context.send(&self.link, ServerMessage::Export(part));
    }

    /// The recorder finds the class, and the reporter makes the answer of it.
    fn read_class<T: Send + 'static>(
        &self,
        game: GameId,
        context: &Context,
        answer: impl FnOnce(Option<ClassRecord>) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<Awaited<T>, Refusal> {
        self.charge_costly(context)?;
        let (awaited, reply) = Awaited::new(&self.link, context.now);
        let reporter = context.shared.reporter.clone();
        context.shared.recorder.read_class(game, self.player()?.id, move |found| {
            reporter.execute(move || {
                reply.send(|| answer(found?.as_ref().and_then(|record| record.as_class())));
            });
        });
        Ok(awaited)
    }
}

fn hosted_by<'a>(asker: &Player, record: ClassRecord<'a>) -> Result<ClassRecord<'a>, Refusal> {
    if record.class.plan.host == *asker { Ok(record) } else { Err(not_the_host()) }
}

fn not_the_host() -> Refusal {
    Code::NotPlaying.because("Only a class's host can ask for its data.")
}

fn no_such_class() -> Refusal {
    Code::NoSuchGame.because("There is no record of that class.")
}
