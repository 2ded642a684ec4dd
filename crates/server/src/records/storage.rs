//! The database and the log kept in step, through crashes and a failing disk.

use super::folder::{self, Folder};
use super::log::{self, Log};
use super::reader::finish_number;
use super::writer::{self, Counters, Failure, Register};
use super::{Change, Reader, Receipt, database, log_line, repairs};
use crate::Console;
use anyhow::{Context, Result, anyhow, bail};
use core_rules::GameId;
use core_rules::wire::Leaderboard;
use parking_lot::Mutex;
use std::collections::{HashSet, VecDeque};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

/// Changes kept in memory while the disk fails. Past this, the oldest are lost.
pub const MAX_UNSAVED: usize = 100_000;
/// Changes in one transaction. This is also all that a failing disk costs each try.
const MAX_PER_COMMIT: usize = 2000;

pub struct Storage {
    pub leaderboard: Arc<Mutex<Leaderboard>>,
    pub losses: Arc<Losses>,
    reader: Reader,
    counters: Counters,
    log: Log,
    /// Not in the database. Oldest first.
    unsaved: VecDeque<(Change, Receipt)>,
    /// Of changes that are in the database, and wait for the log or for a repair.
    unlogged: Vec<Receipt>,
    may_need_repairs: bool,
    is_failing: bool,
    console: Console,
    /// Last, so that it is unlocked after the database has closed.
    folder: Folder,
}

/// The games of which a change will never be stored. No later change of theirs counts as saved,
/// since it builds on that one.
pub struct Losses {
    games: Mutex<HashSet<GameId>>,
    console: Console,
}

impl Losses {
    pub fn add(&self, change: &Change, receipt: &Receipt, why: impl Display) {
        receipt.post(false);
        match change.game_id() {
            Some(game) if !self.games.lock().insert(game) => {}
            Some(game) => {
                self.console.warn(format_args!("Game {game} is not whole on disk: {why}."))
            }
            None => self.console.warn(format_args!("A ticket or a setting is lost: {why}.")),
        }
    }

    fn spoil(&self, change: &Change) -> bool {
        change.game_id().is_some_and(|game| self.games.lock().contains(&game))
    }
}

impl Storage {
    pub fn open(path: &Path, console: Console) -> Result<(Self, Register)> {
        let mut folder = Folder::take(path)?;
        let db = database::open_for_writing(path, &console)?;
        let mut register = writer::register(&db)
            .with_context(|| format!("cannot read the database in {}", path.display()))?;
        folder.watch([database::path_in(path), database::wal_path_in(path)]);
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
        let reader = Reader { db };
        let leaderboard = reader.leaderboard(|id| {
            console.warn(format_args!("Player {id} is damaged, and left off the leaderboard."));
        })?;
        let mut storage = Self {
            leaderboard: Arc::new(leaderboard.into()),
            losses: Arc::new(Losses { games: Mutex::default(), console: console.clone() }),
            reader,
            counters: register.counters,
            log,
            unsaved: VecDeque::new(),
            unlogged: Vec::new(),
            may_need_repairs: true,
            is_failing: false,
            console,
            folder,
        };
        storage.find_end_of_log(last_logged)?;
        storage.write();
        register.counters = storage.counters;
        Ok((storage, register))
    }

    /// The log's own last line is the best witness. A log that was just rotated has none, and a
    /// line that awaits its repair is no guide.
    fn find_end_of_log(&mut self, last_logged: Option<GameId>) -> Result<()> {
        let counters = &mut self.counters;
        let awaiting_repair = repairs::games(&self.reader.db)?;
        let Some(last_logged) = last_logged.filter(|game| !awaiting_repair.contains(game)) else {
            counters.logged =
                counters.logged.max(self.folder.logged_count()).min(counters.finished);
            self.folder.note_logged_count(counters.logged);
            return Ok(());
        };
        let number = finish_number(&self.reader.db, last_logged)?;
        counters.logged = number.unwrap_or(counters.finished);
        self.folder.note_logged_count(counters.logged);
        if number.is_none() {
            self.console.warn(
                "The log has games that the database lacks, as after restoring a backup. \
                 Their IDs will not be used again.",
            );
            let (game, player) = self.log.highest_ids().context("cannot read games.log")?;
            counters.last_game = counters.last_game.max(game.0);
            counters.last_player = counters.last_player.max(player.0);
            repairs::expect_running_classes_in_log(&self.reader.db)?;
            writer::write_counters(&self.reader.db, *counters)?;
        }
        Ok(())
    }

