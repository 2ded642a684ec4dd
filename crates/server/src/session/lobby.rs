//! The lobby's lists, links and chat.

use super::{Session, Venue};
use crate::context::Context;
use crate::lobby::{Lobby, Whereabouts};
use crate::table::Table;
use core_rules::limits::MAX_CHAT_CHARS;
use core_rules::wire::{Leaderboard, ServerMessage};
use core_rules::{Refusal, Text};
use std::sync::Arc;

impl Session {
    pub(super) fn about(&self, name: &str, context: &mut Context) -> Result<(), Refusal> {
        let about =
            name.parse().ok().and_then(|name| self.shared.lobby.lock().directory.about(&name));
        self.reply(ServerMessage::About(about.ok_or(Refusal::NoSuchGame)?), context);
        Ok(())
    }

    /// A browser is among friends from when it first asks for this.
    pub(super) fn show_lobby(&self, context: &mut Context) -> Result<(), Refusal> {
        // A game that the clock has just ended must not be in the list.
        self.table(context);
        let mut lobby = self.shared.lobby.lock();
        if let Some(player) = &self.player
            && lobby.players.get(player.id).is_some_and(|it| it.whereabouts == Whereabouts::Outside)
        {
            lobby.players.move_to(player.id, &self.peer, Whereabouts::AmongFriends);
        }
        self.reply(lobby.view(self.is_identified()), context);
        Ok(())
    }

    pub(super) fn show_leaderboard(&self, context: &mut Context) -> Result<(), Refusal> {
        self.table(context);
        self.classroom(context);
        context.send(&self.peer, leaderboard(&self.shared.lobby.lock(), context));
        Ok(())
    }

    pub(super) fn links(&self, context: &mut Context) -> Result<(), Refusal> {
        let name = match (self.table(context), self.classroom(context)) {
            (Some(table), _) => table.name(),
            (_, Some((room, ..))) => Some(room.name.clone()),
            _ => return Err(Refusal::NotInGame),
        };
        let links = name.map_or_default(|name| self.shared.site.links_to(&name));
        context.send(&self.peer, ServerMessage::Links { links });
        Ok(())
    }

    pub(super) fn say(
        &self,
        typed: &str,
        to: Option<&str>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let (player, text) = (self.player()?, checked(typed)?);
        let said = match (&self.venue, to) {
            (_, Some(recipient)) => return self.tell(recipient, text, context),
            (Venue::Table(table), _) => table.chat(player, &self.peer, &text, context),
            (Venue::Class(room, _), _) => room.chat(player.id, &self.peer, &text, context),
            (Venue::Nowhere, _) => None,
        };
        said.unwrap_or_else(|| {
            let mut lobby = self.shared.lobby.lock();
            lobby.check_games_are_on()?;
            lobby.players.move_to(player.id, &self.peer, Whereabouts::AmongFriends);
            lobby.chat(&context.chat_message(player, text, None), context)
        })
    }

    fn tell(&self, name: &str, text: Text, context: &mut Context) -> Result<(), Refusal> {
        if self.is_in_class() {
            return Err(Refusal::NoPrivateChat);
        }
        let lobby = self.shared.lobby.lock();
        lobby.check_games_are_on()?;
        let (recipient, peer) = lobby.players.recipient(name)?;
        let message = context.chat_message(self.player()?, text, Some(recipient.clone()));
        if context.writer.send_optional([peer], &message, context.now) == 0 {
            return Err(Refusal::RecipientFlooded);
        }
        if !Arc::ptr_eq(peer, &self.peer) {
            context.send(&self.peer, message);
        }
        Ok(())
    }
}

/// It names players, so it is empty while their list is off.
pub fn leaderboard(lobby: &Lobby<Table>, context: &Context) -> ServerMessage {
    let recorder = &context.services.recorder;
    ServerMessage::Leaderboard(if lobby.only_classes {
        Leaderboard::default()
    } else {
        recorder.leaderboard()
    })
}

fn checked(typed: &str) -> Result<Text, Refusal> {
    if typed.chars().count() > MAX_CHAT_CHARS {
        return Err(Refusal::ChatTooLong { max: MAX_CHAT_CHARS });
    }
    Some(Text::from(typed.trim())).filter(|text| !text.is_blank()).ok_or(Refusal::NothingToSay)
}
