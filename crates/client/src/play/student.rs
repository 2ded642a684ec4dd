//! A class, for a student or a watcher.

use super::context::Context;
use super::pick::{PICK_HINT, PendingPick};
use super::view::{ENDED_MEANWHILE, Flow, Help, View, WAIT_HINT};
use crate::command::Command;
use crate::draw::chat::Chat;
use crate::draw::{class, histogram};
use crate::screen::{Prompt, Tone};
use anyhow::Result;
use core_rules::class::{ClassResult, Debrief, RoundSummary};
use core_rules::twothirds::Guess;
use core_rules::wire::{ClassTable, ClientMessage, HOST_GRACE, Role, ServerMessage, TableView};
use core_rules::{Code, Outcome, Refusal};
use std::time::Duration;

/// Under a histogram come the verdict and the prompt, and a row to spare.
const ROWS_AFTER_RESULT: usize = 3;

pub struct Student {
    table: ClassTable,
    pending: PendingPick,
    shown_round: u32,
    /// How the class ended, while its last histogram has the screen.
    outcome: Option<Outcome>,
}

impl Student {
    pub fn new(table: ClassTable, context: &mut Context) -> Self {
        let how = if table.role == Role::Watcher { "watching" } else { "in" };
        let title = format!("You are {how} the class {}: {}.", table.name, class::length(&table));
        context.print(Tone::Strong, title);
        context.print(Tone::Dim, class::aim(table.rule));
        let mut student =
            Self { table, pending: PendingPick::default(), shown_round: 0, outcome: None };
        student.show_table(context);
        student
    }

    fn replace_table(&mut self, table: ClassTable, context: &mut Context) {
        self.table = table;
        self.show_table(context);
        let open_round = self.table.open.then_some(self.table.round);
        self.pending.settle(open_round, |round| self.table.guess_in(round), context);
    }

    fn show_table(&mut self, context: &mut Context) {
        if let Some(result) = self.table.last_result.clone() {
            self.show_result(&result, self.table.guess_in(result.summary.round), context);
        }
        if self.table.open {
            context.screen.print(class::announcement(&self.table));
        }
    }

    /// Unless it has been shown.
    fn show_result(&mut self, result: &ClassResult, own: Option<Guess>, context: &mut Context) {
        let round = result.summary.round;
        if round <= self.shown_round {
            return;
        }
        self.shown_round = round;
        let size = context.size_above(ROWS_AFTER_RESULT);
        context.screen.print("");
        context.screen.print_all(histogram::draw(&self.table, result, own, size));
        let Some(own) = own else { return };
        if result.winning_picks.contains(&own) {
            context.print(Tone::Good, format!("Your pick, {own}, wins this round!"));
        } else if let Some(place) = result.places.get(usize::from(own.value())) {
            let picks = result.pick_count;
            context.screen.print(format!("Your pick, {own}, takes place {place} of {picks}."));
        }
    }

    /// On a terminal the trend waits, since it would push the last histogram off the screen.
    fn end(&mut self, rounds: Vec<RoundSummary>, outcome: Outcome, context: &mut Context) -> Flow {
        self.table.trend = rounds;
        if context.screen.is_terminal() && !self.table.trend.is_empty() {
            self.outcome = Some(outcome);
            return Flow::Continue;
        }
        self.show_end(outcome, context);
        Flow::ToLobby
    }

    fn show_end(&self, outcome: Outcome, context: &mut Context) {
        context.screen.print_all(class::trend(&self.table.trend, context.columns()));
        let why = if outcome == Outcome::Abandoned { ": the host has left" } else { "" };
        context.print(Tone::Strong, format!("The class is over{why}."));
    }

    fn show_missed_end(&mut self, debrief: &Debrief, context: &mut Context) -> Flow {
        let own = |round: u32| *debrief.guesses.get((round as usize).checked_sub(1)?)?;
        context.print(Tone::Warning, ENDED_MEANWHILE);
        if let Some(last) = debrief.rounds.last() {
            self.show_result(last, own(last.summary.round), context);
        }
        self.pending.settle(None, own, context);
        let rounds = debrief.rounds.iter().map(|round| round.summary).collect();
        self.end(rounds, debrief.lesson.outcome, context)
    }

    fn is_asked(&self) -> bool {
        let has_picked = self.table.guess.is_some() || self.pending.value().is_some();
        self.table.open && self.table.role == Role::Player && !has_picked
    }
}

