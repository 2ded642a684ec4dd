//! One game and its seats, under one lock. Requests, deadlines and finished saves all come in
//! through [`Table::act`].

use super::seats::{Seat, Seats};
use super::{Allowance, Errand, Game, Notice, Scene};
use crate::link::Link;
use crate::records::GameRecord;
use crate::settings::DISK_PATIENCE;
use core_rules::wire::Reason;
use core_rules::{Ending, Outcome};
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

pub struct Table {
    serial: u64,
    /// `None` once everyone has gone. A closed table never opens again.
    state: Mutex<Option<State>>,
}

struct State {
    game: Box<dyn Game>,
    seats: Seats,
    chat: Allowance,
    saving: Option<Saving>,
    /// How many saves have begun, so that a late answer to one is not taken for the next.
    saves: u32,
    /// What the clock was last told.
    alarm: Option<Instant>,
    /// What the lobby was last told.
    notice: Notice,
}

/// While a record is on its way to disk the table stands still, so no game has to think about
/// what might happen between a result and its announcement.
struct Saving {
    give_up_at: Instant,
    waiting: Vec<Arc<Link>>,
}

/// Why a visit did not take place.
#[derive(Debug, PartialEq, Eq)]
pub enum Blocked {
    /// The visitor's link will be rung when it is worth trying again.
    Saving,
    Closed,
}

