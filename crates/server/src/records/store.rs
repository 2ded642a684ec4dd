//! Every write to the database.

use super::{Archive, GameRecord, Play, database};
use anyhow::{Context, Result};
use core_rules::{Kind, Ticket};
use rand::TryRng;
use rand::rngs::SysRng;
use rusqlite::{Transaction, TransactionBehavior, params};
use sha2::{Digest, Sha256};
use std::path::Path;

pub struct Store {
    pub archive: Archive,
    pub register: Register,
    /// Whether a win has been counted since the recorder last cleared this.
    pub leaders_changed: bool,
}

/// The database's counters, as of its last commit.
#[derive(Clone)]
pub struct Register {
    pub server_id: String,
    pub last_player: u64,
    pub last_game: u64,
    /// How many games have ended.
    pub finished: u64,
    /// How many of those the log is known to have been given.
    pub logged: u64,
}

/// 128 bits from the operating system.
pub fn random_secret() -> Result<u128> {
    let mut bytes = [0; 16];
    SysRng.try_fill_bytes(&mut bytes).context("the system gave no random numbers")?;
    Ok(u128::from_be_bytes(bytes))
}

/// A secret is random and long, so a plain hash is enough.
pub fn secret_hash(ticket: &Ticket) -> [u8; 32] {
    Sha256::digest(ticket.secret.to_be_bytes()).into()
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let db = database::open_for_writing(folder, || Ok(format!("{:032x}", random_secret()?)))?;
        let register = db.query_row(
            "SELECT server_id, last_player, last_game, logged,
                    (SELECT coalesce(max(finished), 0) FROM games) FROM register",
            [],
            |row| {
                let (server_id, last_player, last_game, logged, finished) = row.try_into()?;
                Ok(Register { server_id, last_player, last_game, finished, logged })
            },
        );
        let register =
            register.with_context(|| format!("the database in {} is damaged", folder.display()))?;
        Ok(Self { archive: Archive { db }, register, leaders_changed: false })
    }

    pub fn knows(&self, ticket: &Ticket) -> Result<bool> {
        let Ok(id) = i64::try_from(ticket.id.0) else { return Ok(false) };
        let query = "SELECT 1 FROM players WHERE id = ? AND nickname = ? AND secret_hash = ?";
        let mut query = self.archive.db.prepare_cached(query)?;
        Ok(query.exists((id, ticket.nickname.as_str(), secret_hash(ticket)))?)
    }

    /// Saves all of it with one sync, or none of it.
    pub fn commit(&mut self, tickets: &[Ticket], games: &[GameRecord], logged: u64) -> Result<()> {
        let mut register = Register { logged, ..self.register.clone() };
        let batch = self.archive.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for ticket in tickets {
            register.last_player = register.last_player.max(ticket.id.0);
            let mut insert = batch.prepare_cached("INSERT INTO players VALUES (?, ?, ?)")?;
            insert.execute((ticket.id.0, ticket.nickname.as_str(), secret_hash(ticket)))?;
        }
        for game in games {
            write_game(&batch, game, &mut register)?;
        }
        batch
            .prepare_cached("UPDATE register SET last_player = ?, last_game = ?, logged = ?")?
            .execute((register.last_player, register.last_game, register.logged))?;
        batch.commit()?;
        self.register = register;
        self.leaders_changed |= games.iter().any(|game| game.ranked_winner().is_some());
        Ok(())
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        database::put_away(&self.archive.db);
    }
}

fn write_game(batch: &Transaction, game: &GameRecord, register: &mut Register) -> Result<()> {
    let highest_player = game.players.iter().map(|player| player.id.0).max();
    register.last_player = register.last_player.max(highest_player.unwrap_or(0));
    register.last_game = register.last_game.max(game.id.0);
    register.finished += u64::from(game.is_finished());
    // A class is written again after each round. `OR REPLACE` would make every other game pay
    // for a statement journal.
    if game.kind() == Kind::Class {
        batch.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([game.id.0])?;
    }
    batch.prepare_cached("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
        params![
            game.id.0,
            game.is_finished().then_some(register.finished),
            game.kind().to_string(),
            game.name.as_ref().map(|name| name.as_str()),
            game.started.0,
            game.duration_ms,
            game.ending.outcome.to_string(),
            game.ending.winner.as_ref().map(|winner| winner.id.0),
            serde_json::to_string(&game.players)?,
            serde_json::to_string(&game.play)?,
        ],
    )?;
    if let Some(id) = game.ranked_winner() {
        let mut count_win = batch.prepare_cached(
            "INSERT INTO wins VALUES (?1, ?2, 1, ?3)
             ON CONFLICT DO UPDATE SET wins = wins + 1, reached = ?3",
        )?;
        count_win.execute((game.kind().to_string(), id.0, register.finished))?;
    }
    if let Play::Class { rounds, .. } = &game.play {
        let stored: usize = batch
            .prepare_cached("SELECT count(*) FROM class_rounds WHERE game = ?")?
            .query_row([game.id.0], |row| row.get(0))?;
        for (index, picks) in rounds.iter().enumerate().skip(stored) {
            let mut insert = batch.prepare_cached("INSERT INTO class_rounds VALUES (?, ?, ?)")?;
            insert.execute((game.id.0, index + 1, serde_json::to_string(picks)?))?;
        }
    }
    Ok(())
}
