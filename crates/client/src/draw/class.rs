//! A class's screens. They are made to be projected, so they grow to fill the terminal.

use super::{Names, count, round, wrap};
use crate::screen::{Line, Size, Tone, width};
use core_rules::Player;
use core_rules::class::{ClassResult, RoundSummary};
use core_rules::twothirds::{Fraction, Guess};
use core_rules::wire::ClassTable;

/// Each bar stands for five values. The last one has 100 as well.
const BARS: usize = 20;
const VALUES_PER_BAR: usize = 5;
const MIN_BAR_ROWS: usize = 5;
const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// A round's histogram, in `size.rows` lines unless that is too few to be read.
pub fn histogram(
    result: &ClassResult,
    rounds: u32,
    fraction: Fraction,
    own: Option<Guess>,
    names: &mut Names,
    size: Size,
) -> Vec<Line> {
    let RoundSummary { round, average, target } = result.summary;
    let heading = round::heading(format!("{round} of {rounds}"), average, target);
    let Some((average, target)) = average.zip(target) else { return vec![heading] };

    let mut counts = [0_u64; BARS];
    for (value, &picks) in result.histogram.iter().enumerate() {
        counts[(value / VALUES_PER_BAR).min(BARS - 1)] += u64::from(picks);
    }
    let pitch = (size.columns / BARS).max(2);
    let columns = pitch * BARS - 1;
    let place =
        |value: f64| ((value * pitch as f64 / VALUES_PER_BAR as f64) as usize).min(columns - 1);

    let levels = [1, 2, 3].map(|k| fraction.level(k));
    let mut marks = vec![
        (place(target), Tone::Warning, format!("target {target:.2}")),
        (place(average), Tone::Strong, format!("average {average:.2}")),
    ];
    marks.extend(own.map(|own| (place(own.value().into()), Tone::Good, format!("you: {own}"))));
    let level_marks = (1..)
        .zip(levels)
        .map(|(k, pick)| (place(pick.value().into()), Tone::Warm, format!("L{k}")));

    let mut below = axis(columns, place);
    below.extend(mark_rows(level_marks.collect(), columns));
    below.extend(mark_rows(marks, columns));
    let [one, two, three] = levels;
    below
        .push(Tone::Dim.line(format!(
            "Level 1 (L1) picks {one}, level 2 picks {two}, level 3 picks {three}."
        )));
    below.extend(winners(result, fraction, names, size.columns));

    let rows = size.rows.saturating_sub(below.len() + 2).max(MIN_BAR_ROWS);
    let mut lines =
        vec![heading.and(Tone::Strong, format!(", {}", count(counts.iter().sum::<u64>(), "pick")))];
    lines.extend(bars(&counts, place(target) / pitch, pitch, rows));
    lines.extend(below);
    lines
}

/// `rows` lines and one more, for the count on top of the tallest bar.
fn bars(counts: &[u64], target_bar: usize, pitch: usize, rows: usize) -> Vec<Line> {
    let most = counts.iter().copied().fold(1, u64::max);
    let draw_row = |row: usize| {
        let mut line = Line::default();
        for (bar, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let eighths = (count * rows as u64 * 8).div_ceil(most) as usize;
            let tone = if bar == target_bar { Tone::Warning } else { Tone::Cool };
            if row < eighths.div_ceil(8) {
                line.put(bar * pitch, tone, EIGHTHS[(eighths - row * 8).min(8)].repeat(pitch - 1));
            } else if row == eighths.div_ceil(8) {
                let label = count.to_string();
                line.put(
                    bar * pitch + (pitch - 1).saturating_sub(label.len()).div_ceil(2),
                    Tone::Plain,
                    label,
                );
            }
        }
        line
    };
    (0..=rows).rev().map(draw_row).collect()
}

fn axis(columns: usize, place: impl Fn(f64) -> usize) -> Vec<Line> {
    let (mut rule, mut numbers) = (vec!['─'; columns], Line::default());
    for value in (0..=Guess::MAX).step_by(if columns < 59 { 20 } else { 10 }) {
        let (at, label) = (place(value.into()), value.to_string());
        rule[at] = '┬';
        numbers.put(at.min(columns - label.len()), Tone::Strong, label);
    }
    vec![String::from_iter(rule).into(), numbers]
}

