//! A class's screens, apart from its invitation and its histograms.

use super::{count, list};
use crate::screen::{Line, Tone};
use core_rules::class::RoundSummary;
use core_rules::twothirds::Rule;
use core_rules::wire::{ClassTable, Presence, Progress, Student};
use std::collections::BTreeMap;

const MIN_COLUMNS_FOR_RULE: usize = 60;

pub fn aim(rule: Rule) -> String {
    format!("Each round, pick 0 to 100. The pick nearest to {rule} wins.")
}

pub fn length(table: &ClassTable) -> String {
    if table.open_ended { "until the host ends it".into() } else { count(table.rounds, "round") }
}

/// `2 of 5`, or just `2` in a class with no set length.
pub fn round_number(table: &ClassTable, round: u32) -> String {
    if table.open_ended { round.to_string() } else { format!("{round} of {}", table.rounds) }
}

pub fn announcement(table: &ClassTable) -> Line {
    Tone::Strong
        .line(format!("Round {} is open. The pick nearest to ", round_number(table, table.round)))
        .and(Tone::Warning, table.rule.to_string())
        .and(Tone::Strong, " wins.")
}

pub fn picked(progress: &Progress) -> String {
    let away = if progress.away > 0 { format!(", {} away", progress.away) } else { String::new() };
    format!("{} of {} have answered{away}.", progress.answered, progress.total)
}

/// How many have picked, with a bar the width of the screen.
pub fn progress(progress: &Progress, columns: usize) -> Vec<Line> {
    let room = columns.saturating_sub(1);
    let share = progress.answered.min(progress.total) as f64 / progress.total.max(1) as f64;
    let filled = (share * room as f64) as usize;
    let bar = Tone::Good.line("█".repeat(filled)).and(Tone::Dim, "░".repeat(room - filled));
    vec![Tone::Strong.line(picked(progress)), bar.clone(), bar]
}

/// Each round's figures, with a bar for its average.
pub fn trend(rounds: &[RoundSummary], columns: usize) -> Vec<Line> {
    if rounds.is_empty() {
        return Vec::new();
    }
    // A narrow screen has no room for the rule, which each round's own heading has given.
    let rule_columns = match columns {
        ..MIN_COLUMNS_FOR_RULE => 0,
        _ => rounds.iter().map(|round| round.rule.to_string().len() + 2).fold(0, usize::max),
    };
    let headings = format!("Round  {:<rule_columns$.rule_columns$}Target  Average", "Rule");
    let room = columns.saturating_sub(headings.len() + 3);
    let longest = rounds.iter().filter_map(|round| round.average).fold(1.0, f64::max);
    let mut lines = vec![
        Tone::Strong.line("Trend by round: each bar is the average of that round's picks"),
        Tone::Dim.line(headings),
    ];
    for round in rounds {
        let rule = round.rule.to_string();
        let mut line =
            Line::from(format!("{:>5}  {rule:<rule_columns$.rule_columns$}", round.round));
        if let Some((average, target)) = round.average.zip(round.target) {
            let bar = "▇".repeat((average / longest * room as f64).round() as usize);
            line.push(Tone::Warning, format!("{target:>6.2}  "));
            line.push(Tone::Cool, format!("{average:>7.2}  {bar}"));
        } else {
            line.push(Tone::Dim, "nobody picked");
        }
        lines.push(line);
    }
    lines
}

/// The host's list, with those who share an address together.
pub fn students(students: &[Student], shows_names: bool, columns: usize) -> Vec<Line> {
    let mut groups: BTreeMap<Option<u32>, Vec<String>> = BTreeMap::new();
    for student in students {
        groups.entry(student.group).or_default().push(entry(student, shows_names));
    }
    let total = |presence| students.iter().filter(|student| student.presence == presence).count();
    let away = total(Presence::Away);
    let heading = format!("{} in, {away} away", count(total(Presence::Here) + away, "student"));
    let mut lines = vec![Tone::Strong.line(heading)];
    for (group, names) in &groups {
        let label = match group {
            Some(group) => format!("Group {group}, {} from one address:", names.len()),
            None => "No shared address:".into(),
        };
        lines.extend(list(&label, Tone::Cool, names, columns));
    }
    // A large group scrolls its own label off the screen.
    if let Some(largest) = groups.get(&Some(1)) {
        let size = largest.len();
        lines.push(Tone::Dim.line(format!("Type remove group 1 to take all {size} of it out.")));
    }
    lines
}

/// With the ID, by which the host can remove them.
pub fn entry(student: &Student, shows_names: bool) -> String {
    let nickname = if shows_names { student.player.label() } else { "" };
    let bot = if student.player.bot { " (bot)" } else { "" };
    let presence = match student.presence {
        Presence::Here => "",
        Presence::Away => " (away)",
        Presence::Left => " (left)",
    };
    format!("{nickname}#{}{bot}{presence}", student.player.id)
}
