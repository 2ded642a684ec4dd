//! The host's questions about the students, and removing them. Each works on a fresh list.

use crate::command::Selection;
use crate::draw::students::{by_address, entry};
use crate::draw::{self, count};
use crate::play::context::Context;
use crate::screen::Tone;
use core_rules::limits::{MAX_EVER_JOINED, MAX_IDS_AT_ONCE};
use core_rules::wire::{ClientMessage, Page, Presence, Student};
use core_rules::{PlayerId, Text, fold};

/// A question about all at one address names at most this many of them.
const MAX_NAMED: usize = 50;

/// What a list is wanted for.
pub enum Purpose {
    List,
    Missing,
    Select(Selection),
}

#[derive(Default)]
pub struct Students {
    /// The list that is on its way, and its pages so far.
    fetching: Option<(Purpose, Vec<Student>)>,
    /// Those who did not fit into the `remove` that is on its way.
    to_remove: Vec<PlayerId>,
    removal_size: usize,
    /// As last shown. Addresses are numbered by size, so a number may since have passed to another.
    shown: Vec<Student>,
}

impl Students {
    pub fn ask(&mut self, purpose: Purpose, context: &mut Context) {
        self.fetch(purpose, Vec::new(), context);
    }

    /// Gives the students to remove, if the host should first confirm it.
    pub fn on_page(
        &mut self,
        page: Page,
        rows: &[Student],
        shows_names: bool,
        context: &mut Context,
    ) -> Option<Vec<PlayerId>> {
        let (purpose, mut students) =
            self.fetching.take_if(|(_, so_far)| so_far.len() == page.offset)?;
        students.extend_from_slice(rows);
        if !rows.is_empty() && students.len() < page.total.min(MAX_EVER_JOINED) {
            self.fetch(purpose, students, context);
            return None;
        }
        // This is the wall, which a removed nickname must not come back to.
        students
            .retain(|student| !matches!(student.presence, Presence::Removed | Presence::Erased));
        match purpose {
            Purpose::List => {
                context.screen.print_all(by_address(&students, shows_names, context.columns()));
                self.shown = students;
            }
            Purpose::Missing => show_missing(&students, shows_names, context),
            Purpose::Select(selection) => match self.select(&selection, &students) {
                // A whole class can share an address.
                Ok(chosen) if matches!(selection, Selection::Address(_)) => {
                    show_chosen(&chosen, shows_names, context);
                    return Some(ids(&chosen));
                }
                Ok(chosen) => self.remove(ids(&chosen), context),
                Err(why) => context.complain(why),
            },
        }
        None
    }

    pub fn remove(&mut self, students: Vec<PlayerId>, context: &mut Context) {
        self.removal_size = students.len();
        self.to_remove = students;
        self.remove_next(context);
    }

    /// Each `remove` brings a long list, so the next waits for the reply to the last.
    pub fn remove_next(&mut self, context: &mut Context) {
        if self.to_remove.is_empty() {
            context.screen.print(format!("Removed {}.", count(self.removal_size, "student")));
            return self.shown.clear();
        }
        let players = self.to_remove.drain(..self.to_remove.len().min(MAX_IDS_AT_ONCE)).collect();
        context.send(ClientMessage::Remove { players: Some(players), bots: None });
    }

    fn fetch(&mut self, purpose: Purpose, so_far: Vec<Student>, context: &mut Context) {
        context.send(ClientMessage::Students { offset: Some(so_far.len()), search: None });
        self.fetching = Some((purpose, so_far));
    }

    fn select<'a>(
        &self,
        selection: &Selection,
        students: &'a [Student],
    ) -> Result<Vec<&'a Student>, String> {
        let mut chosen = Vec::new();
        match selection {
            Selection::Named(names) => {
                for name in names {
                    chosen.push(named(name, students)?);
                }
                chosen.sort_by_key(|student| student.player.id);
                chosen.dedup();
            }
            &Selection::Address(number) => {
                let network = self.number_now(number, students);
                chosen.extend(
                    students.iter().filter(|one| network.is_some() && one.network == network),
                );
            }
        }
        if chosen.is_empty() {
            return Err("There is no such address. Type list to see them.".into());
        }
        Ok(chosen)
    }

    /// The number that an address has now, given the one it had in the list that the host saw.
    fn number_now(&self, number: u32, students: &[Student]) -> Option<u32> {
        if self.shown.is_empty() {
            return Some(number);
        }
        let mut there = self.shown.iter().filter(|student| student.network == Some(number));
        there.find_map(|before| students.iter().find(|now| now.player == before.player)?.network)
    }
}

fn ids(students: &[&Student]) -> Vec<PlayerId> {
    students.iter().map(|student| student.player.id).collect()
}

fn show_missing(students: &[Student], shows_names: bool, context: &mut Context) {
    let is_in = |student: &&Student| matches!(student.presence, Presence::Here | Presence::Away);
    let missing = students.iter().filter(is_in).filter(|student| !student.answered);
    let names: Vec<_> = missing.map(|student| entry(student, shows_names)).collect();
    let label = format!("Yet to answer ({}):", names.len());
    context.screen.print_all(draw::list(&label, Tone::Cool, &names, context.columns()));
}

fn show_chosen(chosen: &[&Student], shows_names: bool, context: &mut Context) {
    let names = chosen.iter().take(MAX_NAMED).map(|student| entry(student, shows_names)).collect();
    let label = "At that address:";
    let lines = draw::short_list(label, Tone::Cool, names, chosen.len(), context.columns(), 3);
    context.screen.print_all(lines);
}

/// `typed` is `alice`, `alice#7` or `#7`.
fn named<'a>(typed: &str, students: &'a [Student]) -> Result<&'a Student, String> {
    let (nickname, id) = match typed.split_once('#') {
        Some((nickname, id)) => (fold(nickname), Some(id)),
        None => (fold(typed), None),
    };
    let is_meant = |student: &&Student| {
        let has_id = id.is_none_or(|id| id == student.player.id.to_string());
        has_id && (nickname.is_empty() && id.is_some() || fold(student.player.label()) == nickname)
    };
    let typed = Text::from(typed);
    match students.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [student] => Ok(student),
        [] => Err(format!("There is no {typed} in the class, so nobody was removed. Type list.")),
        _ => Err(format!(
            "Several are called {typed}, so nobody was removed. Type list for their IDs."
        )),
    }
}
