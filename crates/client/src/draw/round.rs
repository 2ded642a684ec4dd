//! A round of the six-seat game: a table, with each pick drawn beside it on a line from 0 to 100.

use super::{list, name};
use crate::screen::{Line, Tone, clip, width};
use core_rules::twothirds::{Guess, RoundResult, Verdict};

/// The outcome comes right after the name: a Latin word there keeps a right-to-left name from
/// pulling the digits over.
const HEADINGS: &str = "  Outcome  Pick  Points  ";
/// Twenty wide characters with an ID would leave no room for the line.
const MAX_NAME_COLUMNS: usize = 33;
const MIN_NAME_COLUMNS: usize = 8;
/// With less room than this, the line is left out.
const MIN_TRACK_COLUMNS: usize = 11;
const MAX_TRACK_COLUMNS: usize = 51;

pub fn heading(round: impl std::fmt::Display, average: Option<f64>, target: Option<f64>) -> Line {
    let line = Tone::Strong.line(format!("Round {round}: "));
    match average.zip(target) {
        Some((average, target)) => line
            .and(Tone::Strong, format!("average {average:.2}, "))
            .and(Tone::Warning, format!("target {target:.2}")),
        None => line.and(Tone::Strong, "nobody picked"),
    }
}

pub fn result(result: &RoundResult, columns: usize) -> Vec<Line> {
    let most = columns.saturating_sub(HEADINGS.len()).clamp(MIN_NAME_COLUMNS, MAX_NAME_COLUMNS);
    let players: Vec<_> =
        result.players.iter().map(|row| shorten(&name(&row.player), most)).collect();
    let name_columns = players.iter().map(|name| width(name)).fold("Player".len(), usize::max);
    let track_start = name_columns + HEADINGS.len();
    let room = columns.min(80).saturating_sub(track_start + 1);
    let track_columns = if room < MIN_TRACK_COLUMNS { 0 } else { room.min(MAX_TRACK_COLUMNS) };
    let place = |value: f64| {
        (value.clamp(0.0, 100.0) / f64::from(Guess::MAX) * track_columns.saturating_sub(1) as f64)
            .round() as usize
    };

    let mut header = Tone::Dim.line("Player");
    header.put(name_columns, Tone::Dim, HEADINGS);
    let target = result.target.map(place);
    // The arrow takes the place of the 0 if it must. It is never far enough right to meet the 100.
    if track_columns > 0 {
        if target != Some(0) {
            header.push(Tone::Dim, "0");
        }
        if let Some(at) = target {
            header.put(track_start + at, Tone::Warning, "▼");
        }
        header.put(track_start + track_columns - 3, Tone::Dim, "100");
    }

    let mut lines = vec![heading(result.round, result.average, result.target), header];
    for (placing, name) in result.players.iter().zip(players) {
        let (word, tone) = match placing.outcome {
            Verdict::Winner => ("winner", Tone::Good),
            Verdict::Loser => ("loser", if placing.eliminated { Tone::Bad } else { Tone::Plain }),
        };
        let pick = placing.guess.map_or("none".into(), |guess| guess.to_string());
        let mut line = tone.line(name);
        line.put(name_columns, tone, format!("  {word:<7}  {pick:>4}  {:>6}  ", placing.points));
        let pick = placing.guess.map(|guess| place(guess.value()));
        for column in 0..track_columns {
            match Some(column) {
                here if here == pick => line.push(tone, "●"),
                here if here == target => line.push(Tone::Warning, "┼"),
                _ => line.push(Tone::Dim, "─"),
            }
        }
        lines.push(line);
    }
    if !result.eliminated.is_empty() {
        let names: Vec<_> = result.eliminated.iter().map(name).collect();
        lines.extend(list("Eliminated so far:", Tone::Bad, &names, columns));
    }
    lines
}

/// Keeps any `#7` at the end, since that is what tells two players apart.
fn shorten(name: &str, columns: usize) -> String {
    if width(name) <= columns {
        return name.into();
    }
    let id = name.find('#').map_or("", |at| &name[at..]);
    format!("{}…{id}", clip(name, columns.saturating_sub(1 + id.len())))
}
