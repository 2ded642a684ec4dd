//! A terminal in raw mode. The transcript scrolls as usual; below it is a footer, the status lines
//! and the prompt, which is erased and drawn again around everything that is printed.

use super::editor::Editor;
use super::line::{clip, width};
use super::{Line, Prompt, Tone};
use crossterm::Command;
use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use std::fmt::Write as _;
use std::io;
use std::time::{Duration, Instant};

/// The countdown turns red at this many seconds.
const WARNING_SECONDS: u64 = 5;
/// On a narrow terminal, the prompt wraps to leave this much room for typing.
const MIN_TYPING_COLUMNS: usize = 8;

pub struct Terminal {
    pub editor: Editor,
    colour: bool,
    /// How many lines the footer has on the screen now.
    footer_lines: u16,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        // On Windows, crossterm would read the marks around a paste as keys.
        #[cfg(unix)]
        let _ = crossterm::execute!(io::stdout(), crossterm::event::EnableBracketedPaste);
        let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Ok(Self { editor: Editor::default(), colour, footer_lines: 0 })
    }

    pub fn print(&mut self, line: &Line, columns: usize, out: &mut String) {
        self.erase_footer(out);
        if line.is_unbroken() {
            *out += &line.render(self.colour);
            *out += "\r\n";
        } else {
            self.write_rows(&line.wrapped(columns), out);
        }
    }

    /// The terminal's own wrapping is off meanwhile. It may think a character wider than we do,
    /// and would then let the rest of a player's text start a row of its own.
    fn write_rows(&self, rows: &[Line], out: &mut String) {
        for row in rows {
            let _ = DisableLineWrap.write_ansi(out);
            *out += &row.render(self.colour);
            let _ = EnableLineWrap.write_ansi(out);
            *out += "\r\n";
        }
    }

    pub fn erase_footer(&mut self, out: &mut String) {
        match std::mem::take(&mut self.footer_lines) {
            0 => {}
            1 => _ = write!(out, "\r{}", Clear(ClearType::UntilNewLine)),
            lines => _ = write!(out, "\r{}{}", MoveUp(lines - 1), Clear(ClearType::FromCursorDown)),
        }
    }

    /// Gives how long it is until the countdown changes.
    pub fn draw_footer(
        &mut self,
        prompt: &Prompt,
        columns: usize,
        out: &mut String,
    ) -> Option<Duration> {
        self.erase_footer(out);
        // A line that wrapped could not be counted, and so not erased.
        let mut rows: Vec<_> = prompt.status.iter().map(|line| line.clipped(columns)).collect();
        let left = prompt.deadline.map(|deadline| deadline.duration_since(Instant::now()));
        let mut line = Line::default();
        if let Some(left) = left {
            let seconds = left.as_millis().div_ceil(1000) as u64;
            line.push(
                if seconds <= WARNING_SECONDS { Tone::Bad } else { Tone::Warning },
                format!("[{seconds:>2}s] "),
            );
        }
        line.push(if prompt.asks { Tone::Strong } else { Tone::Dim }, &prompt.text);
        let room = columns.saturating_sub(MIN_TYPING_COLUMNS);
        if line.width() > room {
            rows.extend(line.wrapped(room));
            line = rows.pop().unwrap_or_default().and(Tone::Plain, " ");
        }
        self.write_rows(&rows, out);
        self.footer_lines = rows.len() as u16 + 1;

        // What is typed scrolls sideways, to keep the cursor in sight.
        let typed = self.editor.input.value();
        let start = line.width();
        let room = columns.saturating_sub(start + 1);
        let cursor =
            typed.char_indices().nth(self.editor.input.cursor()).map_or(typed.len(), |(at, _)| at);
        let hidden = match width(&typed[..cursor]).saturating_sub(room) {
            0 => 0,
            excess => clip(&typed[..cursor], excess + 1).len(),
        };
        line.push(Tone::Plain, clip(&typed[hidden..], room));
        let _ = write!(out, "{}", line.render(self.colour));
        if cursor < typed.len() {
            let _ = write!(out, "{}", MoveToColumn((start + width(&typed[hidden..cursor])) as u16));
        }
        let left = left.filter(|left| !left.is_zero())?;
        Some(Duration::from_millis(u64::from(left.subsec_millis()) + 1))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = crossterm::execute!(io::stdout(), crossterm::event::DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
    }
}
