//! What every view works with, and what every view provides.

use super::unfinished_class::UnfinishedClass;
use crate::command::Command;
use crate::draw::{Names, class};
use crate::net::Outbox;
use crate::screen::{Prompt, Screen, Tone};
use anyhow::Result;
use core_rules::class::ClassResult;
use core_rules::twothirds::Guess;
use core_rules::wire::{ClassTable, ClientMessage, ServerMessage};
use core_rules::{Player, Text};
use std::time::{Duration, Instant};

/// How long the next typed line waits for the answer to the last.
const ANSWER_TIME: Duration = Duration::from_secs(1);

pub struct Desk {
    pub screen: Screen,
    pub names: Names,
    pub me: Player,
    pub server: Text,
    /// `None` while the connection is down.
    pub outbox: Option<Outbox>,
    /// Set while an answer is awaited.
    pub answer_due: Option<Instant>,
}

impl Desk {
    pub fn send(&mut self, request: &ClientMessage) {
        let Some(outbox) = &self.outbox else {
            return self.complain("Not connected just now, so that was not sent.");
        };
        outbox.send(request);
        if !matches!(request, ClientMessage::Replay { yes: true }) {
            self.answer_due = Some(Instant::now() + ANSWER_TIME);
        }
    }

    pub fn print(&mut self, tone: Tone, text: impl Into<String>) {
        self.screen.print(tone.line(text));
    }

    pub fn complain(&mut self, reason: impl Into<String>) {
        self.print(Tone::Bad, reason);
    }

    pub fn unfinished_class(&self) -> Result<UnfinishedClass> {
        UnfinishedClass::of(&self.server, self.me.id)
    }

    pub fn columns(&self) -> usize {
        self.screen.size().columns
    }

    /// Fills the screen with a class's round, but for the last `rows_after` lines.
    pub fn show_histogram(
        &mut self,
        table: &ClassTable,
        result: &ClassResult,
        own: Option<Guess>,
        rows_after: usize,
    ) {
        let mut size = self.screen.size();
        size.rows = size.rows.saturating_sub(rows_after);
        let lines =
            class::histogram(result, table.rounds, table.fraction, own, &mut self.names, size);
        self.screen.print("");
        self.screen.print_all(lines);
    }

    pub fn warn_unless_saved(&mut self, saved: bool) {
        if !saved {
            self.print(Tone::Warning, "This result is not saved: the server's disk has failed.");
        }
    }
}

/// One place to be: the lobby, or a game as one kind of person sees it.
pub trait View {
    /// An error ends the session.
    fn hear(&mut self, message: &ServerMessage, desk: &mut Desk) -> Result<()>;

    /// Says whether the command was this view's to deal with.
    fn obey(&mut self, command: &Command, desk: &mut Desk) -> Result<bool>;

    fn prompt(&self, desk: &mut Desk) -> Prompt;

    /// What to type now, in one sentence, for someone who typed something else.
    fn hint(&self, desk: &Desk) -> String;

    /// The commands of this place, and what they do.
    fn help(&self) -> &'static [(&'static str, &'static str)];

    /// How long to try to reconnect, given how long the server keeps a seat. `None` is not at all.
    fn patience(&self, grace: Duration) -> Option<Duration> {
        Some(grace + Duration::from_secs(3))
    }

    /// After reconnecting, the server has no seat for this player.
    fn lost_seat(&mut self, _desk: &mut Desk) -> Result<()> {
        Ok(())
    }

    /// Whether the game is over for this player, who then goes back to the lobby.
    fn is_over(&self) -> bool {
        false
    }

    /// Whether the seat should outlast the program, unless the person says otherwise.
    fn is_hosting(&self) -> bool {
        false
    }
}

pub fn deadline(ms_left: Option<u64>) -> Option<Instant> {
    // The bound is for a time that no honest server would send.
    Some(Instant::now() + Duration::from_millis(ms_left?.min(u32::MAX.into())))
}

pub const WAIT_HINT: &str = "There is nothing to answer just now. To chat, type say TEXT.";
pub const PICK_HINT: &str = "Type one whole number from 0 to 100.";

/// Sends a pick, if it is one number. The server judges the rest.
pub fn send_pick(numbers: &[i64], round: u32, desk: &mut Desk) {
    match *numbers {
        [value] => desk.send(&ClientMessage::Guess { round: round.into(), value }),
        _ => desk.complain(PICK_HINT),
    }
}
