//! Games as tables of cells, and those as CSV or as a workbook. Every file that Parlor hands out is
//! made of these rows.

mod csv;
mod rows;
mod workbook;

pub use csv::CsvWriter;
pub use rows::{Cell, ClassRows, GameRows, PICK_COLUMNS, PickFigures, RULE_COLUMNS};

use crate::class::Snapshot;
use crate::{GameId, GameName};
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
pub fn class_file(
    game: GameId,
    name: &GameName,
    class: &Snapshot,
    format: Format,
) -> io::Result<Vec<u8>> {
    let rows = ClassRows::new(game, name, class);
    if format == Format::Xlsx {
        return workbook::write(&rows).map_err(io::Error::other);
    }
    let mut file = Vec::new();
    let mut csv = CsvWriter::new(&mut file, PICK_COLUMNS.into_iter().chain(RULE_COLUMNS))?;
    for (pick, rule) in rows.picks() {
        csv.write(pick.into_iter().chain(rule))?;
    }
    csv.finish()?;
    Ok(file)
}

/// Such as `econ-game7.csv`. Only letters and digits get in, so a game's name cannot steer it.
pub fn file_name(game: GameId, name: &GameName, format: Format) -> String {
    let words = name.as_str().split(|c: char| !c.is_alphanumeric());
    let stem: String = words.filter(|word| !word.is_empty()).flat_map(|word| [word, "-"]).collect();
    let extension = if format == Format::Csv { "csv" } else { "xlsx" };
    format!("{stem}game{game}.{extension}")
}
