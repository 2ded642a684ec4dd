//! Typed lines, and the commands that mean the same everywhere.

use super::session::{Place, Session};
use super::view::{Flow, Help};
use crate::command::{self, Command, Mistake};
use crate::screen::{Tone, wrap};
use core_rules::wire::ClientMessage;
use std::iter::{once, repeat};

const COMMON_HELP: Help = &[
    ("say TEXT", "talk to everyone here"),
    ("tell PLAYER TEXT", "talk to one player"),
    ("top", "show the leaderboards"),
    ("ticket", "show your ticket"),
    ("quit", "stop playing (Ctrl-C and Ctrl-D do too)"),
];

impl Session {
    pub fn on_line(&mut self, line: &str) -> Flow {
        let command = command::parse(line);
        let is_for_class = matches!(
            command,
            Ok(Command::Reason(_) | Command::Answer(_)) | Err(Mistake::TooLong(_))
        );
        if self.view.is_over() && !is_for_class {
            self.view.on_exit(&mut self.context);
            self.context.stop_attending();
            self.go_to_lobby();
        }
        if self.view.on_line(line, &mut self.context) {
            return Flow::Continue;
        }
        let complaint = match command {
            Ok(command) => return self.on_command(command),
            Err(Mistake::Blank) => return Flow::Continue,
            Err(Mistake::Usage(usage)) => usage.into(),
            Err(Mistake::TooLong(refusal)) => refusal.to_string(),
            Err(Mistake::Unreadable(Some(meant))) => {
                format!("Not understood. Did you mean {meant}?")
            }
            Err(Mistake::Unreadable(None)) => {
                format!("Not understood. {}", self.view.hint(&self.context))
            }
        };
        self.context.complain(complaint);
        Flow::Continue
    }

    pub fn on_command(&mut self, command: Command) -> Flow {
        let context = &mut self.context;
        if let Some(flow) = self.view.on_command(&command, context) {
            return flow;
        }
        match command {
            Command::Quit => return Flow::Exit,
            Command::Say { to, text } => _ = context.send(ClientMessage::Say { text, to }),
            Command::Bot { count, strategy } => {
                context.send(ClientMessage::Bot { count, strategy });
            }
            Command::Top => _ = context.send(ClientMessage::Leaderboard),
            Command::List => _ = context.send(ClientMessage::Lobby),
            Command::Leave => self.is_leaving = context.send(ClientMessage::Leave),
            Command::Link(position) => {
                self.wanted_link = Some(position - 1);
                context.send(ClientMessage::Links);
            }
            Command::Ticket => context.print_ticket(),
            Command::Help => self.show_help(),
            Command::Join(_) | Command::Create(_) | Command::Watch(_) | Command::TicTacToe(_)
                if self.place != Place::Lobby =>
            {
                context.complain("You are already in a game. Type leave first.");
            }
            _ => context.complain(format!("Not now. {}", self.view.hint(context))),
        }
        Flow::Continue
    }

    fn show_help(&mut self) {
        let own = self.view.help();
        let common = COMMON_HELP.iter().filter(|common| own.iter().all(|own| own.0 != common.0));
        let room = self.context.columns().saturating_sub(20);
        for (command, what) in own.iter().chain(common) {
            let commands = once(*command).chain(repeat(""));
            for (command, words) in commands.zip(wrap(what, room)) {
                let line = Tone::Strong.line(format!("  {command:<18}")).and(Tone::Plain, words);
                self.context.screen.print(line);
            }
        }
    }
}
