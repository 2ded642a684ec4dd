use super::{database, folder};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

/// Writes the whole database, as of one moment, into a new file that needs no other beside it.
pub fn backup(data_dir: &Path, to: &Path) -> Result<()> {
    let db = database::open_for_reading(data_dir)?;
    let cannot_write = || format!("cannot write {}", to.display());
    // SQLite takes a name that starts with `file:` for a URI.
    let absolute = std::path::absolute(to).with_context(cannot_write)?;
    let name = absolute.to_str().context("the backup's name must be Unicode")?;
    let file = folder::create_private(to).with_context(cannot_write)?;
    let copy = || -> Result<()> {
        db.execute("VACUUM INTO ?", [name]).map_err(|error| anyhow::anyhow!("{error}"))?;
        Ok(file.sync_all()?)
    };
    copy().with_context(cannot_write).inspect_err(|_| drop(fs::remove_file(to)))
}
