//! The one thread that touches the disk. It takes all the jobs that are waiting, commits them with
//! one sync, and only then gives each its answer.

use super::books::Books;
use super::store::random_secret;
use super::{GameRecord, Register};
use crate::{Console, Settings};
use anyhow::Result;
use core_rules::wire::{Leaderboard, ServerMessage};
use core_rules::{Code, GameId, Nickname, PlayerId, Refusal, Ticket};
use crossbeam_channel::{Receiver, Sender, bounded};
use parking_lot::Mutex;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

/// How long the thread waits, with no job, before it tries a failing disk again.
const RETRY: Duration = Duration::from_secs(1);
const MAX_JOBS_PER_BATCH: usize = 2000;
/// A commit costs far more CPU than one more game in it. So after each the thread rests, for
/// longer the more games it held: a busy server gets large batches, and a quiet one no delay.
const REST_PER_GAME: Duration = Duration::from_micros(200);
const MAX_REST: Duration = Duration::from_millis(4);

/// Never blocks, so it may be called under any lock. Replies run on the recorder's thread.
pub struct Recorder {
    jobs: Sender<Box<Job>>,
    leaderboard: Arc<Mutex<Leaderboard>>,
    console: Console,
}

type Reply<T> = Box<dyn FnOnce(T) + Send>;
type Reading = Box<dyn FnOnce(&Books) + Send>;

enum Job {
    Save(GameRecord, Reply<bool>),
    Issue(PlayerId, Nickname, Reply<Result<Ticket, Refusal>>),
    /// Runs once all that came before it has been written and announced.
    Read(Reading),
    /// Answers whether everything is on disk, once the folder is free again.
    Finish(Sender<bool>),
}

impl Recorder {
    pub fn start(settings: &Settings, console: Console) -> Result<(Self, Register)> {
        let books = Books::open(&settings.data_dir, console.clone())?;
        let register = books.store.register.clone();
        let leaderboard = Arc::new(Mutex::new(books.store.archive.leaderboard()?));
        // A connection or a table waits for its one job, so this fills only if the disk hangs.
        let (jobs, waiting) = bounded(2 * settings.max_connections + 1024);
        let recorder = Self { jobs, leaderboard: leaderboard.clone(), console };
        thread::Builder::new()
            .name("recorder".into())
            .spawn(move || run(books, &waiting, &leaderboard))?;
        Ok((recorder, register))
    }

    pub fn leaderboard(&self) -> Leaderboard {
        self.leaderboard.lock().clone()
    }

    /// `reply` hears whether the game is on disk.
    pub fn save(&self, game: GameRecord, reply: impl FnOnce(bool) + Send + 'static) {
        self.submit(Job::Save(game, Box::new(reply)));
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
        self.read(move |books| {
            reply(match books.store.knows(&ticket) {
                Ok(true) => Ok(ticket),
                Ok(false) => Err(Code::BadTicket.because("This server does not know that ticket.")),
                Err(_) => Err(unreadable()),
            });
        });
    }

    pub fn fetch_picks(
        &self,
        asker: PlayerId,
        game: GameId,
        round: i64,
        reply: impl FnOnce(Result<ServerMessage, Refusal>) + Send + 'static,
    ) {
        let round = round.try_into().unwrap_or(0);
        self.read(move |books| {
            let picks = books.picks(asker, game, round).unwrap_or_else(|_| Err(unreadable()));
            reply(picks.map(|picks| ServerMessage::Picks { game, round, picks }));
        });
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
        wait.recv_timeout(patience) == Ok(true)
    }

    fn read(&self, read: impl FnOnce(&Books) + Send + 'static) {
        self.submit(Job::Read(Box::new(read)));
    }

    /// Whoever waits for a job that is dropped here gives up at their own deadline.
    fn submit(&self, job: Job) {
        if let Err(refused) = self.jobs.try_send(Box::new(job))
            && let Job::Save(game, _) = *refused.into_inner()
        {
            self.console.warn(format_args!("Game {} is lost: the disk is not answering.", game.id));
        }
    }
}

fn unreadable() -> Refusal {
    Code::Unavailable.because("The server cannot read its records just now.")
}

fn run(mut books: Books, waiting: &Receiver<Box<Job>>, leaderboard: &Mutex<Leaderboard>) {
    loop {
        let patience = if books.is_settled() { Duration::MAX } else { RETRY };
        let first = match waiting.recv_timeout(patience) {
            Err(error) if error.is_disconnected() => return,
            first => first.ok(),
        };
        let is_idle = first.is_none();
        let mut batch = Batch::default();
        for job in first.into_iter().chain(waiting.try_iter()).take(MAX_JOBS_PER_BATCH) {
            batch.add(*job, &mut books);
        }
        let rest = MAX_REST.min(REST_PER_GAME * batch.saves.len().saturating_sub(1) as u32);
        if let Some(done) = batch.carry_out(&mut books, is_idle, leaderboard) {
            books.write(&[]);
            let saved = books.has_every_game();
            drop(books);
            let _ = done.send(saved);
            return;
        }
        thread::sleep(rest);
    }
}

#[derive(Default)]
struct Batch {
    saves: Vec<Reply<bool>>,
    tickets: Vec<Ticket>,
    ticket_replies: Vec<Reply<Result<Ticket, Refusal>>>,
    reads: Vec<Reading>,
    finish: Option<Sender<bool>>,
}

impl Batch {
    fn add(&mut self, job: Job, books: &mut Books) {
        match job {
            Job::Save(game, reply) => {
                books.add(game);
                self.saves.push(reply);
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

    fn carry_out(
        self,
        books: &mut Books,
        is_idle: bool,
        leaderboard: &Mutex<Leaderboard>,
    ) -> Option<Sender<bool>> {
        if is_idle || !self.saves.is_empty() || !self.tickets.is_empty() {
            let tickets_saved = books.write(&self.tickets);
            if books.store.leaders_changed
                && let Ok(new) = books.store.archive.leaderboard()
            {
                (*leaderboard.lock(), books.store.leaders_changed) = (new, false);
            }
            for reply in self.saves {
                reply(books.has_every_game());
            }
            for (ticket, reply) in self.tickets.into_iter().zip(self.ticket_replies) {
                reply(if tickets_saved { Ok(ticket) } else { Err(no_tickets()) });
            }
        }
        self.reads.into_iter().for_each(|read| read(books));
        self.finish
    }
}

fn no_tickets() -> Refusal {
    Code::Unavailable.because(
        "The server cannot save new tickets just now. Saved tickets and guests can still play.",
    )
}
