//! A class game: a host opens and closes rounds for up to a thousand students. Every change is
//! saved before anyone is told of it, so the class can be restored as they last saw it.

mod attendance;
mod controls;
mod views;

use super::game::{not_for_this_game, read_guess};
use super::start::Start;
use super::{Arrival, Audience, Effect, Game, GameIds, Input, Occupancy};
use crate::records::{Change, GameRecord, Play};
use attendance::Attendance;
use core_rules::class::{self as rules, MAX_STUDENTS, Member, Plan, Snapshot};
use core_rules::twothirds::{Guess, Rule};
use core_rules::wire::{ClientMessage, EMPTY_CLASS_GRACE, HOST_GRACE, Role, ServerMessage};
use core_rules::{Code, Ending, GameId, GameName, Outcome, Player, PlayerId, Refusal};
use std::time::{Duration, Instant};

/// The least time between two `progress` messages.
const PROGRESS_GAP: Duration = Duration::from_millis(250);

pub struct Class {
    name: GameName,
    start: Start,
    rules: rules::Game,
    attendance: Attendance,
    host_away_since: Option<Instant>,
    /// A student other than the server's computer players, for whom nobody need wait.
    has_had_a_person: bool,
    progress_allowed_at: Instant,
    progress_is_owed: bool,
}

impl Class {
    pub fn new(name: GameName, plan: Plan, rule: Rule, ids: &GameIds, now: Instant) -> Self {
        Self::with(name, Start::new(ids, now), rules::Game::new(plan, rule), now)
    }

    /// Everyone starts out away.
    pub fn restore(record: &GameRecord, name: GameName, class: Snapshot, now: Instant) -> Self {
        let has_had_a_person =
            class.members.iter().any(|member| !arrival_of(member).is_servers_bot());
        let rules = rules::Game::restore(class);
        let mut class =
            Self { has_had_a_person, ..Self::with(name, Start::resumed(record, now), rules, now) };
        for student in class.rules.students() {
            class.attendance.joined(&student.player);
            class.attendance.went_away(student.player.id);
        }
        class
    }

    fn with(name: GameName, start: Start, rules: rules::Game, now: Instant) -> Self {
        Self {
            name,
            start,
            rules,
            attendance: Attendance::default(),
            host_away_since: Some(now),
            has_had_a_person: false,
            progress_allowed_at: now,
            progress_is_owed: false,
        }
    }

    pub fn id(&self) -> GameId {
        self.start.id
    }

    /// Those who have a seat: the host and the students.
    pub fn seated(&self) -> Vec<Arrival> {
        let host = Arrival::new(self.rules.plan().host.clone(), Role::Host, None);
        [host].into_iter().chain(self.rules.students().map(arrival_of)).collect()
    }

    fn host(&self) -> Audience {
        Audience::One(self.rules.plan().host.id)
    }

    fn join(&mut self, arrival: &Arrival, now: Instant) -> Result<Vec<Effect>, Refusal> {
        let player = &arrival.player;
        match arrival.role {
            Role::Watcher => Ok(vec![self.show(player.id, Role::Watcher)]),
            Role::Host => {
                self.host_away_since = None;
                Ok(vec![self.save(Outcome::Running, now), self.show(player.id, Role::Host)])
            }
            Role::Player => {
                let answer = arrival.answer.as_deref().map(str::parse).transpose()?;
                let member = self.rules.join(player, answer, arrival.address)?;
                self.attendance.joined(player);
                self.has_had_a_person |= !arrival.is_servers_bot();
                let mut effects = vec![
                    Effect::Save(Change::Member(self.id(), Box::new(member))),
                    self.show(player.id, Role::Player),
                    Effect::Send(self.host(), ServerMessage::Joined { player: player.clone() }),
                ];
                effects.extend(self.report_progress(now));
                Ok(effects)
            }
        }
    }

