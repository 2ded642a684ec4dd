//! The queries that read players and games. Each is short, so none keeps SQLite from recycling its
//! write-ahead log while a slow reader pages through the output.

use super::secret::secret_hash;
use super::stored::{self, Word};
use super::{GameRecord, Invitation, Rank, Timestamp, database};
use anyhow::{Context, Result};
use core_rules::wire::{Leader, Leaderboard};
use core_rules::{Ending, GameId, GameName, Kind, Nickname, Outcome, Player, PlayerId, Ticket};
use rusqlite::{Connection, OptionalExtension, Params, Row};
use std::path::Path;

const LEADERS: u32 = 5;
const PAGE: u64 = 500;
const SELECT_GAMES: &str =
    "SELECT id, name, started_ms, duration_ms, outcome, winner, players, play, kind FROM games";

pub struct Reader {
    pub(super) db: Connection,
}

/// One row of `games`. Damage to it spoils no other.
pub struct GameRow {
    pub id: GameId,
    pub game: Result<GameRecord>,
}

impl Reader {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { db: database::open_for_reading(folder)? })
    }

    /// Leaves out, and tells `on_damage` of, any leader whose row cannot be read.
    pub fn leaderboard(&self, mut on_damage: impl FnMut(PlayerId)) -> Result<Leaderboard> {
        let query = "SELECT id, nickname, wins FROM wins JOIN players ON id = player
                     WHERE kind = ? ORDER BY wins DESC, reached LIMIT ?";
        let mut leaders = |kind: Kind| -> Result<Vec<Leader>> {
            let rows = self.rows(query, (kind.word(), LEADERS), |row| {
                let id = PlayerId(row.get(0)?);
                Ok(read_leader(id, row).inspect_err(|_| on_damage(id)).ok())
            })?;
            Ok(rows.into_iter().flatten().collect())
        };
        Ok(Leaderboard {
            twothirds: leaders(Kind::TwoThirds)?,
            tictactoe: leaders(Kind::TicTacToe)?,
        })
    }

    pub fn ticket_count(&self) -> Result<u64> {
        Ok(self.db.query_row("SELECT count(*) FROM players", [], |row| row.get(0))?)
    }

    /// `None` if it is not one of this server's.
    pub fn rank_of(&self, ticket: &Ticket) -> Result<Option<Rank>> {
        let Ok(id) = i64::try_from(ticket.id.0) else { return Ok(None) };
        let query =
            "SELECT rank FROM players WHERE id = ? AND nickname IN (?, '') AND secret_hash = ?";
        let ticket = (id, ticket.nickname.as_str(), secret_hash(ticket));
        Ok(self.rows(query, ticket, |row| Word::read(text(row, 0)?))?.pop())
    }

    pub fn invitations(&self) -> Result<Vec<Invitation>> {
        self.rows("SELECT key_hash, game, expires_ms FROM invitations", [], |row| {
            let (key_hash, game, expires_ms): (_, Option<u64>, _) = row.try_into()?;
            Ok(Invitation { key_hash, game: game.map(GameId), expires_ms })
        })
    }

    /// Visits each game's kind and outcome, which costs far less than reading the game.
    pub fn for_each_outcome(
        &self,
        mut visit: impl FnMut(GameId, Result<(Kind, Outcome)>),
    ) -> Result<()> {
        let read = |row: &Row| Ok((Word::read(text(row, 1)?)?, Word::read(text(row, 2)?)?));
        let mut query = self.db.prepare("SELECT id, kind, outcome FROM games")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            visit(GameId(row.get(0)?), read(row));
        }
        Ok(())
    }

    pub fn game(&self, id: GameId) -> Result<Option<GameRecord>> {
        // SQLite's integers are signed, so a larger ID is on no record.
        let Ok(id) = i64::try_from(id.0) else { return Ok(None) };
        self.games("id = ?", [id])?.next().map(|entry| entry.game).transpose()
    }

    /// Newest first.
    pub fn recent(&self, count: u32) -> Result<impl Iterator<Item = GameRow>> {
        self.games("finished > 0 ORDER BY finished DESC LIMIT ?", [count])
    }

    /// The games that ended after the first `after`, and up to the `until`th.
    pub(super) fn finished(&self, after: u64, until: u64) -> Result<impl Iterator<Item = GameRow>> {
        self.games("finished > ? AND finished <= ? ORDER BY finished", (after, until))
    }

    /// Visits every game in order of ID, holding one page of them at a time.
    pub fn for_each_game(&self, mut visit: impl FnMut(GameRow) -> Result<()>) -> Result<()> {
        let last: u64 =
            self.db.query_row("SELECT last_game FROM register", [], |row| row.get(0))?;
        let mut after = 0;
        loop {
            let before = after;
            match self.games("id > ? ORDER BY id LIMIT ?", (after, PAGE)) {
                Ok(page) => {
                    for entry in page {
                        after = after.max(entry.id.0);
                        visit(entry)?;
                    }
                }
                // A damaged page of the file fails the whole query, so ask for each game alone.
                Err(_) => {
                    after = last.min(before + PAGE);
                    for id in (before + 1..=after).map(GameId) {
                        if let Some(game) = self.game(id).transpose() {
                            visit(GameRow { id, game })?;
                        }
                    }
                }
            }
            if after <= before {
                return Ok(());
            }
        }
    }

    /// A class's rounds are large, so they are fetched only as the caller reaches it.
    fn games<P: Params>(
        &self,
        condition: &str,
        params: P,
    ) -> Result<impl Iterator<Item = GameRow> + use<'_, P>> {
        let query = format!("{SELECT_GAMES} WHERE {condition}");
        let games = self.rows(&query, params, |row| Ok((GameId(row.get(0)?), read_game(row))))?;
        let class = |id| Ok(self.class(id)?.context("it has just been deleted")?.into());
        Ok(games.into_iter().map(move |(id, game)| GameRow {
            id,
            game: game.and_then(|game| game.map_or_else(|| class(id), Ok)),
        }))
    }

    pub(super) fn rows<T>(
        &self,
        query: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.db.prepare_cached(query)?.query_and_then(params, read)?.collect()
    }
}

