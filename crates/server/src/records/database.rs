//! Opening `parlor.db`, and telling whether it is one that this version can use.

use super::{folder, migrations};
use crate::Console;
use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Reading every page of a larger file would delay the start. Damage deep inside one shows when a
/// page is used, and is then handled as a failing disk.
const MAX_CHECKED_BYTES: u64 = 16 << 20;
const CACHED_STATEMENTS: usize = 40;
const DAMAGED: &str = "it is damaged, and has been left as it is. Restore a backup";

pub fn path_in(folder: &Path) -> PathBuf {
    folder.join("parlor.db")
}

pub fn wal_path_in(folder: &Path) -> PathBuf {
    folder.join("parlor.db-wal")
}

/// Makes or migrates the database as needed. Writes nothing to one that it refuses.
pub fn open_for_writing(folder: &Path, console: &Console) -> Result<Connection> {
    let path = path_in(folder);
    let open = || -> Result<Connection> {
        // SQLite gives its other files the permissions of this one.
        if !path.exists() {
            folder::create_private(&path)?;
        }
        let mut db = Connection::open(&path)?;
        db.busy_timeout(Duration::from_secs(1))?;
        db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let format = migrations::format_of(&db)?;
        if path.metadata()?.len() <= MAX_CHECKED_BYTES {
            let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            ensure!(verdict == "ok", DAMAGED);
        }
        ensure!(!db.is_readonly("main")?, "it is read-only. Let this user write to it");
        db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        if let Some(warning) = make_durable(&db)? {
            console.warn(warning);
        }
        migrations::migrate(&mut db)?;
        if (1..3).contains(&format) {
            // Before format 3 nothing was wiped, so free space still has old addresses and names.
            db.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")?;
        }
        // Temporary tables stay in memory so that no commit needs a new file descriptor.
        db.execute_batch("PRAGMA temp_store = MEMORY")?;
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        Ok(db)
    };
    explain(open(), &path)
}

/// Gives a warning if SQLite cannot keep a write-ahead log here.
fn make_durable(db: &Connection) -> Result<Option<&'static str>> {
    // FULL syncs at each commit; `fullfsync` makes macOS mean it. `secure_delete` wipes what is
    // deleted.
    db.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON",
    )?;
    let mode: String = db.query_row("PRAGMA journal_mode = WAL", [], |row| row.get(0))?;
    if mode == "wal" {
        return Ok(None);
    }
    // With a rollback journal it takes EXTRA for a commit to outlast a power cut.
    db.execute_batch("PRAGMA synchronous = EXTRA")?;
    Ok(Some(
        "The data folder's file system cannot keep a write-ahead log; is it on a network? Results \
         are still saved, but slowly, and reports hold them up. Give --data-dir a local folder.",
    ))
}

/// Changes no record, and works while a server is writing.
pub fn open_for_reading(folder: &Path) -> Result<Connection> {
    let path = path_in(folder);
    let nothing = || {
        format!("there are no records in {}. Is that the server's --data-dir?", folder.display())
    };
    ensure!(explain(path.try_exists().map_err(Into::into), &path)?, nothing());
    let open = || {
        let db = connect_read_only(folder)?;
        match migrations::format_of(&db)? {
            0 => Ok(None),
            migrations::CURRENT => Ok(Some(db)),
            _ => migrated_copy(&db).map(Some),
        }
    };
    explain(open(), &path)?.with_context(nothing)
}

fn connect_read_only(folder: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path_in(folder), flags)?;
    let has_wal = wal_path_in(folder).metadata().is_ok_and(|wal| wal.len() > 0);
    if has_wal || db.execute_batch("PRAGMA schema_version").is_ok() {
        return Ok(db);
    }
    // On a full or read-only disk SQLite cannot make the files that it shares with a writer. With
    // no write-ahead log there is no writer, and the one file is whole.
    let path = path_in(folder).to_string_lossy().into_owned();
    let escaped = percent_encoding::utf8_percent_encode(&path, percent_encoding::NON_ALPHANUMERIC);
    let uri = format!("file:{escaped}?immutable=1");
    Ok(Connection::open_with_flags(uri, flags | OpenFlags::SQLITE_OPEN_URI)?)
}

/// In a temporary file, since only a server may migrate the real one.
fn migrated_copy(old: &Connection) -> Result<Connection> {
    let mut copy = Connection::open("")?;
    Backup::new(old, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    migrations::migrate(&mut copy)?;
    Ok(copy)
}

fn explain<T>(opened: Result<T>, path: &Path) -> Result<T> {
    opened.map_err(|error| {
        let cause = match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => DAMAGED.to_string(),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                "another program, such as sqlite3, has it locked. Close that program".to_string()
            }
            Some(_) => format!("{error}. Check its permissions and the free space"),
            None => error.to_string(),
        };
        anyhow!("cannot use {}: {cause}, or choose another --data-dir.", path.display())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_write_ahead_log_the_operator_is_warned_and_commits_sync_more() {
        let db = Connection::open_in_memory().unwrap();
        assert!(make_durable(&db).unwrap().unwrap().contains("--data-dir"));
        assert_eq!(db.pragma_query_value(None, "synchronous", |row| row.get(0)), Ok(3));
    }
}
