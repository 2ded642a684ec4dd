//! The host's CSV.

use anyhow::{Context, Result};
use core_rules::Kind;
use core_rules::sheet::{BYTE_ORDER_MARK, COLUMNS, Sheet};
use core_rules::twothirds::Pick;
use core_rules::wire::ClassTable;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

/// Brings the class's file in the current folder up to date, and says where it is.
///
/// A file is only ever added to, and only if what it holds is the start of this class's data. So
/// another class's file, or one that the teacher has edited, is left alone and a new name is taken.
pub fn update(class: &ClassTable, rounds: &[Vec<Pick>]) -> Result<PathBuf> {
    let mut csv =
        csv::WriterBuilder::new().has_headers(false).from_writer(Vec::from(BYTE_ORDER_MARK));
    csv.write_record(COLUMNS)?;
    let sheet = Sheet::new(class.game, Kind::Class, Some(&class.name));
    for (round, picks) in (1..).zip(rounds) {
        sheet.class_round(round, class.fraction, picks).try_for_each(|row| csv.serialize(row))?;
    }
    let whole = csv.into_inner()?;

    // Only letters and digits get into the file's name, so a game's name cannot steer it.
    let words =
        class.name.as_str().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.map(|word| format!("{word}-")).collect();
    let folder = std::env::current_dir().context("there is no current folder")?;
    let mut copy = 0;
    loop {
        copy += 1;
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = folder.join(format!("{stem}game{}{suffix}.csv", class.game));
        let write =
            |mut file: File, bytes: &[u8]| file.write_all(bytes).and_then(|()| file.sync_all());
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let rest = fs::read(&path).ok().and_then(|old| whole.strip_prefix(&old[..]));
                // On Windows, a file that is open in a spreadsheet cannot be opened here.
                let Some((rest, file)) = rest.zip(File::options().append(true).open(&path).ok())
                else {
                    continue;
                };
                write(file, rest)
            }
            new => new.and_then(|file| write(file, &whole)),
        }
        .with_context(|| format!("cannot write {}", path.display()))?;
        return Ok(path);
    }
}
