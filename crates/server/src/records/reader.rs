//! Every query that reads the database. Each is short, so none keeps SQLite from recycling its
//! write-ahead log while a slow reader pages through the output.

use super::stored::{self, KINDS, OUTCOMES, STATUSES, StoredPlayer};
use super::{GameRecord, Play, Timestamp, database, secret_hash};
use anyhow::{Context, Result};
use core_rules::class::{Answer, ClosedRound, Lesson, Member, Snapshot, Status};
use core_rules::twothirds::{Guess, Rule};
use core_rules::wire::{Leader, Leaderboard};
use core_rules::{Ending, GameId, GameName, Kind, Nickname, Outcome, Player, PlayerId, Ticket};
use rusqlite::{Connection, OptionalExtension, Params, Row};
use std::path::Path;
use std::sync::Arc;

const LEADERS: u32 = 5;
const LISTED_CLASSES: u32 = 100;
const PAGE: u64 = 500;
const SELECT_GAMES: &str =
    "SELECT id, name, started_ms, duration_ms, outcome, winner, players, play FROM games";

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
        let mut leaders = |kind| -> Result<Vec<Leader>> {
            let rows = self.rows(query, (KINDS.word(kind), LEADERS), |row| {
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

    pub(super) fn knows(&self, ticket: &Ticket) -> Result<bool> {
        let Ok(id) = i64::try_from(ticket.id.0) else { return Ok(false) };
        let query = "SELECT 1 FROM players WHERE id = ? AND nickname = ? AND secret_hash = ?";
        let mut query = self.db.prepare_cached(query)?;
        Ok(query.exists((id, ticket.nickname.as_str(), secret_hash(ticket)))?)
    }

    /// Visits each game's kind and outcome, which costs far less than reading the game.
    pub fn for_each_outcome(
        &self,
        mut visit: impl FnMut(GameId, Result<(Kind, Outcome)>),
    ) -> Result<()> {
        let read = |row: &Row| Ok((KINDS.value(text(row, 1)?)?, OUTCOMES.value(text(row, 2)?)?));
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

    pub(super) fn running_classes(&self) -> Result<impl Iterator<Item = GameRow>> {
        self.games("finished IS NULL ORDER BY id", [])
    }

    /// The games that ended after the first `after`, and up to the `until`th.
    pub(super) fn finished(&self, after: u64, until: u64) -> Result<impl Iterator<Item = GameRow>> {
        self.games("finished > ? AND finished <= ? ORDER BY finished", (after, until))
    }

    /// How many games had ended once this one had.
    pub(super) fn finishing_place(&self, id: GameId) -> Result<Option<u64>> {
        let Ok(id) = i64::try_from(id.0) else { return Ok(None) };
        let query = "SELECT finished FROM games WHERE id = ?";
        Ok(self.db.query_row(query, [id], |row| row.get(0)).optional()?.flatten())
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

    /// Newest first, and without any that cannot be read.
    pub(super) fn classes_of(&self, host: PlayerId) -> Result<Vec<Lesson>> {
        let query = "SELECT id, name, started_ms, outcome,
                            (SELECT count(*) FROM class_rounds WHERE game = id)
                     FROM games WHERE host = ? ORDER BY id DESC LIMIT ?";
        let lessons =
            self.rows(query, (host.0, LISTED_CLASSES), |row| Ok(read_lesson(row).ok()))?;
        Ok(lessons.into_iter().flatten().collect())
    }

    /// Whether a player is a class's host or has been its student. `None` if there is no such class.
    pub(super) fn was_in_class(&self, id: GameId, player: PlayerId) -> Result<Option<bool>> {
        let Ok(id) = i64::try_from(id.0) else { return Ok(None) };
        let query = "SELECT host = ?2 OR EXISTS (SELECT 1 FROM class_members WHERE game = ?1 AND player = ?2)
                     FROM games WHERE id = ?1 AND host IS NOT NULL";
        Ok(self.rows(query, (id, player.0), |row| Ok(row.get(0)?))?.pop())
    }

    /// A class's rounds are large, so they are fetched only as the caller reaches it.
    fn games<P: Params>(
        &self,
        condition: &str,
        params: P,
    ) -> Result<impl Iterator<Item = GameRow> + use<'_, P>> {
        let query = format!("{SELECT_GAMES} WHERE {condition}");
        let games = self.rows(&query, params, |row| Ok((GameId(row.get(0)?), read_game(row))))?;
        let complete = |(game, rules): (GameRecord, Vec<Rule>)| match game.is_finished() {
            true => self.complete(game, &rules),
            false => self.running_class(game.id),
        };
        Ok(games.into_iter().map(move |(id, game)| GameRow { id, game: game.and_then(complete) }))
    }

    /// Reads all its parts as of one moment, since a server may be adding to them.
    fn running_class(&self, id: GameId) -> Result<GameRecord> {
        let _one_moment = self.db.unchecked_transaction()?;
        let found = self.rows(&format!("{SELECT_GAMES} WHERE id = ?"), [id.0], read_game)?.pop();
        let (game, rules) = found.context("the class has just ended with no student")?;
        self.complete(game, &rules)
    }

    fn complete(&self, mut game: GameRecord, rules: &[Rule]) -> Result<GameRecord> {
        if let Play::Class(class) = &mut game.play {
            self.complete_class(game.id, class, rules)?;
        }
        Ok(game)
    }

    fn complete_class(&self, id: GameId, class: &mut Snapshot, rules: &[Rule]) -> Result<()> {
        let query = "SELECT picks FROM class_rounds WHERE game = ? ORDER BY round";
        for picks in self.rows(query, [id.0], |row| stored::read_picks(text(row, 0)?))? {
            let rule = rules.get(class.closed.len()).copied().unwrap_or(class.rule);
            let round = ClosedRound::new(class.closed.last().map(Arc::as_ref), rule, picks);
            class.closed.push(Arc::new(round));
        }
        let query = "SELECT player, nickname, bot, status, answer, address FROM class_members
                     WHERE game = ? ORDER BY player";
        class.members = self.rows(query, [id.0], read_member)?;
        // Format 1 kept no list of members.
        if class.members.is_empty() {
            let member =
                |player| Member { player, status: Status::In, answer: None, address: None };
            class.members = class.those_who_picked().into_iter().map(member).collect();
        }
        if let Some(open) = &mut class.open {
            let query = "SELECT player, guess FROM open_picks WHERE game = ? AND round = ?";
            let read = |row: &Row| Ok((PlayerId(row.get(0)?), Guess::new(row.get(1)?)?));
            open.picks.extend(self.rows(query, (id.0, class.closed.len() + 1), read)?);
        }
        Ok(())
    }

    fn rows<T>(
        &self,
        query: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.db.prepare_cached(query)?.query_and_then(params, read)?.collect()
    }
}

fn read_game(row: &Row) -> Result<(GameRecord, Vec<Rule>)> {
    let players = stored::read_players(text(row, 6)?)?;
    let (play, rules) = stored::read_play(text(row, 7)?)?;
    let winner: Option<u64> = row.get(5)?;
    let winner = players.iter().find(|player| Some(player.id.0) == winner).cloned();
    let game = GameRecord {
        id: GameId(row.get(0)?),
        name: optional_text(row, 1)?.map(GameName::accepted_earlier).transpose()?,
        started: Timestamp(row.get(2)?),
        duration_ms: row.get(3)?,
        ending: Ending { outcome: OUTCOMES.value(text(row, 4)?)?, winner },
        players,
        play,
    };
    Ok((game, rules))
}

fn read_member(row: &Row) -> Result<Member> {
    let nickname = optional_text(row, 1)?.map(Into::into);
    Ok(Member {
        player: StoredPlayer { id: row.get(0)?, nickname, bot: row.get(2)? }.read()?,
        status: STATUSES.value(text(row, 3)?)?,
        answer: optional_text(row, 4)?.map(Answer::accepted_earlier),
        address: optional_text(row, 5)?.map(str::parse).transpose()?,
    })
}

fn read_leader(id: PlayerId, row: &Row) -> Result<Leader> {
    let nickname = Nickname::accepted_earlier(text(row, 1)?)?;
    Ok(Leader { player: Player::new(id, Some(nickname)), wins: row.get(2)? })
}

fn read_lesson(row: &Row) -> Result<Lesson> {
    Ok(Lesson {
        game: GameId(row.get(0)?),
        name: GameName::accepted_earlier(text(row, 1)?)?,
        started_ms: row.get(2)?,
        outcome: OUTCOMES.value(text(row, 3)?)?,
        round_count: row.get(4)?,
    })
}

fn text<'a>(row: &'a Row, column: usize) -> Result<&'a str> {
    Ok(row.get_ref(column)?.as_str()?)
}

fn optional_text<'a>(row: &'a Row, column: usize) -> Result<Option<&'a str>> {
    Ok(row.get_ref(column)?.as_str_or_null()?)
}