impl View for Student {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        let had_chat = self.table.options.chat;
        self.table.apply(message);
        match message {
            ServerMessage::Table(TableView::Class(table)) => {
                self.replace_table((**table).clone(), context);
            }
            ServerMessage::Round { .. } => context.screen.print(class::announcement(&self.table)),
            &ServerMessage::Guessed { value, saved, .. } => {
                self.pending.confirm(value, context);
                context.warn_unless_saved(saved != Some(false));
            }
            ServerMessage::ClassResult { result, saved } => {
                self.show_result(result, self.table.guess_in(result.summary.round), context);
                self.pending.expire(context);
                context.warn_unless_saved(*saved);
            }
            ServerMessage::Configured(options) if options.chat != had_chat => {
                let state = if options.chat { "on" } else { "off" };
                context.print(Tone::Dim, format!("The host has turned chat {state}."));
            }
            ServerMessage::Removed { .. } => {
                context.complain("The host has removed you from this class.");
                return Ok(Flow::ToLobby);
            }
            ServerMessage::GameOver { reason, rounds, .. } => {
                return Ok(self.end(rounds.clone().unwrap_or_default(), *reason, context));
            }
            ServerMessage::Debrief(debrief) => return Ok(self.show_missed_end(debrief, context)),
            _ => {}
        }
        Ok(Flow::Continue)
    }

    fn on_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        let Command::Numbers(typed) = command else { return None };
        if self.table.role == Role::Watcher {
            context.complain("You are only watching this class.");
        } else if self.table.open {
            self.pending.send(typed, self.table.round, self.table.guess, context);
        } else if context.transport.is_connected() {
            context.complain("No round is open. Wait for the host to open one.");
        } else {
            context.complain("Not connected, and no round was open, so that was not sent.");
        }
        Some(Flow::Continue)
    }

    /// Asking for the seat again is how to learn whether it was taken away or the class is over.
    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        if self.is_over() {
            return Flow::Continue;
        }
        let name = self.table.name.to_string();
        context.send_if_connected(match self.table.role {
            Role::Watcher => ClientMessage::Watch { name },
            _ => {
                ClientMessage::Join { name: Some(name), answer: None, game: Some(self.table.game) }
            }
        });
        Flow::Continue
    }

    fn on_refusal(
        &mut self,
        request: &ClientMessage,
        refusal: &Refusal,
        context: &mut Context,
    ) -> Result<Flow> {
        match (request, refusal.code) {
            (ClientMessage::Guess { round, .. }, _) => {
                self.pending.refuse(*round, refusal, context)
            }
            (ClientMessage::Join { .. }, Code::NoSuchGame) => {
                context.send_if_connected(ClientMessage::Debrief { game: self.table.game });
            }
            (ClientMessage::Watch { .. }, Code::NoSuchGame)
            | (ClientMessage::Debrief { .. }, _) => {
                self.pending.abandon(context);
                context.print(Tone::Warning, ENDED_MEANWHILE);
                return Ok(Flow::ToLobby);
            }
            (ClientMessage::Join { .. } | ClientMessage::Watch { .. }, _) => {
                context.complain(refusal.to_string());
                return Ok(Flow::ToLobby);
            }
            _ => context.complain(refusal.to_string()),
        }
        Ok(Flow::Continue)
    }

    fn on_chat(&mut self, chat: Chat, context: &mut Context) {
        // A watcher's screen may be on the wall too.
        context.print_chat(&chat, self.table.role == Role::Player || self.table.options.names);
    }

    fn on_exit(&mut self, context: &mut Context) {
        self.pending.abandon(context);
        if let Some(outcome) = self.outcome {
            self.show_end(outcome, context);
        }
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    fn prompt(&self, context: &Context) -> Prompt {
        if self.is_over() {
            return Prompt::asking(
                "That was the last round. Press Enter for the trend: ",
                ("end", 0),
            );
        }
        let round = self.table.round;
        if !self.table.open {
            let text = format!("Waiting for the host to open round {}: ", round.saturating_add(1));
            return Prompt::waiting(text, ("pause", round.into()));
        }
        let topic = ("round", round.into());
        if let Some(progress) = &self.table.progress {
            let status = class::progress(progress, context.columns());
            return Prompt {
                status,
                ..Prompt::waiting(format!("Watching round {round}: "), topic)
            };
        }
        self.pending.prompt(class::round_number(&self.table, round), self.table.guess, topic)
    }

    fn hint(&self, _: &Context) -> String {
        if self.is_asked() { PICK_HINT.into() } else { WAIT_HINT.into() }
    }

    fn help(&self) -> Help {
        &[
            ("N, guess N", "pick 0 to 100, once the host has opened a round"),
            ("link", "show the class's link and QR code"),
            ("leave", "go back to the lobby"),
        ]
    }

    /// The server may be on the host's laptop, asleep.
    fn retry_time(&self, _: &Context) -> Option<Duration> {
        Some(HOST_GRACE)
    }
}
