//! The database and the log kept in step, through crashes and a failing disk.

use super::folder_lock::FolderLock;
use super::log::{self, Log};
use super::store::Store;
use super::{GameRecord, Play};
use crate::Console;
use anyhow::{Context, Result, anyhow};
use core_rules::twothirds::Pick;
use core_rules::{Code, GameId, Outcome, PlayerId, Refusal, Ticket};
use std::collections::VecDeque;
use std::path::Path;

/// Results kept in memory while the disk fails. Past this, the oldest are lost.
const MAX_UNSAVED: usize = 100_000;
/// Games in one transaction. This is also all that a failing disk costs each try.
const MAX_GAMES_PER_COMMIT: usize = 2000;

pub struct Books {
    pub store: Store,
    log: Log,
    /// How many finished games the log has been given.
    logged: u64,
    /// Oldest first.
    unsaved: VecDeque<GameRecord>,
    failing: bool,
    console: Console,
    /// Last, so that it is let go after the database has closed.
    _lock: FolderLock,
}

impl Books {
    pub fn open(folder: &Path, console: Console) -> Result<Self> {
        let lock = FolderLock::take(folder)?;
        let store = Store::open(folder)?;
        let (log, last_logged) = Log::open(folder).map_err(|error| {
            let path = log::log_path(folder);
            anyhow!(
                "cannot write {}: {error}. Let this user write to it, or move it away.",
                path.display()
            )
        })?;
        // The log's own last line is the best witness. A log that was just rotated has none.
        let logged = store.archive.finishing_place(last_logged)?.unwrap_or(store.register.logged);
        let mut unsaved = VecDeque::from(store.archive.unfinished()?);
        unsaved.iter_mut().for_each(|class| class.ending.outcome = Outcome::Crash);
        let mut books = Self { store, log, logged, unsaved, failing: false, console, _lock: lock };
        books.write(&[]);
        Ok(books)
    }

    pub fn add(&mut self, game: GameRecord) {
        if game.is_finished() {
            self.console.note(game.summary());
        }
        self.unsaved.push_back(game);
        if self.unsaved.len() > MAX_UNSAVED
            && let Some(lost) = self.unsaved.pop_front()
        {
            self.console
                .warn(format_args!("Game {} is lost: too many are waiting for the disk.", lost.id));
        }
    }

    /// Whether [`Books::write`] has nothing to do even when there is time to spare.
    pub fn is_settled(&self) -> bool {
        self.has_every_game() && self.store.register.logged == self.logged
    }

    /// Whether every game so far is in both the database and the log.
    pub fn has_every_game(&self) -> bool {
        self.unsaved.is_empty() && self.logged >= self.store.register.finished
    }

    /// Writes these tickets, and every game that is not yet on disk. Says whether the tickets are.
    pub fn write(&mut self, tickets: &[Ticket]) -> bool {
        if tickets.is_empty() && self.is_settled() {
            return true;
        }
        let mut tickets_saved = false;
        let result = self.try_write(tickets, &mut tickets_saved);
        match (&result, std::mem::replace(&mut self.failing, result.is_err())) {
            (Err(error), false) => {
                self.console.warn(format_args!(
                    "Cannot save: {error:#}. Games go on, and their results wait in memory."
                ));
            }
            (Ok(()), true) => self.console.warn("The disk works again: all results are saved."),
            _ => {}
        }
        tickets_saved
    }

    fn try_write(&mut self, mut tickets: &[Ticket], tickets_saved: &mut bool) -> Result<()> {
        let mut lines = String::new();
        let log_was_level = self.logged == self.store.register.finished;
        while !(tickets.is_empty()
            && self.unsaved.is_empty()
            && self.store.register.logged == self.logged)
        {
            let count = self.unsaved.len().min(MAX_GAMES_PER_COMMIT);
            let games = &self.unsaved.make_contiguous()[..count];
            // SQLite's errors repeat themselves in their sources.
            let commit = self.store.commit(tickets, games, self.logged);
            commit.map_err(|error| anyhow!("parlor.db: {error}"))?;
            (tickets, *tickets_saved) = (&[], true);
            for game in
                self.unsaved.drain(..count).filter(|game| log_was_level && game.is_finished())
            {
                log::write_line(&mut lines, &game)?;
            }
        }
        if !lines.is_empty() {
            self.log.append(&lines).context("games.log")?;
            self.logged = self.store.register.finished;
        }
        self.catch_up_log()
    }

    fn catch_up_log(&mut self) -> Result<()> {
        while self.logged < self.store.register.finished {
            let (mut lines, mut last) = (String::new(), None);
            for game in self.store.archive.finished_after(self.logged)? {
                let game = game?;
                log::write_line(&mut lines, &game)?;
                last = Some(game.id);
            }
            let place = self.store.archive.finishing_place(last)?;
            self.log.append(&lines).context("games.log")?;
            self.logged = place.unwrap_or(self.store.register.finished);
        }
        Ok(())
    }

    /// One closed round of a class, for its host alone. It may still be waiting for the disk.
    pub fn picks(
        &self,
        asker: PlayerId,
        id: GameId,
        round: u32,
    ) -> Result<Result<Vec<Pick>, Refusal>> {
        let (host, picks) =
            match self.unsaved.iter().rfind(|game| game.id == id).map(|game| &game.play) {
                Some(Play::Class { host, rounds, .. }) => {
                    let picks = round.checked_sub(1).and_then(|index| rounds.get(index as usize));
                    (Some(host.id), picks.map(|picks| picks.to_vec()))
                }
                _ => match self.store.archive.class_host(id)? {
                    Some(host) if host == asker => {
                        (Some(host), self.store.archive.class_round(id, round)?)
                    }
                    host => (host, None),
                },
            };
        if host.is_some_and(|host| host != asker) {
            return Ok(Err(not_the_host()));
        }
        Ok(picks.ok_or_else(|| Code::WrongRound.because("That round has not been closed.")))
    }
}

pub fn not_the_host() -> Refusal {
    Code::NotPlaying.because("Only a class's host can ask for its picks.")
}
