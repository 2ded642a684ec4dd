//! Where a sheet's header is, and which columns say who a student is. The export of a known system
//! is read by its headings, and any other sheet by what its cells look like.

use super::sheet::Row;
use core_rules::fold;
use std::collections::HashSet;

/// A header is looked for in this many rows from the top.
const TOP_ROWS: usize = 30;
/// A column is judged by this many rows.
const SAMPLE_ROWS: usize = 200;
/// A column with no more values than this may be a scale, such as "pass" and "fail".
const SCALE_VALUES: usize = 6;

/// The headings, in lower case, of the columns that are not grades.
#[rustfmt::skip]
const IDENTIFYING: &[&str] = &[
    "student", "lastname", "firstname", "id", "sis user id", "sis login id", "integration id",
    "root account", "section", "last name", "first name", "surname", "name", "id number",
    "institution", "department", "email address", "email", "username", "student id",
    "student number", "last access", "availability", "orgdefinedid",
];
/// How Canvas and Google Classroom label their rows that are about the assignments.
const LABELS: [&str; 4] = ["points possible", "date", "points", "class average"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Canvas,
    Brightspace,
    /// Blackboard, Moodle in English and Google Classroom. They take any new column as it comes.
    OtherKnown,
    Unknown,
}

impl System {
    fn of(header: &Row) -> Self {
        let headings: Vec<_> = header.filled().map(|(_, heading)| fold(heading)).collect();
        let has = |wanted: &[&str]| wanted.iter().all(|&it| headings.iter().any(|have| have == it));
        let starts = |wanted: &[&str]| headings.iter().take(wanted.len()).eq(wanted);
        if has(&["section"]) && (starts(&["student", "id"]) || starts(&["lastname", "firstname"])) {
            Self::Canvas
        } else if has(&["end-of-line indicator"]) {
            Self::Brightspace
        } else if has(&["username", "last access", "availability"])
            || has(&["last downloaded from this course"])
            || starts(&["last name", "first name", "email address"])
        {
            Self::OtherKnown
        } else {
            Self::Unknown
        }
    }
}

pub struct Layout {
    pub system: System,
    /// Blank if the sheet has none.
    pub header: Row,
    pub students: Vec<Row>,
}

impl Layout {
    pub fn of(mut rows: Vec<Row>) -> Self {
        let mut systems = rows.iter().take(TOP_ROWS).map(System::of).enumerate();
        let known = systems.find(|(_, system)| *system != System::Unknown);
        let (top, system) = known.map_or_else(
            || (rows_above_students(&rows), System::Unknown),
            |(header, system)| (header + 1, system),
        );
        let students = rows.split_off(top);
        // Of several that are equally wide this gives the last, which is the one under the title.
        let header = rows.into_iter().max_by_key(|row| row.filled().count());
        let header = header.filter(|row| !is_title(row, usual_width(&students)));
        let mut layout = Self { system, header: header.unwrap_or_default(), students };
        if system != System::Unknown {
            let columns = layout.named_columns();
            let is_label = |cell: &str| LABELS.iter().any(|it| it.eq_ignore_ascii_case(cell));
            let names_nobody = |cell: &str| cell.is_empty() || is_label(cell);
            layout.students.retain(|row| !columns.iter().all(|&it| names_nobody(row.cell(it))));
        }
        layout
    }

    /// The columns in which the answers may be: those that are not blank, nor known to be grades.
    pub fn candidates(&self) -> Vec<usize> {
        let mut is_filled = vec![false; self.students.iter().map(Row::width).max().unwrap_or(0)];
        for (column, _) in self.students.iter().flat_map(Row::filled) {
            is_filled[column] = true;
        }
        let is_known_grade = |column| {
            self.system != System::Unknown
                && !is_identifying(self.header.cell(column))
                && self.is_mostly(column, is_grade)
        };
        (0..is_filled.len())
            .filter(|&column| is_filled[column] && !is_known_grade(column))
            .collect()
    }

