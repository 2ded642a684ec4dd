//! What a class holds, and the few ways in which that can change.

use super::{Answer, ClassPick, ClosedRound, Header, Member, Reason, Status};
use crate::twothirds::Guess;
use crate::{PlayerId, Role};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// One change to what is stored. `None` deletes.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Header(Box<Header>),
    Member(Box<Member>),
    Pick { round: u32, student: PlayerId, guess: Option<Guess> },
    Reason { round: u32, student: PlayerId, reason: Option<Reason> },
    List(Arc<BTreeSet<String>>),
}

/// A class as plain data: what its edits add up to.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub header: Header,
    pub members: Vec<Member>,
    /// By round, from the first.
    pub picks: Vec<BTreeMap<PlayerId, Guess>>,
    pub reasons: BTreeMap<(u32, PlayerId), Reason>,
    pub list: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub struct Class {
    header: Header,
    members: BTreeMap<PlayerId, Member>,
    pub(super) closed: Vec<Arc<ClosedRound>>,
    /// A removed student's pick stays here until the round closes, so that a removal can be undone.
    pub(super) open_picks: BTreeMap<PlayerId, Guess>,
    reasons: BTreeMap<(u32, PlayerId), Reason>,
    /// The keys of the answers that may join. If it is empty, any may.
    list: Arc<BTreeSet<String>>,
    edits: Vec<Edit>,

    // The rest follows from the above, and saves a pass over the class for each request.
    /// How many students are in: those with no group first, then each group's.
    sizes: Vec<usize>,
    /// How many students have ever joined, but for devices that have been replaced.
    pub(super) student_count: usize,
    /// The students who have yet to pick in the open round.
    awaited: BTreeSet<PlayerId>,
    /// All who have given each answer, by its key.
    by_answer: HashMap<String, Vec<PlayerId>>,
}

impl From<Stored> for Class {
    fn from(Stored { header, members, picks, reasons, list }: Stored) -> Self {
        let mut class = Self {
            header,
            members: BTreeMap::new(),
            closed: Vec::new(),
            open_picks: BTreeMap::new(),
            reasons,
            list: Arc::new(list),
            edits: Vec::new(),
            sizes: Vec::new(),
            student_count: 0,
            awaited: BTreeSet::new(),
            by_answer: HashMap::new(),
        };
        for member in members {
            class.index(member);
        }
        let mut picks = picks.into_iter();
        for _ in 0..class.header.closed_count() {
            class.score(picks.next().unwrap_or_default());
        }
        class.open_picks = picks.next().unwrap_or_default();
        class.find_awaited();
        class
    }
}

impl Class {
    pub fn new(header: Header) -> Self {
        let (members, picks, reasons, list) = Default::default();
        let mut class = Self::from(Stored { header, members, picks, reasons, list });
        class.edit_header(|_| {});
        class.put_member(Member::new(class.header.plan.host.clone(), Role::Host));
        if class.header.plan.until_ms.is_some() {
            class.push_round(class.header.options.next);
        }
        class
    }

    /// What has changed since the last call, in order.
    pub fn take_edits(&mut self) -> Vec<Edit> {
        std::mem::take(&mut self.edits)
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.get(&id)
    }

    /// Hosts too, in order of ID.
    pub fn members(&self) -> impl DoubleEndedIterator<Item = &Member> + Clone {
        self.members.values()
    }

    /// Everyone who has ever joined.
    pub fn students(&self) -> impl DoubleEndedIterator<Item = &Member> + Clone {
        self.members().filter(|member| member.is_student())
    }

    /// How many students are in, present or away.
    pub fn size(&self) -> usize {
        self.sizes.iter().sum()
    }

    pub fn closed_rounds(&self) -> &[Arc<ClosedRound>] {
        &self.closed
    }

    pub fn reason(&self, round: u32, student: PlayerId) -> Option<&Reason> {
        self.reasons.get(&(round, student))
    }

    pub fn list(&self) -> &BTreeSet<String> {
        &self.list
    }

    /// How many the open round waits for.
    pub fn awaited_count(&self) -> usize {
        self.awaited.len()
    }

    pub fn is_awaited(&self, student: PlayerId) -> bool {
        self.awaited.contains(&student)
    }

