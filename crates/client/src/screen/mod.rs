//! A scrolling transcript with a prompt under it. On a terminal the prompt is live; behind pipes
//! the same text goes out plain, and only prompts that ask something are printed.

mod editor;
mod input;
mod line;
mod terminal;

pub use line::{Line, Tone, clip, width, wrap};

use crate::command::{self, Command};
use anyhow::{Context, Result};
use core_rules::Text;
use crossbeam_channel::{Receiver, never, select_biased};
use crossterm::event::{Event as TerminalEvent, KeyCode, KeyModifiers};
use editor::Entered;
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};
use terminal::Terminal;

const TOO_LATE: &str = "That was typed for the last prompt, so it was not sent.";

/// What a prompt is about, such as `("round", 3)`. When it changes, a half-typed pick or move is
/// thrown away.
pub type Topic = (&'static str, u64);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prompt {
    pub text: String,
    /// Whether input is wanted, as opposed to a command being possible.
    pub asks: bool,
    pub deadline: Option<Instant>,
    pub topic: Topic,
    /// Lines above the prompt that change in place. They are for terminals only.
    pub status: Vec<Line>,
    /// Chat that is entered stays out of the transcript, where it would scroll a projected screen.
    pub hides_chat: bool,
}

impl Prompt {
    pub fn asking(text: impl Into<String>, topic: Topic) -> Self {
        Self { asks: true, ..Self::waiting(text, topic) }
    }

    pub fn waiting(text: impl Into<String>, topic: Topic) -> Self {
        Self { text: text.into(), topic, ..Self::default() }
    }

