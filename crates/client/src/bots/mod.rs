//! Computer players. They are ordinary clients, with a thread and a connection each.
//!
//! The main thread seats them one after another, and none plays until all are seated. So a seed
//! gives the same tables every time, and the first two do not start a game without the rest.

mod bot;
mod strategy;

pub use strategy::Strategy;

use crate::net::{Connection, ServerOption};
use anyhow::{Context, Result, anyhow};
use bot::Bot;
use core_rules::wire::ClientMessage;
use core_rules::{Code, GameName};
use rand::SeedableRng;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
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
        for sitting in 0..sittings {
            let seat = |bot: &mut Bot| {
                let mut connection = Connection::reopen(address, &server_id)?;
                self.seat(bot, &mut connection, sitting > 0).map(|()| connection)
            };
            if !sit_and_play(&mut bots, seat, games_each)? {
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
        match (bot.sit(connection, &ClientMessage::Join { name: name.clone() })?, name) {
            // A named game vanishes when it ends, so the next one has to be made anew.
            (Err(refusal), Some(name)) if may_create && refusal.code == Code::NoSuchGame => {
                Ok(bot.sit(connection, &ClientMessage::Create { name })??)
            }
            (seated, name) => seated
                .with_context(|| format!("cannot join {}", name.as_deref().unwrap_or("a game"))),
        }
    }
}

/// Says whether there can be another sitting.
fn sit_and_play(
    bots: &mut [Bot],
    seat: impl Fn(&mut Bot) -> Result<Connection>,
    games: u32,
) -> Result<bool> {
    let all_seated = &AtomicBool::new(false);
    thread::scope(|scope| {
        let (mut outboxes, mut threads) = (Vec::new(), Vec::new());
        let seating = bots.iter_mut().try_for_each(|bot| -> Result<()> {
            let mut connection = seat(bot)?;
            outboxes.push(connection.outbox().clone());
            let play = move || bot.play(&mut connection, games, all_seated);
            threads.push(thread::Builder::new().stack_size(256 * 1024).spawn_scoped(scope, play)?);
            Ok(())
        });
        all_seated.store(true, SeqCst);
        // The answer to either wakes a bot, which then sees the flag.
        let go = if seating.is_ok() { ClientMessage::Leaderboard } else { ClientMessage::Bye };
        outboxes.iter().for_each(|outbox| outbox.send(&go));
        let ends: Vec<_> = threads
            .into_iter()
            .map(|bot| bot.join().map_err(|_| anyhow!("a bot panicked"))?)
            .collect();
        seating?;
        ends.into_iter().try_fold(true, |go_on, end| Ok(go_on & end?))
    })
}
