//! The one thread that writes to the disk. It takes all the changes that are waiting, commits them
//! with one sync, posts the outcome on each one's receipt, and wakes the workers.

use super::storage::{Losses, MAX_UNSAVED, Storage};
use super::{Change, Receipt, Register};
use crate::Console;
use anyhow::Result;
use core_rules::wire::Leaderboard;
use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use mio::Waker;
use parking_lot::Mutex;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

/// How often a failing disk is tried again when there is nothing new to write.
const RETRY: Duration = Duration::from_secs(1);
const MAX_BATCH: usize = 2000;
/// A commit costs far more CPU than one more change in it. So after each the thread rests, for
/// longer the more it held: a busy server gets large batches, and a quiet one no delay.
const REST_PER_CHANGE: Duration = Duration::from_micros(200);
const MAX_REST: Duration = Duration::from_millis(3);

/// Never blocks, so it may be called under any lock.
pub struct Recorder {
    jobs: Sender<Job>,
    bell: Arc<Bell>,
    leaderboard: Arc<Mutex<Leaderboard>>,
    losses: Arc<Losses>,
}

/// How the workers hear that there is news on some receipts.
#[derive(Default)]
struct Bell {
    batches: AtomicU64,
    wakers: Mutex<Vec<Arc<Waker>>>,
}

enum Job {
    Save(Change, Receipt),
    /// Replies whether everything is on disk, once the folder is free again.
    Finish(Sender<bool>),
}

impl Recorder {
    pub fn start(folder: &Path, console: Console) -> Result<(Self, Register)> {
        let (storage, register) = Storage::open(folder, console)?;
        let (jobs, waiting) = unbounded();
        let bell = Arc::<Bell>::default();
        let (leaderboard, losses) = (storage.leaderboard.clone(), storage.losses.clone());
        let recorder = Self { jobs, bell: bell.clone(), leaderboard, losses };
        thread::Builder::new()
            .name("recorder".into())
            .spawn(move || run(storage, &waiting, &bell))?;
        Ok((recorder, register))
    }

    pub fn save(&self, change: Change, now: Instant) -> Receipt {
        let receipt = Receipt::new(now);
        // The queue fills only if the disk hangs.
        if self.jobs.len() < MAX_UNSAVED {
            let _ = self.jobs.send(Job::Save(change, receipt.clone()));
        } else {
            self.losses.add(&change, &receipt, "the disk is not responding");
        }
        receipt
    }

    pub fn leaderboard(&self) -> Leaderboard {
        self.leaderboard.lock().clone()
    }

    pub fn wake_after_each_batch(&self, waker: Arc<Waker>) {
        self.bell.wakers.lock().push(waker);
    }

    /// Grows whenever there is news on some receipts.
    pub fn batch_count(&self) -> u64 {
        self.bell.batches.load(SeqCst)
    }

    /// Stops the thread. Says whether every result was on disk within `patience`.
    pub fn finish(&self, patience: Duration) -> bool {
        let (done, wait) = bounded(1);
        let _ = self.jobs.send(Job::Finish(done));
        wait.recv_timeout(patience) == Ok(true)
    }
}

fn run(mut storage: Storage, waiting: &Receiver<Job>, bell: &Bell) {
    loop {
        let patience = if storage.is_up_to_date() { Duration::MAX } else { RETRY };
        let first = match waiting.recv_timeout(patience) {
            Err(error) if error.is_disconnected() => return,
            first => first.ok(),
        };
        let (mut count, mut finish) = (0_u32, None);
        for job in first.into_iter().chain(waiting.try_iter()).take(MAX_BATCH) {
            match job {
                Job::Save(change, receipt) => storage.add(change, receipt),
                Job::Finish(done) => finish = Some(done),
            }
            count += 1;
        }
        storage.write();
        bell.batches.fetch_add(1, SeqCst);
        bell.wakers.lock().iter().for_each(|waker| _ = waker.wake());
        if let Some(done) = finish {
            let is_saved = storage.is_up_to_date() && storage.is_intact();
            drop(storage);
            let _ = done.send(is_saved);
            return;
        }
        thread::sleep(MAX_REST.min(REST_PER_CHANGE * count.saturating_sub(1)));
    }
}
