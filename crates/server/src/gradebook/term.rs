//! Who picked in which of a host's classes.

use super::Credit;
use crate::records::Timestamp;
use core_rules::class::{Answer, Class, Header, Member};
use core_rules::export::{Cell, Workbook};
use core_rules::{GameId, Player, PlayerId, Refusal};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// It keeps little of each class, so they can be loaded one at a time.
#[derive(Default)]
pub struct Term {
    /// In order of ID, which is the order in which they were opened.
    classes: BTreeMap<GameId, (Header, Vec<Participant>)>,
}

/// One ticket in one class.
struct Participant {
    player: Player,
    answer: Option<Answer>,
    has_picked: bool,
}

/// A student is known by their answer, on any device. One who never gave any is known by their
/// ticket.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Identity {
    Key(String),
    Ticket(PlayerId),
}

pub(super) struct Student<'a> {
    /// With the answer, as they last came.
    pub player: &'a Player,
    pub answer: Option<&'a Answer>,
    pub picked_in: BTreeSet<GameId>,
}

impl Term {
    /// A pick in a round that is still open counts. Removed, erased and computer students do not.
    pub fn add(&mut self, class: &Class) {
        let header = class.header();
        let participant = |member: &Member| Participant {
            player: member.player.clone(),
            answer: member.answer.clone(),
            has_picked: (1..=header.round())
                .any(|it| class.pick_in(it, member.player.id).is_some()),
        };
        let people = class.students().filter(|member| !member.is_excluded() && !member.player.bot);
        self.classes.insert(header.id, (header.clone(), people.map(participant).collect()));
    }

    /// One sheet: a row for each student, and for each class a column with 1 if they picked in it.
    pub fn workbook(&self) -> Result<Credit, Refusal> {
        let heading = |(header, _): &(Header, _)| {
            format!("{} {} (game {})", Timestamp(header.started_ms).date(), header.name, header.id)
        };
        let classes: Vec<_> = self.classes.values().map(heading).collect();
        let mut columns = vec!["answer", "nickname"];
        columns.extend(classes.iter().map(String::as_str).chain(["total"]));

        let students = self.students();
        let rows = students.values().map(|student| {
            let who = [student.answer.map(Answer::as_str).into(), student.player.label().into()];
            let picked = self.classes.keys().map(|id| Cell::from(student.picked_in.contains(id)));
            who.into_iter().chain(picked).chain([student.picked_in.len().into()])
        });
        let mut workbook = Workbook::default();
        let file = workbook.add_sheet("Credit", &columns, rows).and_then(|()| workbook.finish());
        Credit::new("parlor-credit.xlsx", file, students.len(), Vec::new())
    }

    pub(super) fn class_count(&self) -> usize {
        self.classes.len()
    }

    pub(super) fn has_a_question(&self) -> bool {
        self.classes.values().any(|(header, _)| header.plan.ask.is_some())
    }

    pub(super) fn students(&self) -> BTreeMap<Identity, Student<'_>> {
        let classes = self.classes.iter();
        let participants = classes.flat_map(|(&id, (_, all))| all.iter().map(move |it| (id, it)));
        // In a class that asked nothing, a ticket stands for the answer that it gave in another.
        let answers =
            participants.clone().filter_map(|(_, it)| Some((it.player.id, it.answer.as_ref()?)));
        let last_answers: HashMap<_, _> = answers.collect();

        let mut students = BTreeMap::new();
        for (class, Participant { player, answer, has_picked }) in participants {
            let answer = answer.as_ref().or_else(|| last_answers.get(&player.id).copied());
            let identity = answer.map_or(Identity::Ticket(player.id), |it| Identity::Key(it.key()));
            let new = Student { player, answer, picked_in: BTreeSet::new() };
            let student = students.entry(identity).or_insert(new);
            (student.player, student.answer) = (player, answer);
            student.picked_in.extend(has_picked.then_some(class));
        }
        students
    }
}
