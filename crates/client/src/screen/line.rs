//! Styled text, which knows its width and can be written with or without colour.

use crossterm::style::{ContentStyle, Stylize};
use unicode_width::UnicodeWidthChar;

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
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line(Vec<(Tone, String)>);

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

impl Tone {
    pub fn line(self, text: impl Into<String>) -> Line {
        Line::default().and(self, text)
    }

    fn style(self) -> ContentStyle {
        let plain = ContentStyle::new();
        match self {
            Tone::Plain => plain,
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

    pub fn push(&mut self, tone: Tone, text: impl Into<String>) {
        match self.0.last_mut() {
            Some((last, tail)) if *last == tone => tail.push_str(&text.into()),
            _ => self.0.push((tone, text.into())),
        }
    }

    /// Writes `text` from `column` on, or right after the end if that is further.
    pub fn put(&mut self, column: usize, tone: Tone, text: impl Into<String>) {
        self.push(Tone::Plain, " ".repeat(column.saturating_sub(self.width())));
        self.push(tone, text);
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| width(text)).sum()
    }

    pub fn render(&self, colour: bool) -> String {
        let paint = |(tone, text): &(Tone, String)| match colour {
            true => tone.style().apply(text).to_string(),
            false => text.clone(),
        };
        self.0.iter().map(paint).collect()
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Self {
        Tone::Plain.line(text)
    }
}
