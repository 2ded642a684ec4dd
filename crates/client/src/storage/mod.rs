//! The files that the client writes. Each is for its owner's eyes alone.

pub mod class_file;
mod class_note;
mod migration;
mod tickets;

pub use class_note::ClassNote;
pub use tickets::{Label, Tickets};

use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Where the client keeps its own files. It may not exist yet.
fn folder() -> Result<PathBuf> {
    Ok(dirs::config_dir().context("this user has no folder for tickets")?.join("parlor"))
}

fn create_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    make_private(folder);
    Ok(())
}

/// The folder, and all that it already holds. Some file systems have no permissions to set, which
/// is no reason to stop.
#[cfg(unix)]
fn make_private(folder: &Path) {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;
    let Ok(entries) = fs::read_dir(folder) else { return };
    let _ = fs::set_permissions(folder, Permissions::from_mode(0o700));
    for entry in entries.flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_file()) {
            let _ = fs::set_permissions(entry.path(), Permissions::from_mode(0o600));
        }
    }
}

/// On Windows the configuration folder is its user's already.
#[cfg(not(unix))]
fn make_private(_folder: &Path) {}

/// A private file that is whole and on disk, to be renamed into its place.
fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
