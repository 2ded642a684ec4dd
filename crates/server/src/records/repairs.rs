//! A class can change after its line is in the log: it is reopened, restored from a backup, erased
//! from or deleted. The commit that does so adds a row to `repairs`, which stays until the log has
//! been put right, so a crash in between leaves nothing undone.

use super::log::Log;
use super::{Reader, log_line};
use anyhow::{Context, Result, ensure};
use core_rules::GameId;
use rusqlite::Connection;
use std::collections::HashMap;

/// The tables with what students typed.
const PERSONAL_TABLES: [&str; 4] = ["players", "members", "reasons", "class_lists"];

/// With `scrub`, it is done at once. Without, the old line stays until the class ends again.
pub fn add(db: &Connection, game: GameId, scrub: bool) -> Result<()> {
    let insert =
        "INSERT INTO repairs VALUES (?1, ?2) ON CONFLICT DO UPDATE SET scrub = scrub OR ?2";
    db.prepare_cached(insert)?.execute((game.0, scrub))?;
    Ok(())
}

/// For a restored backup, whose running classes may have ended since it was made.
pub fn expect_running_classes_in_log(db: &Connection) -> Result<()> {
    db.execute("INSERT OR IGNORE INTO repairs SELECT id, 0 FROM games WHERE finished IS NULL", [])?;
    Ok(())
}

pub fn games(db: &Connection) -> Result<Vec<GameId>> {
    let mut query = db.prepare("SELECT game FROM repairs")?;
    Ok(query.query_map([], |row| row.get(0).map(GameId))?.collect::<Result<_, _>>()?)
}

/// The log must have every finished game by now.
pub fn carry_out(reader: &mut Reader, log: &mut Log) -> Result<()> {
    const DUE: &str =
        "FROM repairs WHERE scrub OR game NOT IN (SELECT id FROM games WHERE finished IS NULL)";
    let due: Vec<(u64, bool)> =
        reader.rows(&format!("SELECT game, scrub {DUE}"), [], |row| Ok(row.try_into()?))?;
    if due.is_empty() {
        return Ok(());
    }
    let mut lines = HashMap::new();
    for &(id, _) in &due {
        let mut line = String::new();
        if let Ok(Some(game)) = reader.game(GameId(id))
            && game.is_finished()
        {
            log_line::write_line(&mut line, &game)?;
        }
        lines.insert(GameId(id), line);
    }
    log.replace(lines).context("games.log")?;
    if due.iter().any(|&(_, scrub)| scrub) {
        scrub(&mut reader.db)?;
    }
    reader.db.execute(&format!("DELETE {DUE}"), [])?;
    Ok(())
}

/// `secure_delete` wipes a row where it stands, but not the copies that moving it between pages has
/// left behind. Emptying a table wipes all its pages, and costs far less than `VACUUM`, which would
/// copy every game too.
fn scrub(db: &mut Connection) -> Result<()> {
    let transaction = db.transaction()?;
    for table in PERSONAL_TABLES {
        transaction.execute_batch(&format!(
            "CREATE TEMP TABLE kept AS SELECT * FROM {table}; DELETE FROM {table};
             INSERT INTO {table} SELECT * FROM kept; DROP TABLE kept"
        ))?;
    }
    transaction.commit()?;
    let is_busy: bool = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    ensure!(!is_busy, "another program is reading parlor.db, which keeps erased data in it");
    Ok(())
}
