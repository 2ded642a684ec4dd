use super::{Session, Stop};
use crate::hall::Errand;
use core_rules::wire::{MAX_CHAT_CHARS, ServerMessage};
use core_rules::{Code, Player, Refusal, Text};
use std::sync::Arc;

impl Session {
    /// A refused message costs its sender none of their allowance.
    pub(super) fn say(
        &mut self,
        text: &str,
        to: Option<&str>,
        errand: &mut Errand,
    ) -> Result<(), Stop> {
        let (player, text) = (self.player()?.clone(), check(text)?);
        let (hall, id) = (errand.hall, player.id);
        let allowance = hall.lobby.lock().speakers.of(id, errand.now).less_one(errand.now)?;
        let chat =
            |to: Option<Player>| ServerMessage::Chat { player, text, private: to.is_some(), to };
        if let Some(name) = to {
            let lobby = hall.lobby.lock();
            let (recipient, link) = lobby.roster.find(name)?;
            let sender = (!Arc::ptr_eq(link, &self.link)).then_some(&self.link);
            errand.post.send_all([link].into_iter().chain(sender), &chat(Some(recipient.clone())));
        } else {
            let message = chat(None);
            let said = self.at_table(errand, |game, scene, _, _| {
                (!game.is_queue()).then(|| scene.chat(&message))
            });
            said?.flatten().unwrap_or_else(|| hall.lobby.lock().chat(errand, &message))?;
        }
        hall.lobby.lock().speakers.keep(id, allowance, errand.now);
        Ok(())
    }
}

fn check(raw: &str) -> Result<Text, Refusal> {
    let text = Text::from(raw.trim());
    if raw.chars().count() > MAX_CHAT_CHARS {
        return Err(
            Code::OutOfRange.because(format!("A message has at most {MAX_CHAT_CHARS} characters."))
        );
    }
    if text.as_str().trim().is_empty() {
        return Err(Code::BadRequest.because("There is nothing to say in that message."));
    }
    Ok(text)
}
