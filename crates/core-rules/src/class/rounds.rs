//! The course of a class: its rounds, their picks, and its end.

use super::{Class, DAY_MS, Options, RoundHeader, Status};
use crate::limits::MAX_OPEN_DAYS;
use crate::twothirds::{Guess, Rule};
use crate::{Outcome, PlayerId, Refusal};
use rand::Rng;

impl Class {
    pub fn check_running(&self) -> Result<(), Refusal> {
        self.header().is_running().ok_or(Refusal::ClassHasEnded)
    }

    pub fn open_pick(&self, student: PlayerId) -> Option<Guess> {
        self.open_picks.get(&student).copied()
    }

    /// In a round that is open or closed.
    pub fn pick_in(&self, round: u32, student: PlayerId) -> Option<Guess> {
        match self.closed.get((round as usize).checked_sub(1)?) {
            Some(closed) => Some(closed.pick_of(student)?.guess),
            None => self.open_pick(student).filter(|_| round == self.header().round()),
        }
    }

    /// Without those of students who have been removed.
    pub fn open_pick_count(&self) -> usize {
        self.open_picks.keys().filter(|&&student| !self.is_removed(student)).count()
    }

    /// Whether the open round needs nothing more, not even the host.
    pub fn is_complete(&self) -> bool {
        let closes_itself = self.header().rounds.last().is_some_and(|round| !round.waits_for_host);
        closes_itself && self.awaited_count() == 0 && self.open_pick_count() > 0
    }

    pub fn configure(&mut self, options: Options) {
        if options != self.header().options {
            self.edit_header(|header| header.options = options);
        }
    }

    /// Moves the date of round 1. One in the past seals it now.
    pub fn set_date(&mut self, until_ms: i64, now_ms: i64) -> Result<(), Refusal> {
        self.header().due_ms().ok_or(Refusal::NoDate)?;
        if until_ms > now_ms + MAX_OPEN_DAYS * DAY_MS {
            return Err(Refusal::BadDate { days: MAX_OPEN_DAYS });
        }
        self.edit_header(|header| header.plan.until_ms = Some(until_ms.max(now_ms)));
        Ok(())
    }

    pub fn open_round(&mut self, rule: Rule, rng: &mut impl Rng) -> Result<(), Refusal> {
        self.check_between_rounds()?;
        self.check_running()?;
        self.draw_groups(rng);
        self.push_round(rule);
        Ok(())
    }

    pub fn pick(
        &mut self,
        student: PlayerId,
        round: i64,
        guess: Guess,
        now_ms: i64,
    ) -> Result<(), Refusal> {
        if !self.header().is_open || round != i64::from(self.header().round()) {
            return Err(Refusal::RoundNotOpen { round });
        }
        if !self.member(student).is_some_and(|member| member.is_in()) {
            return Err(Refusal::OnlyStudents);
        }
        if let Some(pick) = self.open_pick(student) {
            return Err(Refusal::AlreadyPicked { pick });
        }
        if !self.is_awaited(student) {
            return Err(Refusal::PickedElsewhere);
        }
        if self.header().is_sealed(now_ms) {
            return Err(Refusal::PicksClosed);
        }
        self.put_pick(student, Some(guess));
        Ok(())
    }

    /// The last round's close ends the class.
    pub fn close_round(&mut self, now_ms: i64, rng: &mut impl Rng) -> Result<(), Refusal> {
        if !self.header().is_open {
            return Err(Refusal::NoOpenRound);
        }
        self.drop_picks(Self::is_removed);
        self.draw_groups(rng);
        self.edit_header(|header| header.is_open = false);
        let picks = std::mem::take(&mut self.open_picks);
        self.score(picks);
        if self.header().round() >= self.header().plan.last_round() {
            self.mark_ended(Outcome::Finished, now_ms);
        }
        Ok(())
    }

    /// Opens the last closed round again, with its picks. A class that has ended runs again.
    pub fn reopen(&mut self) -> Result<(), Refusal> {
        self.check_between_rounds()?;
        let last = self.closed.pop().ok_or(Refusal::RoundNotClosed)?;
        self.open_picks = last.picks().iter().map(|pick| (pick.student, pick.guess)).collect();
        self.edit_header(|header| {
            header.outcome = Outcome::Running;
            header.duration_ms = 0;
            header.is_open = true;
            let rule = header.rule();
            header.rounds.pop();
            header.rounds.push(RoundHeader { rule, reopened: true, waits_for_host: true });
        });
        Ok(())
    }

    /// Undoes the opening of a round, and drops the picks made since.
    pub fn take_back(&mut self) -> Result<(), Refusal> {
        let header = self.header();
        let is_new = header.rounds.last().is_some_and(|round| !round.reopened);
        if !header.is_open || !is_new || header.due_ms().is_some() {
            return Err(Refusal::CannotTakeBack);
        }
        self.drop_round();
        Ok(())
    }

    /// Closes any open round, or drops it if nobody has picked. `outcome` holds unless that round
    /// was the last of the plan.
    pub fn end(&mut self, outcome: Outcome, now_ms: i64, rng: &mut impl Rng) {
        if self.header().is_open && self.open_pick_count() == 0 {
            self.drop_round();
        }
        let _ = self.close_round(now_ms, rng);
        if self.header().is_running() {
            self.mark_ended(outcome, now_ms);
        }
    }

    pub(super) fn push_round(&mut self, rule: Rule) {
        let has_date = self.header().plan.until_ms.is_some() && self.header().rounds.is_empty();
        let waits_for_host = has_date || self.size() == 0;
        self.edit_header(|header| {
            header.options.next = rule;
            header.rounds.push(RoundHeader { rule, reopened: false, waits_for_host });
            header.is_open = true;
        });
    }

    fn drop_round(&mut self) {
        self.drop_picks(|_, _| true);
        self.edit_header(|header| {
            header.rounds.pop();
            header.is_open = false;
        });
        if self.closed.iter().all(|round| round.picks().is_empty()) {
            self.undo_groups();
        }
    }

    fn drop_picks(&mut self, goes: impl Fn(&Self, PlayerId) -> bool) {
        let students = self.open_picks.keys().copied().filter(|&student| goes(self, student));
        for student in Vec::from_iter(students) {
            self.put_pick(student, None);
        }
    }

    fn mark_ended(&mut self, outcome: Outcome, now_ms: i64) {
        for id in Vec::from_iter(self.members().map(|member| member.player.id)) {
            self.edit_member(id, |member| member.network = None);
        }
        self.edit_header(|header| {
            header.outcome = outcome;
            header.duration_ms = (now_ms - header.started_ms).try_into().unwrap_or(0);
        });
    }

    fn check_between_rounds(&self) -> Result<(), Refusal> {
        match self.header() {
            header if header.is_open => Err(Refusal::RoundStillOpen { round: header.round() }),
            _ => Ok(()),
        }
    }

    fn is_removed(&self, student: PlayerId) -> bool {
        self.member(student).is_some_and(|member| member.status == Status::Removed)
    }
}
