//! The computer players that the server runs. Each is a seat like any other, with no socket or
//! thread: it sees the seat's messages, and its requests are made when the table's alarm rings.

use super::seats::{Occupant, Seat};
use super::{Locked, Table};
use crate::context::Context;
use crate::games::{Arrival, Audience, Client, Input, Phase};
use crate::transport::Peer;
use core_rules::bot::{Bot, Dice, Strategy};
use core_rules::wire::ServerMessage;
use core_rules::{Kind, Player, PlayerId, Refusal, Role};
use rand::SeedableRng;
use std::sync::Arc;
use std::time::Instant;

impl Table {
    /// Gives `None` if the asker has no seat here.
    pub fn add_bots(
        self: &Arc<Self>,
        asker: PlayerId,
        peer: &Arc<Peer>,
        count: usize,
        strategy: Option<Strategy>,
        context: &mut Context,
    ) -> Option<Result<(), Refusal>> {
        let plays = match self.kind {
            Kind::TicTacToe => Strategy::plays_tictactoe,
            Kind::TwoThirds | Kind::Class => Strategy::plays_twothirds,
        };
        self.at_seat(asker, peer, context, |table, role| {
            if !strategy.is_none_or(plays) {
                return Err(Refusal::OtherGamesStrategy);
            }
            table.state.game.check_bots(role, count)?;
            (0..count).try_for_each(|_| table.add_bot(strategy))
        })
    }
}

impl Locked<'_, '_> {
    fn add_bot(&mut self, strategy: Option<Strategy>) -> Result<(), Refusal> {
        let number = self.state.seats.bots(Audience::All).count() + 1;
        let player = Player::computer(self.context.services.new_player_id(), number);
        let bot = Bot::new(player.id, strategy, Dice::from_rng(&mut rand::rng()));
        let holder = Arrival { player, role: Role::Player, client: Client::Computer, stays: false };
        let effects = self.state.game.handle(Input::Join(&holder), self.context.now)?;
        self.state.seats.put(Seat { holder, occupant: Occupant::Bot(Box::new(bot)) });
        self.carry_out(effects);
        Ok(())
    }

    pub(super) fn tell_bots(&mut self, audience: Audience, message: &ServerMessage) {
        for (_, bot) in self.state.seats.bots(audience) {
            bot.observe(message);
            if bot.wants_to_act() {
                self.state.bots_asked_at.get_or_insert(self.context.now);
            }
        }
    }

    pub(super) fn bots_act_at(&self) -> Option<Instant> {
        let (asked_at, settings) = (self.state.bots_asked_at?, &self.context.services.settings);
        let time_limit = settings.move_time.min(settings.round_time);
        Some(asked_at + self.state.game.thinking_time().min(time_limit / 2))
    }

    pub(super) fn let_bots_act(&mut self) {
        self.state.bots_asked_at = None;
        let bots = self.state.seats.bots(Audience::All);
        let requests: Vec<_> =
            bots.filter_map(|(player, bot)| Some((player.clone(), bot.act()?))).collect();
        for (player, request) in &requests {
            // A refusal means that the game has moved on while the bot was thinking.
            let _ = self.input(Input::Request(player, request));
        }
    }

    /// Computer players do not play on among themselves.
    pub(super) fn dismiss_lonely_bots(&mut self) {
        let is_person =
            |it: &Seat| it.holder.client != Client::Computer && it.holder.role == Role::Player;
        while !self.state.seats.iter().any(is_person) && self.state.game.phase() != Phase::Over {
            let Some(id) = self.state.seats.bots(Audience::All).next().map(|(bot, _)| bot.id)
            else {
                return;
            };
            self.leave(id);
        }
    }
}
