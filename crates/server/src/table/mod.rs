//! One game and its seats, under one lock. Requests and deadlines all come in through
//! [`Table::lock`], and only here are a game's effects carried out.

mod bots;
mod seating;
mod seats;

pub use seating::{Admission, Parting};

use crate::clock::Owner;
use crate::context::{Alarm, CHAT, Context};
use crate::games::{Audience, Effect, Effects, Game, Input, Occupancy, Phase, Timer};
use crate::lobby::Lobby;
use crate::rate_limit::RateLimit;
use crate::records::{Change, Receipt};
use crate::transport::Peer;
use core_rules::wire::{ClientMessage, Reason, ServerMessage};
use core_rules::{GameName, Kind, Outcome, Player, PlayerId, Refusal, Role, Text};
use parking_lot::Mutex;
use seats::Seats;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

pub struct Table {
    pub kind: Kind,
    serial: u64,
    lobby: Arc<Mutex<Lobby<Table>>>,
    state: Mutex<State>,
}

struct State {
    game: Box<dyn Game>,
    /// The game has failed or been cut short, and takes no more input.
    is_aborted: bool,
    /// `None` for a tic-tac-toe pair from the queue.
    name: Option<GameName>,
    /// What the lobby was last told. `None` once it can no longer be found there.
    listed: Option<Occupancy>,
    seats: Seats,
    /// Of the last game that was saved here. No message goes out ahead of it.
    receipt: Option<Receipt>,
    chat: RateLimit,
    /// Since when a computer player has had something to do.
    bots_asked_at: Option<Instant>,
    /// What the clock was last told.
    alarm: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Deadline {
    Bots,
    /// The seat of one who is away has been kept for long enough.
    Seat(PlayerId),
    Game(Timer),
}

/// A table while this thread holds its lock.
struct Locked<'a, 'b> {
    table: &'a Arc<Table>,
    state: &'a mut State,
    context: &'a mut Context<'b>,
}

impl Table {
    /// The caller puts it into the lobby. It goes from there when it is first unlocked with nobody
    /// seated.
    pub fn new(
        kind: Kind,
        name: Option<GameName>,
        game: impl Game + 'static,
        lobby: &Arc<Mutex<Lobby<Table>>>,
    ) -> Arc<Self> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let state = Mutex::new(State {
            listed: Some(game.occupancy()),
            game: Box::new(game),
            is_aborted: false,
            name,
            seats: Seats::new(),
            receipt: None,
            chat: RateLimit::default(),
            bots_asked_at: None,
            alarm: None,
        });
        Arc::new(Self { kind, serial: SERIAL.fetch_add(1, Relaxed), lobby: lobby.clone(), state })
    }

    pub fn name(&self) -> Option<GameName> {
        self.state.lock().name.clone()
    }

    /// A move, a pick or the like. Gives `None` if this connection has no seat here, as does `chat`.
    pub fn request(
        self: &Arc<Self>,
        player: &Player,
        peer: &Arc<Peer>,
        request: &ClientMessage,
        context: &mut Context,
    ) -> Option<Result<(), Refusal>> {
        self.at_seat(player.id, peer, context, |table, _| {
            table.input(Input::Request(player, request))
        })
    }

    /// Also gives `None` for one who waits in the queue, and so chats with the lobby.
    pub fn chat(
        self: &Arc<Self>,
        player: &Player,
        peer: &Arc<Peer>,
        text: &Text,
        context: &mut Context,
    ) -> Option<Result<(), Refusal>> {
        self.at_seat(player.id, peer, context, |table, _| {
            if table.is_queue() { None } else { Some(table.chat(player, text)) }
        })?
    }

    /// Records the game as cut short, and sends everyone away.
    pub fn abort(self: &Arc<Self>, outcome: Outcome, reason: Reason, context: &mut Context) {
        self.lock(context, |table| table.abort(outcome, reason));
    }

    /// Runs `action` under the lock. Deadlines that have passed are applied first, so a move that
    /// races the clock has one outcome whichever thread gets the lock. A panic ends this game and
    /// no other, and gives `None`.
    fn lock<T>(
        self: &Arc<Self>,
        context: &mut Context,
        action: impl FnOnce(&mut Locked) -> T,
    ) -> Option<T> {
        let state = &mut *self.state.lock();
        let done = catch_unwind(AssertUnwindSafe(|| {
            context.aside(|context| Locked { table: self, state, context }.apply_deadlines());
            let mut table = Locked { table: self, state, context };
            let result = action(&mut table);
            table.apply_deadlines();
            result
        }));
        let mut table = Locked { table: self, state, context };
        if done.is_err() {
            table.abort(Outcome::Crash, Reason::Crash);
        }
        table.update_lobby();
        table.update_clock();
        done.ok()
    }

    fn at_seat<T>(
        self: &Arc<Self>,
        player: PlayerId,
        peer: &Arc<Peer>,
        context: &mut Context,
        action: impl FnOnce(&mut Locked, Role) -> T,
    ) -> Option<T> {
        self.lock(context, |table| {
            let role = table.state.seats.role_of(player, peer)?;
            Some(action(table, role))
        })?
    }
}

impl Alarm for Table {
    fn ring(self: Arc<Self>, context: &mut Context) {
        self.lock(context, |table| table.state.alarm = None);
    }
}

