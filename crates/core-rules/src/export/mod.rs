//! Games as tables of cells, and those as CSV or as a workbook. Every file that Parlor hands out is
//! made of these rows.

mod cell;
mod csv;
mod rows;
mod workbook;

pub use cell::Cell;
pub use csv::CsvWriter;
pub use rows::{ClassRows, DETAIL_COLUMNS, GameRows, PICK_COLUMNS, PickFigures};
pub use workbook::Workbook;

use crate::class::{Class, Header};
use serde::{Deserialize, Serialize};
use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Xlsx,
}

/// A class's data as its host gets it.
pub fn class_file(class: &Class, format: Format) -> io::Result<Vec<u8>> {
    let rows = ClassRows::new(class);
    let columns: Vec<_> = PICK_COLUMNS.into_iter().chain(DETAIL_COLUMNS).collect();
    let mut picks = rows.picks().map(|(pick, details)| pick.into_iter().chain(details));
    if format == Format::Xlsx {
        let mut workbook = Workbook::default();
        workbook.add_sheet("Picks", &columns, picks)?;
        workbook.add_sheet("Rounds", &rows::ROUND_COLUMNS, rows.rounds())?;
        workbook.add_sheet("Students", &rows::STUDENT_COLUMNS, rows.students())?;
        return workbook.finish();
    }
    let mut file = Vec::new();
    let mut csv = CsvWriter::new(&mut file, columns)?;
    picks.try_for_each(|row| csv.write(row))?;
    csv.finish()?;
    Ok(file)
}

/// Such as `econ-game7.csv`. Only letters and digits get in, so a game's name cannot steer it.
pub fn file_name(class: &Header, format: Format) -> String {
    let words = class.name.as_str().split(|c: char| !c.is_alphanumeric());
    let stem: String = words.filter(|word| !word.is_empty()).flat_map(|word| [word, "-"]).collect();
    let extension = if format == Format::Csv { "csv" } else { "xlsx" };
    format!("{stem}game{}.{extension}", class.id)
}
