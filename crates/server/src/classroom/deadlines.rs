//! What a class does by itself, as time passes.

use super::attendance::Audience;
use super::{Classroom, Classrooms, Locked, State};
use crate::clock::Owner;
use crate::context::{Alarm, Context};
use crate::games::THINKING_TIME;
use core_rules::bot::{Dice, Situation};
use core_rules::class::Class;
use core_rules::wire::ServerMessage;
use core_rules::{GameId, Outcome};
use rand::SeedableRng;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The least time between two `progress` messages.
const PROGRESS_GAP: Duration = Duration::from_millis(250);
/// How long a class without a date waits for a host: if a person has ever joined it, and if not.
const HOST_GRACE: Duration = Duration::from_hours(4);
const EMPTY_CLASS_GRACE: Duration = Duration::from_mins(10);
/// How long a class stays in memory after it was read or changed, even if nobody attends it.
const CACHE_TIME: Duration = Duration::from_mins(1);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Deadline {
    Progress,
    Bots,
    /// The date of round 1.
    Seal,
    /// No host has come for too long.
    Expiry,
    Unload,
}

pub struct Deadlines {
    /// The wall has yet to hear of a change.
    pub progress_is_owed: bool,
    progress_allowed_at: Instant,
    bots_pick_at: Option<Instant>,
    /// Those who attend have been told that the date has passed.
    pub seal_is_told: bool,
    unload_at: Option<Instant>,
    /// What the clock was last told: when to ring, and whether to keep the class in memory.
    alarm: Option<(Instant, bool)>,
}

struct ClassAlarm {
    id: GameId,
    classrooms: Arc<Classrooms>,
    /// Without it, the class is read again when this rings.
    room: Option<Arc<Classroom>>,
}

impl Deadlines {
    pub fn new(class: &Class, now: Instant) -> Self {
        Self {
            progress_is_owed: false,
            progress_allowed_at: now,
            bots_pick_at: class.header().is_open.then_some(now + THINKING_TIME),
            seal_is_told: false,
            unload_at: Some(now + CACHE_TIME),
            alarm: None,
        }
    }

    pub fn ask_bots(&mut self, now: Instant) {
        self.bots_pick_at = Some(now + THINKING_TIME);
    }

    pub fn stay_in_memory(&mut self, now: Instant) {
        self.unload_at = Some(now + CACHE_TIME);
    }
}

/// Sets the alarm of a class that is not in memory.
pub fn load_at(classrooms: &Arc<Classrooms>, id: GameId, date_ms: i64, context: &Context) {
    let alarm = Arc::new(ClassAlarm { id, classrooms: classrooms.clone(), room: None });
    context.services.clock.set(Owner::Class(id), Some((instant_of(date_ms, context), alarm)));
}

fn instant_of(date_ms: i64, context: &Context) -> Instant {
    context.now + Duration::from_millis((date_ms - context.wall_ms()).try_into().unwrap_or(0))
}

impl Alarm for ClassAlarm {
    fn ring(self: Arc<Self>, context: &mut Context) {
        let wake = |room: Arc<Classroom>, context: &mut Context| {
            room.state.lock().deadlines.alarm = None;
            let _ = room.lock(context, |_| Ok(()));
        };
        if let Some(room) = self.room.clone() {
            return wake(room, context);
        }
        let services = context.services.clone();
        context.services.lookups.run(move |reader| {
            services.run(|context| {
                if let Ok(room) = self.classrooms.load(self.id, reader, context.now) {
                    wake(room, context);
                }
            });
        });
    }
}

impl Classroom {
    pub(super) fn apply_deadlines(self: &Arc<Self>, state: &mut State, context: &mut Context) {
        while let Some((_, deadline)) =
            next_deadline(state, context).filter(|it| it.0 <= context.now)
        {
            match deadline {
                Deadline::Progress => self.step(state, context, |room| room.report_progress()),
                Deadline::Bots => self.step(state, context, |room| room.let_bots_pick()),
                Deadline::Seal => self.step(state, context, |room| {
                    room.state.deadlines.seal_is_told = true;
                    room.outdated = Some(Audience::All);
                }),
                Deadline::Expiry => self.step(state, context, |room| room.end(Outcome::Abandoned)),
                Deadline::Unload => {
                    // While the disk lacks a change, this is the only whole copy.
                    let is_saved = state
                        .receipt
                        .as_ref()
                        .is_none_or(|it| it.is_saved(context.now) == Some(true));
                    state.deadlines.unload_at = (!is_saved).then_some(context.now + CACHE_TIME);
                }
            }
        }
    }

    /// Takes the clock's lock only if the deadline has come nearer, or the class must now be kept.
    pub(super) fn update_clock(self: &Arc<Self>, state: &mut State, context: &Context) {
        let keeps = state.class.header().is_live() || state.deadlines.unload_at.is_some();
        let Some((at, _)) = next_deadline(state, context) else { return };
        if state.deadlines.alarm.is_none_or(|(old, kept)| at < old || keeps && !kept) {
            state.deadlines.alarm = Some((at, keeps));
            let (classrooms, room) = (self.classrooms.clone(), keeps.then(|| self.clone()));
            let alarm = Arc::new(ClassAlarm { id: self.id, classrooms, room });
            context.services.clock.set(Owner::Class(self.id), Some((at, alarm)));
        }
    }
}

fn next_deadline(state: &State, context: &Context) -> Option<(Instant, Deadline)> {
    let State { class, deadlines, attendance, .. } = state;
    let header = class.header();
    let unload = deadlines.unload_at.map(|at| (at, Deadline::Unload));
    if state.is_deleted || !header.is_running() {
        return unload;
    }
    let expiry = attendance.no_host_since.map(|since| match header.expires_ms() {
        Some(expires_ms) => instant_of(expires_ms, context),
        None if class.students().any(|member| member.strategy.is_none()) => since + HOST_GRACE,
        None => since + EMPTY_CLASS_GRACE,
    });
    let seal =
        header.due_ms().filter(|_| !deadlines.seal_is_told).map(|due| instant_of(due, context));
    let all = [
        (deadlines.progress_is_owed.then_some(deadlines.progress_allowed_at), Deadline::Progress),
        (deadlines.bots_pick_at, Deadline::Bots),
        (seal, Deadline::Seal),
        (expiry, Deadline::Expiry),
    ];
    all.into_iter().filter_map(|(at, deadline)| Some((at?, deadline))).chain(unload).min()
}

impl Locked<'_, '_> {
    fn report_progress(&mut self) {
        self.state.deadlines.progress_is_owed = false;
        self.state.deadlines.progress_allowed_at = self.context.now + PROGRESS_GAP;
        if self.state.attendance.iter(Audience::Wall).next().is_some() {
            self.send(Audience::Wall, ServerMessage::Progress(self.progress()));
        }
    }

    fn let_bots_pick(&mut self) {
        self.state.deadlines.bots_pick_at = None;
        let (class, mut dice) = (&mut self.state.class, Dice::from_rng(&mut rand::rng()));
        let awaited = class.students().filter(|member| class.is_awaited(member.player.id));
        let picks = awaited.filter_map(|member| {
            let last = class.closed_rounds().last().map(|round| round.summary(member.group));
            let situation = Situation::in_class(class.header().rule(), last.as_ref());
            Some((member.player.id, member.strategy?.choose_pick(situation, &mut dice)))
        });
        let now_ms = self.context.wall_ms();
        for (bot, guess) in Vec::from_iter(picks) {
            let picked = class.pick(bot, class.header().round().into(), guess, now_ms);
            self.state.deadlines.progress_is_owed |= picked.is_ok();
        }
    }
}
