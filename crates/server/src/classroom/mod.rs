//! A class in memory, and those who attend it, under one lock.
//!
//! Whatever runs under [`Classroom::lock`] only changes the class and says what to send. The lock
//! then saves the class's edits, and sends each message with that save's receipt. So nothing about a
//! class can be told ahead of the disk, whatever the request and whatever the message.

mod attendance;
mod classrooms;
mod controls;
mod deadlines;
mod reading;
mod students;
mod views;

pub use attendance::Visitor;
pub use classrooms::Classrooms;
pub use students::Entrance;

use crate::context::Context;
use crate::games::Occupancy;
use crate::lobby::Whereabouts;
use crate::records::{Change, GameRecord, Receipt};
use crate::transport::Peer;
use attendance::{Attendance, Attendee, Audience};
use core_rules::class::Class;
use core_rules::wire::{ClientMessage, ServerMessage};
use core_rules::{GameId, GameName, PlayerId, Refusal, Role};
use deadlines::Deadlines;
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub struct Classroom {
    pub id: GameId,
    pub name: GameName,
    classrooms: Arc<Classrooms>,
    state: Mutex<State>,
}

struct State {
    class: Class,
    /// The step that sets this deletes the record, and no step runs afterwards. A panic sets it
    /// outside any step, which leaves the record as it is.
    is_deleted: bool,
    attendance: Attendance,
    deadlines: Deadlines,
    /// Of the last change. Changes are saved in order, so it stands for all.
    receipt: Option<Receipt>,
    /// What the lobby was last told. `None` unless it is running.
    listed: Option<Occupancy>,
}

/// A message, and who gets it.
type Outgoing = (Vec<Arc<Peer>>, ServerMessage);

/// A classroom while this thread holds its lock, for one step.
struct Locked<'a, 'b> {
    room: &'a Arc<Classroom>,
    state: &'a mut State,
    context: &'a mut Context<'b>,
    outgoing: Vec<Outgoing>,
    /// Who must be sent `table` afresh, since no event says what has changed.
    outdated: Option<Audience>,
}

impl Classroom {
    /// A request from one who attends. Gives `None` if this connection does not.
    pub fn request(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        request: &ClientMessage,
        context: &mut Context,
    ) -> Option<Result<(), Refusal>> {
        use ClientMessage::{Answer, Guess, Move, Ready, Reason, Replay, Skip};
        self.as_attendee(player, peer, context, |room, attendee| match request {
            Guess { .. } | Answer { .. } | Reason { .. } => room.student_request(attendee, request),
            Move { .. } | Replay { .. } | Ready | Skip => Err(Refusal::OtherKindOfGame),
            _ if attendee.role == Role::Host => room.host_request(attendee, request),
            _ => Err(Refusal::OnlyHost),
        })
    }

    fn as_attendee<T>(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        context: &mut Context,
        action: impl FnOnce(&mut Locked, &Attendee) -> Result<T, Refusal>,
    ) -> Option<Result<T, Refusal>> {
        let done = self.lock(context, |room| {
            let attendee =
                room.state.attendance.get(player).filter(|it| Arc::ptr_eq(&it.peer, peer));
            attendee.cloned().map(|attendee| action(room, &attendee)).transpose()
        });
        done.transpose().filter(|done| !matches!(done, Err(Refusal::NoSuchClass)))
    }

    /// Runs `action` under the lock, after any deadlines that have passed. If it panics, the class
    /// is dropped from memory, and is next read as it was last saved.
    fn lock<T>(
        self: &Arc<Self>,
        context: &mut Context,
        action: impl FnOnce(&mut Locked) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let state = &mut *self.state.lock();
        let done = catch_unwind(AssertUnwindSafe(|| {
            context.aside(|context| self.apply_deadlines(state, context));
            let result = match state.is_deleted {
                true => Err(Refusal::NoSuchClass),
                false => self.step(state, context, action),
            };
            context.aside(|context| self.apply_deadlines(state, context));
            self.update_clock(state, context);
            result
        }));
        // Saves are done in order, so of several classes' receipts the newest stands for all.
        let reply_after = &mut context.writer.reply_after;
        *reply_after = Receipt::newest(reply_after.take(), state.receipt.clone());
        done.unwrap_or_else(|_| {
            state.is_deleted = true;
            self.classrooms.forget(self.id);
            for peer in state.attendance.peers(Audience::All) {
                context.writer.close(&peer, None);
            }
            Err(Refusal::Fault)
        })
    }

