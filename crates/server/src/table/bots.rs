//! The computer players that the server runs. Each is a seat like any other, with no socket or
//! thread: it sees the seat's messages, and its requests are made when the table's alarm rings.

use super::seats::{Occupant, Seat};
use super::{Locked, Table};
use crate::games::{Arrival, Audience, Input};
use crate::shared::Context;
use core_rules::bot::{Bot, Dice, Strategy};
use core_rules::wire::{Role, ServerMessage};
use core_rules::{Code, Kind, Player, PlayerId, Refusal};
use rand::SeedableRng;
use std::sync::Arc;
use std::time::Duration;

/// Long enough for a person to see what has just happened.
const THINKING_TIME: Duration = Duration::from_millis(700);

impl Table {
    /// `asker` is the role of whoever wants them.
    pub fn add_bots(
        self: &Arc<Self>,
        asker: Role,
        strategies: &[Option<Strategy>],
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let plays = match self.info.kind {
            Kind::TicTacToe => Strategy::plays_tictactoe,
            Kind::TwoThirds | Kind::Class => Strategy::plays_twothirds,
        };
        if !strategies.iter().copied().flatten().all(plays) {
            return Err(Code::OutOfRange.because("That strategy is for the other game."));
        }
        let added = self.lock(context, |table| {
            let Some(game) = &table.state.game else { return Ok(()) };
            game.check_bots(asker, strategies.len())?;
            strategies.iter().try_for_each(|&strategy| table.add_bot(strategy))
        });
        added.unwrap_or(Ok(()))
    }

    /// The strategy of each computer player that has sat here.
    pub fn bot_strategies(&self) -> Vec<Option<Strategy>> {
        self.state.lock().bot_strategies.clone()
    }
}

impl Locked<'_, '_> {
    fn add_bot(&mut self, strategy: Option<Strategy>) -> Result<(), Refusal> {
        let nickname = format!("bot{}", self.state.bot_strategies.len() + 1).parse()?;
        let id = self.context.shared.new_player_id();
        let player = Player { bot: true, ..Player::new(id, Some(nickname)) };
        let mut arrival = Arrival::new(player.clone(), Role::Player, None);
        arrival.answer = Some(format!("computer player {id}"));
        let Some(game) = &mut self.state.game else { return Ok(()) };
        let effects = game.handle(Input::Join(&arrival), self.context.now)?;
        self.seat_bot(player, strategy);
        self.carry_out(effects);
        Ok(())
    }

    pub(super) fn seat_bot(&mut self, player: Player, strategy: Option<Strategy>) {
        let bot = Bot::new(player.id, strategy, Dice::from_rng(&mut rand::rng()));
        let occupant = Occupant::Bot(Box::new(bot));
        self.state.seats.put(Seat { player, role: Role::Player, occupant });
        self.state.bot_strategies.push(strategy);
    }

    pub(super) fn tell_bots(&mut self, audience: Audience, message: &ServerMessage) {
        for (_, bot) in self.state.seats.bots(audience) {
            bot.observe(message);
            if bot.wants_to_act() && self.state.bots_act_at.is_none() {
                let settings = &self.context.shared.settings;
                let time_limit = settings.move_time.min(settings.round_time);
                self.state.bots_act_at = Some(self.context.now + THINKING_TIME.min(time_limit / 2));
            }
        }
    }

    pub(super) fn let_bots_act(&mut self) {
        if self.state.bots_act_at.take_if(|at| *at <= self.context.now).is_none() {
            return;
        }
        let bots = self.state.seats.bots(Audience::All);
        let requests: Vec<_> =
            bots.filter_map(|(player, bot)| Some((player.clone(), bot.act()?))).collect();
        for (player, request) in &requests {
            // A refusal means that the game has moved on while the bot was thinking.
            let _ = self.input(Input::Request(player, Role::Player, request));
        }
    }

    /// Computer players do not play on among themselves.
    pub(super) fn dismiss_lonely_bots(&mut self) {
        let seats = &self.state.seats;
        if !seats.has_bots()
            || seats.iter().any(|seat| !seat.is_bot() && seat.role != Role::Watcher)
        {
            return;
        }
        let bots: Vec<PlayerId> =
            self.state.seats.bots(Audience::All).map(|(player, _)| player.id).collect();
        for id in bots {
            self.leave(id);
        }
    }
}
