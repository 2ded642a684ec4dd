//! The line being typed.

use crate::command;
use core_rules::Text;
use crossterm::event::{Event, KeyCode, KeyEvent};
use std::time::{Duration, Instant};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

/// After a longer pause than this, a key starts a new piece of typing.
const TYPING_PAUSE: Duration = Duration::from_millis(700);
const MAX_HISTORY: usize = 100;
/// Well beyond any command, and few enough that a pasted book cannot stall the screen.
const MAX_PASTED_CHARS: usize = 2000;

#[derive(Default)]
pub struct Editor {
    pub input: Input,
    history: Vec<String>,
    /// How far back in the history the line is from; 0 for a new line.
    recalled: usize,
    last_key: Option<Instant>,
    /// The start of a pick or a move has been thrown away. If the typing runs straight on, what follows
    /// is its tail: the `2` of `42` must not become the next round's pick.
    cut_off: bool,
}

#[derive(Debug, PartialEq)]
pub enum Entered {
    Line(String),
    TooLate,
}

impl Editor {
    pub fn press(&mut self, key: KeyEvent, now: Instant) -> Option<Entered> {
        let paused = self.last_key.replace(now).is_none_or(|last| now - last > TYPING_PAUSE);
        self.cut_off &= !(paused && self.input.value().is_empty());
        match key.code {
            KeyCode::Enter => return Some(self.enter()),
            KeyCode::Tab => self.paste(" "),
            KeyCode::Up => self.recall(self.recalled + 1),
            KeyCode::Down => self.recall(self.recalled.saturating_sub(1)),
            _ => drop(self.input.handle_event(&Event::Key(key))),
        }
        None
    }

    /// Only fills the line, with spaces for tabs and line ends. Nothing is entered.
    pub fn paste(&mut self, pasted: &str) {
        let text = Text::from(pasted.replace("\r\n", "\n"));
        for c in text.as_str().chars().take(MAX_PASTED_CHARS) {
            self.input.handle(InputRequest::InsertChar(c));
        }
    }

    /// The prompt has changed. A half-typed command stays, and what was meant for the prompt goes.
    pub fn drop_prompt_input(&mut self) {
        if !self.input.value().is_empty() && command::is_for_prompt(self.input.value()) {
            self.input.reset();
            self.cut_off = true;
        }
    }

    fn enter(&mut self) -> Entered {
        let line = self.input.value_and_reset();
        self.recalled = 0;
        if std::mem::take(&mut self.cut_off) && command::is_for_prompt(&line) {
            return Entered::TooLate;
        }
        if !line.trim().is_empty() {
            self.history.insert(0, line.clone());
            self.history.truncate(MAX_HISTORY);
        }
        Entered::Line(line)
    }

    fn recall(&mut self, steps: usize) {
        let steps = steps.min(self.history.len());
        if steps != self.recalled {
            self.recalled = steps;
            let line = if steps == 0 { "" } else { &self.history[steps - 1] };
            self.input = Input::new(line.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Types `before`, lets the prompt expire, and after `pause_ms` types `after` and Enter.
    fn across_an_expiry(before: &str, pause_ms: u64, after: &str) -> Option<Entered> {
        let (mut editor, start) = (Editor::default(), Instant::now());
        before.chars().for_each(|c| drop(editor.press(KeyCode::Char(c).into(), start)));
        editor.drop_prompt_input();
        let later = start + Duration::from_millis(pause_ms);
        after.chars().for_each(|c| drop(editor.press(KeyCode::Char(c).into(), later)));
        editor.press(KeyCode::Enter.into(), later)
    }

    #[test]
    fn no_part_of_a_pick_crosses_into_the_next_prompt() {
        assert_eq!(across_an_expiry("4", 200, "2"), Some(Entered::TooLate));
        assert_eq!(across_an_expiry("guess 4", 200, ""), Some(Entered::TooLate));
        assert_eq!(across_an_expiry("4", 2000, "17"), Some(Entered::Line("17".into())));
    }

    #[test]
    fn a_command_outlives_the_prompt() {
        assert_eq!(across_an_expiry("say hel", 200, "lo"), Some(Entered::Line("say hello".into())));
        assert_eq!(across_an_expiry("4", 200, "quit"), Some(Entered::Line("quit".into())));
    }
}
