//! The host's list of students.

use super::{count, list};
use crate::screen::{Line, Tone};
use core_rules::wire::{Presence, Student};
use std::collections::BTreeMap;

/// With those who share an address together.
pub fn by_address(students: &[Student], shows_names: bool, columns: usize) -> Vec<Line> {
    let mut addresses: BTreeMap<Option<u32>, Vec<String>> = BTreeMap::new();
    for student in students {
        addresses.entry(student.network).or_default().push(entry(student, shows_names));
    }
    let total = |presence| students.iter().filter(|student| student.presence == presence).count();
    let away = total(Presence::Away);
    let heading = format!("{} in, {away} away", count(total(Presence::Here) + away, "student"));
    let mut lines = vec![Tone::Strong.line(heading)];
    for (address, names) in &addresses {
        let label = match address {
            Some(number) => format!("Address {number}, shared by {}:", names.len()),
            None => "No shared address:".into(),
        };
        lines.extend(list(&label, Tone::Cool, names, columns));
    }
    // A long list scrolls its own label off the screen.
    if let Some(largest) = addresses.get(&Some(1)) {
        let size = largest.len();
        lines.push(Tone::Dim.line(format!("Type remove address 1 to take all {size} there out.")));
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
        Presence::Replaced => " (replaced)",
        Presence::Left | Presence::Removed | Presence::Erased => " (left)",
    };
    format!("{nickname}#{}{bot}{presence}", student.player.id)
}
