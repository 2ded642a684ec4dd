use super::context::Context;
use crate::command::Command;
use crate::draw::chat::Chat;
use crate::screen::Prompt;
use anyhow::Result;
use core_rules::Problem;
use core_rules::wire::{ClientMessage, ServerMessage};
use std::time::Duration;

pub const ENDED_MEANWHILE: &str = "The class ended while you were away.";
pub const SEAT_LOST: &str = "Your seat was lost, or the game ended, while you were away.";
pub const WAIT_HINT: &str = "There is nothing to do just now. To chat, type say TEXT.";

/// Commands, and what each does.
pub type Help = &'static [(&'static str, &'static str)];

/// Where the session goes next.
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub enum Flow {
    Continue,
    ToLobby,
    Exit,
}

/// One place to be: the lobby, or a game as one kind of person sees it. An error from any of these
/// ends the program as a failure.
pub trait View {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow>;

    /// `None` leaves the command to the session.
    fn on_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow>;

    /// Takes a line as it is, before it is read as a command. Says whether it did.
    fn on_line(&mut self, _line: &str, _context: &mut Context) -> bool {
        false
    }

    /// Follows [`View::on_message`] for the message that is a request's reply.
    fn on_reply(
        &mut self,
        _request: &ClientMessage,
        _reply: &ServerMessage,
        _context: &mut Context,
    ) {
    }

    fn on_refusal(
        &mut self,
        _request: &ClientMessage,
        problem: &Problem,
        context: &mut Context,
    ) -> Result<Flow> {
        context.complain(problem.to_string());
        Ok(Flow::Continue)
    }

    fn on_chat(&mut self, chat: Chat, context: &mut Context) {
        context.print_chat(&chat, true);
    }

    /// The connection is back, and the server has no seat for this player. If it has one, it
    /// sends the `table` instead.
    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        context.complain(SEAT_LOST);
        Flow::ToLobby
    }

    /// The connection is back, with a seat or not. No earlier request will get its reply.
    fn on_reconnect(&mut self, _context: &mut Context) {}

    /// The program is about to end, for whatever reason, or a view that is over is being left.
    fn on_exit(&mut self, _context: &mut Context) {}

    /// The game has ended, and its last screen stays until a line is entered. That line is for the
    /// lobby, unless it is a reason or an answer.
    fn is_over(&self) -> bool {
        false
    }

    fn prompt(&self, context: &Context) -> Prompt;

    /// What to type now, in one sentence, for someone who typed something else.
    fn hint(&self, context: &Context) -> String;

    fn help(&self) -> Help;

    /// How long to try to reconnect. `None` is not at all.
    fn retry_time(&self, context: &Context) -> Option<Duration> {
        Some(context.transport.seat_grace())
    }

    /// Whether the seat should outlast the program.
    fn keeps_seat(&self) -> bool {
        false
    }
}
