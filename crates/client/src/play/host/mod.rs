//! A class, for its host.

mod commands;
mod download;
mod open;
mod prompt;
mod students;
mod wall;

pub use open::{ClassPlan, OpenClass};

use super::class_state::ClassState;
use super::context::Context;
use super::view::{ENDED_MEANWHILE, Flow, Help, View};
use crate::command::Command;
use crate::draw::chat::Chat;
use crate::draw::{class, name_or_id};
use crate::net::CLASS_RETRY_TIME;
use crate::screen::{Prompt, Tone};
use anyhow::{Result, anyhow, bail};
use core_rules::class::{ClassResult, Options};
use core_rules::twothirds::Fraction;
use core_rules::wire::{ClassTable, ClientMessage, FilePart, ServerMessage};
use core_rules::{Code, PlayerId, Problem};
use download::Download;
use std::time::Duration;
use students::Students;
use wall::Wall;

pub struct Host {
    class: ClassState,
    phase: Phase,
    /// What the host has been asked to confirm.
    question: Option<Question>,
    /// The invitation waits for the class's links.
    wants_invitation: bool,
    /// The host has not typed anything since the last histogram came.
    is_result_fresh: bool,
    /// The rounds with their levels of reasoning, once the class has ended.
    debriefed: Vec<ClassResult>,
    wall: Wall,
    students: Students,
    download: Download,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Running,
    /// `end` has been sent.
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
            debriefed: Vec::new(),
            wall: Wall::default(),
            students: Students::default(),
            download: Download::of(&table, context),
            class: ClassState::new(table),
        };
        context.send_if_connected(ClientMessage::Links);
        host.follow_class(context);
        host
    }

    /// Brings the screen, the phase and the files in line with the table.
    fn follow_class(&mut self, context: &mut Context) {
        let has_new_result = self.class.take_new_result().is_some();
        if has_new_result {
            self.is_result_fresh = true;
            self.wall.show_picture(&self.class.table, context);
        }
        self.wall.show_round_news(self.class.take_round_news(), context);
        match (self.phase, self.class.is_running()) {
            (Phase::Running | Phase::Ending, false) => {
                self.question = None;
                self.save(context);
            }
            // An assistant has reopened the last round.
            (Phase::Saving | Phase::Saved, true) => self.phase = Phase::Running,
            _ if has_new_result => self.download.refresh(context),
            _ => {}
        }
    }

    /// The reply to `debrief` comes before the files, so it is there once they are.
    fn save(&mut self, context: &mut Context) {
        self.phase = Phase::Saving;
        context.send_if_connected(ClientMessage::Debrief { game: self.class.table.game });
        self.download.refresh(context);
    }

    fn redraw(&mut self, context: &mut Context) {
        self.wall.show_picture(&self.class.table, context);
        self.class.announce_again();
        self.wall.show_round_news(self.class.take_round_news(), context);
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
        let game = self.class.table.game;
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

    /// The class has been deleted, or this ticket is its host no more.
    fn give_up(&mut self, why: &str, context: &mut Context) -> Result<Flow> {
        // A class that never had a student is deleted by its end.
        if self.phase != Phase::Running && self.class.table.players == 0 {
            return Ok(self.on_saved(context));
        }
        self.download.forget(context);
        self.phase = Phase::Ending;
        bail!("cannot go on hosting. {why}")
    }

    fn show_options(&mut self, before: &Options, context: &mut Context) {
        let table = &self.class.table;
        self.wall.print_if_piped(wall::summary(table), context);
        if let Some(text) =
            table.options.message.clone().filter(|now| before.message.as_ref() != Some(now))
        {
            let chat = Chat { from: table.host.clone(), to: None, text, is_from_host: true };
            self.wall.add_chat(chat, table, context);
        }
        let hides_winners = before.names && !table.options.names;
        if context.screen.is_terminal() && (hides_winners || !table.open) {
            self.redraw(context);
        }
    }
}

/// As a request has it.
fn terms(fraction: Fraction) -> (i64, i64) {
    let (numerator, denominator) = fraction.parts();
    (numerator.into(), denominator.into())
}