/// An arrow at each column with its label beside it, on as few lines as keep them apart.
fn mark_rows(marks: Vec<(usize, Tone, String)>, columns: usize) -> Vec<Line> {
    let label = |(at, tone, text): (usize, Tone, String)| match at + width(&text) < columns {
        true => (at, tone, format!("▲{text}")),
        false => (at.saturating_sub(width(&text)), tone, format!("{text}▲")),
    };
    let mut marks: Vec<_> = marks.into_iter().map(label).collect();
    marks.sort_by_key(|mark| mark.0);
    let mut rows: Vec<Line> = Vec::new();
    for (at, tone, text) in marks {
        let row = rows.iter().position(|row| row.width() < at).unwrap_or(rows.len());
        rows.resize_with(rows.len().max(row + 1), Line::default);
        rows[row].put(at, tone, text);
    }
    rows
}

fn winners(
    result: &ClassResult,
    fraction: Fraction,
    names: &mut Names,
    columns: usize,
) -> Vec<Line> {
    let mut list = names.of_all(&result.winners);
    if result.winner_count > list.len() {
        list.push(format!("and {} more", result.winner_count - list.len()));
    }
    let picks: Vec<_> = result.winning_picks(fraction).iter().map(Guess::to_string).collect();
    let label = format!(
        "{} with {}:",
        if result.winner_count == 1 { "Winner" } else { "Winners" },
        picks.join(" and ")
    );
    wrap(&label, Tone::Good, &list, columns)
}

/// Each round's figures, with a bar for its average.
pub fn trend(rounds: &[RoundSummary], columns: usize) -> Vec<Line> {
    const HEADINGS: &str = "Trend by round  Target  Average  ";
    let longest = rounds.iter().filter_map(|round| round.average).fold(1.0, f64::max);
    let room = columns.saturating_sub(HEADINGS.len() + 1);
    let row = |round: &RoundSummary| {
        let line = Line::from(format!("Round {:<8}  ", round.round));
        let Some((average, target)) = round.average.zip(round.target) else {
            return line.and(Tone::Dim, "nobody picked");
        };
        let bar = "▇".repeat((average / longest * room as f64).round() as usize);
        line.and(Tone::Warning, format!("{target:>6.2}  "))
            .and(Tone::Cool, format!("{average:>7.2}  {bar}"))
    };
    let heading = (!rounds.is_empty()).then(|| Tone::Strong.line(HEADINGS.trim_end()));
    heading.into_iter().chain(rounds.iter().map(row)).collect()
}

/// What the class needs to know to take part.
pub fn invitation(table: &ClassTable) -> [Line; 6] {
    let ClassTable { name, game, fraction, .. } = table;
    [
        Tone::Strong
            .line(format!("Class {name}: {}. Game ID: {game}", count(table.rounds, "round"))),
        aim(*fraction).into(),
        Line::default(),
        Line::from("To take part, run:      ").and(Tone::Warning, "gameclient twothirds"),
        Line::from("Give a name, then type: ").and(Tone::Warning, format!("join {name}")),
        Line::default(),
    ]
}

pub fn aim(fraction: Fraction) -> String {
    format!("Each round, pick 0 to 100. The pick nearest to {fraction} of the average wins.")
}

/// Who is in, latest first, as far as there is room.
pub fn roll(students: &[Player], names: &mut Names, size: Size) -> Vec<Line> {
    // A name takes three columns at the least.
    let names =
        names.of_all(students.iter().rev().take(size.rows.saturating_mul(size.columns) / 3));
    let label = format!(
        "{} in{}",
        count(students.len(), "student"),
        if students.is_empty() { "" } else { ":" }
    );
    let mut lines = wrap(&label, Tone::Cool, &names, size.columns);
    if lines.len() > size.rows.max(2) {
        lines.truncate(size.rows.max(2) - 1);
        lines.push(Tone::Dim.line("  and more: type list to see them all"));
    }
    lines
}

/// How many have answered, with a bar the width of the screen.
pub fn progress(answered: usize, total: usize, columns: usize) -> [Line; 4] {
    let room = columns - 1;
    let filled = (answered.min(total) as f64 / total.max(1) as f64 * room as f64) as usize;
    let bar = Tone::Good.line("█".repeat(filled)).and(Tone::Dim, "░".repeat(room - filled));
    [
        Line::default(),
        Tone::Strong.line(format!("{answered} of {total} have answered")),
        bar.clone(),
        bar,
    ]
}
