//! `gamebot`. Each bot is an ordinary client with a connection of its own, and one event loop runs
//! them all.

mod player;
mod signals;

use crate::net::{Connection, NetEvent, ServerOption};
use anyhow::{Result, bail};
use core_rules::GameName;
use core_rules::bot::{Dice, Strategy};
use crossbeam_channel::{Receiver, Sender, select_biased, unbounded};
use player::{BotPlayer, State};
use rand::SeedableRng;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

/// How long a bot waits for a partner or a second player before it gives up.
const MAX_WAIT_ALONE: Duration = Duration::from_mins(10);
/// How long to wait after `bye` for the server to close, which shows that it was heard.
const CLOSE_TIME: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub enum Game {
    /// In the named room, or else with anyone.
    TicTacToe(Option<GameName>),
    /// In the named game or class, or else a default game.
    TwoThirds(Option<GameName>),
}

pub struct Settings {
    pub game: Game,
    pub count: usize,
    pub games: u32,
    /// `None` is the game's default.
    pub strategy: Option<Strategy>,
    pub seed: u64,
}

struct Runner {
    bots: Vec<BotPlayer>,
    /// How many of them have a seat, or have asked for one.
    busy: usize,
    /// Each with its bot's index.
    events: Receiver<(usize, NetEvent)>,
    signals: Receiver<()>,
    /// When next to look for a bot that nobody has come to play with.
    alone_check: Instant,
}

pub fn run(settings: &Settings, server: &ServerOption) -> Result<()> {
    let _ = rlimit::increase_nofile_limit(settings.count as u64 + 64);
    let first = server.locate()?.only()?;
    let (sender, events) = unbounded();
    let mut runner = Runner {
        bots: Vec::new(),
        busy: 0,
        events,
        signals: signals::listen()?,
        alone_check: Instant::now() + MAX_WAIT_ALONE,
    };
    let ended = runner.connect(settings, first, &sender).and_then(|()| runner.play(settings));
    runner.close();
    ended
}

impl Runner {
    fn connect(
        &mut self,
        settings: &Settings,
        first: Connection,
        events: &Sender<(usize, NetEvent)>,
    ) -> Result<()> {
        let endpoint = first.endpoint.clone();
        let mut first = Some(first);
        let mut dice = Dice::seed_from_u64(settings.seed);
        while self.bots.len() < settings.count && self.signals.is_empty() {
            let connection = first.take().map_or_else(|| Connection::reopen(&endpoint), Ok)?;
            let index = self.bots.len();
            let events = events.clone();
            let report = move |event| drop(events.send((index, event)));
            let dice = Dice::from_rng(&mut dice);
            self.bots.push(BotPlayer::sign_in(index + 1, settings, dice, connection, report)?);
        }
        Ok(())
    }

    /// A tic-tac-toe pair replays at its table, so it is seated once. Each 2/3 game has new seats.
    fn play(&mut self, settings: &Settings) -> Result<()> {
        while self.bots.iter().any(|bot| bot.state == State::Unseated) {
            if self.seat_all(&settings.game)?.is_break() || self.play_tables()?.is_break() {
                return Ok(());
            }
        }
        for bot in self.bots.iter().filter(|bot| bot.state == State::Seated) {
            bot.say("left over, with nobody to play");
        }
        Ok(())
    }

    /// One after another, and none plays until all are seated. So a seed gives the same tables
    /// every time, and the first two do not start a game without the rest.
    fn seat_all(&mut self, game: &Game) -> Result<ControlFlow<()>> {
        for index in 0..self.bots.len() {
            if self.bots[index].state == State::Unseated {
                self.bots[index].ask_for_seat(game);
                self.busy += 1;
            }
            while self.bots[index].state == State::Seating {
                if self.handle_next_event()?.is_break() {
                    return Ok(Break(()));
                }
            }
        }
        Ok(Continue(()))
    }

    fn play_tables(&mut self) -> Result<ControlFlow<()>> {
        self.alone_check = Instant::now() + MAX_WAIT_ALONE;
        self.bots.iter_mut().for_each(BotPlayer::act);
        if let Some(last) = self.bots.last().filter(|last| last.is_alone()) {
            last.say("waiting for someone to play with");
        }
        while self.busy > 0 && !self.is_one_left_over() {
            match self.handle_next_event()? {
                Continue(index) => self.bots[index].act(),
                Break(()) => return Ok(Break(())),
            }
        }
        Ok(Continue(()))
    }

    fn is_one_left_over(&self) -> bool {
        self.busy == 1 && self.bots.len() > 1 && self.bots.iter().any(BotPlayer::is_alone)
    }

    /// Gives the index of the bot whose event it was, or breaks on a signal.
    fn handle_next_event(&mut self) -> Result<ControlFlow<(), usize>> {
        loop {
            select_biased! {
                recv(self.signals) -> _ => return Ok(Break(())),
                recv(self.events) -> event => {
                    let (index, event) = event?;
                    let bot = &mut self.bots[index];
                    let was_busy = bot.is_busy();
                    bot.on_event(event)?;
                    if was_busy && !bot.is_busy() {
                        self.busy -= 1;
                    }
                    return Ok(Continue(index));
                }
                default(self.alone_check.duration_since(Instant::now())) => {
                    if let Some(bot) = self.bots.iter().find(|bot| bot.is_alone()) {
                        bail!("nobody came to play with {} for 10 minutes.", bot.nickname);
                    }
                    self.alone_check += MAX_WAIT_ALONE;
                }
            }
        }
    }

    /// Gives every seat up.
    fn close(&mut self) {
        let mut open = self.bots.iter_mut().map(BotPlayer::say_bye).filter(|&sent| sent).count();
        let until = Instant::now() + CLOSE_TIME;
        while open > 0 {
            match self.events.recv_deadline(until) {
                Ok((index, NetEvent::Broken(_))) if self.bots[index].is_connected() => open -= 1,
                Ok(_) => {}
                Err(_) => return,
            }
        }
    }
}
