//! What every view works with: the screen, the server and who is playing.

use crate::draw::chat::Chat;
use crate::net::Transport;
use crate::screen::{Line, Screen, Size, Tone};
use core_rules::wire::ClientMessage;
use core_rules::{Player, Ticket};
use std::time::{Duration, Instant};

/// How long the next typed line waits for the answer to the last.
const REPLY_TIME: Duration = Duration::from_secs(1);

pub struct Context {
    pub screen: Screen,
    pub transport: Transport,
    pub me: Player,
    pub ticket: Option<Ticket>,
    /// Set while an answer is awaited.
    pub reply_due: Option<Instant>,
    /// Nothing has come since a request that nobody will repeat.
    pub is_unanswered: bool,
}

impl Context {
    /// Sends what the person asked for, or tells them that it could not. Says which.
    pub fn send(&mut self, request: ClientMessage) -> bool {
        if !self.transport.is_connected() {
            self.complain("Not connected just now, so that was not sent.");
            return false;
        }
        self.is_unanswered = true;
        self.send_if_connected(request);
        true
    }

    /// For a request that the view itself makes again after a reconnection.
    pub fn send_if_connected(&mut self, request: ClientMessage) {
        if self.transport.is_connected() {
            self.transport.send(request);
            self.await_reply();
        }
    }

    pub fn await_reply(&mut self) {
        self.reply_due = Some(Instant::now() + REPLY_TIME);
    }

    pub fn print(&mut self, tone: Tone, text: impl Into<String>) {
        self.screen.print(tone.line(text));
    }

    pub fn complain(&mut self, reason: impl Into<String>) {
        self.print(Tone::Bad, reason);
    }

    pub fn print_chat(&mut self, chat: &Chat, shows_names: bool) {
        self.screen.print_all(chat.rows(shows_names, self.columns()));
    }

    pub fn print_ticket(&mut self) {
        match &self.ticket {
            Some(ticket) => show_ticket(ticket, &mut self.screen),
            None => {
                self.screen.print("A guest has no ticket. Start with --name NICKNAME to get one.")
            }
        }
    }

    pub fn warn_unless_saved(&mut self, saved: bool) {
        if !saved {
            self.print(Tone::Warning, "This is not saved: the server's disk has failed.");
        }
    }

    pub fn columns(&self) -> usize {
        self.screen.size().columns
    }

    /// The screen, less some rows at its foot.
    pub fn size_above(&self, rows: usize) -> Size {
        let size = self.screen.size();
        Size { rows: size.rows.saturating_sub(rows), ..size }
    }

    /// `None` behind pipes.
    pub fn terminal_size(&self) -> Option<Size> {
        self.screen.is_terminal().then(|| self.screen.size())
    }
}

pub fn deadline(ms_left: Option<u64>) -> Option<Instant> {
    // The bound is for a time that no honest server would send.
    Some(Instant::now() + Duration::from_millis(ms_left?.min(u32::MAX.into())))
}

/// On one line, so that it can be copied.
pub fn show_ticket(ticket: &Ticket, screen: &mut Screen) {
    screen.print(Line::from(format!("Your ticket: {ticket}")).unbroken());
}
