//! Opening a class, after completing the files of one that ended while its host was away.

use super::download::Download;
use crate::command::Command;
use crate::draw::chat::Chat;
use crate::play::context::Context;
use crate::play::view::{Flow, Help, View};
use crate::screen::{Prompt, Tone};
use anyhow::{Result, bail};
use core_rules::twothirds::Rule;
use core_rules::wire::{ClientMessage, ServerMessage};
use core_rules::{Code, GameName, Refusal, Text};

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
        let mut view = Self { plan, unfinished: Download::of_noted_class(context) };
        view.send_request(context);
        view
    }

    fn send_request(&mut self, context: &mut Context) {
        if let Some(download) = &mut self.unfinished {
            return download.restart(context);
        }
        context.send_if_connected(ClientMessage::Host {
            name: self.plan.name.to_string(),
            rounds: self.plan.rounds.map(i64::from),
            fraction: Some(self.plan.rule.fraction.parts()),
            statistic: Some(self.plan.rule.statistic.name().into()),
            ask: self.plan.ask.as_ref().map(Text::to_string),
        });
    }

    fn move_on(&mut self, context: &mut Context) {
        if let Some(download) = self.unfinished.take() {
            download.forget(context);
        }
        self.send_request(context);
    }
}

impl View for OpenClass {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        if let (ServerMessage::Export(part), Some(download)) = (message, &mut self.unfinished) {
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
        refusal: &Refusal,
        context: &mut Context,
    ) -> Result<Flow> {
        match (request, refusal.code) {
            (ClientMessage::Host { .. }, _) => bail!("cannot open the class: {refusal}"),
            (ClientMessage::Export { .. }, Code::NoSuchGame | Code::NotPlaying) => {
                self.move_on(context);
            }
            (ClientMessage::Export { game, .. }, _) => {
                bail!("cannot fetch the data of your last class, game {game}: {refusal}")
            }
            _ => context.complain(refusal.to_string()),
        }
        Ok(Flow::Continue)
    }

    /// The request was lost with the connection.
    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        self.send_request(context);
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