    /// The columns that go back into a gradebook, in order, given the one with the answers.
    pub fn identifying(&self, answers: usize) -> Vec<usize> {
        let mut columns = self.named_columns();
        columns.push(answers);
        if self.system == System::Unknown {
            // Grades come last, and in Moodle, in any language, after the email address.
            let is_email = |&column: &usize| self.is_mostly(column, |cell| cell.contains('@'));
            let last = (0..self.students[0].width()).find(is_email).unwrap_or(0).max(answers);
            let is_no_grade = |&column: &usize| !self.is_mostly(column, is_grade);
            let is_in_use = |&it: &usize| self.sample(it).chain([self.header.cell(it)]).ne([""]);
            columns.extend((0..=last).filter(is_no_grade).filter(is_in_use));
            columns.extend((last + 1..).take_while(|it| is_no_grade(it) && self.is_varied(*it)));
        }
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    fn named_columns(&self) -> Vec<usize> {
        let named = self.header.filled().filter(|(_, heading)| is_identifying(heading));
        named.map(|(column, _)| column).collect()
    }

    fn sample(&self, column: usize) -> impl Iterator<Item = &str> {
        sample(&self.students, column)
    }

    fn is_mostly(&self, column: usize, test: fn(&str) -> bool) -> bool {
        2 * self.sample(column).filter(|cell| test(cell)).count() > self.sample(column).count()
    }

    fn is_varied(&self, column: usize) -> bool {
        let values = self.sample(column).collect::<HashSet<_>>().len();
        values > SCALE_VALUES || values == self.students.len()
    }
}

/// How many rows of an unknown sheet are titles or headings. In doubt a row is a student's: a heading
/// on a class list does no harm, but a student who is not on it cannot get in.
fn rows_above_students(rows: &[Row]) -> usize {
    let below = &rows[(rows.len() / 2).min(TOP_ROWS)..];
    let width = usual_width(below);
    let has_codes = |column| {
        let codes = sample(below, column).filter(|cell| is_code(cell)).count();
        codes > 0 && 10 * codes >= 9 * sample(below, column).count()
    };
    let has_headings = |row: &Row| {
        row.filled().any(|(at, cell)| is_identifying(cell) || is_wording(cell) && has_codes(at))
    };
    let mut count = 0;
    for row in rows.iter().take(TOP_ROWS) {
        if !is_title(row, width) && !has_headings(row) {
            break;
        }
        count += 1;
        // A header fills every column, so nothing under one that does is a title.
        if width > 1 && rows.get(count).is_some_and(|next| is_student_under(row, next, width)) {
            break;
        }
    }
    count
}

fn is_student_under(row: &Row, next: &Row, width: usize) -> bool {
    row.filled().count() >= width && !next.filled().any(|(_, cell)| is_identifying(cell))
}

/// The median number of filled cells in a row.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().take(SAMPLE_ROWS).map(|it| it.filled().count()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

fn sample(rows: &[Row], column: usize) -> impl Iterator<Item = &str> {
    rows.iter().take(SAMPLE_ROWS).map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
}

fn is_title(row: &Row, usual_width: usize) -> bool {
    usual_width > 1 && row.filled().count() == 1
}

fn is_identifying(heading: &str) -> bool {
    IDENTIFYING.iter().any(|known| known.eq_ignore_ascii_case(heading))
}

/// Such as `00123`, `AB 1234` or `ana@example.org`, but not `Econ 101`.
fn is_code(cell: &str) -> bool {
    let is_coded = |text: &str| text.contains(|c: char| c.is_numeric() || c == '@');
    is_coded(cell) && cell.split_whitespace().all(|word| word.len() <= 2 || is_coded(word))
}

/// Neither a code nor what may be a user name, such as `alee`.
fn is_wording(cell: &str) -> bool {
    !is_code(cell) && !cell.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'.')
}

/// Such as `9,5`, `85.00 %`, `8/10`, `B+` or `-`. A number of four digits is taken for an ID.
fn is_grade(cell: &str) -> bool {
    let whole = cell.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let is_number = cell.chars().all(|c| c.is_ascii_digit() || "-.,/% ".contains(c));
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    let is_letter = matches!(cell.trim_end_matches(['+', '-']).as_bytes(), [b'A'..=b'F']);
    is_letter || is_number && whole.len() <= 3 && cell.len() <= 8 && !is_padded
}
