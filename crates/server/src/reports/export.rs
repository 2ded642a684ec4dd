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
use std::io::Write;
use std::path::Path;

/// The six-seat game's points and tic-tac-toe's move, then what is the same for a whole game.
const EXTRA_COLUMNS: [&str; 6] = ["points", "mark", "row", "col", "outcome", "started"];

/// The cells under `PICK_COLUMNS`, the first four `EXTRA_COLUMNS` and `DETAIL_COLUMNS`.
type Row<'a> = ([Cell<'a>; 10], [Cell<'a>; 4], [Cell<'a>; 9]);
const EMPTY: [Cell; 4] = [Cell::Empty; 4];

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
    let mut csv = CsvWriter::new(out, columns)?;
    let mut damage = Damage::default();
    let mut write = |GameRow { id, game }| {
        let Some(mut game) = damage.unless_damaged(id, game) else { return Ok(()) };
        if is_anonymous {
            remove_names(&mut game);
        }
        let (outcome, started) = (game.ending.outcome.to_string(), game.started.to_string());
        let of_game = [Cell::Text(&outcome), Cell::Text(&started)];
        for (pick, extra, details) in damage.unless_damaged(id, rows(&game)).unwrap_or_default() {
            csv.write(pick.into_iter().chain(extra).chain(of_game).chain(details))?;
        }
        Ok(())
    };
    match only {
        Some(game) => write(GameRow { id: game.id, game: Ok(game) })?,
        None => reader.for_each_game(write)?,
    }
    csv.finish()?;
    damage.report()
}

/// A class's workbook, in a new file.
pub fn export_workbook(folder: &Path, id: GameId, is_anonymous: bool, to: &Path) -> Result<()> {
    let mut game = find_game(&Reader::open(folder)?, id)?;
    if is_anonymous {
        remove_names(&mut game);
    }
    let Play::Class(class) = &game.play else {
        bail!("game {id} is no class. Without --xlsx you get it as CSV.");
    };
    let workbook = export::class_file(class, Format::Xlsx)?;
    let written = create_private(to).and_then(|mut file| file.write_all(&workbook));
    written.with_context(|| format!("cannot write {}", to.display()))
}

fn remove_names(game: &mut GameRecord) {
    game.players.iter_mut().for_each(|player| player.nickname = None);
    match &mut game.play {
        Play::TicTacToe { .. } => {}
        Play::TwoThirds { rounds } => {
            let picks = rounds.iter_mut().flat_map(|round| &mut round.picks);
            picks.for_each(|pick| pick.player.nickname = None);
        }
        Play::Class(class) => **class = class.without_names(),
    }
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
    let mut rows = Vec::new();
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
    let mut rows = Vec::new();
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
