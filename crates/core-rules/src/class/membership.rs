//! Joining a class and going from it.
//!
//! A ticket can be lost, so a student is known by their answer. Of all who have given one answer,
//! at most one is in the class, and together they have one pick in a round.

use super::{Answer, Class, Member, Status};
use crate::bot::Strategy;
use crate::limits::{MAX_EVER_JOINED, MAX_STUDENTS};
use crate::{Player, PlayerId, Refusal, Role};
use std::collections::BTreeSet;

impl Class {
    /// How many more students it has room for.
    pub fn vacancies(&self) -> usize {
        let unused = MAX_EVER_JOINED.saturating_sub(self.member_count());
        MAX_STUDENTS.saturating_sub(self.size()).min(unused)
    }

    pub fn takes_newcomers(&self) -> bool {
        self.check_room(1).is_ok()
    }

    pub fn check_room(&self, newcomers: usize) -> Result<(), Refusal> {
        self.check_unlocked()?;
        match self.vacancies() {
            0 => Err(Refusal::ClassFull { max: MAX_STUDENTS }),
            free if free < newcomers => Err(Refusal::NoRoomForBots { free }),
            _ => Ok(()),
        }
    }

    /// Lets a student in, or back in, or corrects their answer. One who has given an answer need
    /// not give it again. `is_here` says who is connected. Gives whoever has lost their place.
    pub fn join(
        &mut self,
        player: &Player,
        answer: Option<Answer>,
        network: Option<u32>,
        is_here: impl Fn(PlayerId) -> bool,
    ) -> Result<Option<PlayerId>, Refusal> {
        let earlier = self.member(player.id).cloned();
        if earlier.as_ref().is_some_and(Member::is_excluded) {
            return Err(Refusal::Removed);
        }
        if earlier.as_ref().is_some_and(|member| !member.is_student()) {
            return Err(Refusal::OnlyStudents);
        }
        let was_in = earlier.as_ref().is_some_and(Member::is_in);
        let mut member = earlier.unwrap_or_else(|| Member::new(player.clone(), Role::Player));
        let answer = answer.filter(|answer| !answer.key().is_empty()).or(member.answer.clone());
        let holder = answer.as_ref().and_then(|answer| self.holder_of(answer, player.id));
        // Taking a place over adds nobody, so a lock does not prevent it.
        let adds_a_student = !was_in && holder.is_none();
        // Nor does it keep out one who lost their place to another device. After the end, one who
        // had left can only be correcting their answer.
        let is_exempt = member.status == Status::Replaced
            || !self.header().is_running() && self.member(player.id).is_some();
        if adds_a_student && !is_exempt {
            self.check_unlocked()?;
        }
        if adds_a_student && self.size() >= MAX_STUDENTS
            || self.member(player.id).is_none() && self.member_count() >= MAX_EVER_JOINED
        {
            return Err(Refusal::ClassFull { max: MAX_STUDENTS });
        }
        let holder = holder.map(|holder| holder.player.id);
        member.answer = self.check_answer(&member, answer, holder.is_some_and(is_here))?;
        member.network = member.network.or(network).filter(|_| self.header().is_running());

        if let Some(holder) = holder {
            self.edit_member(holder, |holder| holder.status = Status::Replaced);
        }
        self.admit(member);
        Ok(holder)
    }

    /// [`Class::check_room`] comes first.
    pub fn add_computer_student(&mut self, player: Player, strategy: Strategy) {
        self.admit(Member { strategy: Some(strategy), ..Member::new(player, Role::Player) });
    }

    pub fn check_may_host(&self, player: PlayerId) -> Result<(), Refusal> {
        let is_student = self.member(player).is_some_and(Member::is_student);
        if is_student { Err(Refusal::AlreadyInGame) } else { Ok(()) }
    }

    pub fn add_host(&mut self, player: Player) -> Result<(), Refusal> {
        self.check_may_host(player.id)?;
        self.put_member(Member::new(player, Role::Host));
        Ok(())
    }

    /// Their pick in the open round stands. Says whether they were in.
    pub fn leave(&mut self, student: PlayerId) -> bool {
        let was_in = self.member(student).is_some_and(Member::is_in);
        if was_in {
            self.edit_member(student, |member| member.status = Status::Left);
        }
        was_in
    }

    /// Their pick in the open round no longer counts. Says whether that is a change.
    pub fn remove(&mut self, id: PlayerId) -> bool {
        let is_change = id != self.header().plan.host.id
            && self.member(id).is_some_and(|member| member.status != Status::Removed);
        if is_change {
            self.edit_member(id, |member| member.status = Status::Removed);
        }
        is_change
    }

    /// Undoes a student's removal, unless someone has taken their answer since: then they are only
    /// allowed back. Says whether they had been removed.
    pub fn restore(&mut self, student: PlayerId) -> bool {
        let removed = |member: &&Member| member.is_student() && member.status == Status::Removed;
        let Some(member) = self.member(student).filter(removed) else { return false };
        let member = Member { status: Status::Left, ..member.clone() };
        if self.closed.iter().any(|round| self.shares_a_round(&member, round.number())) {
            // A closed round keeps both picks, so they cannot be one person's.
            self.put_member(Member { answer: None, ..member });
            return true;
        }
        let is_taken =
            member.answer.as_ref().is_some_and(|it| self.holder_of(it, student).is_some());
        if self.shares_a_round(&member, self.header().round()) && self.open_pick(student).is_some()
        {
            self.put_pick(student, None);
        }
        if is_taken {
            self.put_member(Member { status: Status::Replaced, ..member });
        } else if member.is_erased() || self.size() >= MAX_STUDENTS {
            self.put_member(member);
        } else {
            self.admit(member);
        }
        true
    }

