//! A class's screens, apart from its invitation, its histograms and its list of students.

use super::{count, histogram};
use crate::screen::{Line, Tone};
use core_rules::class::{ClassResult, RoundSummary};
use core_rules::twothirds::{Guess, Rule};
use core_rules::wire::{ClassTable, Progress, Removal};
use core_rules::{GameName, Outcome, Refusal, Role};
use std::time::Duration;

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

/// For a student or a watcher who has just come in.
pub fn introduction(table: &ClassTable) -> Vec<Line> {
    let how = if table.role == Role::Watcher { "watching" } else { "in" };
    let title = format!("You are {how} the class {}: {}.", table.name, length(table));
    let mut lines = vec![Tone::Strong.line(title)];
    if table.decimals {
        lines.push(Tone::Dim.line("Decimals count, to six places."));
    }
    lines.extend(table.note.as_ref().map(|note| Tone::Strong.line(note.as_str())));
    lines
}

/// What a student or a watcher is told once, and again when it changes.
pub fn notices(table: &ClassTable) -> Vec<Line> {
    let mut lines = Vec::new();
    if table.round == 0 {
        lines.push(Tone::Dim.line(aim(table.rule)));
    }
    lines.extend(answer(table));
    if let Some((group, groups)) = table.group.zip(table.group_count.filter(|&count| count > 1)) {
        let text = format!("You are in group {group} of {groups}. Each has its own target.");
        lines.push(Tone::Strong.line(text));
    }
    if let Some(message) = &table.options.message {
        lines.push(Tone::Warning.line("The host: ").and(Tone::Plain, message.as_str()));
    }
    if table.picked_elsewhere {
        lines.push(Tone::Warning.line(Refusal::PickedElsewhere.to_string()));
    }
    let next = table.options.next;
    if table.outcome == Outcome::Running && !table.open && next != table.rule {
        lines.push(next_rule(next));
    }
    lines
}

fn next_rule(rule: Rule) -> Line {
    Line::from("In the next round, the pick nearest to ")
        .and(Tone::Warning, rule.to_string())
        .and(Tone::Plain, " wins.")
}

/// A student's own answer to the host's question.
pub fn answer(table: &ClassTable) -> Option<Line> {
    let answer = table.answer.as_ref()?;
    Some(Tone::Dim.line(format!("Your answer is {answer}. To correct it, type answer TEXT.")))
}

pub fn removal(why: Removal, class: &GameName) -> String {
    match why {
        Removal::Removed => Refusal::Removed.to_string(),
        Removal::Replaced => format!(
            "Another device has joined with your answer, and has your place. To take it back, \
             type: join {class}"
        ),
        Removal::Erased => "The host has erased your name and answer from this class.".into(),
        Removal::Deleted => "This class has been deleted.".into(),
    }
}

/// How a student's own pick did.
pub fn verdict(result: &ClassResult, own: Guess) -> Option<Line> {
    if result.winning_picks.contains(&own) {
        return Some(Tone::Good.line(format!("Your pick, {own}, wins this round!")));
    }
    let place = result.place.or_else(|| result.places.get(usize::from(own.rounded())).copied())?;
    Some(format!("Your pick, {own}, takes place {place} of {}.", result.pick_count).into())
}

/// As the time that is left, which is the same in every time zone.
pub fn deadline(left: Duration) -> Line {
    let minutes = left.as_secs() / 60;
    let (days, hours) = (minutes / (24 * 60), minutes / 60 % 24);
    let left = match minutes {
        0 => "less than a minute".into(),
        1..60 => count(minutes, "minute"),
        _ if days == 0 => format!("{} and {}", count(hours, "hour"), count(minutes % 60, "minute")),
        _ => format!("{} and {}", count(days, "day"), count(hours, "hour")),
    };
    Tone::Warning.line(format!("Picks close in {left}."))
}

pub fn announcement(table: &ClassTable) -> Line {
    let round = round_number(table, table.round);
    let state = if table.reopened { "open again" } else { "open" };
    Tone::Strong
        .line(format!("Round {round} is {state}. The pick nearest to "))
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

/// Each round's levels of reasoning, from the debrief.
pub fn levels(rounds: &[ClassResult], columns: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    for result in rounds.iter().filter(|result| result.pick_count > 0) {
        let label = format!("{:>5} ", result.summary.round);
        lines.extend(histogram::shares(&label, &result.levels, columns));
    }
    if !lines.is_empty() {
        lines.insert(0, Tone::Strong.line("Nearest level of reasoning, by round"));
    }
    lines
}
