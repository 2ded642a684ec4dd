//! A class's round. It is made to be projected, so it grows to fill the terminal.

use super::{class, count, list, name, round, short_list};
use crate::screen::{Line, Size, Tone, width};
use core_rules::class::{ClassResult, Level};
use core_rules::twothirds::{Guess, Statistic};
use core_rules::wire::ClassTable;

/// An axis with more values than this shares them out among this many bars.
const BARS: usize = 20;
const MIN_BAR_ROWS: usize = 3;
const MAX_WINNER_ROWS: usize = 2;
const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// From picks to bars and to columns.
struct Scale {
    /// The last value on the axis.
    end: usize,
    values_per_bar: usize,
    bars: usize,
    /// Columns from the start of one bar to the start of the next.
    pitch: usize,
}

struct Mark {
    value: f64,
    tone: Tone,
    label: String,
}

impl Scale {
    fn new(zoom: u8, columns: usize) -> Self {
        let end = usize::from(zoom.clamp(1, Guess::MAX));
        let fewest_values = if 2 * end < columns { 1 } else { 2 };
        let values_per_bar = end.div_ceil(BARS).max(fewest_values);
        // Where bars are shared, the last one has the end of the axis as well.
        let bars = if values_per_bar == 1 { end + 1 } else { end.div_ceil(values_per_bar) };
        Self { end, values_per_bar, bars, pitch: (columns / bars).max(2) }
    }

    fn columns(&self) -> usize {
        self.pitch * self.bars - 1
    }

    fn bar_of(&self, pick: usize) -> usize {
        (pick / self.values_per_bar).min(self.bars - 1)
    }

    /// A bar of one value stands centred on it. A shared bar starts at its first value.
    fn column_of(&self, value: f64) -> usize {
        let centre = if self.values_per_bar == 1 { (self.pitch - 1) / 2 } else { 0 };
        let column = value * self.pitch as f64 / self.values_per_bar as f64 + centre as f64;
        (column as usize).min(self.columns() - 1)
    }
}

/// In `size.rows` lines, unless that is too few to be read.
pub fn draw(table: &ClassTable, result: &ClassResult, own: Option<Guess>, size: Size) -> Vec<Line> {
    let summary = result.summary;
    let mut number = class::round_number(table, summary.round);
    if let Some(group) = result.group.filter(|_| table.group_count != Some(1)) {
        number += &format!(", group {group}");
    }
    let mut heading = match summary.average {
        Some(average) if result.groups.len() > 1 => {
            Tone::Strong.line(format!("Round {number}, all groups: average {average:.2}"))
        }
        _ => round::heading(number, summary.average, summary.target),
    };
    if result.pick_count == 0 {
        return vec![heading];
    }
    heading.push(Tone::Strong, format!(", {}", count(result.pick_count, "pick")));
    heading.push(Tone::Plain, format!(" ({})", summary.rule));
    let mut lines = heading.wrapped(size.columns);

    let scale = Scale::new(result.zoom, size.columns);
    let mut below = axis(&scale);
    below.extend(mark_rows(level_marks(&result.levels, &scale), &scale));
    below.extend(mark_rows(figure_marks(result, own), &scale));
    below.extend(outliers(result, &scale));
    below.extend(shares("Nearest level:", &result.levels, size.columns));
    below.extend(winners(result, table.options.names, size.columns));

    let rows = size.rows.saturating_sub(lines.len() + below.len() + 1).max(MIN_BAR_ROWS);
    lines.extend(bars(result, &scale, rows));
    lines.extend(below);
    lines
}

/// `rows` lines and one more, for the count on top of the tallest bar.
fn bars(result: &ClassResult, scale: &Scale, rows: usize) -> Vec<Line> {
    let mut counts = vec![0_u64; scale.bars];
    for (pick, &count) in result.histogram.iter().enumerate().take(scale.end + 1) {
        counts[scale.bar_of(pick)] += u64::from(count);
    }
    let most = counts.iter().copied().fold(1, u64::max);
    let bar_columns = scale.pitch - 1;
    let mut lines = vec![Line::default(); rows + 1];
    for (bar, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let wins =
            result.winning_picks.iter().any(|pick| scale.bar_of(pick.rounded().into()) == bar);
        let tone = if wins { Tone::Good } else { Tone::Cool };
        let eighths = (count * rows as u64 * 8).div_ceil(most) as usize;
        let height = eighths.div_ceil(8);
        for (row, line) in lines.iter_mut().enumerate().take(height) {
            let block = EIGHTHS[(eighths - row * 8).min(8)];
            line.put(bar * scale.pitch, tone, block.repeat(bar_columns));
        }
        let label = count.to_string();
        let indent = bar_columns.saturating_sub(label.len()).div_ceil(2);
        lines[height].put(bar * scale.pitch + indent, Tone::Plain, label);
    }
    lines.reverse();
    lines
}