impl Table {
    /// The table closes at the end of its first visit unless that seats someone.
    pub fn new(game: impl Game + 'static, now: Instant) -> Arc<Self> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let state = State {
            notice: game.notice(),
            game: Box::new(game),
            seats: Seats::default(),
            chat: Allowance::for_room(now),
            saving: None,
            saves: 0,
            alarm: None,
        };
        Arc::new(Self { serial: SERIAL.fetch_add(1, Relaxed), state: Mutex::new(Some(state)) })
    }

    /// Tables made later have higher numbers.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Acts for a connection. Deadlines that have passed are applied first, so a move that races
    /// the clock has one outcome whichever thread gets the lock.
    pub fn visit<T>(
        self: &Arc<Self>,
        errand: &mut Errand,
        visitor: &Arc<Link>,
        action: impl FnOnce(&mut dyn Game, &mut Scene) -> T,
    ) -> Result<T, Blocked> {
        let visit = |state: &mut State, errand: &mut Errand| {
            if self.apply_deadlines(state, errand) && state.is_deserted() {
                return Err(Blocked::Closed);
            }
            if let Some(saving) = &mut state.saving {
                if !saving.waiting.iter().any(|link| Arc::ptr_eq(link, visitor)) {
                    saving.waiting.push(visitor.clone());
                }
                return Err(Blocked::Saving);
            }
            Ok(self.play(state, errand, action))
        };
        self.act(errand, visit).unwrap_or(Err(Blocked::Closed))
    }

    /// The clock's visit.
    pub(super) fn wake(self: &Arc<Self>, errand: &mut Errand) {
        self.act(errand, |state, errand| {
            // Another thread may have set a new alarm since this one rang.
            errand.hall.clock.reset(self, state.alarm.take(), None);
            self.apply_deadlines(state, errand)
        });
    }

    /// Records any game under way as cut short, and sends everyone away.
    pub fn shut_down(self: &Arc<Self>, errand: &mut Errand) {
        self.act(errand, |state, errand| {
            self.abort(state, errand, Outcome::Shutdown, Reason::Shutdown)
        });
    }

    /// Runs `action` under the lock, then brings the lobby and the clock up to date. A panic ends
    /// this game and no other. Gives `None` after one, or if the table is closed.
    fn act<T>(
        self: &Arc<Self>,
        errand: &mut Errand,
        action: impl FnOnce(&mut State, &mut Errand) -> T,
    ) -> Option<T> {
        let mut guard = self.state.lock();
        let state = guard.as_mut()?;
        let done = catch_unwind(AssertUnwindSafe(|| {
            let result = action(state, errand);
            self.publish(state, errand);
            result
        }));
        if done.is_err() {
            self.abort(state, errand, Outcome::Crash, Reason::Crash);
        }
        if state.is_deserted() {
            errand.hall.lobby.lock().remove(self);
            errand.hall.clock.reset(self, state.alarm, None);
            *guard = None;
        }
        done.ok()
    }

    /// Gives the game its scene, and begins any save that it asks for.
    fn play<T>(
        self: &Arc<Self>,
        state: &mut State,
        errand: &mut Errand,
        action: impl FnOnce(&mut dyn Game, &mut Scene) -> T,
    ) -> T {
        let State { game, seats, chat, .. } = state;
        let mut scene = Scene { errand, table: self, seats, chat, to_save: None };
        let result = action(game.as_mut(), &mut scene);
        if let Some(record) = scene.to_save {
            self.begin_save(state, errand, record);
        }
        result
    }

    /// Applies, earliest first, every deadline that has passed. Says whether there was one.
    fn apply_deadlines(self: &Arc<Self>, state: &mut State, errand: &mut Errand) -> bool {
        let mut any = false;
        while let Some(due) = state.deadline().filter(|&due| due <= errand.now) {
            any = true;
            match state.seats.first_kept() {
                _ if state.saving.is_some() => {
                    errand.hall.console.warn("The disk is slow: a result is not saved yet.");
                    self.end_save(state, errand, false);
                }
                Some((until, absent)) if until == due => {
                    self.play(state, errand, |game, scene| scene.unseat(game, absent));
                }
                _ => self.play(state, errand, |game, scene| game.expire(scene)),
            }
        }
        any
    }

    fn begin_save(self: &Arc<Self>, state: &mut State, errand: &mut Errand, record: GameRecord) {
        state.saving = Some(Saving { give_up_at: errand.now + DISK_PATIENCE, waiting: Vec::new() });
        state.saves += 1;
        state.seats.iter().filter_map(Seat::link).for_each(|link| link.expect_more());
        let (hall, table, save) = (errand.hall.clone(), self.clone(), state.saves);
        errand.hall.recorder.save(record, move |saved| {
            hall.run(|errand| {
                table.act(errand, |state, errand| {
                    if state.saves == save {
                        table.end_save(state, errand, saved);
                    }
                });
            });
        });
    }

    fn end_save(self: &Arc<Self>, state: &mut State, errand: &mut Errand, saved: bool) {
        if state.stop_saving() {
            self.play(state, errand, |game, scene| game.saved(saved, scene));
        }
    }

    fn abort(
        self: &Arc<Self>,
        state: &mut State,
        errand: &mut Errand,
        outcome: Outcome,
        reason: Reason,
    ) {
        // A game that has panicked once may do so again.
        let record = || state.game.record(Ending::without_winner(outcome), errand.now);
        if let Ok(Some(record)) = catch_unwind(AssertUnwindSafe(record)) {
            errand.hall.recorder.save(record, drop);
        }
        state.stop_saving();
        self.play(state, errand, |_, scene| scene.dismiss(reason));
    }

    /// Takes a server-wide lock only if the listing has changed or the deadline has come nearer.
    fn publish(self: &Arc<Self>, state: &mut State, errand: &Errand) {
        let notice = state.game.notice();
        if notice != state.notice {
            state.notice = notice;
            errand.hall.lobby.lock().update(self, notice);
        }
        let deadline = state.deadline();
        if deadline.is_some_and(|due| state.alarm.is_none_or(|alarm| due < alarm)) {
            errand.hall.clock.reset(self, state.alarm, deadline);
            state.alarm = deadline;
        }
    }
}

impl State {
    fn is_deserted(&self) -> bool {
        self.seats.is_empty() && self.saving.is_none()
    }

    fn deadline(&self) -> Option<Instant> {
        match &self.saving {
            Some(saving) => Some(saving.give_up_at),
            None if self.seats.is_empty() => None,
            None => {
                let kept = self.seats.first_kept().map(|(until, _)| until);
                kept.into_iter().chain(self.game.deadline()).min()
            }
        }
    }

    /// Lets those who were held try again. Says whether a save was under way.
    fn stop_saving(&mut self) -> bool {
        let saving = self.saving.take();
        saving.iter().flat_map(|saving| &saving.waiting).for_each(|link| link.ring());
        saving.is_some()
    }
}
