//! How to get into a game: its link, as text and as a QR code.

use super::class;
use crate::screen::{Line, Size, Tone};
use core_rules::GameName;
use core_rules::wire::{ClassTable, JoinLink};

/// With less room than this beside the code, the text goes above it, and scrolls off first.
const MIN_TEXT_COLUMNS: usize = 30;
const GAP: usize = 2;

/// What a class needs to know to take part. `screen` is `None` behind pipes, which get no code.
pub fn class(
    table: &ClassTable,
    links: &[JoinLink],
    chosen: usize,
    screen: Option<Size>,
) -> Vec<Line> {
    let title = format!("Class {}: {}. Game ID: {}", table.name, class::length(table), table.game);
    let mut text = vec![class::aim(table.rule).into()];
    text.extend(table.note.as_ref().map(|note| note.as_str().into()));
    text.push(Line::default());
    text.extend(addresses(links, chosen));
    text.push("To take part from a terminal, run:".into());
    text.push(Tone::Warning.line(join_command(&table.name)));
    let mut lines = vec![Tone::Strong.line(title)];
    lines.extend(with_code(text, links.get(chosen), screen));
    lines
}

/// For any other table.
pub fn link(links: &[JoinLink], chosen: usize, screen: Option<Size>) -> Vec<Line> {
    if links.is_empty() {
        return vec![
            "There is no link. It takes a room or a named game, and a server with a web page."
                .into(),
        ];
    }
    with_code(addresses(links, chosen), links.get(chosen), screen)
}

pub fn join_command(class: &GameName) -> String {
    format!("gameclient twothirds {}", option("--join", class))
}

/// An option as a shell needs it typed.
pub fn option(flag: &str, name: &GameName) -> String {
    let name = name.as_str();
    let gap = if name.starts_with('-') { '=' } else { ' ' };
    if name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        format!("{flag}{gap}{name}")
    } else if name.contains(['"', '$', '`', '\\', '!']) {
        format!("{flag}{gap}'{}'", name.replace('\'', r"'\''"))
    } else {
        format!("{flag}{gap}\"{name}\"")
    }
}

fn addresses(links: &[JoinLink], chosen: usize) -> Vec<Line> {
    let Some(link) = links.get(chosen) else { return Vec::new() };
    let address = Tone::Warning.line(link.url.as_str()).unbroken();
    let mut lines = vec!["To take part from a browser, open:".into(), address];
    for (index, other) in links.iter().enumerate().filter(|&(index, _)| index != chosen).take(3) {
        lines.push(Tone::Dim.line(format!("For {}, type link {}", other.label, index + 1)));
    }
    lines.push(Line::default());
    lines
}

/// Puts the text beside the link's code, but an address that would break there under it.
fn with_code(text: Vec<Line>, link: Option<&JoinLink>, screen: Option<Size>) -> Vec<Line> {
    let Some((link, size)) = link.zip(screen) else { return text };
    let mut code: Vec<_> = link.qr.half_blocks().iter().map(|row| Tone::Paper.line(row)).collect();
    let code_columns = code.first().map_or(0, Line::width);
    if code_columns > size.columns || code.len() >= size.rows {
        return text;
    }
    let room = size.columns.saturating_sub(code_columns + GAP);
    if room < MIN_TEXT_COLUMNS {
        return [text, code].concat();
    }
    let mut beside = Vec::new();
    let mut under = Vec::new();
    for line in text {
        if line.width() > room && line.is_unbroken() {
            beside.push(Tone::Dim.line("the address under the code"));
            under.push(line);
        } else {
            beside.extend(line.wrapped(room));
        }
    }
    let top = code.len().saturating_sub(beside.len()) / 2;
    code.resize(code.len().max(beside.len()), Line::default());
    for (row, line) in code.iter_mut().skip(top).zip(beside) {
        row.put(code_columns + GAP, Tone::Plain, "");
        row.append(line);
    }
    code.extend(under);
    code
}
