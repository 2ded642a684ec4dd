//! A class, for its host.

mod commands;
mod download;
mod open;
mod students;
mod wall;

pub use open::{ClassPlan, OpenClass};

use super::context::Context;
use super::view::{ENDED_MEANWHILE, Flow, Help, View};
use crate::command::Command;
use crate::draw::chat::Chat;
use crate::draw::{class, count, name_or_id};
use crate::screen::{Prompt, Tone};
use anyhow::{Result, anyhow};
use core_rules::class::{ClassResult, RoundSummary};
use core_rules::wire::{
    ClassTable, ClientMessage, EMPTY_CLASS_GRACE, FilePart, HOST_GRACE, ServerMessage, TableView,
};
use core_rules::{Code, PlayerId, Refusal};
use download::Download;
use std::time::Duration;
use students::Students;
use wall::Wall;

pub struct Host {
    table: ClassTable,
    phase: Phase,
    /// What the host has been asked to confirm.
    question: Option<Question>,
    /// The invitation waits for the class's links.
    wants_invitation: bool,
    /// The host has not typed anything since the last histogram came.
    is_result_fresh: bool,
    has_had_a_student: bool,
    wall: Wall,
    students: Students,
    download: Download,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Running,
    /// `end` has been sent, or the class was found to be over and its last results are on the way.
    Ending,
    /// The class is over, and its files are on the way.
    Saving,
    /// The last histogram has the screen until the host asks for the trend.
    Saved,
}

enum Question {
    End,
    ShowTicket,
    Remove(Vec<PlayerId>),
}

impl Host {
    pub fn new(table: ClassTable, context: &mut Context) -> Self {
        let mut host = Self {
            phase: Phase::Running,
            question: None,
            wants_invitation: table.round == 0,
            is_result_fresh: false,
            has_had_a_student: false,
            wall: Wall::default(),
            students: Students::default(),
            download: Download::of(&table, context),
            table,
        };
        host.catch_up(context);
        host
    }

    /// With a new table, on a new connection: whatever was under way on the last one is lost.
    fn catch_up(&mut self, context: &mut Context) {
        self.has_had_a_student |= self.table.players > 0;
        self.students.on_reconnect();
        self.download.cancel();
        context.send_if_connected(ClientMessage::Links);
        if let Some(result) = self.table.last_result.clone() {
            self.show_result(&result, context);
            self.download.restart(context);
        }
        if self.table.open {
            self.wall.show_open_round(&self.table, context);
        }
        if self.phase == Phase::Ending {
            context.send_if_connected(ClientMessage::End);
        }
    }

    fn show_result(&mut self, result: &ClassResult, context: &mut Context) {
        self.is_result_fresh |= self.wall.show_result(&self.table, result, context);
    }

    fn on_end(&mut self, rounds: Vec<RoundSummary>, context: &mut Context) {
        self.table.trend = rounds;
        self.table.open = false;
        self.phase = Phase::Saving;
        self.question = None;
        self.download.refresh(context);
    }

    fn on_file_part(&mut self, part: &FilePart, context: &mut Context) -> Result<Flow> {
        if let Err(error) = self.download.on_part(part, context) {
            return self.on_download_failure(error, context);
        }
        if self.download.is_idle() && self.phase == Phase::Saving {
            return Ok(self.on_saved(context));
        }
        if self.download.is_idle() && !context.screen.is_terminal() {
            self.download.print_paths(context);
        }
        Ok(Flow::Continue)
    }

    /// While the class runs, the next round's result tries again.
    fn on_download_failure(&mut self, error: anyhow::Error, context: &mut Context) -> Result<Flow> {
        let game = self.table.game;
        let text = format!("{error:#}. The server has the data: gameserver export --game {game}");
        if self.phase == Phase::Saving {
            return Err(anyhow!(text));
        }
        context.complain(format!("The files here are not up to date: {text}"));
        Ok(Flow::Continue)
    }

    fn on_saved(&mut self, context: &mut Context) -> Flow {
        self.download.forget(context);
        self.phase = Phase::Saved;
        if self.is_result_fresh && context.screen.is_terminal() {
            Flow::Continue
        } else {
            Flow::Exit
        }
    }

    fn show_options(&mut self, had_names: bool, context: &mut Context) {
        self.wall.print_if_piped(wall::summary(&self.table), context);
        let hides_winners = had_names && !self.table.options.names;
        if context.screen.is_terminal() && (hides_winners || !self.table.open) {
            self.wall.redraw(&self.table, context);
        }
    }

    fn question_text(&self, question: &Question) -> String {
        match question {
            Question::End if self.table.open => "Close this round and end the class?".into(),
            Question::End => "End the class for everyone?".into(),
            Question::ShowTicket => "Whoever reads your ticket can take the class. Show it?".into(),
            Question::Remove(students) => {
                format!("Remove {} for good?", count(students.len(), "student"))
            }
        }
    }
}

