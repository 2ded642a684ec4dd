//! Every change as statements for the database.

use super::reader::finish_number;
use super::secret::{new_tls_key, random_secret, secret_hash};
use super::stored::{self, Word};
use super::{Change, GameRecord, repairs};
use anyhow::Result;
use core_rules::class::{Edit, Header, Member};
use core_rules::{GameId, Kind};
use rusqlite::{Connection, ErrorCode, Params, TransactionBehavior, params};

/// As of the last commit.
#[derive(Clone, Copy, PartialEq)]
pub struct Counters {
    pub last_player: u64,
    pub last_game: u64,
    /// How many times a game has ended.
    pub finished: u64,
    /// How many of those the log is known to have been given.
    pub logged: u64,
}

/// What makes a server the same one after a restart.
pub struct Register {
    pub server_id: String,
    pub tls_key: Vec<u8>,
    pub only_classes: Option<bool>,
    pub counters: Counters,
}

pub enum Failure {
    /// It may pass.
    Disk(anyhow::Error),
    /// The change with this index can never be stored.
    Change(usize, anyhow::Error),
}

/// A new database is given its ID and its key first.
pub fn register(db: &Connection) -> Result<Register> {
    if !db.prepare("SELECT 1 FROM register WHERE tls_key IS NOT NULL")?.exists([])? {
        db.execute(
            "INSERT INTO register (server_id, last_player, last_game, logged)
             SELECT ?, 0, 0, 0 WHERE NOT EXISTS (SELECT 1 FROM register)",
            [format!("{:032x}", random_secret())],
        )?;
        db.execute("UPDATE register SET tls_key = ?", [new_tls_key()?])?;
    }
    let query = "SELECT server_id, tls_key, only_classes, last_player, last_game, logged,
                        max(finished, (SELECT coalesce(max(finished), 0) FROM games)) FROM register";
    Ok(db.query_row(query, [], |row| {
        let (server_id, tls_key, only_classes, last_player, last_game, logged, finished) =
            row.try_into()?;
        let counters = Counters { last_player, last_game, finished, logged };
        Ok(Register { server_id, tls_key, only_classes, counters })
    })?)
}

/// Saves all of it with one sync, or none of it. Gives the counters as they are afterwards.
pub fn commit<'a>(
    db: &mut Connection,
    counters: Counters,
    changes: impl Iterator<Item = &'a Change>,
) -> Result<Counters, Failure> {
    let disk = |error: rusqlite::Error| Failure::Disk(error.into());
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(disk)?;
    let mut commit = Commit { db: &transaction, counters };
    for (index, change) in changes.enumerate() {
        commit.apply(change).map_err(|error| blame(index, error))?;
    }
    let counters = commit.counters;
    write_counters(&transaction, counters).map_err(disk)?;
    transaction.commit().map_err(disk)?;
    Ok(counters)
}

pub fn write_counters(db: &Connection, counters: Counters) -> rusqlite::Result<()> {
    let Counters { last_player, last_game, finished, logged } = counters;
    let update = "UPDATE register SET last_player = ?, last_game = ?, finished = ?, logged = ?";
    db.prepare_cached(update)?.execute((last_player, last_game, finished, logged)).map(drop)
}

fn blame(index: usize, error: anyhow::Error) -> Failure {
    use ErrorCode::{ConstraintViolation, TooBig, TypeMismatch};
    match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        None | Some(ConstraintViolation | TooBig | TypeMismatch) => Failure::Change(index, error),
        Some(_) => Failure::Disk(error),
    }
}

struct Commit<'a> {
    db: &'a Connection,
    counters: Counters,
}

