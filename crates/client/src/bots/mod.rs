//! Computer players. They are ordinary clients, with a thread and a connection each.

mod bot;
mod stage;
mod strategy;

pub use strategy::Strategy;

use crate::net::{Connection, ServerOption};
use anyhow::{Context, Result};
use bot::Bot;
use core_rules::wire::ClientMessage;
use core_rules::{Code, GameName};
use rand::SeedableRng;
use stage::Stage;
use std::sync::Arc;
use strategy::Dice;

pub enum Game {
    TicTacToe,
    /// In the named game or class, or else a default game.
    TwoThirds(Option<GameName>),
}

pub struct Troupe {
    pub game: Game,
    pub count: usize,
    pub games: u32,
    pub strategy: Strategy,
    pub seed: u64,
}

impl Troupe {
    pub fn run(&self, server: &ServerOption) -> Result<()> {
        let _ = rlimit::increase_nofile_limit(self.count as u64 + 64);
        let Connection { address, server_id, .. } = server.locate()?.only()?;
        let mut dice = Dice::seed_from_u64(self.seed);
        let new_bot =
            |number| Bot::new(format!("bot{number}"), self.strategy, Dice::from_rng(&mut dice));
        let mut bots: Vec<_> = (1..=self.count).map(new_bot).collect();
        // A tic-tac-toe pair replays at its table. Each 2/3 game is a new sitting.
        let (sittings, games_each) = match self.game {
            Game::TicTacToe => (1, self.games),
            Game::TwoThirds(_) => (self.games, 1),
        };
        let stage = Arc::new(Stage::default());
        let interrupted = stage.clone();
        ctrlc::set_handler(move || interrupted.quit()).context("cannot handle signals")?;
        for sitting in 0..sittings {
            let seat = |bot: &mut Bot| {
                let mut connection = Connection::reopen(address, &server_id)?;
                self.seat(bot, &mut connection, sitting > 0).map(|()| connection)
            };
            if !stage.sit_and_play(&mut bots, seat, games_each)? {
                break;
            }
        }
        Ok(())
    }

    fn seat(&self, bot: &mut Bot, connection: &mut Connection, may_create: bool) -> Result<()> {
        let Game::TwoThirds(name) = &self.game else {
            bot.sign_in(connection, false)?;
            return Ok(bot.sit(connection, &ClientMessage::Pair)??);
        };
        bot.sign_in(connection, true)?;
        let name = name.as_ref().map(GameName::to_string);
        let join = ClientMessage::Join { name: name.clone() };
        let mut seated = bot.sit(connection, &join)?;
        // A named game vanishes when it ends, so the next has to be made anew, by us or by others.
        while let (Err(refusal), Some(name), true) = (&seated, name.clone(), may_create) {
            seated = match refusal.code {
                Code::NoSuchGame => bot.sit(connection, &ClientMessage::Create { name })?,
                Code::NameTaken => bot.sit(connection, &join)?,
                _ => break,
            };
        }
        seated.with_context(|| format!("cannot join {}", name.as_deref().unwrap_or("a game")))
    }
}
