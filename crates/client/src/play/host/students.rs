//! The host's questions about the students, and removing them. Each works on a fresh list.

use crate::command::Selection;
use crate::draw::{self, class, count};
use crate::play::context::Context;
use crate::screen::Tone;
use core_rules::wire::{ClientMessage, MAX_REMOVED_AT_ONCE, Student};
use core_rules::{PlayerId, Text, fold};
use std::collections::VecDeque;

/// What a list that is on its way is wanted for.
pub enum Purpose {
    List,
    Missing,
    Select(Selection),
    /// It answers a `remove`. Each answer is large, so the rest wait for it.
    Remove {
        rest: Vec<PlayerId>,
        total: usize,
    },
}

#[derive(Default)]
pub struct Students {
    awaited: VecDeque<Purpose>,
    /// As last shown. Groups are numbered by size, so a number may since have passed to another.
    shown: Vec<Student>,
}

impl Students {
    pub fn ask(&mut self, purpose: Purpose, context: &mut Context) {
        if context.send(ClientMessage::Students) {
            self.awaited.push_back(purpose);
        }
    }

    pub fn remove(&mut self, students: Vec<PlayerId>, context: &mut Context) {
        let total = students.len();
        self.remove_some(students, total, context);
    }

    /// Gives the students to remove, if the host should first confirm it.
    pub fn on_list(
        &mut self,
        students: &[Student],
        shows_names: bool,
        context: &mut Context,
    ) -> Option<Vec<PlayerId>> {
        let columns = context.columns();
        match self.awaited.pop_front()? {
            Purpose::List => {
                context.screen.print_all(class::students(students, shows_names, columns));
                self.shown = students.to_vec();
            }
            Purpose::Missing => {
                let missing = students.iter().filter(|student| !student.answered);
                let names: Vec<_> = missing.map(|one| class::entry(one, shows_names)).collect();
                let label = format!("Yet to answer ({}):", names.len());
                context.screen.print_all(draw::list(&label, Tone::Cool, &names, columns));
            }
            Purpose::Select(selection) => match self.select(&selection, students) {
                Ok(chosen) => {
                    let ids = chosen.iter().map(|student| student.player.id).collect();
                    if matches!(selection, Selection::Named(_)) {
                        self.remove(ids, context);
                        return None;
                    }
                    // A whole class can share an address, and removal is for good.
                    let names = chosen.iter().take(50).map(|one| class::entry(one, shows_names));
                    let lines = draw::short_list(
                        "In that group:",
                        Tone::Cool,
                        names.collect(),
                        chosen.len(),
                        columns,
                        3,
                    );
                    context.screen.print_all(lines);
                    return Some(ids);
                }
                Err(why) => context.complain(why),
            },
            Purpose::Remove { rest, total } if rest.is_empty() => {
                context.screen.print(format!("Removed {}.", count(total, "student")));
                self.shown.clear();
            }
            Purpose::Remove { rest, total } => self.remove_some(rest, total, context),
        }
        None
    }

    pub fn on_refusal(&mut self) {
        self.awaited.pop_front();
    }

    /// No answer to an earlier request will come on a new connection.
    pub fn on_reconnect(&mut self) {
        self.awaited.clear();
    }

    fn remove_some(&mut self, mut players: Vec<PlayerId>, total: usize, context: &mut Context) {
        let rest = players.split_off(players.len().min(MAX_REMOVED_AT_ONCE));
        if context.send(ClientMessage::Remove { players }) {
            self.awaited.push_back(Purpose::Remove { rest, total });
        }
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
                let group = self.group_now(number, students);
                chosen.extend(students.iter().filter(|one| group.is_some() && one.group == group));
            }
        }
        if chosen.is_empty() {
            return Err("There is no such group. Type list to see them.".into());
        }
        Ok(chosen)
    }

    /// The number that a group has now, given the one it had in the list that the host saw.
    fn group_now(&self, number: u32, students: &[Student]) -> Option<u32> {
        if self.shown.is_empty() {
            return Some(number);
        }
        let mut members = self.shown.iter().filter(|student| student.group == Some(number));
        members.find_map(|member| students.iter().find(|now| now.player == member.player)?.group)
    }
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