impl Commit<'_> {
    fn apply(&mut self, change: &Change) -> Result<()> {
        self.counters.last_game =
            self.counters.last_game.max(change.game_id().map_or(0, |id| id.0));
        match change {
            Change::Game(game) => self.write_game(game),
            Change::Class(game, edits) => edits.iter().try_for_each(|edit| self.edit(*game, edit)),
            Change::DeleteClass(game) => self.delete_class(*game),
            Change::Ticket(ticket) => {
                self.counters.last_player = self.counters.last_player.max(ticket.id.0);
                let row = (ticket.id.0, ticket.nickname.as_str(), secret_hash(ticket));
                self.execute(
                    "INSERT INTO players (id, nickname, secret_hash) VALUES (?, ?, ?)",
                    row,
                )
            }
            Change::Rank(player, rank) => {
                self.execute("UPDATE players SET rank = ? WHERE id = ?", (rank.word(), player.0))
            }
            Change::Invitations(invitations) => {
                self.execute("DELETE FROM invitations", [])?;
                invitations.iter().try_for_each(|it| {
                    let row = (it.key_hash, it.game.map(|game| game.0), it.expires_ms);
                    self.execute("INSERT INTO invitations VALUES (?, ?, ?)", row)
                })
            }
            Change::OnlyClasses(on) => self.execute("UPDATE register SET only_classes = ?", [on]),
        }
    }

    fn write_game(&mut self, game: &GameRecord) -> Result<()> {
        for player in &game.players {
            self.counters.last_player = self.counters.last_player.max(player.id.0);
        }
        self.counters.finished += 1;
        self.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            params![
                game.id.0,
                self.counters.finished,
                game.kind().word(),
                game.name.as_ref().map(|name| name.as_str()),
                game.started.0,
                game.duration_ms,
                game.ending.outcome.word(),
                game.ending.winner.as_ref().map(|winner| winner.id.0),
                stored::write_players(&game.players)?,
                stored::write_play(&game.play)?,
            ],
        )?;
        let Some(winner) = game.ranked_winner() else { return Ok(()) };
        self.execute(
            "INSERT INTO wins VALUES (?1, ?2, 1, ?3)
             ON CONFLICT DO UPDATE SET wins = wins + 1, reached = ?3",
            (game.kind().word(), winner.id.0, self.counters.finished),
        )?;
        // The leaderboard needs the nickname of one who was erased from a class.
        let name_again = "UPDATE players SET nickname = ? WHERE id = ? AND nickname = ''";
        self.execute(name_again, (winner.label(), winner.id.0))
    }

    fn edit(&mut self, game: GameId, edit: &Edit) -> Result<()> {
        match edit {
            Edit::Header(header) => self.write_header(header),
            Edit::Member(member) => self.write_member(game, member),
            Edit::Pick { round, student, guess: Some(guess) } => self.execute(
                "INSERT INTO picks VALUES (?, ?, ?, ?)",
                (game.0, round, student.0, guess.millionths()),
            ),
            Edit::Pick { round, student, guess: None } => self.execute(
                "DELETE FROM picks WHERE game = ? AND round = ? AND player = ?",
                (game.0, round, student.0),
            ),
            Edit::Reason { round, student, reason: Some(reason) } => self.execute(
                "INSERT OR REPLACE INTO reasons VALUES (?, ?, ?, ?, ?)",
                (game.0, round, student.0, reason.text.as_str(), reason.shown),
            ),
            Edit::Reason { round, student, reason: None } => self.execute(
                "DELETE FROM reasons WHERE game = ? AND round = ? AND player = ?",
                (game.0, round, student.0),
            ),
            Edit::List(answers) => {
                if self.db.execute("DELETE FROM class_lists WHERE game = ?", [game.0])? > 0 {
                    repairs::add(self.db, game, true)?;
                }
                let insert = "INSERT INTO class_lists VALUES (?, ?)";
                answers.iter().try_for_each(|answer| self.execute(insert, (game.0, answer)))
            }
        }
    }

    fn write_header(&mut self, header: &Header) -> Result<()> {
        let finished = match (finish_number(self.db, header.id)?, header.is_running()) {
            (None, true) => None,
            (Some(_), true) => {
                repairs::add(self.db, header.id, false)?;
                None
            }
            (None, false) => {
                self.counters.finished += 1;
                Some(self.counters.finished)
            }
            (number, false) => number,
        };
        self.execute(
            "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, NULL, '[]', ?, ?)",
            params![
                header.id.0,
                finished,
                Kind::Class.word(),
                header.name.as_str(),
                header.started_ms,
                header.duration_ms,
                header.outcome.word(),
                stored::write_header(header)?,
                header.plan.host.id.0,
            ],
        )
    }

    fn write_member(&mut self, game: GameId, member: &Member) -> Result<()> {
        let player = &member.player;
        self.counters.last_player = self.counters.last_player.max(player.id.0);
        self.execute(
            "INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                game.0,
                player.id.0,
                player.nickname.as_ref().map(|nickname| nickname.as_str()),
                player.bot,
                member.role.word(),
                member.status.word(),
                member.answer.as_ref().map(|answer| answer.as_str()),
                member.group,
                member.network,
                member.strategy.map(stored::write_strategy),
            ],
        )?;
        if member.is_erased() {
            self.erase_nicknames("?", player.id.0)?;
            repairs::add(self.db, game, true)?;
        }
        Ok(())
    }

    fn delete_class(&self, game: GameId) -> Result<()> {
        let students = "SELECT player FROM members WHERE game = ? AND role = 'student'";
        let listed = "SELECT 1 FROM class_lists WHERE game = ?";
        let has_any = |query| self.db.prepare_cached(query)?.exists([game.0]);
        // One with neither students nor a list has no line in the log, and nothing to wipe.
        if has_any(students)? || has_any(listed)? {
            self.erase_nicknames(students, game.0)?;
            repairs::add(self.db, game, true)?;
        }
        for table in ["members", "picks", "reasons", "class_lists"] {
            self.execute(&format!("DELETE FROM {table} WHERE game = ?"), [game.0])?;
        }
        self.execute("DELETE FROM games WHERE id = ?", [game.0])
    }

    /// Only the leaderboard reads the nickname of a ticket. Each game has its own copy.
    fn erase_nicknames(&self, players: &str, parameter: u64) -> Result<()> {
        let update = format!(
            "UPDATE players SET nickname = '' WHERE id IN ({players}) AND NOT EXISTS
             (SELECT 1 FROM wins WHERE kind IN ('tictactoe', 'twothirds') AND player = id)"
        );
        self.execute(&update, [parameter])
    }

    fn execute(&self, statement: &str, params: impl Params) -> Result<()> {
        self.db.prepare_cached(statement)?.execute(params)?;
        Ok(())
    }
}
