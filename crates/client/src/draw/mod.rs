//! Messages as lines of styled text. Nothing here reads or writes anything.

pub mod board;
pub mod chat;
pub mod class;
pub mod histogram;
pub mod invitation;
pub mod lists;
pub mod round;
pub mod students;

use crate::screen::{Line, Tone, width};
use core_rules::Player;

/// `1 player`, `2 players`.
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub fn name(player: &Player) -> String {
    if player.bot { format!("{} (bot)", player.shown()) } else { player.shown() }
}

/// A student's name on the wall, which is only an ID while the host has names off.
pub fn name_or_id(player: &Player, shows_names: bool) -> String {
    if shows_names { name(player) } else { format!("#{}", player.id) }
}

/// `label` and then the items with commas between, on as many lines as they need.
pub fn list(label: &str, tone: Tone, items: &[String], columns: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut line = Line::from(label);
    for (index, item) in items.iter().enumerate() {
        if line.width() + width(item) + 2 >= columns {
            lines.push(std::mem::replace(&mut line, " ".into()));
        }
        let comma = if index + 1 < items.len() { "," } else { "" };
        line = line.and(Tone::Plain, " ").and(tone, item).and(Tone::Plain, comma);
    }
    lines.push(line);
    lines
}

/// The start of a list of `total` items, as far as it fits in `rows`, and how many more there are.
pub fn short_list(
    label: &str,
    tone: Tone,
    mut items: Vec<String>,
    total: usize,
    columns: usize,
    rows: usize,
) -> Vec<Line> {
    loop {
        let mut shown = items.clone();
        if total > items.len() {
            shown.push(format!("and {} more", total - items.len()));
        }
        let lines = list(label, tone, &shown, columns);
        if lines.len() <= rows || items.pop().is_none() {
            return lines;
        }
    }
}

#[cfg(test)]
mod tests;