/// How many games had ended once this one had. `None` unless it is on record as ended.
pub(super) fn finish_number(db: &Connection, game: GameId) -> Result<Option<u64>> {
    let Ok(id) = i64::try_from(game.0) else { return Ok(None) };
    let mut query = db.prepare_cached("SELECT finished FROM games WHERE id = ?")?;
    Ok(query.query_row([id], |row| row.get(0)).optional()?.flatten())
}

/// `None` for a class, which has more than this row.
fn read_game(row: &Row) -> Result<Option<GameRecord>> {
    if Kind::read(text(row, 8)?)? == Kind::Class {
        return Ok(None);
    }
    let players = stored::read_players(text(row, 6)?)?;
    let play = stored::read_play(text(row, 7)?)?;
    let winner: Option<u64> = row.get(5)?;
    let winner = players.iter().find(|player| Some(player.id.0) == winner).cloned();
    let game = GameRecord {
        id: GameId(row.get(0)?),
        name: optional_text(row, 1)?.map(GameName::accepted_earlier).transpose()?,
        started: Timestamp(row.get(2)?),
        duration_ms: row.get(3)?,
        ending: Ending { outcome: Word::read(text(row, 4)?)?, winner },
        players,
        play,
    };
    Ok(Some(game))
}

fn read_leader(id: PlayerId, row: &Row) -> Result<Leader> {
    let nickname = Nickname::accepted_earlier(text(row, 1)?)?;
    Ok(Leader { player: Player::new(id, Some(nickname)), wins: row.get(2)? })
}

pub(super) fn text<'a>(row: &'a Row, column: usize) -> Result<&'a str> {
    Ok(row.get_ref(column)?.as_str()?)
}

pub(super) fn optional_text<'a>(row: &'a Row, column: usize) -> Result<Option<&'a str>> {
    Ok(row.get_ref(column)?.as_str_or_null()?)
}
