//! The requests of one who has a seat.

use super::{Handling, Session, not_in_game};
use crate::quota::Quota;
use crate::shared::Context;
use crate::table::Table;
use core_rules::bot::Strategy;
use core_rules::class::MAX_STUDENTS;
use core_rules::wire::{ClientMessage, Role, ServerMessage};
use core_rules::{Code, Refusal};
use std::sync::Arc;

impl Session {
    pub(super) fn play(
        &mut self,
        request: &ClientMessage,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let quotas = &context.shared.quotas;
        let opens_round = matches!(request, ClientMessage::Next { .. });
        if opens_round {
            quotas.check(self.address, Quota::Rounds, 1, context.now)?;
        }
        if matches!(request, ClientMessage::Configure { .. } | ClientMessage::Answer { .. }) {
            self.charge_costly(context)?;
        }
        let table = self.table.as_ref().ok_or_else(not_in_game)?;
        let played = table.request(self.player()?, &self.link, request, context);
        played.ok_or_else(not_in_game)?.map_err(|refusal| self.discreet(refusal, context))?;
        if opens_round {
            quotas.spend(self.address, Quota::Rounds, 1, context.now);
        }
        if matches!(request, ClientMessage::Move { .. }) {
            self.moves_owed = self.moves_owed.saturating_sub(1);
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, context: &mut Context) -> Result<Handling, Refusal> {
        let table = self.table.as_ref().ok_or_else(not_in_game)?;
        table.leave(self.player()?, &self.link, context).ok_or_else(not_in_game)?;
        self.carry_out_in_turn(Ok(ClientMessage::Lobby), context)
    }

    pub(super) fn add_bots(
        &self,
        count: Option<i64>,
        strategy: Option<&str>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let (table, role) = self.seat(context)?;
        let Ok(count @ 1..=MAX_STUDENTS) = usize::try_from(count.unwrap_or(1)) else {
            let why = format!("Ask for 1 to {MAX_STUDENTS} computer players.");
            return Err(Code::OutOfRange.because(why));
        };
        let strategy = strategy.map(str::parse).transpose()?;
        self.seat_bots(table, role, &vec![strategy; count], context)
    }

    pub(super) fn seat_bots(
        &self,
        table: &Arc<Table>,
        role: Role,
        strategies: &[Option<Strategy>],
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let (quotas, count) = (&context.shared.quotas, strategies.len());
        quotas.check(self.address, Quota::ComputerPlayers, count, context.now)?;
        table.add_bots(role, strategies, context)?;
        quotas.spend(self.address, Quota::ComputerPlayers, count, context.now);
        Ok(())
    }

    pub(super) fn links(&self, context: &mut Context) -> Result<(), Refusal> {
        self.charge_costly(context)?;
        let (table, _) = self.seat(context)?;
        let links = table.info.name.as_ref().map(|name| context.shared.site.links_to(name));
        context.send(&self.link, ServerMessage::Links { links: links.unwrap_or_default() });
        Ok(())
    }

    fn seat(&self, context: &mut Context) -> Result<(&Arc<Table>, Role), Refusal> {
        self.table.as_ref().zip(self.role(context)).ok_or_else(not_in_game)
    }
}