    fn leave(&mut self, player: &Player, role: Role, now: Instant) -> Vec<Effect> {
        if role == Role::Host {
            return self.end_by_host(now);
        }
        let Some(member) = self.rules.leave(player.id) else { return Vec::new() };
        self.attendance.left(player.id);
        let mut effects = vec![
            Effect::Save(Change::Member(self.id(), Box::new(member))),
            Effect::Send(self.host(), ServerMessage::Left { player: player.clone() }),
        ];
        effects.extend(self.report_progress(now));
        effects
    }

    fn disconnect(&mut self, id: PlayerId, role: Role, now: Instant) -> Vec<Effect> {
        match role {
            Role::Watcher => vec![Effect::Unseat(id)],
            Role::Host => {
                self.host_away_since = Some(now);
                Vec::new()
            }
            Role::Player => {
                self.attendance.went_away(id);
                Vec::from_iter(self.report_progress(now))
            }
        }
    }

    fn reconnect(&mut self, id: PlayerId, role: Role, now: Instant) -> Vec<Effect> {
        if role == Role::Host {
            self.host_away_since = None;
        }
        let was_away = self.attendance.came_back(id);
        let mut effects = vec![self.show(id, role)];
        if was_away || role == Role::Host && self.rules.is_open() {
            effects.extend(self.report_progress(now));
        }
        effects
    }

    fn guess(
        &mut self,
        student: PlayerId,
        round: i64,
        value: Guess,
        now: Instant,
    ) -> Result<Vec<Effect>, Refusal> {
        self.rules.pick(student, round, value)?;
        let round = self.rules.round();
        let guessed = ServerMessage::Guessed { round, value, saved: Some(true) };
        let guessed = Effect::Send(Audience::One(student), guessed);
        if self.rules.all_picked() {
            // The closed round has this pick in it, so one save serves both.
            let mut effects = self.close_round(now)?;
            effects.insert(1, guessed);
            return Ok(effects);
        }
        let pick = Change::Pick { game: self.id(), round, student, guess: value };
        let mut effects = vec![Effect::Save(pick), guessed];
        effects.extend(self.report_progress(now));
        Ok(effects)
    }

    /// Its first effect is the save.
    fn close_round(&mut self, now: Instant) -> Result<Vec<Effect>, Refusal> {
        let result = self.score_round()?;
        if self.rules.is_over() {
            return Ok(self.end(Outcome::Finished, Some(result), now));
        }
        Ok(vec![self.save(Outcome::Running, now), result])
    }

    fn score_round(&mut self) -> Result<Effect, Refusal> {
        let result = Box::new(self.rules.close_round()?.result(self.rules.options.names));
        self.progress_is_owed = false;
        Ok(Effect::Send(Audience::All, ServerMessage::ClassResult { result, saved: true }))
    }

    fn end_by_host(&mut self, now: Instant) -> Vec<Effect> {
        let result = self.score_round().ok();
        let is_early = self.rules.plan().rounds.is_some() && !self.rules.is_over();
        self.end(if is_early { Outcome::Abandoned } else { Outcome::Finished }, result, now)
    }

    fn end(&self, outcome: Outcome, last_result: Option<Effect>, now: Instant) -> Vec<Effect> {
        let over = ServerMessage::GameOver {
            game: self.id(),
            winner: None,
            reason: outcome,
            saved: true,
            rounds: Some(self.trend()),
        };
        let mut effects = match self.rules.has_had_a_student() {
            true => vec![self.save(outcome, now)],
            false => vec![Effect::Save(Change::Discard(self.id()))],
        };
        effects.extend(last_result);
        effects.extend([Effect::Send(Audience::All, over), Effect::End]);
        effects
    }

    fn expire(&mut self, now: Instant) -> Vec<Effect> {
        if self.host_deadline().is_some_and(|deadline| deadline <= now) {
            let result = self.score_round().ok();
            return self.end(Outcome::Abandoned, result, now);
        }
        Vec::from_iter(self.report_progress(now))
    }

    fn host_deadline(&self) -> Option<Instant> {
        let grace = if self.has_had_a_person { HOST_GRACE } else { EMPTY_CLASS_GRACE };
        Some(self.host_away_since? + grace)
    }