fn axis(scale: &Scale) -> Vec<Line> {
    let columns = scale.columns();
    let step = scale.end.div_ceil(if columns < 59 { 5 } else { 10 });
    let mut rule = vec!['─'; columns];
    let mut numbers = Line::default();
    for value in (0..=scale.end).step_by(step) {
        let column = scale.column_of(value as f64);
        let label = value.to_string();
        rule[column] = '┬';
        numbers.put(column.min(columns - label.len()), Tone::Strong, label);
    }
    vec![String::from_iter(rule).into(), numbers]
}

fn level_marks(levels: &[Level], scale: &Scale) -> Vec<Mark> {
    let on_axis = levels.iter().filter(|level| level.value <= scale.end as f64);
    on_axis
        .map(|level| Mark {
            value: level.value,
            tone: Tone::Warm,
            label: format!("L{}", level.level),
        })
        .collect()
}

fn figure_marks(result: &ClassResult, own: Option<Guess>) -> Vec<Mark> {
    let summary = result.summary;
    let statistic = summary.rule.statistic;
    let basis = summary.basis.filter(|_| statistic != Statistic::Mean);
    // Each group has a target of its own.
    let target = summary.target.filter(|_| result.groups.len() <= 1);
    let mut marks = Vec::new();
    for (figure, tone, word) in [
        (target, Tone::Warning, "target"),
        (summary.average, Tone::Strong, "average"),
        (basis, Tone::Strong, statistic.noun()),
    ] {
        if let Some(value) = figure {
            marks.push(Mark { value, tone, label: format!("{word} {value:.2}") });
        }
    }
    for pick in &result.winning_picks {
        let label = format!("won: {pick}");
        marks.push(Mark { value: pick.value(), tone: Tone::Good, label });
    }
    if let Some(own) = own {
        marks.push(Mark { value: own.value(), tone: Tone::Cool, label: format!("you: {own}") });
    }
    marks
}

/// An arrow at each value with its label beside it, on as few lines as keep them apart.
fn mark_rows(marks: Vec<Mark>, scale: &Scale) -> Vec<Line> {
    let mut placed = Vec::new();
    for Mark { value, tone, label } in marks {
        let column = scale.column_of(value);
        let start = column.saturating_sub(width(&label));
        if value > scale.end as f64 {
            placed.push((scale.columns().saturating_sub(width(&label) + 1), tone, label + "►"));
        } else if column + width(&label) < scale.columns() {
            placed.push((column, tone, format!("▲{label}")));
        } else {
            placed.push((start, tone, label + "▲"));
        }
    }
    placed.sort_by_key(|&(column, ..)| column);
    let mut rows: Vec<Line> = Vec::new();
    for (column, tone, text) in placed {
        let row = rows.iter().position(|row| row.width() < column).unwrap_or(rows.len());
        if row == rows.len() {
            rows.push(Line::default());
        }
        rows[row].put(column, tone, text);
    }
    rows
}

fn outliers(result: &ClassResult, scale: &Scale) -> Option<Line> {
    let beyond: u64 = result.histogram.iter().skip(scale.end + 1).copied().map(u64::from).sum();
    let text = format!("Off the chart: {} above {}", count(beyond, "pick"), scale.end);
    (beyond > 0).then(|| Tone::Dim.line(text))
}

/// How many picks are nearest to each level of reasoning, if the server has sent the levels.
pub fn shares(label: &str, levels: &[Level], columns: usize) -> Vec<Line> {
    if levels.is_empty() {
        return Vec::new();
    }
    let share = |level: &Level| format!("L{} ({:.1}) {}%", level.level, level.value, level.percent);
    list(label, Tone::Warm, &levels.iter().map(share).collect::<Vec<_>>(), columns)
}

fn winners(result: &ClassResult, shows_names: bool, columns: usize) -> Vec<Line> {
    let picks: Vec<_> = result.winning_picks.iter().map(Guess::to_string).collect();
    let how = if picks.is_empty() {
        "in the groups".into()
    } else {
        format!("with {}", picks.join(" and "))
    };
    if !shows_names || result.winners.is_empty() {
        let winners = count(result.winner_count, "winner");
        return vec![Tone::Good.line(format!("{winners} {how}"))];
    }
    let noun = if result.winner_count == 1 { "Winner" } else { "Winners" };
    let names = result.winners.iter().map(name).collect();
    let label = format!("{noun} {how}:");
    short_list(&label, Tone::Good, names, result.winner_count, columns, MAX_WINNER_ROWS)
}
