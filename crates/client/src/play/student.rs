//! A class, for a student or a watcher.

use super::class_state::ClassState;
use super::context::Context;
use super::pick::PendingPick;
use super::view::{ENDED_MEANWHILE, Flow, Help, View, WAIT_HINT};
use crate::command::Command;
use crate::draw::chat::Chat;
use crate::draw::{class, histogram};
use crate::net::CLASS_RETRY_TIME;
use crate::screen::{Line, Prompt, Tone};
use anyhow::Result;
use core_rules::class::ClassResult;
use core_rules::wire::{ClassTable, ClientMessage, ServerMessage};
use core_rules::{Code, Outcome, Problem, Refusal, Role};
use std::time::Duration;

/// Under a histogram come the verdict and the prompt, and a row to spare.
const ROWS_AFTER_RESULT: usize = 3;

pub struct Student {
    class: ClassState,
    pending: PendingPick,
    /// Those of [`class::notices`] that have been printed.
    shown_notices: Vec<Line>,
}

impl Student {
    pub fn new(table: ClassTable, context: &mut Context) -> Self {
        let mut student = Self {
            class: ClassState::new(table),
            pending: PendingPick::default(),
            shown_notices: Vec::new(),
        };
        let table = &student.class.table;
        if student.class.is_running() {
            context.screen.print_all(class::introduction(table));
        } else {
            context.print(Tone::Strong, format!("The class {} has ended.", table.name));
        }
        student.show_news(context);
        if let Some(pick) = student.class.table.guess {
            context.print(Tone::Dim, format!("You picked {pick}."));
        }
        student
    }

    fn show_news(&mut self, context: &mut Context) {
        if let Some(result) = self.class.take_new_result() {
            self.show_result(&result, context);
        }
        let notices = class::notices(&self.class.table);
        let new = notices.iter().filter(|notice| !self.shown_notices.contains(notice));
        context.screen.print_all(new.cloned());
        self.shown_notices = notices;
        context.screen.print_all(self.class.take_round_news());
    }

    fn show_result(&self, result: &ClassResult, context: &mut Context) {
        let own = self.class.table.guess_in(result.summary.round);
        let size = context.size_above(ROWS_AFTER_RESULT);
        context.screen.print("");
        context.screen.print_all(histogram::draw(&self.class.table, result, own, size));
        context.screen.print_all(own.and_then(|own| class::verdict(result, own)));
    }

    /// On a terminal the trend waits, since it would push the last histogram off the screen. So it
    /// does for a student who may yet give a reason.
    fn on_end(&mut self, context: &mut Context) -> Flow {
        let table = &self.class.table;
        let has_histogram = context.screen.is_terminal() && !table.trend.is_empty();
        if !has_histogram && self.reason_round().is_none() {
            self.on_exit(context);
            context.stop_attending();
            return Flow::ToLobby;
        }
        if table.role == Role::Player {
            // One who attends hears of it if the host reopens the last round.
            context.send_if_connected(ClientMessage::Attend { game: table.game });
        }
        Flow::Continue
    }

    /// The round that a reason would be for: the latest with a pick of theirs.
    fn reason_round(&self) -> Option<u32> {
        let table = &self.class.table;
        let rounds = (1..=table.guesses.len() as u32).chain([table.round]);
        rounds.rev().find(|&round| table.reasons && table.guess_in(round).is_some())
    }

    fn pick(&mut self, typed: &str, context: &mut Context) {
        let table = &self.class.table;
        if table.role == Role::Watcher {
            context.complain("You are only watching this class.");
        } else if table.sealed {
            context.complain(Refusal::PicksClosed.to_string());
        } else if table.open {
            self.pending.send(typed, table.decimals, table.round, table.guess, context);
        } else if context.transport.is_connected() {
            context.complain("No round is open. Wait for the host to open one.");
        } else {
            context.complain("Not connected, and no round was open, so that was not sent.");
        }
    }

    fn give_reason(&self, text: &str, context: &mut Context) {
        match self.reason_round() {
            Some(round) => _ = context.send(ClientMessage::Reason { round, text: text.into() }),
            None if self.class.table.reasons => context.complain(Refusal::PickFirst.to_string()),
            None => context.complain(Refusal::ReasonsOff.to_string()),
        }
    }

    fn round_prompt(&self, context: &Context) -> Prompt {
        let table = &self.class.table;
        let topic = ("round", table.round.into());
        let text = match (&table.progress, table.guess) {
            (Some(progress), _) => {
                let prompt = Prompt::waiting(format!("Watching round {}: ", table.round), topic);
                return Prompt { status: class::progress(progress, context.columns()), ..prompt };
            }
            (_, Some(pick)) if self.class.due_ms().is_some() => {
                format!("You picked {pick}. You can quit, and come back for the result: ")
            }
            _ if table.picked_elsewhere => "Waiting for the others: ".into(),
            _ => {
                let round = class::round_number(table, table.round);
                return self.pending.prompt(round, table.guess, topic);
            }
        };
        Prompt::waiting(text, topic)
    }
}

