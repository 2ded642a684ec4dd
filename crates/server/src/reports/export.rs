use super::damage::Damage;
use super::{find_game, rerun};
use crate::records::{GameRecord, GameRow, Play, Reader, RoundRecord, create_private};
use anyhow::{Context, Result, bail};
use core_rules::GameId;
use core_rules::export::{
    self, Cell, ClassRows, CsvWriter, DETAIL_COLUMNS, Format, GameRows, PICK_COLUMNS, PickFigures,
};
use core_rules::tictactoe::{self, Mark};
use core_rules::twothirds::{Rule, Verdict};
use crossbeam_channel::{Sender, bounded};
use rayon::prelude::*;
use std::io::{self, Write};
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Arc;
use std::thread;

/// The six-seat game's points and tic-tac-toe's move, then what is the same for a whole game.
const EXTRA_COLUMNS: [&str; 6] = ["points", "mark", "row", "col", "outcome", "started"];

/// The cells under `PICK_COLUMNS`, the first four `EXTRA_COLUMNS` and `DETAIL_COLUMNS`.
type Row<'a> = ([Cell<'a>; 10], [Cell<'a>; 4], [Cell<'a>; 9]);
const EMPTY: [Cell; 4] = [Cell::Empty; 4];

/// What is held in memory at once.
const ROWS_PER_BATCH: usize = 20_000;
const GAMES_PER_PART: usize = 16;

/// CSV with a row for each pick or move, of one game or of all.
pub fn export(
    folder: &Path,
    only: Option<GameId>,
    is_anonymous: bool,
    out: &mut impl Write,
) -> Result<()> {
    let reader = Reader::open(folder)?;
    let only = only.map(|id| find_game(&reader, id)).transpose()?;
    let columns = PICK_COLUMNS.into_iter().chain(EXTRA_COLUMNS).chain(DETAIL_COLUMNS);
    CsvWriter::new(&mut *out, columns)?.finish()?;
    let prepare = |game| if is_anonymous { without_names(game) } else { game };
    let mut damage = Damage::default();
    match only {
        Some(game) => write_games(&[prepare(game)], out, &mut damage)?,
        None => thread::scope(|scope| -> Result<()> {
            let (sender, batches) = bounded(0);
            let reading = scope.spawn(move || read_in_batches(&reader, prepare, &sender));
            for batch in batches {
                write_games(&batch, out, &mut damage)?;
            }
            damage.extend(reading.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            Ok(())
        })?,
    }
    out.flush()?;
    damage.report()
}

fn read_in_batches(
    reader: &Reader,
    prepare: impl Fn(GameRecord) -> GameRecord,
    batches: &Sender<Arc<[GameRecord]>>,
) -> Result<Damage> {
    let (mut batch, mut row_count, mut damage) = (Vec::new(), 0, Damage::default());
    // Keeping each batch until the next is taken lets this thread free it, which is far faster.
    let mut _in_use = Arc::default();
    reader.for_each_game(|GameRow { id, game }| {
        let Some(game) = damage.unless_damaged(id, game) else { return Ok(()) };
        row_count += rough_row_count(&game);
        batch.push(prepare(game));
        if row_count >= ROWS_PER_BATCH {
            let full: Arc<[_]> = batch.drain(..).collect();
            batches.send(full.clone())?;
            (_in_use, row_count) = (full, 0);
        }
        Ok(())
    })?;
    batches.send(batch.into())?;
    Ok(damage)
}

fn rough_row_count(game: &GameRecord) -> usize {
    match &game.play {
        Play::Class(class) => class.students().count() * class.closed_rounds().len().max(1) + 1,
        _ => 20,
    }
}

/// Making the text costs more than reading the games, so every core takes some.
fn write_games(games: &[GameRecord], out: &mut impl Write, damage: &mut Damage) -> io::Result<()> {
    for part in games.par_chunks(GAMES_PER_PART).map(csv_of).collect::<Vec<_>>() {
        let (text, damaged) = part?;
        out.write_all(&text)?;
        damage.extend(damaged);
    }
    Ok(())
}

fn csv_of(games: &[GameRecord]) -> io::Result<(Vec<u8>, Damage)> {
    let (mut text, mut damage) = (Vec::new(), Damage::default());
    let mut csv = CsvWriter::without_header(&mut text);
    for game in games {
        let (outcome, started) = (game.ending.outcome.to_string(), game.started.to_string());
        let of_game = [Cell::Text(&outcome), Cell::Text(&started)];
        for (pick, extra, details) in
            &damage.unless_damaged(game.id, rows(game)).unwrap_or_default()
        {
            csv.write(pick.iter().chain(extra).chain(&of_game).chain(details).copied())?;
        }
    }
    csv.finish()?;
    Ok((text, damage))
}

/// A class's workbook, in a new file.
pub fn export_workbook(folder: &Path, id: GameId, is_anonymous: bool, to: &Path) -> Result<()> {
    let mut game = find_game(&Reader::open(folder)?, id)?;
    if is_anonymous {
        game = without_names(game);
    }
    let Play::Class(class) = &game.play else {
        bail!("game {id} is no class. Without --xlsx you get it as CSV.");
    };
    let workbook = export::class_file(class, Format::Xlsx)?;
    let written = create_private(to).and_then(|mut file| file.write_all(&workbook));
    written.with_context(|| format!("cannot write {}", to.display()))
}

fn without_names(mut game: GameRecord) -> GameRecord {
    game.players.iter_mut().for_each(|player| player.nickname = None);
    match &mut game.play {
        Play::TicTacToe { .. } => {}
        Play::TwoThirds { rounds } => {
            let picks = rounds.iter_mut().flat_map(|round| &mut round.picks);
            picks.for_each(|pick| pick.player.nickname = None);
        }
        Play::Class(class) => **class = class.without_names(),
    }
    game
}

fn rows(game: &GameRecord) -> Result<Vec<Row<'_>>> {
    let common = GameRows { game: game.id, kind: game.kind(), name: game.name.as_ref() };
    match &game.play {
        Play::TicTacToe { opener, moves } => tictactoe_rows(game, common, *opener, moves),
        Play::TwoThirds { rounds } => twothirds_rows(game, common, rounds),
        Play::Class(class) => Ok(ClassRows::new(class)
            .picks()
            .map(|(pick, details)| (pick, EMPTY, details))
            .collect()),
    }
}

