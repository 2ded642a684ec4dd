//! The one thread that touches the disk. It takes all the jobs that are waiting, commits them with
//! one sync, and only then gives each its answer.

use super::secret::random_secret;
use super::storage::{MAX_UNSAVED, Storage};
use super::writer::{Counters, Identity};
use super::{Change, GameRecord};
use crate::Console;
use anyhow::Result;
use core_rules::class::Lesson;
use core_rules::wire::Leaderboard;
use core_rules::{Code, GameId, Nickname, PlayerId, Refusal, Ticket};
use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use parking_lot::Mutex;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

/// How often a failing disk is tried again when there is nothing new to write.
const RETRY: Duration = Duration::from_secs(1);
const MAX_JOBS_PER_BATCH: usize = 2000;
/// A commit costs far more CPU than one more change in it. So after each the thread rests, for
/// longer the more it held: a busy server gets large batches, and a quiet one no delay.
const REST_PER_CHANGE: Duration = Duration::from_micros(100);
const MAX_REST: Duration = Duration::from_millis(8);

/// Never blocks, so it may be called under any lock. Replies run on the recorder's thread.
pub struct Recorder {
    jobs: Sender<Job>,
    leaderboard: Arc<Mutex<Leaderboard>>,
    has_dropped_a_save: AtomicBool,
    console: Console,
}

/// What the data folder held at the start.
pub struct Recovered {
    pub identity: Identity,
    pub counters: Counters,
    pub running_classes: Vec<GameRecord>,
}

type Callback<T> = Box<dyn FnOnce(T) + Send>;
type Reading = Box<dyn FnOnce(&mut Storage) + Send>;

enum Job {
    Save(Change, Callback<bool>),
    Issue(PlayerId, Nickname, Callback<Result<Ticket, Refusal>>),
    /// Runs once all that came before it has been written and announced.
    Read(Reading),
    /// Answers whether everything is on disk, once the folder is free again.
    Finish(Sender<bool>),
}

impl Recorder {
    pub fn start(folder: &Path, console: Console) -> Result<(Self, Recovered)> {
        let (storage, identity) = Storage::open(folder, console.clone())?;
        let mut running_classes = Vec::new();
        for entry in storage.reader.running_classes()? {
            match entry.game {
                Ok(class) => running_classes.push(class),
                Err(error) => {
                    console.warn(format_args!(
                        "Class {} is damaged, and cannot go on: {error}.",
                        entry.id
                    ));
                }
            }
        }
        let on_damage = |id| {
            console.warn(format_args!("Player {id} is damaged, and left off the leaderboard."))
        };
        let recovered = Recovered { identity, counters: storage.counters, running_classes };
        let leaderboard = Arc::new(Mutex::new(storage.reader.leaderboard(on_damage)?));
        let (jobs, waiting) = unbounded();
        let recorder = Self {
            jobs,
            leaderboard: leaderboard.clone(),
            has_dropped_a_save: false.into(),
            console,
        };
        let run = move || run(storage, &waiting, &leaderboard);
        thread::Builder::new().name("recorder".into()).spawn(run)?;
        Ok((recorder, recovered))
    }

    pub fn leaderboard(&self) -> Leaderboard {
        self.leaderboard.lock().clone()
    }

    /// `reply` hears whether the change is on disk.
    pub fn save(&self, change: Change, reply: impl FnOnce(bool) + Send + 'static) {
        self.submit(Job::Save(change, Box::new(reply)));
    }

    pub fn issue_ticket(
        &self,
        id: PlayerId,
        nickname: Nickname,
        reply: impl FnOnce(Result<Ticket, Refusal>) + Send + 'static,
    ) {
        self.submit(Job::Issue(id, nickname, Box::new(reply)));
    }

    pub fn check_ticket(
        &self,
        ticket: Ticket,
        reply: impl FnOnce(Result<Ticket, Refusal>) + Send + 'static,
    ) {
        self.read(move |storage| {
            reply(match storage.reader.knows(&ticket) {
                Ok(true) => Ok(ticket),
                Ok(false) => Err(Code::BadTicket.because("This server does not know that ticket.")),
                Err(error) => Err(unreadable(error)),
            });
        });
    }

    /// A class is costly to read, so that is done only for one who has been in it.
    pub fn read_class(
        &self,
        id: GameId,
        asker: PlayerId,
        reply: impl FnOnce(Result<Option<Arc<GameRecord>>, Refusal>) + Send + 'static,
    ) {
        self.read(move |storage| {
            reply(match storage.unsaved_class(id) {
                Some(record) => Ok(Some(record)),
                None => match storage.reader.was_in_class(id, asker) {
                    Ok(Some(true)) => storage.saved_class(id).map_err(unreadable),
                    Ok(Some(false)) => Err(not_in_class()),
                    Ok(None) => Ok(None),
                    Err(error) => Err(unreadable(error)),
                },
            });
        });
    }

