//! Cells of text, whatever kind of file they came from.

use core_rules::Refusal;
use csv::StringRecord;

pub const MAX_ROWS: usize = 200_000;
/// A blank cell counts if there is something to its right.
pub const MAX_CELLS: usize = 5_000_000;
pub const MAX_UNPACKED_MEGABYTES: usize = 256;

#[derive(Default)]
pub struct Sheet {
    /// None of them is blank.
    pub rows: Vec<Row>,
    cell_count: usize,
    byte_count: usize,
}

#[derive(Default)]
pub struct Row {
    /// From 1, as a spreadsheet shows it.
    pub number: usize,
    cells: StringRecord,
}

impl Sheet {
    /// Cells come in reading order. `row` counts from 1 and `column` from 0.
    pub fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        if self.rows.last().is_none_or(|last| last.number != row) {
            self.rows.push(Row { number: row, cells: StringRecord::new() });
        }
        let row_count = self.rows.len();
        let cells = &mut self.rows[row_count - 1].cells;
        let blanks = column.checked_sub(cells.len()).ok_or(Refusal::UnreadableFile)?;
        self.cell_count += blanks + 1;
        self.byte_count += text.len();
        check_size(row_count, self.cell_count, self.byte_count)?;
        cells.extend(std::iter::repeat_n("", blanks).chain([text]));
        Ok(())
    }
}

impl Row {
    /// Blank past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The cells that are not blank, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
    }
}

pub fn check_size(rows: usize, cells: usize, bytes: usize) -> Result<(), Refusal> {
    if rows > MAX_ROWS {
        Err(Refusal::TooManyRows { max: MAX_ROWS })
    } else if cells > MAX_CELLS {
        Err(Refusal::TooManyCells { max: MAX_CELLS })
    } else if bytes > MAX_UNPACKED_MEGABYTES << 20 {
        Err(Refusal::WorkbookTooLarge { megabytes: MAX_UNPACKED_MEGABYTES })
    } else {
        Ok(())
    }
}
