//! What every view works with: the screen, the server and who is playing.

use crate::draw::chat::Chat;
use crate::net::Transport;
use crate::screen::{Line, Screen, Size, Tone};
use core_rules::wire::ClientMessage;
use core_rules::{Player, Ticket};
use std::time::{Duration, Instant};

/// How long the next typed line waits for the reply to the last.
const REPLY_TIME: Duration = Duration::from_secs(1);

const STOP_ATTENDING: ClientMessage = ClientMessage::Enter { name: None, game: None, watch: None };

pub struct Context {
    pub screen: Screen,
    pub transport: Transport,
    pub me: Player,
    pub ticket: Option<Ticket>,
    last_request: Option<SentRequest>,
}

struct SentRequest {
    id: u64,
    time: Instant,
    /// Nobody will send it again if it is lost.
    is_sent_once: bool,
}

impl Context {
    pub fn new(screen: Screen, transport: Transport, me: Player, ticket: Option<Ticket>) -> Self {
        Self { screen, transport, me, ticket, last_request: None }
    }

    /// Sends what the person asked for, or tells them that it could not. Says which.
    pub fn send(&mut self, request: ClientMessage) -> bool {
        let is_sent = self.send_and_note(request, true);
        if !is_sent {
            self.complain("Not connected just now, so that was not sent.");
        }
        is_sent
    }

    /// For a request that the view itself makes again after a reconnection.
    pub fn send_if_connected(&mut self, request: ClientMessage) {
        self.send_and_note(request, false);
    }

    /// Unlike `leave`, this changes no membership.
    pub fn stop_attending(&mut self) {
        self.send_if_connected(STOP_ATTENDING);
    }

    /// Anything that the last class still sends is then out of date.
    pub fn is_stopping_attending(&self) -> bool {
        self.transport.awaits_reply_to(&STOP_ATTENDING)
    }

    /// Until when the next typed line should wait.
    pub fn reply_due(&self) -> Option<Instant> {
        Some(self.pending_request()?.time + REPLY_TIME)
    }

    /// Whether a break in the connection could now lose a command.
    pub fn has_pending_command(&self) -> bool {
        self.pending_request().is_some_and(|request| request.is_sent_once)
    }

    fn send_and_note(&mut self, request: ClientMessage, is_sent_once: bool) -> bool {
        let id = self.transport.send(request);
        self.last_request = id.map(|id| SentRequest { id, time: Instant::now(), is_sent_once });
        id.is_some()
    }

    fn pending_request(&self) -> Option<&SentRequest> {
        self.last_request.as_ref().filter(|request| self.transport.is_pending(request.id))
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
