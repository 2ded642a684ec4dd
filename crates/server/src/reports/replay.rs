use super::{find_game, rerun};
use crate::records::{GameRecord, Play, Reader, RoundRecord};
use anyhow::Result;
use core_rules::GameId;
use core_rules::class::Snapshot;
use core_rules::tictactoe::{Cell, Mark};
use core_rules::twothirds::Verdict;
use std::io::Write;
use std::path::Path;

/// One game, move by move.
pub fn replay(folder: &Path, id: GameId, out: &mut impl Write) -> Result<()> {
    let game = find_game(&Reader::open(folder)?, id)?;
    let seconds = game.duration_ms as f64 / 1000.0;
    writeln!(out, "Game {id}: {}, started {}, {seconds:.1} s", game.kind(), game.started)?;
    match &game.play {
        Play::TicTacToe { opener, moves } => tictactoe(&game, *opener, moves, out)?,
        Play::TwoThirds { rounds } => twothirds(&game, rounds, out)?,
        Play::Class(snapshot) => class(snapshot, out)?,
    }
    Ok(writeln!(out, "\n{game}")?)
}

fn tictactoe(game: &GameRecord, opener: Mark, moves: &[Cell], out: &mut impl Write) -> Result<()> {
    for (mark, player) in Mark::BOTH.iter().zip(&game.players) {
        writeln!(out, "{mark} is {player}")?;
    }
    for (mark, cell, board) in rerun::tictactoe(opener, moves)? {
        writeln!(out, "\nMove {}: {mark} at ({}, {})", board.ply(), cell.row(), cell.col())?;
        let cells: Vec<_> = Cell::all().map(|cell| board.text_at(cell)).collect();
        cells.chunks(3).try_for_each(|row| writeln!(out, "{}", row.join(" | ")))?;
    }
    Ok(())
}

fn twothirds(game: &GameRecord, rounds: &[RoundRecord], out: &mut impl Write) -> Result<()> {
    for ((number, round), result) in (1..).zip(rounds).zip(rerun::twothirds(&game.players, rounds)?)
    {
        match result {
            Some(result) => {
                heading(number, result.average.zip(result.target), out)?;
                for placing in result.players {
                    let guess = placing.guess.map_or("-".into(), |guess| guess.to_string());
                    let verdict =
                        if placing.outcome == Verdict::Winner { "winner" } else { "loser" };
                    let out_now = if placing.eliminated { ", eliminated" } else { "" };
                    let (player, points) = (placing.player, placing.points);
                    writeln!(out, "  {guess:>3}  {player}: {verdict}, points {points}{out_now}")?;
                }
            }
            None => {
                writeln!(out, "\nRound {number}: not scored, as the game ended first")?;
                for pick in &round.picks {
                    writeln!(out, "  {:>3}  {}", pick.guess, pick.player)?;
                }
            }
        }
        for player in game.players.iter().filter(|player| round.left.contains(&player.id)) {
            writeln!(out, "       {player} left the game")?;
        }
    }
    Ok(())
}

fn class(class: &Snapshot, out: &mut impl Write) -> Result<()> {
    let mut rule = class.closed.first().map_or(class.rule, |round| round.rule());
    writeln!(out, "Hosted by {}, for {rule}", class.plan.host)?;
    for round in &class.closed {
        if round.rule() != rule {
            rule = round.rule();
            writeln!(out, "\nThe rule changes to {rule}")?;
        }
        let summary = round.summary();
        heading(summary.round, summary.average.zip(summary.target), out)?;
        for pick in round.picks() {
            let won = if round.wins(pick.guess) { ": winner" } else { "" };
            writeln!(out, "  {:>3}  {}{won}", pick.guess, pick.player)?;
        }
    }
    Ok(())
}

fn heading(round: u32, figures: Option<(f64, f64)>, out: &mut impl Write) -> Result<()> {
    match figures {
        Some((average, target)) => {
            writeln!(out, "\nRound {round}: average {average:.2}, target {target:.2}")?;
        }
        None => writeln!(out, "\nRound {round}: nobody picked")?,
    }
    Ok(())
}
