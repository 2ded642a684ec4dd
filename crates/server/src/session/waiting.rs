//! A request may have to wait for the disk. Its worker serves the other connections meanwhile, and
//! finishes the request when it is woken.

use super::Session;
use crate::classroom::Classroom;
use crate::context::Context;
use crate::records::{Rank, Reader, ReaderThread, Receipt};
use core_rules::{GameId, PlayerId, Refusal, Role};
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

/// The rest of a request.
type Rest = Box<dyn FnOnce(&mut Session, &mut Context) -> Result<(), Refusal> + Send>;

pub enum Wait {
    /// The request is refused if this save fails.
    Ticket(Receipt, Rest),
    /// A reader thread fills this in.
    Job(Arc<Mutex<Option<Rest>>>),
}

impl Wait {
    fn is_over(&self, now: Instant) -> bool {
        match self {
            Self::Ticket(receipt, _) => receipt.is_saved(now).is_some(),
            Self::Job(slot) => slot.lock().is_some(),
        }
    }
}

impl Session {
    pub fn is_waiting(&self) -> bool {
        self.wait.is_some()
    }

    pub fn is_waiting_for_save(&self) -> bool {
        matches!(self.wait.as_deref(), Some(Wait::Ticket(..)))
    }

    /// Finishes the request in hand, if its wait is over.
    pub fn finish_request(&mut self, context: &mut Context) {
        let Some(wait) = self.wait.take_if(|wait| wait.is_over(context.now)) else { return };
        let rest: Rest = match *wait {
            Wait::Ticket(receipt, rest) if receipt.is_saved(context.now) == Some(true) => rest,
            Wait::Ticket(..) => Box::new(|_, _| Err(Refusal::CannotSaveTickets)),
            Wait::Job(slot) => slot.lock().take().expect("the job is over"),
        };
        let id = self.request_id.take().map(|id| *id);
        self.respond(id, context, rest);
    }

    /// Runs `job` on a reader thread, and then `rest` on this session's own.
    pub(super) fn hand_off<T: Send + 'static>(
        &mut self,
        thread: &ReaderThread,
        job: impl FnOnce(&Reader) -> Result<T, Refusal> + Send + 'static,
        rest: impl FnOnce(&mut Session, T, &mut Context) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<(), Refusal> {
        let (slot, peer) = (Arc::new(Mutex::new(None)), self.peer.clone());
        self.wait = Some(Box::new(Wait::Job(slot.clone())));
        thread.run(move |reader| {
            let done =
                catch_unwind(AssertUnwindSafe(|| job(reader))).unwrap_or(Err(Refusal::CannotRead));
            *slot.lock() = Some(Box::new(|session, context| rest(session, done?, context)));
            peer.wake();
        });
        Ok(())
    }

    /// Goes on with a class, at once if it is in memory. A class is costly to read, so with
    /// `members_only` that is done for nobody else.
    pub(super) fn with_class(
        &mut self,
        id: GameId,
        members_only: bool,
        context: &mut Context,
        rest: impl FnOnce(&mut Session, Arc<Classroom>, &mut Context) -> Result<(), Refusal>
        + Send
        + 'static,
    ) -> Result<(), Refusal> {
        if let Some(room) = self.shared.classrooms.get(id) {
            return rest(self, room, context);
        }
        let member = (members_only && self.rank < Rank::Operator).then_some(self.player()?.id);
        let (classrooms, now) = (self.shared.classrooms.clone(), context.now);
        let load = move |reader: &Reader| {
            if let Some(member) = member {
                role_in(reader, id, member)?;
            }
            classrooms.load(id, reader, now)
        };
        self.hand_off(&context.services.lookups, load, rest)
    }
}

/// For refusing someone without the cost of reading the whole class. They may have been removed.
pub fn role_in(reader: &Reader, class: GameId, player: PlayerId) -> Result<Role, Refusal> {
    reader.header(class).map_err(unreadable)?.ok_or(Refusal::NoSuchClass)?;
    reader.role_in(class, player).map_err(unreadable)?.ok_or(Refusal::NotInClass)
}

pub fn unreadable(_: anyhow::Error) -> Refusal {
    Refusal::CannotRead
}
