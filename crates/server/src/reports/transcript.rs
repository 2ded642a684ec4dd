use super::{find_game, rerun};
use crate::records::{GameRecord, Play, Reader, RoundRecord};
use anyhow::{Context, Result};
use core_rules::GameId;
use core_rules::class::{Class, ClassPick, Status};
use core_rules::tictactoe::{Cell, Mark};
use core_rules::twothirds::Verdict;
use std::io::Write;
use std::path::Path;

/// One game, move by move, for `gameserver replay`.
pub fn transcript(folder: &Path, id: GameId, out: &mut impl Write) -> Result<()> {
    let game = find_game(&Reader::open(folder)?, id)?;
    let seconds = game.duration_ms as f64 / 1000.0;
    writeln!(out, "Game {id}: {}, started {}, {seconds:.1} s", game.kind(), game.started)?;
    match &game.play {
        Play::TicTacToe { opener, moves } => tictactoe(&game, *opener, moves, out)?,
        Play::TwoThirds { rounds } => twothirds(&game, rounds, out)?,
        Play::Class(record) => class(record, out)?,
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
                heading(&format!("Round {number}"), result.average.zip(result.target), out)?;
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

fn class(class: &Class, out: &mut impl Write) -> Result<()> {
    let header = class.header();
    let mut rule = header.first_rule();
    writeln!(out, "Hosted by {}, for {rule}", header.plan.host)?;
    if let Some(note) = &header.plan.note {
        writeln!(out, "The instructions added: {note}")?;
    }
    for round in class.closed_rounds() {
        if round.rule() != rule {
            rule = round.rule();
            writeln!(out, "\nThe rule changes to {rule}")?;
        }
        let mut picks = round.picks().to_vec();
        picks.sort_by_key(|pick| pick.group);
        let nobody = picks.is_empty().then_some(&[][..]);
        for picks in picks.chunk_by(|a, b| a.group == b.group).chain(nobody) {
            let group = picks.first().and_then(|pick| pick.group);
            let summary = round.summary(group);
            let group = group.map_or_default(|group| format!(", group {group}"));
            let reopened = if summary.reopened { " (reopened)" } else { "" };
            let title = format!("Round {}{reopened}{group}", summary.round);
            heading(&title, summary.average.zip(summary.target), out)?;
            for pick in picks {
                class_pick(class, summary.round, pick, round.wins(pick), out)?;
            }
        }
    }
    Ok(())
}

fn class_pick(
    class: &Class,
    round: u32,
    pick: &ClassPick,
    has_won: bool,
    out: &mut impl Write,
) -> Result<()> {
    let member = class.member(pick.student).context("a pick has no student")?;
    let bot = if member.player.bot { " (computer)" } else { "" };
    let removed = if member.status == Status::Removed { " (removed)" } else { "" };
    let won = if has_won { ": winner" } else { "" };
    writeln!(out, "  {:>3}  {}{bot}{removed}{won}", pick.guess, member.player)?;
    if let Some(reason) = class.reason(round, pick.student) {
        writeln!(out, "       Reason: {}", reason.text)?;
    }
    Ok(())
}

fn heading(title: &str, figures: Option<(f64, f64)>, out: &mut impl Write) -> Result<()> {
    match figures {
        Some((average, target)) => {
            writeln!(out, "\n{title}: average {average:.2}, target {target:.2}")?;
        }
        None => writeln!(out, "\n{title}: nobody picked")?,
    }
    Ok(())
}
