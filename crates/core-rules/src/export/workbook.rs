//! A workbook stores numbers as numbers and text as text, so no locale can misread either.

use super::Cell;
use rust_xlsxwriter::{Format, XlsxError};
use std::io;

/// In characters.
const MIN_COLUMN_WIDTH: usize = 11;
const TEXT_COLUMN_WIDTH: usize = 22;

#[derive(Default)]
pub struct Workbook(rust_xlsxwriter::Workbook);

impl Workbook {
    pub fn add_sheet<'a>(
        &mut self,
        name: &str,
        columns: &[&str],
        rows: impl Iterator<Item = impl IntoIterator<Item = Cell<'a>>>,
    ) -> io::Result<()> {
        let add = || -> Result<(), XlsxError> {
            let sheet = self.0.add_worksheet().set_name(name)?.set_freeze_panes(1, 0)?;
            let bold = Format::new().set_bold();
            for (col, &heading) in (0..).zip(columns) {
                let is_typed_text = ["name", "nickname", "answer", "reason"].contains(&heading);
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
        };
        add().map_err(io::Error::other)
    }

    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.0.save_to_buffer().map_err(io::Error::other)
    }
}