    /// Tells the wall now, or at the deadline if it was told a moment ago.
    fn report_progress(&mut self, now: Instant) -> Option<Effect> {
        self.progress_is_owed = now < self.progress_allowed_at;
        if self.progress_is_owed {
            return None;
        }
        self.progress_allowed_at = now + PROGRESS_GAP;
        Some(Effect::Send(Audience::HostAndWatchers, ServerMessage::Progress(self.progress())))
    }

    fn save(&self, outcome: Outcome, now: Instant) -> Effect {
        Effect::Save(Change::game(self.record_of(&self.rules, outcome, now)))
    }

    fn record_of(&self, class: &rules::Game, outcome: Outcome, now: Instant) -> GameRecord {
        let play = Play::Class(Box::new(class.snapshot()));
        let ending = Ending::without_winner(outcome);
        self.start.record(Some(self.name.clone()), Vec::new(), play, ending, now)
    }
}

impl Game for Class {
    fn handle(&mut self, input: Input, now: Instant) -> Result<Vec<Effect>, Refusal> {
        use ClientMessage::{Answer, Guess};
        Ok(match input {
            Input::Join(arrival) => self.join(arrival, now)?,
            Input::Request(player, Role::Player, Guess { round, value, text }) => {
                self.guess(player.id, *round, read_guess(*value, text.as_deref())?, now)?
            }
            Input::Request(player, Role::Player, Answer { text }) => {
                let member = Box::new(self.rules.correct_answer(player.id, text.parse()?)?);
                vec![
                    Effect::Save(Change::Member(self.id(), member)),
                    self.show(player.id, Role::Player),
                ]
            }
            Input::Request(_, _, Guess { .. } | Answer { .. }) => {
                return Err(Code::NotPlaying.because("Only students pick and answer."));
            }
            Input::Request(_, Role::Host, request) => self.control(request, now)?,
            Input::Request(_, _, request) if request.is_for_hosts() => return Err(only_the_host()),
            Input::Request(..) => return Err(not_for_this_game()),
            Input::Leave(player, role) => self.leave(player, role, now),
            Input::Disconnect(player, role, _) => self.disconnect(player.id, role, now),
            Input::Reconnect(player, role) => self.reconnect(player.id, role, now),
            Input::Deadline => self.expire(now),
        })
    }

    fn deadline(&self) -> Option<Instant> {
        let progress = self.progress_is_owed.then_some(self.progress_allowed_at);
        progress.into_iter().chain(self.host_deadline()).min()
    }

    fn occupancy(&self) -> Occupancy {
        Occupancy { players: self.rules.student_count(), open: self.rules.takes_newcomers() }
    }

    /// Any open round is closed, so that no confirmed pick is dropped.
    fn record(&self, outcome: Outcome, now: Instant) -> Option<GameRecord> {
        let mut class = self.rules.clone();
        let _ = class.close_round();
        Some(self.record_of(&class, outcome, now))
    }

    fn check_chat(&self, role: Role, is_private: bool) -> Result<(), Refusal> {
        match role {
            Role::Host | Role::Watcher if is_private => Err(Code::ChatOff.because(
                "A class's host and watchers have no private messages: their screens may be on the wall.",
            )),
            Role::Watcher => Err(Code::ChatOff.because("Those who watch a class cannot chat.")),
            Role::Player if !self.rules.options.chat => {
                Err(Code::ChatOff
                    .because("Chat is off in the class, unless the host turns it on."))
            }
            _ => Ok(()),
        }
    }

    fn check_bots(&self, role: Role, count: usize) -> Result<(), Refusal> {
        if role != Role::Host {
            return Err(only_the_host());
        }
        if !self.rules.takes_newcomers() {
            return Err(Code::GameLocked.because("The class is locked or full."));
        }
        let free = MAX_STUDENTS - self.rules.place_count();
        if count > free {
            return Err(Code::OutOfRange.because(format!("The class has room for {free} more.")));
        }
        Ok(())
    }
}

fn only_the_host() -> Refusal {
    Code::NotPlaying.because("Only the host can do that.")
}

fn arrival_of(member: &Member) -> Arrival {
    Arrival::new(member.player.clone(), Role::Player, member.address)
}
