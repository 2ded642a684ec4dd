use super::Session;
use crate::rate_limit::Rate;
use crate::shared::Context;
use core_rules::wire::MAX_CHAT_CHARS;
use core_rules::{Code, Refusal, Text};
use std::sync::Arc;

const SPEAKER: Rate = Rate::per_second(10, 2);

impl Session {
    /// A refused message does not count against its sender's rate.
    pub(super) fn say(
        &self,
        text: &str,
        to: Option<&str>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let player = self.player()?;
        let text = checked(text)?;
        let lobby = &context.shared.lobby;
        let table = self.table.as_ref();
        table
            .and_then(|table| table.check_chat(player, &self.link, to.is_some(), context))
            .transpose()?;
        lobby.lock().speakers.check(player.id, SPEAKER, 1, context.now)?;
        if let Some(recipient) = to {
            self.tell(recipient, text, context)?;
        } else if let Some(said) = table.and_then(|t| t.chat(player, &self.link, &text, context)) {
            said?;
        } else {
            let message = context.chat_message(player, text, None, false);
            lobby.lock().chat(&message, context)?;
        }
        lobby.lock().speakers.spend(player.id, SPEAKER, 1, context.now);
        Ok(())
    }

    fn tell(&self, name: &str, text: Text, context: &mut Context) -> Result<(), Refusal> {
        let lobby = context.shared.lobby.lock();
        let (entry, link) = lobby.roster.find(name)?;
        let (recipient, link, table) = (entry.player.clone(), link.clone(), entry.table.clone());
        drop(lobby);
        table.and_then(|table| table.check_chat(&recipient, &link, true, context)).transpose()?;
        let message = context.chat_message(self.player()?, text, Some(recipient), false);
        if context.writer.send_optional([&link], &message, context.now) == 0 {
            let why = "They are being sent more than they can take. Wait a moment.";
            return Err(Code::RateLimited.because(why));
        }
        if !Arc::ptr_eq(&link, &self.link) {
            context.writer.send([&self.link], &message);
        }
        Ok(())
    }
}

fn checked(raw: &str) -> Result<Text, Refusal> {
    let text = Text::from(raw.trim());
    if raw.chars().count() > MAX_CHAT_CHARS {
        let why = format!("A message has at most {MAX_CHAT_CHARS} characters.");
        return Err(Code::OutOfRange.because(why));
    }
    if text.is_blank() {
        return Err(Code::BadRequest.because("There is nothing to say in that message."));
    }
    Ok(text)
}
