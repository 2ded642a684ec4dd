//! The database and the log kept in step, through crashes and a failing disk.

use super::class_cache::ClassCache;
use super::folder::{self, Folder};
use super::log::{self, Log};
use super::writer::{self, Counters, Identity};
use super::{Change, GameRecord, Reader, database, log_line};
use crate::Console;
use anyhow::{Context, Result, anyhow};
use core_rules::{GameId, Ticket};
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

/// Changes kept in memory while the disk fails. Past this, the oldest are lost.
pub const MAX_UNSAVED: usize = 100_000;
/// Changes in one transaction. This is also all that a failing disk costs each try.
const MAX_PER_COMMIT: usize = 2000;

pub struct Storage {
    pub reader: Reader,
    pub counters: Counters,
    /// Whether a win has been counted since the recorder last cleared this.
    pub leaders_changed: bool,
    log: Log,
    /// Oldest first.
    unsaved: VecDeque<Change>,
    classes: ClassCache,
    is_failing: bool,
    has_lost_changes: bool,
    console: Console,
    /// Last, so that it is unlocked after the database has closed.
    folder: Folder,
}

impl Storage {
    pub fn open(path: &Path, console: Console) -> Result<(Self, Identity)> {
        let mut folder = Folder::take(path)?;
        let db = database::open_for_writing(path, &console)?;
        let (identity, counters) = writer::register(&db)
            .with_context(|| format!("cannot read the database in {}", path.display()))?;
        folder.watch_database(path);
        if let Err(error) = folder::make_private(path) {
            console.warn(format_args!("Other users can read {}: {error}.", path.display()));
        }
        let (log, last_logged) = Log::open(path).map_err(|error| {
            let log = log::log_path(path);
            anyhow!(
                "cannot write {}: {error}. Let this user write to it, or move it away.",
                log.display()
            )
        })?;
        let mut storage = Self {
            reader: Reader { db },
            counters,
            leaders_changed: false,
            log,
            unsaved: VecDeque::new(),
            classes: ClassCache::default(),
            is_failing: false,
            has_lost_changes: false,
            console,
            folder,
        };
        storage.find_place_in_log(last_logged)?;
        storage.write(&[]);
        Ok((storage, identity))
    }

    /// The log's own last line is the best witness. A log that was just rotated has none.
    fn find_place_in_log(&mut self, last_logged: Option<GameId>) -> Result<()> {
        let counters = &mut self.counters;
        let Some(last_logged) = last_logged else {
            counters.logged =
                counters.logged.max(self.folder.logged_count()).min(counters.finished);
            self.folder.note_logged_count(counters.logged);
            return Ok(());
        };
        let place = self.reader.finishing_place(last_logged)?;
        counters.logged = place.unwrap_or(counters.finished);
        self.folder.note_logged_count(counters.logged);
        if place.is_none() {
            self.console.warn(
                "The log has games that the database lacks, as after restoring a backup. \
                 Their IDs will not be used again.",
            );
            let (game, player) = self.log.highest_ids().context("cannot read games.log")?;
            counters.last_game = counters.last_game.max(game.0);
            counters.last_player = counters.last_player.max(player.0);
            *counters = writer::commit(&mut self.reader.db, *counters, &[], &[])?;
        }
        Ok(())
    }

    pub fn add(&mut self, change: Change) {
        if let Some(game) = change.finished_game() {
            self.console.note(game);
        }
        self.unsaved.push_back(change);
        if self.unsaved.len() > MAX_UNSAVED
            && let Some(lost) = self.unsaved.pop_front()
        {
            self.has_lost_changes = true;
            let game = lost.game_id();
            self.console
                .warn(format_args!("Game {game} is lost: too much is waiting for the disk."));
        }
    }

    pub fn database_has_all(&self) -> bool {
        self.unsaved.is_empty()
    }

    /// Whether the log has every finished game too.
    pub fn is_up_to_date(&self) -> bool {
        self.database_has_all() && self.counters.logged >= self.counters.finished
    }

    /// Whether nothing has been lost, and the files that it all went into are still there.
    pub fn is_intact(&self) -> bool {
        let files = self.folder.check_database().inspect_err(|error| self.console.warn(error));
        files.is_ok() && !self.has_lost_changes
    }