    pub fn list_classes(
        &self,
        host: PlayerId,
        reply: impl FnOnce(Result<Vec<Lesson>, Refusal>) + Send + 'static,
    ) {
        self.read(move |storage| reply(storage.reader.classes_of(host).map_err(unreadable)));
    }

    /// Waits, for no longer than `patience`, until every job so far has been answered.
    pub fn settle(&self, patience: Duration) {
        let (done, wait) = bounded::<()>(0);
        self.read(move |_| drop(done));
        let _ = wait.recv_timeout(patience);
    }

    /// Stops the thread. Says whether every result was on disk within `patience`.
    pub fn finish(&self, patience: Duration) -> bool {
        let (done, wait) = bounded(1);
        self.submit(Job::Finish(done));
        wait.recv_timeout(patience) == Ok(true) && !self.has_dropped_a_save.load(Relaxed)
    }

    fn read(&self, read: impl FnOnce(&mut Storage) + Send + 'static) {
        self.submit(Job::Read(Box::new(read)));
    }

    /// The queue fills only if the disk hangs. Whoever waits for a job that is dropped then gives
    /// up at their own deadline.
    fn submit(&self, job: Job) {
        if self.jobs.len() < MAX_UNSAVED {
            let _ = self.jobs.send(job);
        } else if let Job::Save(change, _) = job {
            self.has_dropped_a_save.store(true, Relaxed);
            let game = change.game_id();
            self.console.warn(format_args!("Game {game} is lost: the disk is not answering."));
        }
    }
}

pub fn not_in_class() -> Refusal {
    Code::NotPlaying.because("You were not in that class.")
}

fn unreadable(_: anyhow::Error) -> Refusal {
    Code::Unavailable.because("The server cannot read its records just now.")
}

fn run(mut storage: Storage, waiting: &Receiver<Job>, leaderboard: &Mutex<Leaderboard>) {
    let mut retry_at = Instant::now();
    loop {
        let until_retry = retry_at.duration_since(Instant::now());
        let patience = if storage.is_up_to_date() { Duration::MAX } else { until_retry };
        let first = match waiting.recv_timeout(patience) {
            Err(error) if error.is_disconnected() => return,
            first => first.ok(),
        };
        let mut batch = Batch::default();
        if retry_at <= Instant::now() {
            batch.is_retry = true;
            retry_at = Instant::now() + RETRY;
        }
        for job in first.into_iter().chain(waiting.try_iter()).take(MAX_JOBS_PER_BATCH) {
            batch.add(job, &mut storage);
        }
        let rest = MAX_REST.min(REST_PER_CHANGE * batch.saves.len().saturating_sub(1) as u32);
        let finish = batch.finish.take();
        batch.carry_out(&mut storage, leaderboard);
        if let Some(done) = finish {
            storage.write(&[]);
            let is_saved = storage.is_up_to_date() && storage.is_intact();
            drop(storage);
            let _ = done.send(is_saved);
            return;
        }
        thread::sleep(rest);
    }
}

#[derive(Default)]
struct Batch {
    is_retry: bool,
    /// With whether each must be in the log too.
    saves: Vec<(Callback<bool>, bool)>,
    tickets: Vec<Ticket>,
    ticket_replies: Vec<Callback<Result<Ticket, Refusal>>>,
    reads: Vec<Reading>,
    finish: Option<Sender<bool>>,
}

impl Batch {
    fn add(&mut self, job: Job, storage: &mut Storage) {
        match job {
            Job::Save(change, reply) => {
                self.saves.push((reply, change.finished_game().is_some()));
                storage.add(change);
            }
            Job::Issue(id, nickname, reply) => match random_secret() {
                Ok(secret) => {
                    self.tickets.push(Ticket { id, nickname, secret });
                    self.ticket_replies.push(reply);
                }
                Err(_) => reply(Err(no_tickets())),
            },
            Job::Read(read) => self.reads.push(read),
            Job::Finish(done) => self.finish = Some(done),
        }
    }

    fn carry_out(self, storage: &mut Storage, leaderboard: &Mutex<Leaderboard>) {
        if self.is_retry || !self.saves.is_empty() || !self.tickets.is_empty() {
            let tickets_are_saved = storage.write(&self.tickets);
            if storage.leaders_changed
                && let Ok(new) = storage.reader.leaderboard(drop)
            {
                *leaderboard.lock() = new;
                storage.leaders_changed = false;
            }
            for (reply, is_logged) in self.saves {
                reply(if is_logged { storage.is_up_to_date() } else { storage.database_has_all() });
            }
            for (ticket, reply) in self.tickets.into_iter().zip(self.ticket_replies) {
                reply(if tickets_are_saved { Ok(ticket) } else { Err(no_tickets()) });
            }
        }
        for read in self.reads {
            read(storage);
        }
    }
}

fn no_tickets() -> Refusal {
    Code::Unavailable.because(
        "The server cannot save new tickets just now. Saved tickets and guests can still play.",
    )
}
