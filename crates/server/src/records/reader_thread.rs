use super::Reader;
use anyhow::Result;
use parking_lot::Mutex;
use std::path::Path;
use std::sync::Arc;
use threadpool::ThreadPool;

/// Runs jobs in turn, with a connection to the database of its own. In write-ahead mode a reader
/// and the writer never wait for each other.
pub struct ReaderThread {
    pool: ThreadPool,
    reader: Arc<Mutex<Reader>>,
}

impl ReaderThread {
    pub fn start(name: &str, folder: &Path) -> Result<Self> {
        let reader = Arc::new(Mutex::new(Reader::open(folder)?));
        Ok(Self { pool: ThreadPool::with_name(name.into(), 1), reader })
    }

    pub fn run(&self, job: impl FnOnce(&Reader) + Send + 'static) {
        let reader = self.reader.clone();
        self.pool.execute(move || job(&reader.lock()));
    }

    /// Lets go of the database, so that the writer is the last to close it and can tidy up.
    pub fn close(&self) {
        if let Some(mut reader) = self.reader.try_lock()
            && let Ok(empty) = rusqlite::Connection::open_in_memory()
        {
            reader.db = empty;
        }
    }
}
