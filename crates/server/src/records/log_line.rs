//! A game as one line of the log, and the IDs in such a line.

use super::{GameRecord, Play};
use core_rules::class::ClassPick;
use core_rules::twothirds::Pick;
use core_rules::{GameId, PlayerId};
use std::fmt::{self, Display, Write as _};

pub fn game_in(line: &str) -> Option<GameId> {
    line.split(' ').nth(1)?.strip_prefix("game=")?.parse().ok().map(GameId)
}

pub fn players_in(line: &str) -> impl Iterator<Item = PlayerId> {
    let fields = line.split(" name=").next().unwrap_or_default();
    let id = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    fields.split('#').skip(1).filter_map(id).map(PlayerId)
}

/// Appends a game's line. No field has a space in it but the name, which comes last, in quotes.
pub fn write_line(out: &mut String, game: &GameRecord) -> fmt::Result {
    write!(out, "{} game={} kind={}", game.started, game.id, game.kind())?;
    write!(out, " duration={}.{:03}s", game.duration_ms / 1000, game.duration_ms % 1000)?;
    write_list(out, " players=", ',', game.participants().iter())?;
    write!(out, " outcome={}", game.ending.outcome)?;
    write_list(out, " winner=", ',', game.ending.winner.iter())?;
    match &game.play {
        Play::TicTacToe { opener, moves } => {
            let marks = [*opener, opener.other()].into_iter().cycle();
            let moves =
                marks.zip(moves).map(|(mark, cell)| Move(mark.letter(), cell.row(), cell.col()));
            write_list(out, " moves=", ';', moves)?;
        }
        Play::TwoThirds { rounds } => {
            write_list(out, " picks=", ';', rounds.iter().map(|r| Round(&r.picks, &r.left)))?;
        }
        Play::Class(class) => {
            let (header, rounds) = (class.header(), class.closed_rounds().iter());
            write!(out, " host={} fraction={}", header.plan.host, header.first_rule().fraction)?;
            write_list(out, " picks=", ';', rounds.clone().map(|round| ClassRound(round.picks())))?;
            let rules = rounds.map(|round| round.rule());
            let rules = rules.map(|rule| format!("{}:{}", rule.fraction, rule.statistic.name()));
            write_list(out, " rules=", ';', rules)?;
        }
    }
    if let Some(name) = &game.name {
        write!(out, " name={}", serde_json::Value::from(name.as_str()))?;
    }
    out.write_char('\n')
}

/// An empty list is written as `-`.
fn write_list(
    out: &mut impl fmt::Write,
    label: &str,
    separator: char,
    mut items: impl Iterator<Item = impl Display>,
) -> fmt::Result {
    out.write_str(label)?;
    let Some(first) = items.next() else { return out.write_char('-') };
    write!(out, "{first}")?;
    items.try_for_each(|item| write!(out, "{separator}{item}"))
}

struct Move(char, u8, u8);

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}({},{})", self.0, self.1, self.2)
    }
}

/// The picks of one round, and who left during it.
struct Round<'a>(&'a [Pick], &'a [PlayerId]);

impl Display for Round<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let picks = self.0.iter().map(|pick| format!("#{}:{}", pick.player.id, pick.guess));
        write_list(f, "", ',', picks.chain(self.1.iter().map(|id| format!("#{id}:left"))))
    }
}

struct ClassRound<'a>(&'a [ClassPick]);

impl Display for ClassRound<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_list(
            f,
            "",
            ',',
            self.0.iter().map(|pick| format!("#{}:{}", pick.student, pick.guess)),
        )
    }
}