    pub fn add(&mut self, change: Change, receipt: Receipt) {
        if let Change::Game(game) = &change {
            self.console.note(game);
        }
        self.unsaved.push_back((change, receipt));
        if self.unsaved.len() > MAX_UNSAVED
            && let Some((change, receipt)) = self.unsaved.pop_front()
        {
            self.losses.add(&change, &receipt, "too much is waiting for the disk");
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.unsaved.is_empty()
            && self.counters.logged >= self.counters.finished
            && !self.may_need_repairs
    }

    /// Whether nothing has been lost, and the files that it all went into are still there.
    pub fn is_intact(&self) -> bool {
        let files = self.folder.check_watched().inspect_err(|error| self.console.warn(error));
        files.is_ok() && self.losses.games.lock().is_empty()
    }

    /// Writes all that is not yet on disk, and leaves no receipt without news.
    pub fn write(&mut self) {
        let written = self.write_database().and_then(|lines| self.write_log(lines));
        for receipt in &self.unlogged {
            receipt.post(written.is_ok());
        }
        if written.is_ok() {
            self.unlogged.clear();
        } else {
            self.report_failure();
        }
        match (&written, std::mem::replace(&mut self.is_failing, written.is_err())) {
            (Err(error), false) => self.console.warn(format_args!(
                "Cannot save: {error:#}. Games go on, and their results wait in memory."
            )),
            (Ok(()), true) => {
                self.console.warn("The disk works again: all that was waiting is saved.")
            }
            _ => {}
        }
    }

    /// Whoever asked for a ticket is refused it, so that one is not tried again.
    fn report_failure(&mut self) {
        let news = self.unsaved.iter().rev().take_while(|(_, receipt)| receipt.post(false)).count();
        let newest = self.unsaved.split_off(self.unsaved.len() - news);
        self.unsaved.extend(newest.into_iter().filter(|(it, _)| !matches!(it, Change::Ticket(_))));
    }

    /// Gives the log's next lines, if it has them all at hand.
    fn write_database(&mut self) -> Result<Option<String>> {
        let mut lines = (self.counters.logged == self.counters.finished).then(String::new);
        while !self.unsaved.is_empty() {
            self.folder.check_watched()?;
            let count = self.unsaved.len().min(MAX_PER_COMMIT);
            let changes = self.unsaved.iter().take(count).map(|(change, _)| change);
            match writer::commit(&mut self.reader.db, self.counters, changes) {
                Ok(counters) => self.counters = counters,
                // SQLite's errors repeat themselves in their sources.
                Err(Failure::Disk(error)) => bail!("parlor.db: {error}"),
                Err(Failure::Change(index, error)) => {
                    let (change, receipt) = self.unsaved.remove(index).context("no such change")?;
                    self.losses.add(&change, &receipt, error);
                    continue;
                }
            }
            self.on_committed(count, &mut lines)?;
        }
        Ok(lines)
    }

    fn on_committed(&mut self, count: usize, lines: &mut Option<String>) -> Result<()> {
        let mut has_new_win = false;
        for (change, receipt) in self.unsaved.drain(..count) {
            match (&change, lines.as_mut()) {
                (Change::Game(game), lines) => {
                    has_new_win |= game.ranked_winner().is_some();
                    lines.map(|lines| log_line::write_line(lines, game)).transpose()?;
                }
                // A class's line is made from the database.
                _ if change.touches_log() => (*lines, self.may_need_repairs) = (None, true),
                _ => {}
            }
            if self.losses.spoil(&change) {
                receipt.post(false);
            } else if change.touches_log() {
                self.unlogged.push(receipt);
            } else {
                receipt.post(true);
            }
        }
        if has_new_win && let Ok(new) = self.reader.leaderboard(drop) {
            *self.leaderboard.lock() = new;
        }
        Ok(())
    }

    fn write_log(&mut self, lines: Option<String>) -> Result<()> {
        if let Some(lines) = lines.filter(|lines| !lines.is_empty()) {
            self.append_to_log(&lines, self.counters.finished)?;
        }
        self.catch_up_log()?;
        if self.may_need_repairs {
            repairs::carry_out(&mut self.reader, &mut self.log)?;
            self.may_need_repairs = false;
        }
        Ok(())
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
    use core_rules::PlayerId;
    use core_rules::class::Edit;
    use std::io;
    use std::time::Instant;

    /// Adds the changes and writes them. Gives whether each is saved, and the first warning.
    fn write(changes: impl Iterator<Item = Change>) -> (Vec<bool>, String) {
        let folder = tempfile::tempdir().unwrap();
        let (warnings, stderr) = io::pipe().unwrap();
        let console = Console::start(true, io::sink(), stderr).unwrap();
        let (mut storage, _) = Storage::open(folder.path(), console).unwrap();
        let now = Instant::now();
        let mut receipts = Vec::new();
        for change in changes {
            receipts.push(Receipt::new(now));
            storage.add(change, receipts.last().unwrap().clone());
        }
        storage.write();
        assert!(storage.is_up_to_date() && !storage.is_intact());
        drop(storage);
        let saved = receipts.iter().map(|receipt| receipt.is_saved(now).unwrap()).collect();
        (saved, io::read_to_string(warnings).unwrap())
    }

    #[test]
    fn past_the_limit_the_oldest_unsaved_change_is_lost_and_the_operator_told() {
        let changes = (1..=MAX_UNSAVED as u64 + 1).map(|id| Change::Class(GameId(id), Vec::new()));
        let (saved, warnings) = write(changes);
        assert!(!saved[0] && saved[1..].iter().all(|&saved| saved));
        assert!(warnings.starts_with("Game 1 is not whole"), "{warnings}");
    }

    #[test]
    fn a_change_that_can_never_be_stored_spoils_its_own_game_and_blocks_no_other() {
        let pick = |(game, student)| {
            let edit = Edit::Pick { round: 1, student: PlayerId(student), guess: None };
            Change::Class(GameId(game), vec![edit])
        };
        // SQLite has no integer as large as the second student's ID.
        let (saved, warnings) =
            write([(1, 1), (2, u64::MAX), (2, 1), (1, 2)].into_iter().map(pick));
        assert_eq!(saved, [true, false, false, true]);
        assert!(warnings.starts_with("Game 2 is not whole"), "{warnings}");
    }
}
