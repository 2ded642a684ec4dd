use super::{find_game, rerun};
use crate::records::{Archive, GameRecord, Play, RoundRecord};
use anyhow::Result;
use core_rules::GameId;
use core_rules::tictactoe::{Cell, Mark};
use core_rules::twothirds::{Fraction, Pick, Score, Verdict};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

/// One game, move by move.
pub fn replay(folder: &Path, id: GameId, out: &mut impl Write) -> Result<()> {
    let game = find_game(&Archive::open(folder)?, id)?;
    let seconds = game.duration_ms as f64 / 1000.0;
    writeln!(out, "Game {id}: {}, started {}, {seconds:.1} s", game.kind(), game.started)?;
    match &game.play {
        Play::TicTacToe { opener, moves } => tictactoe(&game, *opener, moves, out)?,
        Play::TwoThirds { rounds } => twothirds(&game, rounds, out)?,
        Play::Class { host, fraction, rounds } => {
            writeln!(out, "Hosted by {host}, for {fraction} of the average")?;
            class(*fraction, rounds, out)?;
        }
    }
    Ok(writeln!(out, "\n{}", game.summary())?)
}

fn tictactoe(
    game: &GameRecord,
    opener: Mark,
    moves: &[(u8, u8)],
    out: &mut impl Write,
) -> Result<()> {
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
                    writeln!(out, "  {guess:>3}  {player}: {verdict}, {points} left{out_now}")?;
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

fn class(fraction: Fraction, rounds: &[Arc<[Pick]>], out: &mut impl Write) -> Result<()> {
    for (number, picks) in (1..).zip(rounds) {
        let score = Score::of(picks.iter().map(|pick| pick.guess), fraction);
        heading(number, score.map(|score| (score.average(), score.target())), out)?;
        for pick in picks.iter() {
            let won =
                if score.is_some_and(|score| score.wins(pick.guess)) { ": winner" } else { "" };
            writeln!(out, "  {:>3}  {}{won}", pick.guess, pick.player)?;
        }
    }
    Ok(())
}

fn heading(round: u32, figures: Option<(f64, f64)>, out: &mut impl Write) -> Result<()> {
    Ok(match figures {
        Some((average, target)) => {
            writeln!(out, "\nRound {round}: average {average:.2}, target {target:.2}")
        }
        None => writeln!(out, "\nRound {round}: nobody picked"),
    }?)
}
