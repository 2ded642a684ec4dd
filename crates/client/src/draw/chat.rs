//! Chat. Every row of a player's message starts with `[` or with the margin, and only the host's
//! starts with a word, so no spacing and no nickname can pass for the host.

use super::name_or_id;
use crate::screen::{Line, Tone, wrap};
use core_rules::{Player, Text};

const MARGIN: &str = "  | ";

#[derive(Clone)]
pub struct Chat {
    pub from: Player,
    /// `Some` for a private message.
    pub to: Option<Player>,
    pub text: Text,
    pub is_from_host: bool,
}

impl Chat {
    pub fn line(&self, shows_names: bool) -> Line {
        let from = name_or_id(&self.from, shows_names);
        let start = match &self.to {
            None if self.is_from_host => Tone::Warning.line("The host: "),
            Some(to) => {
                Tone::Warm.line(format!("[{from} to {}, privately] ", name_or_id(to, shows_names)))
            }
            None => Tone::Cool.line(format!("[{from}] ")),
        };
        start.and(Tone::Plain, Text::squeezed(self.text.as_str()).as_str())
    }

    pub fn rows(&self, shows_names: bool, columns: usize) -> Vec<Line> {
        let line = self.line(shows_names);
        let mut rows = line.wrapped(columns);
        rows.truncate(1);
        let rest = line.text().split_off(rows[0].text().len());
        if !rest.is_empty() {
            let pieces = wrap(rest.trim_start(), columns.saturating_sub(MARGIN.len()));
            rows.extend(pieces.iter().map(|text| Tone::Dim.line(MARGIN).and(Tone::Plain, text)));
        }
        rows
    }
}