impl View for Student {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        if let Some(why) = self.class.removal(message) {
            context.complain(why);
            return Ok(Flow::ToLobby);
        }
        let had_chat = self.class.table.options.chat;
        let was_running = self.class.is_running();
        self.class.update(message);
        let table = &self.class.table;
        let has_ended = was_running && !self.class.is_running();
        match message {
            ServerMessage::Table(_) => {
                if has_ended {
                    context.print(Tone::Warning, ENDED_MEANWHILE);
                }
                let open_round = table.open.then_some(table.round);
                self.pending.settle(open_round, |round| table.guess_in(round), context);
            }
            &ServerMessage::Guessed { value, .. } => {
                self.pending.confirm(value, context);
                if table.reasons {
                    let text = "Why did you pick that? If you like, type reason TEXT.";
                    context.print(Tone::Strong, text);
                }
            }
            ServerMessage::Reasoned { round, text: Some(_) } => {
                context
                    .print(Tone::Dim, format!("Your reason for round {round} is with the host."));
            }
            ServerMessage::Configured(options) if options.chat != had_chat => {
                let state = if options.chat { "on" } else { "off" };
                context.print(Tone::Dim, format!("The host has turned chat {state}."));
            }
            // It has been printed as chat.
            ServerMessage::Chat { host: true, .. } => self.shown_notices = class::notices(table),
            _ => {}
        }
        self.show_news(context);
        if matches!(message, ServerMessage::ClassResult(_)) {
            self.pending.expire(context);
        }
        Ok(if has_ended { self.on_end(context) } else { Flow::Continue })
    }

    fn on_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        match command {
            Command::Numbers(typed) => self.pick(typed, context),
            Command::Reason(text) => self.give_reason(text, context),
            Command::Answer(_) if self.class.table.ask.is_none() => {
                context.complain("The host of this class asks no question.");
            }
            Command::Answer(None) => context.screen.print_all(class::answer(&self.class.table)),
            Command::Answer(Some(text)) => {
                context.send(ClientMessage::Answer { text: text.clone() });
            }
            _ => return None,
        }
        Some(Flow::Continue)
    }

    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        let table = &self.class.table;
        match table.role {
            Role::Watcher if self.is_over() => {}
            Role::Watcher => {
                context.send_if_connected(ClientMessage::Watch { name: table.name.to_string() });
            }
            _ => context.send_if_connected(self.class.return_request()),
        }
        Flow::Continue
    }

    fn on_refusal(
        &mut self,
        request: &ClientMessage,
        problem: &Problem,
        context: &mut Context,
    ) -> Result<Flow> {
        match request {
            ClientMessage::Guess { round, .. } => self.pending.refuse(*round, problem, context),
            ClientMessage::Enter { .. } | ClientMessage::Watch { .. } => {
                self.on_exit(context);
                match (request, problem.code) {
                    (ClientMessage::Watch { .. }, Code::NoSuchGame) => {
                        context.print(Tone::Warning, ENDED_MEANWHILE);
                    }
                    _ => context.complain(problem.to_string()),
                }
                return Ok(Flow::ToLobby);
            }
            _ => context.complain(problem.to_string()),
        }
        Ok(Flow::Continue)
    }

    fn on_chat(&mut self, chat: Chat, context: &mut Context) {
        context.print_chat(&chat, self.class.table.options.names);
    }

    fn on_exit(&mut self, context: &mut Context) {
        self.pending.abandon(context);
        if self.is_over() {
            let table = &self.class.table;
            context.screen.print_all(class::trend(&table.trend, context.columns()));
            let why = if table.outcome == Outcome::Abandoned { ": the host has left" } else { "" };
            context.print(Tone::Strong, format!("The class is over{why}."));
        }
    }

    fn is_over(&self) -> bool {
        !self.class.is_running()
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let table = &self.class.table;
        if self.is_over() {
            let text = match self.reason_round() {
                Some(_) => "The class has ended. Type reason TEXT, or press Enter for the trend: ",
                None => "That was the last round. Press Enter for the trend: ",
            };
            return Prompt::asking(text, ("end", 0));
        }
        let text = match table.round {
            _ if table.open => return self.round_prompt(context),
            round if table.sealed => format!("Waiting for the host to reveal round {round}: "),
            // The result may have pushed the question off the screen.
            round if self.reason_round() == Some(round) && table.reason.is_none() => {
                "Waiting for the host. To say why you picked, type reason TEXT: ".into()
            }
            round => format!("Waiting for the host to open round {}: ", round.saturating_add(1)),
        };
        Prompt::waiting(text, ("pause", table.round.into()))
    }

    fn hint(&self, _: &Context) -> String {
        let table = &self.class.table;
        if table.role == Role::Player && table.takes_a_pick() && self.pending.value().is_none() {
            super::pick::hint(table.decimals).into()
        } else if self.reason_round().is_some() {
            "To say why you picked, type reason TEXT.".into()
        } else {
            WAIT_HINT.into()
        }
    }

    fn help(&self) -> Help {
        &[
            ("N, guess N", "pick 0 to 100, once the host has opened a round"),
            ("reason TEXT", "say why you picked that, if the host wants reasons"),
            ("answer [TEXT]", "see or correct your answer to the host's question"),
            ("link", "show the class's link and QR code"),
            ("leave", "go back to the lobby"),
        ]
    }

    fn retry_time(&self, _: &Context) -> Option<Duration> {
        Some(CLASS_RETRY_TIME)
    }
}