    /// The members who have given an answer, or one that counts as the same.
    pub fn holders_of(&self, answer: &Answer) -> impl Iterator<Item = &Member> + use<'_> {
        self.by_answer.get(&answer.key()).into_iter().flatten().map(|id| &self.members[id])
    }

    /// A member, and the others with their answer who have not been removed. They are taken for one
    /// person on several devices.
    pub fn devices_of<'a>(&'a self, member: &'a Member) -> impl Iterator<Item = &'a Member> {
        let counts = |other: &Member| other.status != Status::Removed;
        let answer = member.answer.iter().filter(move |_| counts(member));
        let holders = answer.flat_map(|answer| self.holders_of(answer));
        let others = holders.filter(move |other| other.player != member.player && counts(other));
        [member].into_iter().chain(others)
    }

    /// Every student who has ever joined, once: as the device that has their place.
    pub fn people(&self) -> impl Iterator<Item = &Member> {
        self.students().filter(|member| {
            let last = self.devices_of(member).max_by_key(|it| (it.is_in(), it.player.id));
            last.is_some_and(|last| last.player == member.player)
        })
    }

    pub(super) fn member_count(&self) -> usize {
        self.members.len()
    }

    pub(super) fn group_size(&self, group: u32) -> usize {
        self.sizes.get(group as usize).copied().unwrap_or(0)
    }

    pub(super) fn reasons(&self) -> impl Iterator<Item = (u32, PlayerId, &Reason)> {
        self.reasons.iter().map(|(&(round, student), reason)| (round, student, reason))
    }

    pub(super) fn edit_header(&mut self, change: impl FnOnce(&mut Header)) {
        let was_open = self.header.is_open;
        change(&mut self.header);
        // Only the last of several in a row need be stored.
        self.edits.pop_if(|edit| matches!(edit, Edit::Header(_)));
        self.edits.push(Edit::Header(Box::new(self.header.clone())));
        if was_open != self.header.is_open {
            self.find_awaited();
        }
    }

    pub(super) fn put_member(&mut self, member: Member) {
        let id = member.player.id;
        // Players are equal by their IDs alone, so erasing a nickname leaves a member equal.
        let is_same = |old: &Member| *old == member && old.is_erased() == member.is_erased();
        if self.member(id).is_some_and(is_same) {
            return;
        }
        self.edits.push(Edit::Member(Box::new(member.clone())));
        let old_answer = self.member(id).and_then(|old| old.answer.clone());
        self.index(member);
        self.update_awaited(id);
        // The others with the old answer may have lost its pick.
        let other = old_answer.and_then(|answer| Some(self.holders_of(&answer).next()?.player.id));
        if let Some(other) = other {
            self.update_awaited(other);
        }
    }

    pub(super) fn edit_member(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        if let Some(mut member) = self.member(id).cloned() {
            change(&mut member);
            self.put_member(member);
        }
    }

    /// In the open round. A pick that goes takes its reason with it.
    pub(super) fn put_pick(&mut self, student: PlayerId, guess: Option<Guess>) {
        let round = self.header.round();
        match guess {
            Some(guess) => _ = self.open_picks.insert(student, guess),
            None => {
                self.open_picks.remove(&student);
                self.put_reason(round, student, None);
            }
        }
        self.edits.push(Edit::Pick { round, student, guess });
        self.update_awaited(student);
    }

    pub(super) fn put_reason(&mut self, round: u32, student: PlayerId, reason: Option<Reason>) {
        let old = match reason.clone() {
            Some(reason) => self.reasons.insert((round, student), reason),
            None => self.reasons.remove(&(round, student)),
        };
        if old != reason {
            self.edits.push(Edit::Reason { round, student, reason });
        }
    }

    pub(super) fn put_list(&mut self, keys: BTreeSet<String>) {
        self.list = Arc::new(keys);
        self.edits.push(Edit::List(self.list.clone()));
    }

    /// Makes the next closed round of these picks.
    pub(super) fn score(&mut self, picks: BTreeMap<PlayerId, Guess>) {
        let pick = |(student, guess)| {
            let member = self.member(student);
            let is_bot = member.is_some_and(|member| member.player.bot);
            ClassPick { student, guess, group: member.and_then(|member| member.group), is_bot }
        };
        let (previous, header) = (self.closed.last(), self.header.rounds[self.closed.len()]);
        let picks = picks.into_iter().map(pick).collect();
        self.closed.push(Arc::new(ClosedRound::new(previous.map(Arc::as_ref), header, picks)));
    }

    fn index(&mut self, member: Member) {
        let id = member.player.id;
        let slot = |member: &Member| member.group.unwrap_or(0) as usize;
        let counts = |member: &Member| member.is_student() && member.status != Status::Replaced;
        self.student_count += usize::from(counts(&member));
        if let Some(old) = self.members.remove(&id) {
            self.student_count -= usize::from(counts(&old));
            self.sizes[slot(&old)] -= usize::from(old.is_in());
            if let Some(answer) = old.answer {
                let mut holders = self.by_answer.remove(&answer.key()).unwrap_or_default();
                holders.retain(|&other| other != id);
                if !holders.is_empty() {
                    self.by_answer.insert(answer.key(), holders);
                }
            }
        }
        self.sizes.resize(self.sizes.len().max(slot(&member) + 1), 0);
        self.sizes[slot(&member)] += usize::from(member.is_in());
        if let Some(answer) = &member.answer {
            self.by_answer.entry(answer.key()).or_default().push(id);
        }
        self.members.insert(id, member);
    }

    fn owes_a_pick(&self, member: &Member) -> bool {
        let has_picked = |device: &Member| self.open_picks.contains_key(&device.player.id);
        self.header.is_open && member.is_in() && !self.devices_of(member).any(has_picked)
    }

    fn find_awaited(&mut self) {
        let owing = self.members().filter(|member| self.owes_a_pick(member));
        self.awaited = owing.map(|member| member.player.id).collect();
    }

    /// For a member, and for all who share their answer.
    fn update_awaited(&mut self, id: PlayerId) {
        let member = &self.members[&id];
        let holders = member.answer.iter().flat_map(|answer| self.holders_of(answer));
        let affected = holders.chain([member]).map(|it| (it.player.id, self.owes_a_pick(it)));
        for (id, is_awaited) in affected.collect::<Vec<_>>() {
            if is_awaited {
                self.awaited.insert(id)
            } else {
                self.awaited.remove(&id)
            };
        }
    }
}
