//! The database's formats. A new one is made by running them all, so each is run by every test.
//! A released file is never edited.

use anyhow::{Result, bail};
use rusqlite::{Connection, TransactionBehavior};

const MIGRATIONS: [&str; 3] = [
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
];
pub const CURRENT: usize = MIGRATIONS.len();
/// "Prlr", in the file's header.
const APPLICATION_ID: i32 = 0x5072_6C72;

/// 0 for an empty database.
pub fn format_of(db: &Connection) -> Result<usize> {
    let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let tables: i64 = db.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
    match (pragma("application_id")?, usize::try_from(pragma("user_version")?)) {
        (0, Ok(0)) if tables == 0 => Ok(0),
        (APPLICATION_ID, Ok(format @ 1..=CURRENT)) => Ok(format),
        (APPLICATION_ID, Ok(format @ 1..)) => bail!(
            "it is from a newer version of Parlor (format {format}, not {CURRENT}). Use that version"
        ),
        _ => bail!("it is not a Parlor database. Move it away"),
    }
}

/// Brings a database to the current format, wholly or not at all.
pub fn migrate(db: &mut Connection) -> Result<()> {
    let format = format_of(db)?;
    if format == CURRENT {
        return Ok(());
    }
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migration in &MIGRATIONS[format..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", CURRENT)?;
    Ok(transaction.commit()?)
}
