//! Messages as lines of styled text. Nothing here reads or writes anything.

pub mod board;
pub mod class;
pub mod lists;
mod names;
pub mod round;

pub use names::Names;

use crate::screen::{Line, Tone, width};

/// `1 player`, `2 players`.
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `label` and then the items with commas between, on as many lines as they need.
pub fn wrap(label: &str, tone: Tone, items: &[String], columns: usize) -> Vec<Line> {
    let (mut lines, mut line) = (Vec::new(), Line::from(label));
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

#[cfg(test)]
mod tests;