fn tictactoe_rows<'a>(
    game: &'a GameRecord,
    common: GameRows<'a>,
    opener: Mark,
    moves: &[tictactoe::Cell],
) -> Result<Vec<Row<'a>>> {
    let mut rows = Vec::with_capacity(moves.len());
    for (mark, cell, board) in rerun::tictactoe(opener, moves)? {
        let player = game.players.get(mark.index()).context("a record lacks a player")?;
        let won = Some(game.ending.winner.as_ref() == Some(player));
        let pick =
            common.pick(board.ply().into(), player, PickFigures { won, ..Default::default() });
        let mark = if mark == Mark::O { "O" } else { "X" };
        rows.push((
            pick,
            [Cell::Empty, mark.into(), cell.row().into(), cell.col().into()],
            GameRows::details(None, player),
        ));
    }
    Ok(rows)
}

fn twothirds_rows<'a>(
    game: &'a GameRecord,
    common: GameRows<'a>,
    rounds: &'a [RoundRecord],
) -> Result<Vec<Row<'a>>> {
    let mut rows = Vec::with_capacity(rounds.iter().map(|round| round.picks.len()).sum());
    let results = rerun::twothirds(&game.players, rounds)?;
    for ((number, round), result) in (1..).zip(rounds).zip(&results) {
        for pick in &round.picks {
            let placing = result.iter().flat_map(|r| &r.players).find(|p| p.player == pick.player);
            let figures = PickFigures {
                guess: Some(pick.guess),
                average: result.as_ref().and_then(|result| result.average),
                target: result.as_ref().and_then(|result| result.target),
                won: placing.map(|placing| placing.outcome == Verdict::Winner),
            };
            let points = placing.map(|placing| placing.points).into();
            let extra = [points, Cell::Empty, Cell::Empty, Cell::Empty];
            let details = GameRows::details(Some(Rule::CLASSIC), &pick.player);
            rows.push((common.pick(number, &pick.player, figures), extra, details));
        }
    }
    Ok(rows)
}
