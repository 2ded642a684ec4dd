use super::{find_game, rerun};
use crate::records::{Archive, GameRecord, Play};
use anyhow::{Context, Result};
use core_rules::GameId;
use core_rules::sheet::{BYTE_ORDER_MARK, COLUMNS, Row, Sheet};
use core_rules::tictactoe::Mark;
use core_rules::twothirds::Verdict;
use serde::Serialize;
use std::io::{self, Write};
use std::path::Path;

/// The names of [`Extra`]'s fields, then of those that are the same for a whole game.
const EXTRA_COLUMNS: [&str; 6] = ["points", "mark", "row", "col", "outcome", "started"];

#[derive(Default, Serialize)]
struct Extra {
    points: Option<u8>,
    mark: Option<Mark>,
    row: Option<u8>,
    col: Option<u8>,
}

/// CSV with a row for each pick or move, of one game or of all.
pub fn export(folder: &Path, only: Option<GameId>, out: &mut impl Write) -> Result<()> {
    let archive = Archive::open(folder)?;
    let only = only.map(|id| find_game(&archive, id)).transpose()?;
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    csv.write_record(COLUMNS.iter().chain(&EXTRA_COLUMNS))?;
    match only {
        Some(game) => write_game(&game, &mut csv)?,
        None => archive.for_each_game(|game| write_game(game, &mut csv))?,
    }
    Ok(csv.flush()?)
}

fn write_game(game: &GameRecord, csv: &mut csv::Writer<impl Write>) -> Result<()> {
    let sheet = Sheet::new(game.id, game.kind(), game.name.as_ref());
    let started = game.started.to_string();
    let mut write = |row: Row, extra: Extra| {
        // Unwrapped, so that the caller can tell a closed pipe.
        csv.serialize((row, extra, game.ending.outcome, &started)).map_err(|error| {
            match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            }
        })
    };
    match &game.play {
        Play::TicTacToe { opener, moves } => {
            for (mark, cell, board) in rerun::tictactoe(*opener, moves)? {
                let player = game.players.get(mark.index()).context("a record lacks a player")?;
                let mut row = sheet.row(board.ply().into(), player);
                row.won = Some((game.ending.winner.as_ref() == Some(player)).into());
                write(
                    row,
                    Extra {
                        mark: Some(mark),
                        row: Some(cell.row()),
                        col: Some(cell.col()),
                        points: None,
                    },
                )?;
            }
        }
        Play::TwoThirds { rounds } => {
            for ((number, round), result) in
                (1..).zip(rounds).zip(rerun::twothirds(&game.players, rounds)?)
            {
                for pick in &round.picks {
                    let placing =
                        result.iter().flat_map(|r| &r.players).find(|p| p.player == pick.player);
                    let mut row = sheet.row(number, &pick.player);
                    row.guess = Some(pick.guess);
                    (row.average, row.target) =
                        result.as_ref().map_or((None, None), |r| (r.average, r.target));
                    row.won = placing.map(|placing| (placing.outcome == Verdict::Winner).into());
                    write(
                        row,
                        Extra { points: placing.map(|placing| placing.points), ..Extra::default() },
                    )?;
                }
            }
        }
        Play::Class { fraction, rounds, .. } => {
            for (number, picks) in (1..).zip(rounds) {
                sheet
                    .class_round(number, *fraction, picks)
                    .try_for_each(|row| write(row, Extra::default()))?;
            }
        }
    }
    Ok(())
}
