//! What a host can ask for.

use super::Class;
use crate::games::game::not_for_this_game;
use crate::games::{Audience, Effect};
use crate::records::Change;
use core_rules::class::Options;
use core_rules::twothirds::{Rule, Warnings};
use core_rules::wire::{ClientMessage, ServerMessage};
use core_rules::{Code, Outcome, PlayerId, Refusal};
use std::time::Instant;

impl Class {
    pub(super) fn control(
        &mut self,
        request: &ClientMessage,
        now: Instant,
    ) -> Result<Vec<Effect>, Refusal> {
        match request {
            ClientMessage::Next { fraction, statistic } => {
                let rule = self.rules.rule().changed(*fraction, statistic.as_deref())?;
                self.open_round(rule, now)
            }
            ClientMessage::Close => self.close_round(now),
            ClientMessage::End => Ok(self.end_by_host(now)),
            ClientMessage::Configure { locked, chat, names } => {
                let old = self.rules.options;
                let options = Options {
                    locked: locked.unwrap_or(old.locked),
                    chat: chat.unwrap_or(old.chat),
                    names: names.unwrap_or(old.names),
                };
                Ok(self.configure(options, now))
            }
            ClientMessage::Students => Ok(vec![self.list_students()]),
            ClientMessage::Remove { players } => self.remove(players, now),
            _ => Err(not_for_this_game()),
        }
    }

    fn open_round(&mut self, rule: Rule, now: Instant) -> Result<Vec<Effect>, Refusal> {
        self.rules.open_round(rule)?;
        let round = ServerMessage::Round {
            game: self.id(),
            round: self.rules.round(),
            ms_left: None,
            rule,
            warnings: Warnings::default(),
        };
        let mut effects =
            vec![self.save(Outcome::Running, now), Effect::Send(Audience::All, round)];
        effects.extend(self.report_progress(now));
        Ok(effects)
    }

    fn configure(&mut self, options: Options, now: Instant) -> Vec<Effect> {
        let configured = ServerMessage::Configured(options);
        let old = std::mem::replace(&mut self.rules.options, options);
        if options == old {
            return vec![Effect::Send(self.host(), configured)];
        }
        let mut effects =
            vec![self.save(Outcome::Running, now), Effect::Send(Audience::All, configured)];
        if options.names != old.names {
            effects.extend(self.report_progress(now));
        }
        effects
    }

    /// Those who are not in the class are passed over: they may just have been removed.
    fn remove(&mut self, students: &[PlayerId], now: Instant) -> Result<Vec<Effect>, Refusal> {
        let game = self.id();
        let mut effects = Vec::new();
        for &id in students {
            let was_in = self.rules.is_student(id);
            let Some(member) = self.rules.remove(id) else { continue };
            let left = ServerMessage::Left { player: member.player.clone() };
            effects.push(Effect::Save(Change::Member(game, Box::new(member))));
            if was_in {
                self.attendance.left(id);
                effects.push(Effect::Send(Audience::One(id), ServerMessage::Removed { game }));
                effects.push(Effect::Unseat(id));
                effects.push(Effect::Send(self.host(), left));
            }
        }
        if effects.is_empty() {
            return Err(Code::NoSuchPlayer.because("None of those is in the class."));
        }
        effects.push(self.list_students());
        effects.extend(self.report_progress(now));
        Ok(effects)
    }
}