    /// Whom erasing these students would erase: they, and all who gave the same answer.
    pub fn erased_with(&self, students: &[PlayerId]) -> BTreeSet<PlayerId> {
        let named = students.iter().filter_map(|&id| self.member(id));
        let named = named.filter(|member| member.is_student() && !member.is_erased());
        // One who was removed may have typed a classmate's answer, so they take nobody with them.
        let owners = named.clone().filter(|member| member.status != Status::Removed);
        let holders = owners.flat_map(|member| &member.answer).flat_map(|it| self.holders_of(it));
        named.chain(holders).map(|member| member.player.id).collect()
    }

    /// Takes away names, answers and reasons. The picks stay. Gives those who were erased.
    pub fn erase(&mut self, students: &[PlayerId]) -> BTreeSet<PlayerId> {
        let erased = self.erased_with(students);
        let answers: Vec<_> =
            erased.iter().filter_map(|&id| self.member(id)?.answer.clone()).collect();
        for &id in &erased {
            self.leave(id);
            self.edit_member(id, |member| {
                member.player.nickname = None;
                member.answer = None;
                member.network = None;
            });
            (1..=self.header().round()).for_each(|round| self.put_reason(round, id, None));
        }
        self.strike_from_list(&answers);
        erased
    }

    /// Takes answers off the class list, unless a member has given them. Says whether any was on it.
    pub fn strike_from_list(&mut self, answers: &[Answer]) -> bool {
        let unused = answers.iter().filter(|answer| self.holders_of(answer).next().is_none());
        let keys: BTreeSet<_> = unused.map(Answer::key).collect();
        let is_change = !self.list().is_disjoint(&keys);
        if is_change {
            let mut rest = self.list() - &keys;
            if rest.is_empty() {
                // An empty list would admit everyone. No answer has this key.
                rest.insert(String::new());
            }
            self.put_list(rest);
        }
        is_change
    }

    /// From now on only these answers get in; with none, any does. Those who are in stay.
    pub fn set_list(&mut self, answers: &[Answer]) -> Result<(), Refusal> {
        self.header().plan.ask.as_ref().ok_or(Refusal::NoQuestion)?;
        self.put_list(answers.iter().map(Answer::key).filter(|key| !key.is_empty()).collect());
        Ok(())
    }

    /// The same results, with nothing in them that a student typed.
    pub fn without_names(&self) -> Self {
        let mut class = self.clone();
        class.erase(&Vec::from_iter(self.students().map(|member| member.player.id)));
        class
    }

    fn admit(&mut self, mut member: Member) {
        member.status = Status::In;
        let earlier_group = self.devices_of(&member).find_map(|device| device.group);
        member.group = earlier_group.or_else(|| self.smallest_group());
        self.put_member(member);
    }

    fn check_unlocked(&self) -> Result<(), Refusal> {
        self.check_running()?;
        if self.header().options.locked { Err(Refusal::ClassLocked) } else { Ok(()) }
    }

    /// Whoever else is in the class with this answer.
    fn holder_of(&self, answer: &Answer, asker: PlayerId) -> Option<&Member> {
        self.holders_of(answer).find(|holder| holder.is_in() && holder.player.id != asker)
    }

    /// Gives the answer to keep, which is none if the host asks nothing.
    fn check_answer(
        &self,
        member: &Member,
        answer: Option<Answer>,
        holder_is_here: bool,
    ) -> Result<Option<Answer>, Refusal> {
        let Some(question) = self.header().plan.ask.clone() else { return Ok(None) };
        let Some(answer) = answer else { return Err(Refusal::AnswerRequired { question }) };
        if member.answer.as_ref().is_some_and(|old| old.key() == answer.key()) {
            // An earlier device can always take its place back.
            return Ok(Some(answer));
        }
        if !self.list().is_empty() && !self.list().contains(&answer.key()) {
            return Err(Refusal::NotOnList { question });
        }
        if self.header().is_running() && self.devices_of(member).count() > 1 {
            // Parting from the other devices makes two students of one, each with a pick.
            self.check_unlocked()?;
        }
        let corrected = Member { answer: Some(answer), ..member.clone() };
        let mut rounds = 1..=self.header().round();
        if holder_is_here || rounds.any(|round| self.shares_a_round(&corrected, round)) {
            return Err(Refusal::AnswerTaken { question });
        }
        Ok(corrected.answer)
    }

    /// Whether both a member and another with their answer have a pick in this round.
    fn shares_a_round(&self, member: &Member, round: u32) -> bool {
        let has_picked = |device: &Member| self.pick_in(round, device.player.id).is_some();
        has_picked(member) && self.devices_of(member).skip(1).any(has_picked)
    }
}