impl Locked<'_, '_> {
    fn input(&mut self, input: Input) -> Result<(), Refusal> {
        let effects = self.state.game.handle(input, self.context.now)?;
        self.carry_out(effects);
        Ok(())
    }

    /// For an input that no game refuses.
    fn notify(&mut self, input: Input) {
        self.input(input).expect("a game refuses only joins and requests");
    }

    fn carry_out(&mut self, Effects { record, list }: Effects) {
        if let Some(record) = record {
            self.state.receipt = Some(self.context.save(Change::Game(record)));
        }
        for effect in list {
            match effect {
                Effect::Send(audience, message) => self.send(audience, message),
                Effect::Unseat(audience) => self.unseat(audience),
                Effect::Dismiss(id, reason) => self.dismiss(Audience::One(id), reason),
            }
        }
    }

    fn send(&mut self, audience: Audience, message: ServerMessage) {
        self.tell_bots(audience, &message);
        let State { seats, receipt, .. } = &*self.state;
        self.context.send_after(receipt.as_ref(), seats.peers(audience), message);
    }

    fn chat(&mut self, player: &Player, text: &Text) -> Result<(), Refusal> {
        let now = self.context.now;
        self.state.chat.take(CHAT, 1, now)?;
        let message = self.context.chat_message(player, text.clone(), None);
        self.context.writer.send_optional(self.state.seats.peers(Audience::All), &message, now);
        Ok(())
    }

    fn unseat(&mut self, audience: Audience) {
        for id in self.state.seats.remove(audience) {
            self.table.lobby.lock().players.unseat(id);
        }
    }

    fn dismiss(&mut self, audience: Audience, reason: Reason) {
        self.send(audience, ServerMessage::Goodbye { reason });
        for peer in self.state.seats.peers(audience) {
            self.context.writer.close(peer, None);
        }
        self.unseat(audience);
    }

    fn abort(&mut self, outcome: Outcome, reason: Reason) {
        if !self.state.is_aborted {
            self.state.is_aborted = true;
            // A game that has panicked once may do so again.
            let make_record = || self.state.game.record(outcome, self.context.now);
            if let Ok(Some(record)) = catch_unwind(AssertUnwindSafe(make_record)) {
                self.state.receipt = Some(self.context.save(Change::Game(Box::new(record))));
            }
        }
        self.dismiss(Audience::All, reason);
    }

    fn next_deadline(&self) -> Option<(Instant, Deadline)> {
        if self.state.is_aborted {
            return None;
        }
        let game = self.state.game.deadline().map(|(at, timer)| (at, Deadline::Game(timer)));
        let bots = self.bots_act_at().map(|at| (at, Deadline::Bots));
        let seat = self.first_seat_to_go().map(|(at, id)| (at, Deadline::Seat(id)));
        [game, bots, seat].into_iter().flatten().min()
    }

    fn apply_deadlines(&mut self) {
        self.dismiss_lonely_bots();
        while let Some((_, deadline)) = self.next_deadline().filter(|it| it.0 <= self.context.now) {
            match deadline {
                Deadline::Bots => self.let_bots_act(),
                Deadline::Seat(id) => self.leave(id),
                // No game starts with someone whose connection has ended unnoticed so far.
                Deadline::Game(Timer::Start) => match self.state.seats.first_gone() {
                    Some(id) => self.lose_connection(id, Parting::Broken),
                    None => self.notify(Input::Timeout(Timer::Start)),
                },
                Deadline::Game(timer) => self.notify(Input::Timeout(timer)),
            }
            self.dismiss_lonely_bots();
        }
    }

    fn is_queue(&self) -> bool {
        self.state.name.is_none() && self.state.game.phase() == Phase::Gathering
    }

    /// Takes the lobby's lock only if the listing has changed.
    fn update_lobby(&mut self) {
        let State { game, seats, listed, name, .. } = &mut *self.state;
        let is_gone = listed.is_none() || seats.is_empty() || game.phase() == Phase::Over;
        let occupancy = (!is_gone).then(|| game.occupancy());
        if *listed == occupancy {
            return;
        }
        *listed = occupancy;
        let mut lobby = self.table.lobby.lock();
        match (name, occupancy) {
            (Some(name), Some(occupancy)) => lobby.directory.update_table(name, occupancy),
            (Some(name), None) => lobby.directory.remove(name),
            // A table with no name is listed only as the queue, for as long as it is open.
            (None, Some(Occupancy { open: true, .. })) => {}
            (None, _) => _ = lobby.queue.take_if(|queue| Arc::ptr_eq(queue, self.table)),
        }
    }

    /// Takes the clock's lock only if the deadline has come nearer, or the table is done with.
    fn update_clock(&mut self) {
        let deadline = self.next_deadline().map(|(at, _)| at);
        let needs_reset = match deadline {
            Some(deadline) => self.state.alarm.is_none_or(|alarm| deadline < alarm),
            None => self.state.alarm.is_some() && self.state.listed.is_none(),
        };
        if needs_reset {
            let alarm = deadline.map(|at| (at, self.table.clone() as Arc<dyn Alarm>));
            self.context.services.clock.set(Owner::Table(self.table.serial), alarm);
            self.state.alarm = deadline;
        }
    }
}
