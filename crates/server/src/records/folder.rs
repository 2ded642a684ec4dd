//! The data folder: one server at a time, and nobody else's to read.

use anyhow::{Result, anyhow, bail, ensure};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

const LOCK_FILE: &str = "parlor.lock";
/// These two hold the operator's key while a server runs: for a browser, and for its own commands.
pub const HOST_LINK_FILE: &str = "host-link.html";
pub const OPERATOR_FILE: &str = "parlor.operator";

pub struct Folder {
    /// Locked while the server runs; the system lets go of it when a process dies. It holds the
    /// number of games that the log has been given.
    lock: File,
    /// The database's files, and which file each name stood for when it was opened.
    watched: Vec<(PathBuf, FileId)>,
}

impl Folder {
    /// Makes the folder if there is none.
    pub fn take(path: &Path) -> Result<Self> {
        let unwritable = |error| {
            let folder = path.display();
            anyhow!("cannot write in {folder}: {error}. Choose another folder with --data-dir.")
        };
        fs::create_dir_all(path).map_err(unwritable)?;
        let mut options = private_options();
        options.read(true).write(true).create(true);
        let lock = options.open(path.join(LOCK_FILE)).map_err(unwritable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { lock, watched: Vec::new() }),
            Err(TryLockError::Error(error)) => Err(unwritable(error)),
            Err(TryLockError::WouldBlock) => bail!(
                "another gameserver is using {}. Stop it, or choose another folder with --data-dir.",
                path.display()
            ),
        }
    }

    /// For the database's files, once they are open.
    pub fn watch(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        self.watched
            .extend(files.into_iter().filter_map(|file| Some((file.clone(), id_of(&file)?))));
    }

    /// SQLite goes on writing to a file that has been deleted, and reports success.
    pub fn check_watched(&self) -> Result<()> {
        for (path, id) in &self.watched {
            ensure!(id_of(path) == Some(*id), "{} has been deleted or replaced", path.display());
        }
        Ok(())
    }

    /// 0 if it is not known.
    pub fn logged_count(&mut self) -> u64 {
        let mut text = String::new();
        let read = self.lock.rewind().and_then(|()| self.lock.read_to_string(&mut text));
        read.ok().and_then(|_| text.trim().parse().ok()).unwrap_or(0)
    }

    /// The database has this count too, but learns it only with its next commit. This costs no
    /// sync, and outlasts a kill.
    pub fn note_logged_count(&mut self, count: u64) {
        let line = format!("{count:20}\n");
        let _ = self.lock.rewind().and_then(|()| self.lock.write_all(line.as_bytes()));
    }
}

/// Closing is not enough: a child that is being started holds a copy of the handle for a moment.
impl Drop for Folder {
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

/// Whether a server is running on this folder.
pub fn is_in_use(folder: &Path) -> bool {
    let lock = File::open(folder.join(LOCK_FILE));
    lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// A new file that only its owner can read. It fails if there is one of that name.
pub fn create_private(path: &Path) -> io::Result<File> {
    private_options().write(true).create_new(true).open(path)
}

pub fn private_options() -> OpenOptions {
    #[allow(unused_mut, reason = "Windows has no modes: a user's own folders are private there")]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Takes other users' rights from Parlor's files, rotated logs too, and from the folder unless it
/// has other things in it: `--data-dir` may name one that is shared.
#[cfg(unix)]
pub fn make_private(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let restrict = |path: &Path| {
        let mode = path.metadata()?.permissions().mode();
        match mode & 0o077 {
            0 => Ok(()),
            _ => fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700)),
        }
    };
    let mut is_all_ours = true;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let ours = ["parlor.db", "games.log", LOCK_FILE, HOST_LINK_FILE, OPERATOR_FILE];
        let is_ours = ours.iter().any(|start| name.starts_with(start));
        is_all_ours &= is_ours;
        if is_ours && entry.file_type()?.is_file() {
            restrict(&entry.path())?;
        }
    }
    if is_all_ours { restrict(folder) } else { Ok(()) }
}

#[cfg(not(unix))]
pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

type FileId = (u64, u64);

#[cfg(unix)]
fn id_of(path: &Path) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// Windows does not let an open database be deleted, but its drive can be pulled out.
#[cfg(not(unix))]
fn id_of(path: &Path) -> Option<FileId> {
    path.exists().then_some((0, 0))
}
