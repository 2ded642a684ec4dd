use super::find_class;
use crate::gradebook::{Roster, Term};
use crate::records::Reader;
use anyhow::{Context, Result, anyhow};
use core_rules::limits::MAX_UPLOAD_BYTES;
use core_rules::wire::Column;
use core_rules::{GameId, Refusal, Text, fold};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

/// Writes a gradebook that is ready to import, and gives the answers that are in none of its rows.
/// `column` is a heading, or a number from 1.
pub fn credit(
    folder: &Path,
    gradebook: &Path,
    games: &[GameId],
    column: Option<&str>,
    out: &mut impl Write,
) -> Result<Vec<Text>> {
    let reader = Reader::open(folder)?;
    let mut term = Term::default();
    for &id in games {
        term.add(&find_class(&reader, id)?);
    }
    let mut file = Vec::new();
    File::open(gradebook)
        .and_then(|opened| opened.take(MAX_UPLOAD_BYTES as u64 + 1).read_to_end(&mut file))
        .with_context(|| format!("cannot read {}", gradebook.display()))?;

    let roster = Roster::read(&file).with_context(|| gradebook.display().to_string())?;
    let column = column.map(|name| find_column(&roster.columns(), name)).transpose()?;
    let credit = term.fill_in(&roster, column).map_err(|refusal| match refusal {
        Refusal::WhichColumn { columns } => {
            anyhow!("it is unclear which column has the students' answers. {}", choices(&columns))
        }
        other => other.into(),
    })?;
    out.write_all(&credit.file)?;
    Ok(credit.unmatched)
}

fn find_column(columns: &[Column], name: &str) -> Result<usize> {
    let has_heading = |column: &&Column| {
        column.heading.as_ref().is_some_and(|heading| fold(heading.as_str()) == fold(name.trim()))
    };
    let has_number = |column: &&Column| name.parse() == Ok(column.index + 1);
    let found = columns.iter().find(has_number).or_else(|| columns.iter().find(has_heading));
    let found = found.with_context(|| format!("there is no column {name}. {}", choices(columns)));
    Ok(found?.index)
}

fn choices(columns: &[Column]) -> String {
    let mut text = String::from("Give --column one of these numbers or headings:");
    for Column { index, heading, sample } in columns {
        let heading = heading.as_ref().map_or("no heading", Text::as_str);
        text += &format!("\n{:4}  {heading}, such as {sample}", index + 1);
    }
    text
}
