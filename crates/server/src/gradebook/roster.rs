//! The students of a host's file, and the column that has what they answer.

use super::layout::Layout;
use super::sheet::Row;
use super::{text, workbook};
use core_rules::class::{Answer, Class};
use core_rules::limits::MAX_UPLOAD_BYTES;
use core_rules::wire::Column;
use core_rules::{Refusal, Text};
use std::collections::BTreeSet;

/// These keep the list of columns within one message.
const MAX_OFFERED_COLUMNS: usize = 100;
const MAX_SHOWN_CHARS: usize = 60;

/// It has at least one student.
pub struct Roster {
    pub(super) layout: Layout,
}

impl Roster {
    /// Takes CSV, pasted text, xlsx or ods.
    pub fn read(file: &[u8]) -> Result<Self, Refusal> {
        if file.len() > MAX_UPLOAD_BYTES {
            return Err(Refusal::FileTooLarge { megabytes: MAX_UPLOAD_BYTES >> 20 });
        }
        let is_workbook = file.starts_with(workbook::SIGNATURE);
        let sheet = if is_workbook { workbook::read(file) } else { text::read(file) }?;
        let layout = Layout::of(sheet.rows);
        if layout.students.is_empty() {
            return Err(Refusal::EmptyFile);
        }
        Ok(Self { layout })
    }

    /// The answers that are to get into this class, and the heading of their column.
    pub fn class_list(
        &self,
        class: &Class,
        column: Option<usize>,
    ) -> Result<(Vec<Answer>, Option<Text>), Refusal> {
        let question = class.header().plan.ask.as_ref().ok_or(Refusal::NoQuestion)?;
        let Layout { header, students, .. } = &self.layout;
        if let ([line], 0) = (&students[..], header.width()) {
            // Such as `101, 102, 103`, typed by hand.
            let answers = line.filled().map(|(_, cell)| cell.parse());
            return Ok((answers.collect::<Result<_, _>>()?, None));
        }
        let asked = key(question.as_str().trim_end_matches(['?', ':']));
        let named = header.filled().find(|(_, heading)| key(heading) == asked);
        let given = class.students().filter_map(|student| student.answer.as_ref());
        let given: BTreeSet<_> = given.map(Answer::key).collect();
        let column = column.or(named.map(|(column, _)| column));
        let column = self.choose_column(column, |key| given.contains(key))?;

        let cells = students.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        Ok((cells.map(str::parse).collect::<Result<_, _>>()?, self.heading(column)))
    }

    /// Those among which a host may choose.
    pub fn columns(&self) -> Vec<Column> {
        let describe = |index| {
            let mut cells = self.layout.students.iter().map(|row| row.cell(index));
            let sample = shortened(cells.find(|cell| !cell.is_empty()).unwrap_or_default());
            Column { index, heading: self.heading(index), sample }
        };
        self.layout.candidates().into_iter().take(MAX_OFFERED_COLUMNS).map(describe).collect()
    }

    /// The host's choice, or the only column, or the one that clearly has the most of the answers.
    pub(super) fn choose_column(
        &self,
        choice: Option<usize>,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<usize, Refusal> {
        let candidates = self.layout.candidates();
        let column = match (choice, &candidates[..]) {
            (Some(choice), _) => candidates.contains(&choice).then_some(choice),
            (None, [only]) => Some(*only),
            (None, _) => self.best_column(&candidates, is_answer),
        };
        let column = column.ok_or_else(|| Refusal::WhichColumn { columns: self.columns() })?;
        match self.layout.students.iter().find(|row| is_rounded(row.cell(column))) {
            Some(row) => {
                Err(Refusal::RoundedNumber { row: row.number, value: shortened(row.cell(column)) })
            }
            None => Ok(column),
        }
    }

    /// `None` if no column has an answer, or if another has more than half as many, and would give
    /// some of them to other rows.
    fn best_column(&self, columns: &[usize], is_answer: impl Fn(&str) -> bool) -> Option<usize> {
        let matches = |&column: &usize| {
            let keys = self.layout.students.iter().map(|row: &Row| key(row.cell(column)));
            let found = keys.enumerate().filter(|(_, key)| is_answer(key));
            Matches { column, found: found.collect() }
        };
        let all: Vec<_> = columns.iter().map(matches).filter(|it| !it.found.is_empty()).collect();
        let best = all.iter().rev().max_by_key(|it| it.answer_count())?;
        let most = best.answer_count();
        let is_rival =
            |it: &Matches| 2 * it.answer_count() > most && !it.found.is_subset(&best.found);
        (!all.iter().any(is_rival)).then_some(best.column)
    }

    fn heading(&self, column: usize) -> Option<Text> {
        Some(shortened(self.layout.header.cell(column))).filter(|heading| !heading.is_blank())
    }
}

struct Matches {
    column: usize,
    /// Each row in which the column has an answer, with its key.
    found: BTreeSet<(usize, String)>,
}

impl Matches {
    fn answer_count(&self) -> usize {
        self.found.iter().map(|(_, key)| key).collect::<BTreeSet<_>>().len()
    }
}

/// A cell is compared as if a student had typed it.
pub(super) fn key(cell: &str) -> String {
    Answer::accepted_earlier(cell).key()
}

/// Excel saves the ID 123456789012 to CSV as `1.23457E+11`.
fn is_rounded(cell: &str) -> bool {
    cell.contains("E+") && cell.replace(',', ".").parse::<f64>().is_ok()
}

fn shortened(cell: &str) -> Text {
    cell.chars().take(MAX_SHOWN_CHARS).collect::<String>().into()
}