    /// Writes these tickets, and all that is not yet on disk. Says whether the tickets are.
    pub fn write(&mut self, tickets: &[Ticket]) -> bool {
        if tickets.is_empty() && self.is_up_to_date() {
            return true;
        }
        let first_batch = self.write_batch(tickets);
        let tickets_are_saved = first_batch.is_ok();
        let result = first_batch.and_then(|lines| self.write_rest(lines));
        match (&result, std::mem::replace(&mut self.is_failing, result.is_err())) {
            (Err(error), false) => self.console.warn(format_args!(
                "Cannot save: {error:#}. Games go on, and their results wait in memory."
            )),
            (Ok(()), true) => {
                self.console.warn("The disk works again: all that was waiting is saved.")
            }
            _ => {}
        }
        tickets_are_saved
    }

    /// The class as it stands, if that has yet to reach the disk.
    pub fn unsaved_class(&self, id: GameId) -> Option<Arc<GameRecord>> {
        self.unsaved.iter().rev().find_map(|change| match change {
            Change::Game(record) if record.id == id => Some(record.clone()),
            _ => None,
        })
    }

    pub fn saved_class(&mut self, id: GameId) -> Result<Option<Arc<GameRecord>>> {
        self.classes.get(id, &self.reader)
    }

    /// One commit. Gives the log's lines for it, if they are the next that the log needs.
    fn write_batch(&mut self, tickets: &[Ticket]) -> Result<Option<String>> {
        self.folder.check_database()?;
        let count = self.unsaved.len().min(MAX_PER_COMMIT);
        if count == 0 && tickets.is_empty() {
            return Ok(None);
        }
        let log_was_level = self.counters.logged == self.counters.finished;
        let changes = &self.unsaved.make_contiguous()[..count];
        // SQLite's errors repeat themselves in their sources.
        self.counters = writer::commit(&mut self.reader.db, self.counters, tickets, changes)
            .map_err(|error| anyhow!("parlor.db: {error}"))?;
        let mut lines = String::new();
        for change in self.unsaved.drain(..count) {
            self.classes.invalidate(&change);
            if let Some(game) = change.finished_game() {
                self.leaders_changed |= game.ranked_winner().is_some();
                log_line::write_line(&mut lines, game)?;
            }
        }
        Ok(Some(lines).filter(|lines| log_was_level && !lines.is_empty()))
    }

    fn write_rest(&mut self, first_lines: Option<String>) -> Result<()> {
        let logged = first_lines.map(|lines| self.append_to_log(&lines, self.counters.finished));
        // A failing log must not keep anything out of the database.
        while !self.unsaved.is_empty() {
            self.write_batch(&[])?;
        }
        logged.transpose()?;
        self.catch_up_log()
    }

    /// Writes from the database whatever lines the log lacks.
    fn catch_up_log(&mut self) -> Result<()> {
        while self.counters.logged < self.counters.finished {
            let until = self.counters.finished.min(self.counters.logged + MAX_PER_COMMIT as u64);
            let mut lines = String::new();
            for entry in self.reader.finished(self.counters.logged, until)? {
                match entry.game {
                    Ok(game) => log_line::write_line(&mut lines, &game)?,
                    Err(error) => self.console.warn(format_args!(
                        "Game {} is damaged, and left out of the log: {error}.",
                        entry.id
                    )),
                }
            }
            self.append_to_log(&lines, until)?;
        }
        Ok(())
    }

    fn append_to_log(&mut self, lines: &str, logged: u64) -> Result<()> {
        self.log.append(lines).context("games.log")?;
        self.counters.logged = logged;
        self.folder.note_logged_count(logged);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io;

    #[test]
    fn past_the_limit_the_oldest_unsaved_change_is_lost_and_the_operator_told() {
        let folder = tempfile::tempdir().unwrap();
        let (warnings, stderr) = io::pipe().unwrap();
        let console = Console::start(true, io::sink(), stderr).unwrap();
        let (mut storage, _) = Storage::open(folder.path(), console).unwrap();
        (1..=MAX_UNSAVED as u64 + 1).for_each(|id| storage.add(Change::Discard(GameId(id))));
        assert_eq!((storage.unsaved.len(), storage.unsaved[0].game_id()), (MAX_UNSAVED, GameId(2)));
        assert!(!storage.is_intact());
        drop(storage);
        assert!(io::read_to_string(warnings).unwrap().starts_with("Game 1 is lost"));
    }
}
