//! One game and its seats, under one lock. Requests, deadlines and finished saves all come in
//! through [`Table::lock`], and only here are a game's effects carried out.

mod bots;
mod clock;
mod effects;
mod output;
mod requests;
mod seats;

pub use clock::Clock;
pub use requests::Admission;

use crate::games::{Game, Occupancy};
use crate::rate_limit::RateLimit;
use crate::shared::Context;
use core_rules::bot::Strategy;
use core_rules::wire::Reason;
use core_rules::{GameId, GameName, Kind, Outcome, Text};
use output::Output;
use parking_lot::Mutex;
use seats::Seats;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Instant;

pub struct Table {
    /// Tables made later have higher numbers.
    pub serial: u64,
    pub info: Info,
    /// Where its players sit down `again`. A leaf lock.
    pub successor: Mutex<Weak<Table>>,
    state: Mutex<State>,
}

/// What never changes, and so can be read without the lock.
pub struct Info {
    pub kind: Kind,
    /// `None` for a tic-tac-toe pair from the queue.
    pub name: Option<GameName>,
    pub class: Option<Box<ClassInfo>>,
}

impl Info {
    pub fn class_id(&self) -> Option<GameId> {
        self.class.as_ref().map(|class| class.id)
    }
}

pub struct ClassInfo {
    pub id: GameId,
    pub ask: Option<Text>,
}

struct State {
    /// `None` once the table has closed. It never opens again.
    game: Option<Box<dyn Game>>,
    seats: Seats,
    output: Output,
    chat: RateLimit,
    /// The strategy of each computer player that has been seated.
    bot_strategies: Vec<Option<Strategy>>,
    bots_act_at: Option<Instant>,
    /// What the clock was last told.
    alarm: Option<Instant>,
    /// What the lobby was last told.
    occupancy: Occupancy,
}

/// A table while this thread holds its lock.
struct Locked<'a, 'b> {
    table: &'a Arc<Table>,
    state: &'a mut State,
    context: &'a mut Context<'b>,
}

impl Table {
    /// The table closes when it is first unlocked with nobody seated.
    pub fn new(info: Info, game: impl Game + 'static) -> Arc<Self> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let state = State {
            game: Some(Box::new(game)),
            seats: Seats::with_room_for_two(),
            output: Output::default(),
            chat: RateLimit::default(),
            bot_strategies: Vec::new(),
            bots_act_at: None,
            alarm: None,
            occupancy: Occupancy { players: 0, open: true },
        };
        let serial = SERIAL.fetch_add(1, Relaxed);
        Arc::new(Self { serial, info, successor: Mutex::default(), state: Mutex::new(state) })
    }

    /// Sends everyone away. A class is on disk already and will go on after a restart, so its
    /// people get no goodbye; any other game is recorded as cut short.
    pub fn shut_down(self: &Arc<Self>, context: &mut Context) {
        self.lock(context, |table| match table.table.info.kind {
            Kind::Class => table.disconnect_all(None),
            _ => table.abort(Outcome::Shutdown, Reason::Shutdown),
        });
    }

    fn on_alarm(self: &Arc<Self>, context: &mut Context) {
        self.lock(context, |table| {
            // Another thread may have set a new alarm since this one rang.
            table.context.shared.clock.reset(self, table.state.alarm.take(), None);
        });
    }

    /// Runs `action` under the lock. Deadlines that have passed are applied first, so a move that
    /// races the clock has one outcome whichever thread gets the lock. A panic ends this game and
    /// no other, and gives `None`.
    fn lock<T>(
        self: &Arc<Self>,
        context: &mut Context,
        action: impl FnOnce(&mut Locked) -> T,
    ) -> Option<T> {
        let mut state = self.state.lock();
        let mut table = Locked { table: self, state: &mut state, context };
        let done = catch_unwind(AssertUnwindSafe(|| {
            table.apply_deadlines();
            let result = action(&mut table);
            table.apply_deadlines();
            table.update_lobby();
            result
        }));
        if done.is_err() {
            table.abort(Outcome::Crash, Reason::Crash);
        }
        table.update_clock();
        done.ok()
    }
}

impl Locked<'_, '_> {
    /// Takes the lobby's lock only if the listing has changed.
    fn update_lobby(&mut self) {
        let Some(game) = &self.state.game else { return };
        if self.state.seats.is_empty() {
            return self.close();
        }
        let occupancy = game.occupancy();
        if occupancy != self.state.occupancy {
            self.state.occupancy = occupancy;
            self.context.shared.lobby.lock().update(self.table, occupancy);
        }
    }

    /// Takes the clock's lock only if the deadline has come nearer, or the table is done with.
    fn update_clock(&mut self) {
        let state = &mut *self.state;
        let game_deadline = state.game.as_ref().and_then(|game| game.deadline());
        let deadlines = [game_deadline, state.bots_act_at, state.output.deadline()];
        let deadline = deadlines.into_iter().flatten().min();
        let needs_reset = match deadline {
            Some(deadline) => state.alarm.is_none_or(|alarm| deadline < alarm),
            None => state.alarm.is_some() && state.game.is_none(),
        };
        if needs_reset {
            self.context.shared.clock.reset(self.table, state.alarm, deadline);
            state.alarm = deadline;
        }
    }
}
