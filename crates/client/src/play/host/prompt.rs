//! What a host is asked.

use super::{Host, Phase, Question};
use crate::draw::count;
use crate::play::context::Context;
use crate::screen::Prompt;

impl Host {
    pub(super) fn current_prompt(&self, context: &Context) -> Prompt {
        let round = self.class.table.round;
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
            _ if self.class.table.open => {
                Prompt::asking("Type close to end the round early: ", ("class", 0))
            }
            _ if self.class.table.sealed => {
                Prompt::asking("Type close to reveal the result: ", ("class", 0))
            }
            _ => {
                let text =
                    format!("Type next to open round {}, or help: ", round.saturating_add(1));
                Prompt::asking(text, ("class", 0))
            }
        };
        if context.screen.is_terminal() {
            prompt.status = self.wall.footer(&self.class.table, self.download.csv_name(), context);
            prompt.hides_chat = true;
        }
        prompt
    }

    pub(super) fn current_hint(&self) -> &'static str {
        match self.phase {
            _ if self.question.is_some() => "Please answer YES or NO.",
            Phase::Running if self.class.table.open || self.class.table.sealed => {
                "Type close, or help."
            }
            Phase::Running | Phase::Saved => "Type next, or help.",
            Phase::Ending | Phase::Saving => "The class is ending.",
        }
    }

    fn question_text(&self, question: &Question) -> String {
        match question {
            Question::End if self.class.table.open => "Close this round and end the class?".into(),
            Question::End => "End the class for everyone?".into(),
            Question::ShowTicket => "Whoever reads your ticket can take the class. Show it?".into(),
            Question::Remove(students) => {
                format!("Remove {} for good?", count(students.len(), "student"))
            }
        }
    }
}
