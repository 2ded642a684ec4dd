//! Opening `parlor.db`, and telling whether it is one that this version can use.

use anyhow::{Context, Result, bail, ensure};
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::path::{Path, PathBuf};
use std::time::Duration;

const FORMAT: i32 = 1;
/// "Prlr", in the file's header.
const APPLICATION_ID: i32 = 0x5072_6C72;
/// Reading every page of a larger file would delay the start. Damage deep inside one shows when a
/// page is used, and is then handled as a failing disk.
const MAX_CHECKED_BYTES: u64 = 16 << 20;

fn path_in(folder: &Path) -> PathBuf {
    folder.join("parlor.db")
}

/// Makes the database if there is none. Writes nothing to one that it refuses.
pub fn open_for_writing(
    folder: &Path,
    new_server_id: impl FnOnce() -> Result<String>,
) -> Result<Connection> {
    let path = path_in(folder);
    let open = || -> Result<Connection> {
        let mut db = Connection::open(&path)?;
        db.busy_timeout(Duration::from_secs(1))?;
        db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let is_ours = is_ours(&db)?;
        if path.metadata()?.len() <= MAX_CHECKED_BYTES {
            let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            ensure!(verdict == "ok", DAMAGED);
        }
        ensure!(!db.is_readonly("main")?, "it is read-only. Let this user write to it");
        db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        // FULL syncs at each commit; `fullfsync` makes macOS mean it. Temporary tables stay in
        // memory so that no commit needs a new file descriptor.
        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
             PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY",
        )?;
        if !is_ours {
            let new = db.transaction()?;
            new.execute_batch(include_str!("schema.sql"))?;
            new.execute("INSERT INTO register VALUES (?, 0, 0, 0)", [new_server_id()?])?;
            new.pragma_update(None, "application_id", APPLICATION_ID)?;
            new.pragma_update(None, "user_version", FORMAT)?;
            new.commit()?;
        }
        Ok(db)
    };
    explain(open(), &path)
}

/// Leaves one plain file. Unlike one with a write-ahead log, it can be read on a full or read-only
/// disk. If a reader is in the way, the file stays as it is.
pub fn put_away(db: &Connection) {
    let _ = db.busy_timeout(Duration::ZERO);
    let _ = db.execute_batch("PRAGMA journal_mode = DELETE");
}

/// Creates no database, and works while a server is writing.
pub fn open_for_reading(folder: &Path) -> Result<Connection> {
    let path = path_in(folder);
    let nothing = || {
        format!("there are no records in {}. Is that the server's --data-dir?", folder.display())
    };
    ensure!(explain(path.try_exists().map_err(Into::into), &path)?, nothing());
    let open = || {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let db = Connection::open_with_flags(&path, flags)?;
        Ok(is_ours(&db)?.then_some(db))
    };
    explain(open(), &path)?.with_context(nothing)
}

/// False for an empty database.
fn is_ours(db: &Connection) -> Result<bool> {
    let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let tables: i64 = db.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
    match (pragma("application_id")?, pragma("user_version")?) {
        (0, 0) if tables == 0 => Ok(false),
        (APPLICATION_ID, FORMAT) => Ok(true),
        (APPLICATION_ID, format) if format > FORMAT => {
            bail!(
                "it is from a newer version of Parlor (format {format}, not {FORMAT}). Use that version"
            )
        }
        _ => bail!("it is not a Parlor database. Move it away"),
    }
}

const DAMAGED: &str = "it is damaged, and has been left as it is. Restore a copy";

fn explain<T>(opened: Result<T>, path: &Path) -> Result<T> {
    opened.map_err(|error| {
        let cause = match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => DAMAGED.to_string(),
            Some(_) => format!("{error}. Check its permissions and the free space"),
            None => error.to_string(),
        };
        anyhow::anyhow!("cannot use {}: {cause}, or choose another --data-dir.", path.display())
    })
}