impl View for Host {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        if let Some(why) = self.class.removal(message) {
            return self.give_up(&why, context);
        }
        let options = self.class.table.options.clone();
        let shows_names = options.names;
        self.class.update(message);
        match message {
            ServerMessage::Table(_) if self.phase == Phase::Running && !self.class.is_running() => {
                context.print(Tone::Warning, ENDED_MEANWHILE);
            }
            ServerMessage::Links { links } => {
                self.wall.links = links.clone();
                if std::mem::take(&mut self.wants_invitation) {
                    self.wall.show_invitation(&self.class.table, context);
                }
            }
            ServerMessage::Joined { player } => {
                self.wall.print_if_piped(
                    format!("{} joined.", name_or_id(player, shows_names)),
                    context,
                );
            }
            ServerMessage::Left { player } => {
                self.wall
                    .print_if_piped(format!("{} left.", name_or_id(player, shows_names)), context);
            }
            ServerMessage::Progress(progress) if self.class.table.open => {
                self.wall.show_progress(progress, context);
            }
            ServerMessage::Configured(_) => self.show_options(&options, context),
            ServerMessage::Retract { players } => self.wall.retract_chat(players),
            // One who attends hears of it if an assistant reopens the last round.
            &ServerMessage::GameOver { game, .. } => {
                context.send_if_connected(ClientMessage::Attend { game });
            }
            ServerMessage::Debrief(debrief) => self.debriefed = debrief.rounds.clone(),
            ServerMessage::Export { part, .. } => return self.on_file_part(part, context),
            _ => {}
        }
        self.follow_class(context);
        Ok(Flow::Continue)
    }

    fn on_reply(&mut self, request: &ClientMessage, reply: &ServerMessage, context: &mut Context) {
        match (request, reply) {
            (ClientMessage::Remove { .. }, _) => self.students.remove_next(context),
            (ClientMessage::Students { .. }, ServerMessage::Students { page, students }) => {
                let shows_names = self.class.table.options.names;
                if let Some(chosen) = self.students.on_page(*page, students, shows_names, context) {
                    self.question = Some(Question::Remove(chosen));
                }
            }
            _ => {}
        }
    }

    fn on_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        self.run_command(command, context)
    }

    fn on_refusal(
        &mut self,
        request: &ClientMessage,
        problem: &Problem,
        context: &mut Context,
    ) -> Result<Flow> {
        match request {
            ClientMessage::Enter { .. } => bail!("cannot go back to the class: {problem}"),
            // A class that never had a student leaves no record.
            ClientMessage::Export { .. } if problem.code == Code::NoSuchGame => {
                self.download.cancel();
                if self.phase != Phase::Running {
                    return Ok(self.on_saved(context));
                }
            }
            ClientMessage::Export { .. } => {
                self.download.cancel();
                let cause = anyhow!("{}", problem.message.as_str().trim_end_matches('.'));
                return self.on_download_failure(cause, context);
            }
            // The class has ended, and its files matter more.
            ClientMessage::Attend { .. } | ClientMessage::Debrief { .. } => {}
            ClientMessage::Links => {
                return self.on_message(&ServerMessage::Links { links: Vec::new() }, context);
            }
            // The last pick ended it first.
            ClientMessage::End if self.phase != Phase::Ending => {}
            ClientMessage::End => {
                self.phase = Phase::Running;
                context.complain(problem.to_string());
            }
            _ => context.complain(problem.to_string()),
        }
        Ok(Flow::Continue)
    }

    /// Once the class is over the host is in the lobby, whose chat is not for the wall.
    fn on_chat(&mut self, chat: Chat, context: &mut Context) {
        if self.phase == Phase::Running {
            self.wall.add_chat(chat, &self.class.table, context);
        }
    }

    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        context.send_if_connected(self.class.return_request());
        Flow::Continue
    }

    fn on_reconnect(&mut self, context: &mut Context) {
        let was_fetching = !self.download.is_idle();
        self.download.cancel();
        match self.phase {
            Phase::Saving => self.save(context),
            Phase::Ending => context.send_if_connected(ClientMessage::End),
            _ if was_fetching => self.download.refresh(context),
            _ => {}
        }
        // The server may have another address now.
        context.send_if_connected(ClientMessage::Links);
    }

    fn on_exit(&mut self, context: &mut Context) {
        if !matches!(self.phase, Phase::Saving | Phase::Saved) {
            return;
        }
        context.screen.print_all(class::trend(&self.class.table.trend, context.columns()));
        context.screen.print_all(class::levels(&self.debriefed, context.columns()));
        context.print(Tone::Strong, "The class is over.");
        if self.phase == Phase::Saved {
            self.download.print_paths(context);
        } else {
            context.complain("Its files are not whole. Run the same command to complete them.");
        }
    }

    fn prompt(&self, context: &Context) -> Prompt {
        self.current_prompt(context)
    }

    fn hint(&self, _: &Context) -> String {
        self.current_hint().into()
    }

    fn help(&self) -> Help {
        commands::HELP
    }

    fn retry_time(&self, _: &Context) -> Option<Duration> {
        Some(CLASS_RETRY_TIME)
    }

    fn keeps_seat(&self) -> bool {
        self.phase == Phase::Running
    }
}
