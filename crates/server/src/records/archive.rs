//! Every query that reads the database. Each is short, so none keeps SQLite from recycling its
//! write-ahead log while a slow reader pages through the output.

use super::{GameRecord, Play, Timestamp, database};
use anyhow::Result;
use core_rules::twothirds::Pick;
use core_rules::wire::{Leader, Leaderboard};
use core_rules::{Ending, GameId, Kind, Outcome, Player, PlayerId};
use rusqlite::{Connection, OptionalExtension, Params, Row};
use std::collections::BTreeMap;
use std::path::Path;

const LEADERS: u32 = 5;
const PAGE: u32 = 500;

pub struct Archive {
    pub(super) db: Connection,
}

impl Archive {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { db: database::open_for_reading(folder)? })
    }

    pub fn leaderboard(&self) -> Result<Leaderboard> {
        Ok(Leaderboard {
            twothirds: self.leaders(Kind::TwoThirds)?,
            tictactoe: self.leaders(Kind::TicTacToe)?,
        })
    }

    fn leaders(&self, kind: Kind) -> Result<Vec<Leader>> {
        let mut query = self.db.prepare_cached(
            "SELECT id, nickname, wins FROM wins JOIN players ON id = player
             WHERE kind = ? ORDER BY wins DESC, reached LIMIT ?",
        )?;
        let leaders = query.query_and_then((kind.to_string(), LEADERS), |row| {
            let player =
                Player { id: PlayerId(row.get(0)?), nickname: Some(text(row, 1)?.parse()?) };
            Ok(Leader { player, wins: row.get(2)? })
        });
        leaders?.collect()
    }

    pub fn ticket_count(&self) -> Result<u64> {
        Ok(self.db.query_row("SELECT count(*) FROM players", [], |row| row.get(0))?)
    }

    /// Counts here, since `GROUP BY` would sort every game first.
    pub fn totals(&self) -> Result<BTreeMap<(Kind, Outcome), u64>> {
        let mut totals = BTreeMap::new();
        let mut query = self.db.prepare("SELECT kind, outcome FROM games")?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            *totals.entry((text(row, 0)?.parse()?, text(row, 1)?.parse()?)).or_default() += 1;
        }
        Ok(totals)
    }

    pub fn game(&self, id: GameId) -> Result<Option<GameRecord>> {
        let Some(id) = key(id) else { return Ok(None) };
        self.games("id = ?", [id])?.next().transpose()
    }

    /// Newest first.
    pub fn recent(&self, count: u32) -> Result<Vec<GameRecord>> {
        self.games("finished > 0 ORDER BY finished DESC LIMIT ?", [count])?.collect()
    }

    pub(super) fn unfinished(&self) -> Result<Vec<GameRecord>> {
        self.games("finished IS NULL", [])?.collect()
    }

    /// The next few games to have ended after the first `count`.
    pub(super) fn finished_after(
        &self,
        count: u64,
    ) -> Result<impl Iterator<Item = Result<GameRecord>>> {
        self.games("finished > ? ORDER BY finished LIMIT ?", (count, PAGE))
    }

    /// How many games had ended once this one had.
    pub(super) fn finishing_place(&self, id: Option<GameId>) -> Result<Option<u64>> {
        let Some(id) = id.and_then(key) else { return Ok(None) };
        let place =
            self.db.query_row("SELECT finished FROM games WHERE id = ?", [id], |row| row.get(0));
        Ok(place.optional()?.flatten())
    }

    /// Visits every game in order of ID, holding one page of them at a time.
    pub fn for_each_game(&self, mut visit: impl FnMut(&GameRecord) -> Result<()>) -> Result<()> {
        let mut last = 0;
        loop {
            let before = last;
            for game in self.games("id > ? ORDER BY id LIMIT ?", (before, PAGE))? {
                let game = game?;
                last = game.id.0;
                visit(&game)?;
            }
            if last == before {
                return Ok(());
            }
        }
    }

    pub(super) fn class_host(&self, id: GameId) -> Result<Option<PlayerId>> {
        let Some(id) = key(id) else { return Ok(None) };
        let mut query =
            self.db.prepare_cached("SELECT play ->> '$.class.host.id' FROM games WHERE id = ?")?;
        Ok(query
            .query_row([id], |row| row.get::<_, Option<u64>>(0))
            .optional()?
            .flatten()
            .map(PlayerId))
    }

    pub(super) fn class_round(&self, id: GameId, round: u32) -> Result<Option<Vec<Pick>>> {
        let mut query = self
            .db
            .prepare_cached("SELECT picks FROM class_rounds WHERE game = ? AND round = ?")?;
        let mut picks =
            query.query_and_then((id.0, round), |row| Ok(serde_json::from_str(text(row, 0)?)?))?;
        picks.next().transpose()
    }

    /// A class's rounds are large, so they are fetched only as the caller reaches it.
    fn games<P: Params>(
        &self,
        condition: &str,
        params: P,
    ) -> Result<impl Iterator<Item = Result<GameRecord>> + use<'_, P>> {
        let mut query = self.db.prepare_cached(&format!(
            "SELECT id, name, started_ms, duration_ms, outcome, winner, players, play
             FROM games WHERE {condition}"
        ))?;
        let games: Vec<GameRecord> =
            query.query_and_then(params, read_game)?.collect::<Result<_>>()?;
        Ok(games.into_iter().map(|mut game| {
            if let Play::Class { rounds, .. } = &mut game.play {
                while let Some(picks) = self.class_round(game.id, rounds.len() as u32 + 1)? {
                    rounds.push(picks.into());
                }
            }
            Ok(game)
        }))
    }
}

/// SQLite's integers are signed, so a larger ID is on no record.
fn key(id: GameId) -> Option<i64> {
    id.0.try_into().ok()
}

fn read_game(row: &Row) -> Result<GameRecord> {
    let players: Vec<Player> = serde_json::from_str(text(row, 6)?)?;
    let winner: Option<u64> = row.get(5)?;
    let winner = players.iter().find(|player| Some(player.id.0) == winner).cloned();
    Ok(GameRecord {
        id: GameId(row.get(0)?),
        name: row.get_ref(1)?.as_str_or_null()?.map(str::parse).transpose()?,
        started: Timestamp(row.get(2)?),
        duration_ms: row.get(3)?,
        ending: Ending { outcome: text(row, 4)?.parse()?, winner },
        players,
        play: serde_json::from_str(text(row, 7)?)?,
    })
}

fn text<'a>(row: &'a Row, column: usize) -> Result<&'a str> {
    Ok(row.get_ref(column)?.as_str()?)
}
