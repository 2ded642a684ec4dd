//! Styled text, which knows its width and can be written with or without colour.

use crossterm::style::{ContentStyle, Stylize};
use std::ops::Range;
use textwrap::WordSplitter;
use unicode_width::UnicodeWidthChar;

/// From the fixed part of the palette, which no theme changes.
const BLACK_ON_WHITE: &str = "\x1b[38;5;16m\x1b[48;5;231m";
const RESET: &str = "\x1b[0m";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Dim,
    Strong,
    Good,
    Bad,
    Warning,
    /// O's marks, bars and names in chat.
    Cool,
    /// X's marks and private chat.
    Warm,
    /// Black on white, even where colour is refused: a QR code does not scan otherwise.
    Paper,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    spans: Vec<(Tone, String)>,
    is_unbroken: bool,
}

/// Columns on a terminal, which lays text out a character at a time and knows no ligatures.
pub fn width(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

/// As much of the start of `text` as fits.
pub fn clip(text: &str, columns: usize) -> &str {
    let mut used = 0;
    let end = text.find(|c: char| {
        used += c.width().unwrap_or(0);
        used > columns
    });
    &text[..end.unwrap_or(text.len())]
}

/// Breaks at spaces, and within a word only if it is longer than a line.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns.max(2)).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

impl Tone {
    pub fn line(self, text: impl Into<String>) -> Line {
        Line::default().and(self, text)
    }

    fn style(self) -> ContentStyle {
        let plain = ContentStyle::new();
        match self {
            Tone::Plain | Tone::Paper => plain,
            Tone::Dim => plain.dim(),
            Tone::Strong => plain.bold(),
            Tone::Good => plain.dark_green().bold(),
            Tone::Bad => plain.dark_red().bold(),
            Tone::Warning => plain.dark_yellow().bold(),
            Tone::Cool => plain.dark_cyan().bold(),
            Tone::Warm => plain.dark_magenta().bold(),
        }
    }
}

impl Line {
    pub fn and(mut self, tone: Tone, text: impl Into<String>) -> Self {
        self.push(tone, text);
        self
    }

    /// For text that must stay one line, to be matched or copied. A terminal that is too narrow for
    /// it wraps it by itself, so it must hold no chat, which could then pass for a line of its own.
    pub fn unbroken(self) -> Self {
        Self { is_unbroken: true, ..self }
    }

    pub fn is_unbroken(&self) -> bool {
        self.is_unbroken
    }

    pub fn push(&mut self, tone: Tone, text: impl Into<String>) {
        match self.spans.last_mut() {
            Some((last, tail)) if *last == tone => tail.push_str(&text.into()),
            _ => self.spans.push((tone, text.into())),
        }
    }

    /// Writes `text` from `column` on, or right after the end if that is further.
    pub fn put(&mut self, column: usize, tone: Tone, text: impl Into<String>) {
        self.push(Tone::Plain, " ".repeat(column.saturating_sub(self.width())));
        self.push(tone, text);
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(|(_, text)| width(text)).sum()
    }

    pub fn render(&self, colour: bool) -> String {
        let paint = |(tone, text): &(Tone, String)| match tone {
            Tone::Paper => format!("{BLACK_ON_WHITE}{text}{RESET}"),
            _ if colour => tone.style().apply(text).to_string(),
            _ => text.clone(),
        };
        self.spans.iter().map(paint).collect()
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(|(_, text)| text.as_str()).collect()
    }

    pub fn append(&mut self, other: Line) {
        self.spans.extend(other.spans);
    }

    /// Cut off with an ellipsis, if it is too long.
    pub fn clipped(&self, columns: usize) -> Line {
        if self.width() <= columns {
            return self.clone();
        }
        let end = clip(&self.text(), columns.saturating_sub(1)).len();
        self.slice(0..end).and(Tone::Plain, "…")
    }

    pub fn wrapped(&self, columns: usize) -> Vec<Line> {
        if self.width() <= columns {
            return vec![self.clone()];
        }
        let text = self.text();
        let mut lines = Vec::new();
        let mut end = 0;
        for piece in wrap(&text, columns) {
            let start = end + text[end..].find(&piece).unwrap_or(0);
            end = start + piece.len();
            lines.push(self.slice(start..end));
        }
        lines
    }

    /// `bytes` counts within [`Line::text`].
    fn slice(&self, bytes: Range<usize>) -> Line {
        let mut slice = Line::default();
        let mut offset = 0;
        for (tone, text) in &self.spans {
            let start = bytes.start.saturating_sub(offset).min(text.len());
            let end = bytes.end.saturating_sub(offset).min(text.len());
            if start < end {
                slice.push(*tone, &text[start..end]);
            }
            offset += text.len();
        }
        slice
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Self {
        Tone::Plain.line(text)
    }
}