    /// Does one thing, announces what follows from it, saves, and only then sends.
    fn step<T>(
        self: &Arc<Self>,
        state: &mut State,
        context: &mut Context,
        action: impl FnOnce(&mut Locked) -> T,
    ) -> T {
        let header = state.class.header();
        let closed_count = header.closed_count();
        let group_count = header.group_count;
        let was_running = header.is_running();
        let mut room = Locked { room: self, state, context, outgoing: Vec::new(), outdated: None };
        let result = action(&mut room);

        if room.state.class.is_complete() {
            let _ = room.state.class.close_round(room.context.wall_ms(), &mut rand::rng());
        }
        let header = room.state.class.header();
        let has_new_result = header.closed_count() > closed_count;
        let has_ended = was_running && !header.is_running();
        if header.group_count != group_count {
            room.outdated = Some(Audience::All);
        }
        if has_new_result {
            room.send_results();
        }
        if has_ended {
            room.announce_end();
        }
        room.send_outdated_tables();
        room.save();
        room.update_lobby();
        let Locked { state, context, outgoing, .. } = room;
        for (peers, message) in outgoing {
            context.send_after(state.receipt.as_ref(), &peers, message);
        }
        result
    }
}

impl Locked<'_, '_> {
    fn class(&self) -> &Class {
        &self.state.class
    }

    fn send(&mut self, audience: Audience, message: ServerMessage) {
        self.outgoing.push((self.state.attendance.peers(audience), message));
    }

    fn save(&mut self) {
        let edits = self.state.class.take_edits();
        let change = match self.state.is_deleted {
            true => Change::DeleteClass(self.room.id),
            false if edits.is_empty() => return,
            false => Change::Class(self.room.id, edits),
        };
        self.state.receipt = Some(self.context.save(change));
        self.state.deadlines.stay_in_memory(self.context.now);
    }

    /// One that never had a student leaves no record.
    fn announce_end(&mut self) {
        let game = self.room.id;
        let reason = self.class().header().outcome;
        for (group, peers) in self.peers_by_group() {
            let rounds = Some(self.class().trend(group));
            self.outgoing
                .push((peers, ServerMessage::GameOver { game, winner: None, reason, rounds }));
        }
        let has_record = self.class().students().next().is_some();
        if has_record {
            self.context.services.console.note(GameRecord::from(self.class().clone()));
            self.room.classrooms.note_end(self.room, self.context.now);
        }
        self.state.is_deleted |= !has_record;
        let going = self.state.attendance.iter(Audience::All).filter(|it| !it.stays || !has_record);
        for id in Vec::from_iter(going.map(|attendee| attendee.player.id)) {
            self.dismiss(id);
        }
    }

    /// Ends someone's attendance, and puts them back in the lobby.
    fn dismiss(&mut self, id: PlayerId) {
        let Some(Attendee { peer, is_browser, .. }) =
            self.state.attendance.remove(id, self.context.now)
        else {
            return;
        };
        let whereabouts = Whereabouts::outside_classes(is_browser);
        self.room.classrooms.lobby.lock().players.move_to(id, &peer, whereabouts);
    }

    fn update_lobby(&mut self) {
        let is_listed = self.class().header().is_running() && !self.state.is_deleted;
        let occupancy = is_listed.then(|| occupancy(self.class()));
        if std::mem::replace(&mut self.state.listed, occupancy) == occupancy {
            return;
        }
        let classrooms = &self.room.classrooms;
        match occupancy {
            Some(occupancy) => {
                classrooms.lobby.lock().directory.put_class(self.class().header(), occupancy);
            }
            None => {
                classrooms.lobby.lock().directory.remove(&self.room.name);
                classrooms.forget_attendance(self.room.id);
            }
        }
    }
}

fn occupancy(class: &Class) -> Occupancy {
    Occupancy { players: class.size(), open: class.takes_newcomers() }
}
