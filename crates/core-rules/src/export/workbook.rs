//! A workbook stores numbers as numbers and text as text, so no locale can misread either.

use super::rows::{ROUND_COLUMNS, STUDENT_COLUMNS};
use super::{Cell, ClassRows, PICK_COLUMNS, RULE_COLUMNS};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

/// In characters.
const MIN_COLUMN_WIDTH: usize = 11;
const TEXT_COLUMN_WIDTH: usize = 22;

pub fn write(rows: &ClassRows) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let pick_columns: Vec<_> = PICK_COLUMNS.into_iter().chain(RULE_COLUMNS).collect();
    let picks = rows.picks().map(|(pick, rule)| pick.into_iter().chain(rule));
    add_sheet(&mut workbook, "Picks", &pick_columns, picks)?;
    add_sheet(&mut workbook, "Rounds", &ROUND_COLUMNS, rows.rounds())?;
    add_sheet(&mut workbook, "Students", &STUDENT_COLUMNS, rows.students())?;
    workbook.save_to_buffer()
}

fn add_sheet<'a>(
    workbook: &mut Workbook,
    name: &str,
    columns: &[&str],
    rows: impl Iterator<Item = impl IntoIterator<Item = Cell<'a>>>,
) -> Result<(), XlsxError> {
    let sheet = workbook.add_worksheet().set_name(name)?.set_freeze_panes(1, 0)?;
    let bold = Format::new().set_bold();
    for (col, &heading) in (0..).zip(columns) {
        let is_typed_text = ["name", "nickname", "answer"].contains(&heading);
        let least = if is_typed_text { TEXT_COLUMN_WIDTH } else { MIN_COLUMN_WIDTH };
        sheet.write_string_with_format(0, col, heading, &bold)?;
        sheet.set_column_width(col, least.max(heading.len() + 2) as f64)?;
    }
    for (row, cells) in (1..).zip(rows) {
        for (col, cell) in (0..).zip(cells) {
            match cell {
                Cell::Empty => continue,
                Cell::Whole(number) => sheet.write_number(row, col, number as f64)?,
                Cell::Decimal(number) => sheet.write_number(row, col, number)?,
                Cell::Text(text) => sheet.write_string(row, col, text)?,
            };
        }
    }
    Ok(())
}