    pub fn until(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

pub enum Event<T> {
    Message(T),
    Line(String),
    /// Ctrl-C or Ctrl-D on a terminal, where there is still someone to ask.
    Interrupt,
    /// A signal, the end of input, or nowhere left to write.
    End,
}

pub struct Screen {
    terminal: Option<Terminal>,
    signals: Receiver<()>,
    keys: Receiver<TerminalEvent>,
    piped_lines: Receiver<Result<String>>,
    /// Entered on the terminal, and not yet taken.
    entered: VecDeque<String>,
    prompt: Prompt,
    /// Behind pipes: whether this prompt has been printed, and whether the output stops at it.
    prompt_is_printed: bool,
    line_is_open: bool,
    unwritten: String,
}

impl Screen {
    pub fn open() -> Result<Self> {
        let is_terminal = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let signals = input::signals(is_terminal).context("cannot handle signals")?;
        let terminal =
            is_terminal.then(Terminal::open).transpose().context("cannot set up the terminal")?;
        let (keys, piped_lines) =
            if is_terminal { (input::keys(), never()) } else { (never(), input::lines()) };
        Ok(Self {
            terminal,
            signals,
            keys,
            piped_lines,
            entered: VecDeque::new(),
            prompt: Prompt::default(),
            prompt_is_printed: false,
            line_is_open: false,
            unwritten: String::new(),
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal.is_some()
    }

    pub fn size(&self) -> Size {
        let size = if io::stdout().is_terminal() { crossterm::terminal::size().ok() } else { None };
        let (columns, rows) =
            size.filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24));
        Size { columns: columns.into(), rows: rows.into() }
    }

    pub fn print(&mut self, line: impl Into<Line>) {
        let columns = self.size().columns;
        match &mut self.terminal {
            Some(terminal) => terminal.print(&line.into(), columns, &mut self.unwritten),
            None => {
                self.end_open_line();
                self.unwritten += &line.into().text();
                self.unwritten.push('\n');
            }
        }
    }

    pub fn print_all(&mut self, lines: impl IntoIterator<Item = impl Into<Line>>) {
        lines.into_iter().for_each(|line| self.print(line));
    }

    pub fn set_prompt(&mut self, prompt: Prompt) {
        if let Some(terminal) = self.terminal.as_mut().filter(|_| prompt.topic != self.prompt.topic)
        {
            terminal.editor.drop_prompt_input();
            let waiting = self.entered.len();
            self.entered.retain(|line| !command::is_for_prompt(line));
            if self.entered.len() < waiting {
                self.print(Tone::Warning.line(TOO_LATE));
            }
        }
        self.prompt_is_printed &=
            (&prompt.text, prompt.topic) == (&self.prompt.text, self.prompt.topic);
        self.prompt = prompt;
    }

    /// Waits for whatever happens next. Lines that are entered before `hold_lines_until` wait their
    /// turn, so that a script's next line meets the state that its last one brought about.
    pub fn next<T>(
        &mut self,
        messages: &Receiver<T>,
        hold_lines_until: Option<Instant>,
    ) -> Result<Event<T>> {
        loop {
            let held =
                hold_lines_until.and_then(|until| until.checked_duration_since(Instant::now()));
            if held.is_none()
                && let Some(line) = self.entered.pop_front()
            {
                return Ok(Event::Line(line));
            }
            let Ok(tick) = self.refresh(held.is_some()) else { return Ok(Event::End) };
            let piped_lines = if held.is_some() { never() } else { self.piped_lines.clone() };
            let event = select_biased! {
                recv(self.signals) -> _ => Some(Event::End),
                recv(self.keys) -> event => {
                    event.map_or(Some(Event::End), |event| self.press(&event))
                }
                recv(messages) -> message => {
                    Some(message.map_or(Event::End, Event::Message))
                }
                recv(piped_lines) -> line => match line {
                    Ok(line) => Some(self.take_piped(line?)),
                    Err(_) => Some(Event::End),
                },
                default(tick.into_iter().chain(held).min().unwrap_or(Duration::MAX)) => None,
            };
            if let Some(event) = event {
                return Ok(event);
            }
        }
    }

    /// Brings the screen up to date. Gives how long it stays so.
    fn refresh(&mut self, is_held: bool) -> io::Result<Option<Duration>> {
        let columns = self.size().columns;
        let mut tick = None;
        if let Some(terminal) = &mut self.terminal {
            tick = terminal.draw_footer(&self.prompt, columns, &mut self.unwritten);
        } else if self.prompt.asks && !self.prompt_is_printed && !is_held {
            self.end_open_line();
            self.unwritten += &self.prompt.text;
            self.prompt_is_printed = true;
            self.line_is_open = true;
        }
        self.flush().map(|()| tick)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(std::mem::take(&mut self.unwritten).as_bytes())?;
        out.flush()
    }

    fn end_open_line(&mut self) {
        if std::mem::take(&mut self.line_is_open) {
            self.unwritten.push('\n');
        }
    }

    /// Echoes the line as a terminal would, so that the transcript reads the same.
    fn take_piped<T>(&mut self, line: String) -> Event<T> {
        if io::stdin().is_terminal() {
            self.line_is_open = false;
        } else if self.line_is_open {
            self.unwritten += Text::from(line.trim()).as_str();
            self.end_open_line();
        }
        self.prompt_is_printed = false;
        Event::Line(line)
    }

    fn press<T>(&mut self, event: &TerminalEvent) -> Option<Event<T>> {
        let terminal = self.terminal.as_mut()?;
        if let TerminalEvent::Paste(text) = event {
            terminal.editor.paste(text);
        }
        let mut key = event.as_key_press_event()?;
        let at_end =
            terminal.editor.input.cursor() == terminal.editor.input.value().chars().count();
        match (key.modifiers, key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('d')) if !at_end => key = KeyCode::Delete.into(),
            (KeyModifiers::CONTROL, KeyCode::Char('c' | 'd')) => return Some(Event::Interrupt),
            // A line feed, as in keys typed before raw mode began.
            (KeyModifiers::CONTROL, KeyCode::Char('j')) => key = KeyCode::Enter.into(),
            _ => {}
        }
        match terminal.editor.press(key, Instant::now())? {
            Entered::TooLate => self.print(Tone::Warning.line(TOO_LATE)),
            Entered::Line(line) => {
                let prompt = if self.prompt.asks { &self.prompt.text } else { "> " };
                let is_chat = matches!(command::parse(&line), Ok(Command::Say { .. }));
                if !(is_chat && self.prompt.hides_chat) {
                    self.print(format!("{prompt}{}", Text::from(line.as_str())));
                }
                self.entered.push_back(line);
            }
        }
        None
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Some(terminal) = &mut self.terminal {
            terminal.erase_footer(&mut self.unwritten);
        }
        self.end_open_line();
        let _ = self.flush();
    }
}
