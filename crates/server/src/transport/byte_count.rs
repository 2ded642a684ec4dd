use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// One holder's part of the bytes that many hold together. It is given back on drop.
#[derive(Default)]
pub struct ByteCount {
    own: usize,
    total: Arc<AtomicUsize>,
}

impl ByteCount {
    /// For one more holder, which counts toward the same total.
    pub fn another(&self) -> Self {
        Self { own: 0, total: self.total.clone() }
    }

    pub fn own(&self) -> usize {
        self.own
    }

    pub fn total(&self) -> usize {
        self.total.load(Relaxed)
    }

    pub fn set(&mut self, bytes: usize) {
        self.total.fetch_add(bytes, Relaxed);
        self.total.fetch_sub(self.own, Relaxed);
        self.own = bytes;
    }
}

impl Drop for ByteCount {
    fn drop(&mut self) {
        self.set(0);
    }
}
