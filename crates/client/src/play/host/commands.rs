//! What a host can type.

use super::students::Purpose;
use super::{Host, Phase, Question};
use crate::command::Command;
use crate::play::context::Context;
use crate::play::view::{Flow, Help};
use core_rules::wire::{ClientMessage, ConfigureRequest};

pub const HELP: Help = &[
    ("next", "open the next round"),
    ("next 1/2 median", "with another fraction, or the mean, median or maximum"),
    ("close", "close the round before all have answered"),
    ("missing", "show who has not answered"),
    ("list", "show every student, and who shares an address"),
    ("remove NAME #ID", "take these students out for good"),
    ("remove address N", "the same for all who share an address"),
    ("lock, unlock", "keep newcomers out, or let them in"),
    ("chat on, off", "let students chat, or not; chat alone shows the latest"),
    ("names off, on", "name nobody on this screen or among the winners"),
    ("link", "show the link and its QR code"),
    ("show", "show the last histogram again"),
    ("bot N", "rehearse with computer students"),
    ("end", "end the class"),
    ("quit", "the same; Ctrl-C twice leaves the class waiting for you"),
];

impl Host {
    pub(super) fn run_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        if self.phase != Phase::Running {
            return self.run_command_at_end(command, context);
        }
        self.is_result_fresh = false;
        // Any other command takes a question back.
        match (command, self.question.take()) {
            (Command::YesNo(true), Some(question)) => self.confirm(question, context),
            (Command::YesNo(false), Some(_)) => {}
            (Command::Quit, Some(Question::End)) => return Some(Flow::Exit),
            (Command::Quit, _) if !context.transport.is_connected() => return Some(Flow::Exit),
            (Command::End | Command::Leave | Command::Quit, _) => {
                self.question = Some(Question::End)
            }
            (Command::Ticket, _) => self.question = Some(Question::ShowTicket),
            (Command::Next { fraction, statistic }, _) => {
                let fraction = fraction.map(super::terms);
                let statistic = statistic.map(|statistic| statistic.name().into());
                context.send(ClientMessage::Next { fraction, statistic });
            }
            (Command::Close, _) => _ = context.send(ClientMessage::Close),
            (Command::List, _) => self.students.ask(Purpose::List, context),
            (Command::Missing, _) if self.class.table.open => {
                self.students.ask(Purpose::Missing, context)
            }
            (Command::Missing, _) => context.complain("No round is open."),
            (Command::Remove(selection), _) => {
                self.students.ask(Purpose::Select(selection.clone()), context);
            }
            (&Command::Lock(on), _) => configure(|change| change.locked = Some(on), context),
            (&Command::Chat(Some(on)), _) => configure(|change| change.chat = Some(on), context),
            (&Command::Names(on), _) => configure(|change| change.names = Some(on), context),
            (Command::Chat(None), _) => self.wall.show_chat(&self.class.table, context),
            (Command::Show, _) => self.redraw(context),
            (&Command::Link(position), _) => {
                self.wall.chosen_link = position - 1;
                self.wants_invitation = context.send(ClientMessage::Links);
            }
            _ => return None,
        }
        Some(Flow::Continue)
    }

    fn run_command_at_end(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        match command {
            Command::Next { .. } | Command::End | Command::Leave if self.phase == Phase::Saved => {
                return Some(Flow::Exit);
            }
            // The trend follows as soon as the files are whole.
            Command::Next { .. } | Command::End | Command::Leave => self.is_result_fresh = false,
            Command::Show => self.redraw(context),
            Command::Quit | Command::Help => return None,
            _ => context.complain("The class is over."),
        }
        Some(Flow::Continue)
    }

    fn confirm(&mut self, question: Question, context: &mut Context) {
        match question {
            Question::End => {
                self.phase = Phase::Ending;
                context.send_if_connected(ClientMessage::End);
            }
            Question::ShowTicket => context.print_ticket(),
            Question::Remove(students) => self.students.remove(students, context),
        }
    }
}

fn configure(change: impl FnOnce(&mut ConfigureRequest), context: &mut Context) {
    let mut request = ConfigureRequest::default();
    change(&mut request);
    context.send(ClientMessage::Configure(Box::new(request)));
}
