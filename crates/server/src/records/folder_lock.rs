use anyhow::{Result, anyhow, bail};
use std::fs::{self, File, TryLockError};
use std::path::Path;

/// Keeps a second server out of the data folder. The system lets go of it when a process dies.
pub struct FolderLock(File);

impl FolderLock {
    /// Makes the folder if there is none.
    pub fn take(folder: &Path) -> Result<Self> {
        let unwritable = |error| {
            let folder = folder.display();
            anyhow!("cannot write in {folder}: {error}. Choose another folder with --data-dir.")
        };
        fs::create_dir_all(folder).map_err(unwritable)?;
        let lock = File::create(folder.join("parlor.lock")).map_err(unwritable)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(error)) => return Err(unwritable(error)),
            Err(TryLockError::WouldBlock) => bail!(
                "another gameserver is using {}. Stop it, or choose another folder with --data-dir.",
                folder.display()
            ),
        }
        Ok(Self(lock))
    }
}

/// Closing is not enough: a child that is being started holds a copy of the handle for a moment.
impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
