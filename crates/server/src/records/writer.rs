//! Every write to the database.

use super::secret::{new_tls_key, random_secret};
use super::stored::{self, KINDS, OUTCOMES, STATUSES};
use super::{Change, GameRecord, Play, secret_hash};
use anyhow::Result;
use core_rules::class::{Member, Snapshot, Status};
use core_rules::{GameId, Ticket};
use rusqlite::{Connection, Params, Transaction, TransactionBehavior, params};

/// The row of `register`, as of the last commit.
#[derive(Clone, Copy, PartialEq)]
pub struct Counters {
    pub last_player: u64,
    pub last_game: u64,
    /// How many games have ended.
    pub finished: u64,
    /// How many of those the log is known to have been given.
    pub logged: u64,
}

/// What makes a server the same one after a restart.
pub struct Identity {
    pub server_id: String,
    pub tls_key: Vec<u8>,
}

/// Reads the register. A new database is given its ID and its key first.
pub fn register(db: &Connection) -> Result<(Identity, Counters)> {
    if !db.prepare("SELECT 1 FROM register WHERE tls_key IS NOT NULL")?.exists([])? {
        db.execute(
            "INSERT INTO register (server_id, last_player, last_game, logged)
             SELECT ?, 0, 0, 0 WHERE NOT EXISTS (SELECT 1 FROM register)",
            [format!("{:032x}", random_secret()?)],
        )?;
        db.execute("UPDATE register SET tls_key = ?", [new_tls_key()?])?;
    }
    let query = "SELECT server_id, tls_key, last_player, last_game, logged,
                        (SELECT coalesce(max(finished), 0) FROM games) FROM register";
    Ok(db.query_row(query, [], |row| {
        let (server_id, tls_key, last_player, last_game, logged, finished) = row.try_into()?;
        Ok((Identity { server_id, tls_key }, Counters { last_player, last_game, finished, logged }))
    })?)
}

/// Saves all of it with one sync, or none of it. Gives the counters as they are afterwards.
pub fn commit(
    db: &mut Connection,
    counters: Counters,
    tickets: &[Ticket],
    changes: &[Change],
) -> Result<Counters> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut commit = Commit { transaction, counters };
    for ticket in tickets {
        commit.add_ticket(ticket)?;
    }
    for change in changes {
        commit.apply(change)?;
    }
    let Counters { last_player, last_game, logged, .. } = commit.counters;
    let update = "UPDATE register SET last_player = ?, last_game = ?, logged = ?";
    commit.execute(update, (last_player, last_game, logged))?;
    commit.transaction.commit()?;
    Ok(commit.counters)
}

struct Commit<'a> {
    transaction: Transaction<'a>,
    counters: Counters,
}

impl Commit<'_> {
    fn add_ticket(&mut self, ticket: &Ticket) -> Result<()> {
        self.counters.last_player = self.counters.last_player.max(ticket.id.0);
        let row = (ticket.id.0, ticket.nickname.as_str(), secret_hash(ticket));
        self.execute("INSERT INTO players VALUES (?, ?, ?)", row)
    }

    fn apply(&mut self, change: &Change) -> Result<()> {
        self.counters.last_game = self.counters.last_game.max(change.game_id().0);
        match change {
            Change::Game(game) => self.write_game(game),
            Change::Member(game, member) => self.write_member(*game, member),
            Change::Pick { game, round, student, guess } => self.execute(
                "INSERT INTO open_picks VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                (game.0, round, student.0, guess.value()),
            ),
            Change::Discard(game) => {
                self.execute("DELETE FROM class_rounds WHERE game = ?", [game.0])?;
                self.execute("DELETE FROM games WHERE id = ?", [game.0])
            }
        }
    }

    fn write_game(&mut self, game: &GameRecord) -> Result<()> {
        for player in &game.players {
            self.counters.last_player = self.counters.last_player.max(player.id.0);
        }
        self.counters.finished += u64::from(game.is_finished());
        let mut host = None;
        // A class is written again after each change. `OR REPLACE` would make every other game pay
        // for a statement journal.
        if let Play::Class(class) = &game.play {
            self.execute("DELETE FROM games WHERE id = ?", [game.id.0])?;
            self.write_rounds(game, class)?;
            host = Some(class.plan.host.id.0);
        }
        let kind = KINDS.word(game.kind());
        self.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                game.id.0,
                game.is_finished().then_some(self.counters.finished),
                kind,
                game.name.as_ref().map(|name| name.as_str()),
                game.started.0,
                game.duration_ms,
                OUTCOMES.word(game.ending.outcome),
                game.ending.winner.as_ref().map(|winner| winner.id.0),
                stored::write_players(&game.players)?,
                stored::write_play(&game.play)?,
                host,
            ],
        )?;
        if let Some(winner) = game.ranked_winner() {
            self.execute(
                "INSERT INTO wins VALUES (?1, ?2, 1, ?3)
                 ON CONFLICT DO UPDATE SET wins = wins + 1, reached = ?3",
                (kind, winner.0, self.counters.finished),
            )?;
        }
        Ok(())
    }

    fn write_rounds(&self, game: &GameRecord, class: &Snapshot) -> Result<()> {
        let id = game.id.0;
        let query = "SELECT count(*) FROM class_rounds WHERE game = ?";
        let stored: usize =
            self.transaction.prepare_cached(query)?.query_row([id], |r| r.get(0))?;
        for round in class.closed.iter().skip(stored) {
            let row = (id, round.number(), stored::write_picks(round.picks())?);
            self.execute("INSERT INTO class_rounds VALUES (?, ?, ?)", row)?;
        }
        let delete = "DELETE FROM open_picks WHERE game = ? AND round <= ?";
        self.execute(delete, (id, class.closed.len()))?;
        if game.is_finished() {
            self.execute("UPDATE class_members SET address = NULL WHERE game = ?", [id])?;
        }
        Ok(())
    }

    fn write_member(&mut self, game: GameId, member: &Member) -> Result<()> {
        let player = &member.player;
        self.counters.last_player = self.counters.last_player.max(player.id.0);
        if member.status == Status::Removed {
            let delete = "DELETE FROM open_picks WHERE game = ? AND player = ?";
            self.execute(delete, (game.0, player.id.0))?;
        }
        self.execute(
            "INSERT OR REPLACE INTO class_members VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![
                game.0,
                player.id.0,
                player.nickname.as_ref().map(|nickname| nickname.as_str()),
                player.bot,
                STATUSES.word(member.status),
                member.answer.as_ref().map(|answer| answer.as_str()),
                member.address.map(|address| address.to_string()),
            ],
        )
    }

    fn execute(&self, statement: &str, params: impl Params) -> Result<()> {
        self.transaction.prepare_cached(statement)?.execute(params)?;
        Ok(())
    }
}
