//! A gradebook given back, ready to import. An import overwrites every grade that is in the file,
//! so the file has only ours.

use super::layout::{Layout, System};
use super::roster::key;
use super::sheet::Row;
use super::term::{Identity, Student};
use super::{Roster, Term};
use core_rules::export::{Cell, CsvWriter};
use core_rules::{Refusal, Text};
use std::collections::BTreeSet;
use std::io;

/// A file for the host.
pub struct Credit {
    pub name: &'static str,
    pub file: Vec<u8>,
    /// How many students of the classes are in it.
    pub matched: usize,
    /// The answers of the others, or for one who gave none their name.
    pub unmatched: Vec<Text>,
}

impl Credit {
    pub(super) fn new(
        name: &'static str,
        file: io::Result<Vec<u8>>,
        matched: usize,
        unmatched: Vec<Text>,
    ) -> Result<Self, Refusal> {
        let file = file.map_err(|it| Refusal::CannotMakeFile { detail: it.to_string().into() })?;
        Ok(Self { name, file, matched, unmatched })
    }
}

impl Term {
    /// The gradebook's students, each with the number of these classes in which they picked.
    pub fn fill_in(&self, gradebook: &Roster, column: Option<usize>) -> Result<Credit, Refusal> {
        if !self.has_a_question() {
            return Err(Refusal::NoQuestion);
        }
        let students = self.students();
        let is_answer = |key: &str| students.contains_key(&Identity::Key(key.into()));
        let column = gradebook.choose_column(column, is_answer)?;

        let rows = gradebook.layout.students.iter();
        let listed: Vec<_> = rows.map(|row| Identity::Key(key(row.cell(column)))).collect();
        // A row with no ID gets no grade, since that student may well have taken part.
        let grade = |identity: &Identity| match identity {
            Identity::Key(key) if key.is_empty() => None,
            _ => Some(students.get(identity).map_or(0, |student| student.picked_in.len())),
        };
        let file = write(&gradebook.layout, column, listed.iter().map(grade), self.class_count());

        let listed: BTreeSet<_> = listed.iter().collect();
        let name = |student: &Student| match student.answer {
            Some(answer) => Text::from(answer.as_str()),
            None => student.player.to_string().into(),
        };
        let unlisted = students.iter().filter(|(identity, _)| !listed.contains(identity));
        let unmatched: Vec<_> = unlisted.map(|(_, student)| name(student)).collect();
        Credit::new("parlor-gradebook.csv", file, students.len() - unmatched.len(), unmatched)
    }
}

fn write(
    layout: &Layout,
    answers: usize,
    grades: impl Iterator<Item = Option<usize>>,
    class_count: usize,
) -> io::Result<Vec<u8>> {
    let columns = layout.identifying(answers);
    let (our_headings, row_end): (&[&str], _) = match layout.system {
        System::Brightspace => (&["Parlor Points Grade", "End-of-Line Indicator"], Some("#")),
        _ => (&["Parlor"], None),
    };
    // As `Text`, no cell can hide a formula behind a tab or a line break.
    let kept = |row: &Row| -> Vec<Text> {
        columns.iter().map(|&column| row.cell(column).into()).collect()
    };

    let mut file = Vec::new();
    let headings = kept(&layout.header);
    let headings = headings.iter().map(Text::as_str).chain(our_headings.iter().copied());
    let mut csv = CsvWriter::new(&mut file, headings)?;
    if layout.system == System::Canvas {
        let mut row = vec![Cell::Empty; columns.len()];
        row[0] = "    Points Possible".into();
        csv.write(row.into_iter().chain([class_count.into()]))?;
    }
    for (student, grade) in layout.students.iter().zip(grades) {
        let cells = kept(student);
        if cells.iter().all(Text::is_blank) {
            continue;
        }
        let cells = cells.iter().map(|cell| Cell::Text(cell.as_str()));
        csv.write(cells.chain([grade.into()]).chain(row_end.map(Cell::Text)))?;
    }
    csv.finish()?;
    Ok(file)
}
