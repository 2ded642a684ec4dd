//! Going back to a class that is running, or opening one. Before that come the files of any class
//! that ended while its host was away.

use super::download::Download;
use crate::command::Command;
use crate::draw::chat::Chat;
use crate::play::context::Context;
use crate::play::view::{Flow, Help, View};
use crate::screen::{Prompt, Tone};
use anyhow::{Result, bail};
use core_rules::class::ClassSummary;
use core_rules::twothirds::Rule;
use core_rules::wire::{ClientMessage, HostRequest, ServerMessage};
use core_rules::{Code, GameName, Outcome, Problem, Refusal, Text};

const HOW_TO_BE_INVITED: &str = "Open the invitation in a browser, press your name there and copy \
    the ticket. Then run this command again with --ticket and that ticket.";

pub struct ClassPlan {
    pub name: GameName,
    /// `None` runs until the host ends it.
    pub rounds: Option<u32>,
    pub rule: Rule,
    /// What each student must answer to join.
    pub ask: Option<Text>,
}

/// The class's `table` takes the session on to [`super::Host`].
pub struct OpenClass {
    plan: ClassPlan,
    unfinished: Option<Download>,
}

impl OpenClass {
    pub fn new(plan: ClassPlan, context: &mut Context) -> Self {
        ask_for_classes(context);
        Self { plan, unfinished: Download::of_noted_class(context) }
    }

    fn on_classes(&mut self, hosted: &[ClassSummary], context: &mut Context) {
        let running = || hosted.iter().filter(|class| class.outcome == Outcome::Running);
        if let Some(class) = running().find(|class| class.name.key() == self.plan.name.key()) {
            return context.send_if_connected(ClientMessage::Attend { game: class.game });
        }
        self.unfinished.take_if(|download| running().any(|class| class.game == download.game()));
        match &mut self.unfinished {
            Some(download) => download.restart(context),
            None => self.open(context),
        }
    }

    fn open(&self, context: &mut Context) {
        context.send_if_connected(ClientMessage::Host(Box::new(HostRequest {
            name: self.plan.name.to_string(),
            rounds: self.plan.rounds.map(i64::from),
            fraction: Some(super::terms(self.plan.rule.fraction)),
            statistic: Some(self.plan.rule.statistic.name().into()),
            ask: self.plan.ask.as_ref().map(Text::to_string),
            ..HostRequest::default()
        })));
    }

    fn move_on(&mut self, context: &mut Context) {
        if let Some(download) = self.unfinished.take() {
            download.forget(context);
        }
        self.open(context);
    }
}

fn ask_for_classes(context: &mut Context) {
    context.send_if_connected(ClientMessage::Classes { search: None, offset: None, joined: None });
}

impl View for OpenClass {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        if let ServerMessage::Classes { classes, .. } = message {
            self.on_classes(classes, context);
        }
        if let (ServerMessage::Export { part, .. }, Some(download)) =
            (message, &mut self.unfinished)
        {
            download.on_part(part, context)?;
            if download.is_idle() {
                let name = download.class_name();
                let news =
                    format!("The class {name} ended while you were away. Its data is now whole:");
                context.print(Tone::Warning, news);
                download.print_paths(context);
                context.screen.print_all(["", "This opens a new class."]);
                self.move_on(context);
            }
        }
        Ok(Flow::Continue)
    }

    fn on_command(&mut self, command: &Command, _: &mut Context) -> Option<Flow> {
        (*command == Command::Leave).then_some(Flow::Exit)
    }

    fn on_refusal(
        &mut self,
        request: &ClientMessage,
        problem: &Problem,
        context: &mut Context,
    ) -> Result<Flow> {
        match (request, problem.code) {
            (ClientMessage::Classes { .. }, _) => self.on_classes(&[], context),
            _ if problem.refusal == Some(Refusal::MayNotHost) => {
                bail!("this machine may not host. {problem} {HOW_TO_BE_INVITED}")
            }
            (ClientMessage::Host(_) | ClientMessage::Attend { .. }, _) => {
                bail!("cannot open the class: {problem}")
            }
            (ClientMessage::Export { .. }, Code::NoSuchGame | Code::NotPlaying) => {
                self.move_on(context);
            }
            (ClientMessage::Export { game, .. }, _) => {
                bail!("cannot fetch the data of your last class, game {game}: {problem}")
            }
            _ => context.complain(problem.to_string()),
        }
        Ok(Flow::Continue)
    }

    /// The request was lost with the connection.
    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        ask_for_classes(context);
        Flow::Continue
    }

    /// The lobby's chat is not for the wall.
    fn on_chat(&mut self, _: Chat, _: &mut Context) {}

    fn prompt(&self, _: &Context) -> Prompt {
        Prompt::waiting("Opening the class . . . ", ("open", 0))
    }

    fn hint(&self, _: &Context) -> String {
        "The class is not open yet.".into()
    }

    fn help(&self) -> Help {
        &[]
    }
}