impl View for Host {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        let shows_names = self.table.options.names;
        self.table.apply(message);
        match message {
            ServerMessage::Table(TableView::Class(table)) => {
                self.table = (**table).clone();
                self.catch_up(context);
            }
            ServerMessage::Links { links } => {
                self.wall.links = links.clone();
                if std::mem::take(&mut self.wants_invitation) {
                    self.wall.show_invitation(&self.table, context);
                }
            }
            ServerMessage::Joined { player } => {
                self.has_had_a_student = true;
                self.wall.print_if_piped(
                    format!("{} joined.", name_or_id(player, shows_names)),
                    context,
                );
            }
            ServerMessage::Left { player } => {
                self.wall
                    .print_if_piped(format!("{} left.", name_or_id(player, shows_names)), context);
            }
            ServerMessage::Progress(progress) if self.table.open => {
                self.wall.show_progress(progress, context);
            }
            ServerMessage::Configured(_) => self.show_options(shows_names, context),
            ServerMessage::Students { students } => {
                if let Some(chosen) = self.students.on_list(students, shows_names, context) {
                    self.question = Some(Question::Remove(chosen));
                }
            }
            ServerMessage::Round { .. } => self.wall.show_open_round(&self.table, context),
            ServerMessage::ClassResult { result, saved } => {
                self.show_result(result, context);
                context.warn_unless_saved(*saved);
                // After the last round, the end of the class asks for the files.
                if result.summary.round < self.table.rounds && self.phase == Phase::Running {
                    self.download.refresh(context);
                }
            }
            ServerMessage::GameOver { rounds, .. } => {
                self.on_end(rounds.clone().unwrap_or_default(), context);
            }
            ServerMessage::Debrief(debrief) => {
                if let Some(last) = debrief.rounds.last() {
                    self.show_result(last, context);
                }
                self.on_end(debrief.rounds.iter().map(|round| round.summary).collect(), context);
            }
            ServerMessage::Export(part) => return self.on_file_part(part, context),
            _ => {}
        }
        Ok(Flow::Continue)
    }

    fn on_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        self.run_command(command, context)
    }

    fn on_refusal(
        &mut self,
        request: &ClientMessage,
        refusal: &Refusal,
        context: &mut Context,
    ) -> Result<Flow> {
        match request {
            // A class that never had a student leaves no record.
            ClientMessage::Export { .. } | ClientMessage::Debrief { .. }
                if refusal.code == Code::NoSuchGame =>
            {
                self.download.cancel();
                if self.phase != Phase::Running {
                    return Ok(self.on_saved(context));
                }
            }
            ClientMessage::Export { .. } => {
                self.download.cancel();
                let cause = anyhow!("{}", refusal.message.as_str().trim_end_matches('.'));
                return self.on_download_failure(cause, context);
            }
            ClientMessage::Debrief { .. } => self.on_end(self.table.trend.clone(), context),
            ClientMessage::Links => {
                return self.on_message(&ServerMessage::Links { links: Vec::new() }, context);
            }
            // The last pick ended it first.
            ClientMessage::End if self.phase != Phase::Ending => {}
            ClientMessage::End => {
                self.phase = Phase::Running;
                context.complain(refusal.to_string());
            }
            ClientMessage::Students | ClientMessage::Remove { .. } => {
                self.students.on_refusal();
                context.complain(refusal.to_string());
            }
            _ => context.complain(refusal.to_string()),
        }
        Ok(Flow::Continue)
    }

    /// Once the class is over the host is in the lobby, whose chat is not for the wall.
    fn on_chat(&mut self, chat: Chat, context: &mut Context) {
        if self.phase == Phase::Running {
            self.wall.add_chat(chat, &self.table, context);
        }
    }

    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        match self.phase {
            Phase::Running | Phase::Ending => {
                if self.phase == Phase::Running {
                    context.print(Tone::Warning, ENDED_MEANWHILE);
                }
                self.phase = Phase::Ending;
                self.question = None;
                self.download.cancel();
                context.send_if_connected(ClientMessage::Debrief { game: self.table.game });
            }
            Phase::Saving => self.download.restart(context),
            Phase::Saved => {}
        }
        Flow::Continue
    }

    fn on_exit(&mut self, context: &mut Context) {
        if matches!(self.phase, Phase::Running | Phase::Ending) {
            return;
        }
        context.screen.print_all(class::trend(&self.table.trend, context.columns()));
        context.print(Tone::Strong, "The class is over.");
        if self.phase == Phase::Saved {
            self.download.print_paths(context);
        } else {
            context.complain("Its files are not whole. Run the same command to complete them.");
        }
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let round = self.table.round;
        let mut prompt = match (self.phase, &self.question) {
            (Phase::Saved, _) => return Prompt::asking("Type next to see the trend: ", ("end", 0)),
            (Phase::Ending | Phase::Saving, _) => {
                return Prompt::waiting("Saving the class's data . . . ", ("end", 0));
            }
            _ if self.wants_invitation => return Prompt::default(),
            (_, Some(question)) => {
                let text = format!("{} (YES/NO): ", self.question_text(question));
                Prompt::asking(text, ("question", 0))
            }
            _ if self.table.open => {
                Prompt::asking("Type close to end the round early: ", ("class", 0))
            }
            _ => {
                let text =
                    format!("Type next to open round {}, or help: ", round.saturating_add(1));
                Prompt::asking(text, ("class", 0))
            }
        };
        if context.screen.is_terminal() {
            prompt.status = self.wall.footer(&self.table, self.download.csv_name(), context);
            prompt.hides_chat = true;
        }
        prompt
    }

    fn hint(&self, _: &Context) -> String {
        let hint = match self.phase {
            _ if self.question.is_some() => "Please answer YES or NO.",
            Phase::Running if self.table.open => "Type close, or help.",
            Phase::Running | Phase::Saved => "Type next, or help.",
            Phase::Ending | Phase::Saving => "The class is ending.",
        };
        hint.into()
    }

    fn help(&self) -> Help {
        commands::HELP
    }

    fn retry_time(&self, _: &Context) -> Option<Duration> {
        Some(HOST_GRACE)
    }

    fn seat_kept_for(&self) -> Option<Duration> {
        let grace = if self.has_had_a_student { HOST_GRACE } else { EMPTY_CLASS_GRACE };
        (self.phase == Phase::Running).then_some(grace)
    }
}
