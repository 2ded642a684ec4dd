//! The six-seat game of Guess 2/3: gathering, timed rounds, and watchers.

use super::game::{ms_until, not_for_this_game, read_guess};
use super::start::Start;
use super::{Arrival, Audience, Effect, Game, GameIds, Input, Occupancy, Parting};
use crate::Settings;
use crate::rate_limit::{Rate, RateLimit};
use crate::records::{Change, GameRecord, Play, RoundRecord};
use core_rules::twothirds::{
    self as rules, Guess, MAX_PLAYERS, MIN_PLAYERS, RoundResult, Rule, STARTING_POINTS,
};
use core_rules::wire::{ClientMessage, Role, ServerMessage, Standing, TableView, TwoThirdsTable};
use core_rules::{Code, Ending, GameName, Outcome, Player, PlayerId, Refusal};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Everyone at the table is told of each, so any number of tickets must not be able to flood them.
const ARRIVALS: Rate = Rate::per_second(120, 10);

pub struct TwoThirds {
    name: GameName,
    ids: GameIds,
    start_wait: Duration,
    round_time: Duration,
    /// How long the seat of a broken connection is kept.
    grace: Duration,
    /// The players at the table, in order of arrival, and whether each is ready.
    players: Vec<(Player, bool)>,
    /// The end of the countdown, then of the open round.
    deadline: Option<Instant>,
    /// Before the start: since when there has been no reason to wait for the countdown.
    can_start_at: Option<Instant>,
    /// When each kept seat runs out, earliest first.
    kept: VecDeque<(Instant, PlayerId)>,
    arrivals: RateLimit,
    running: Option<Running>,
}

struct Running {
    start: Start,
    rules: rules::Game,
    closed_rounds: Vec<RoundRecord>,
    /// Who has left during the open round.
    left: Vec<PlayerId>,
    last_result: Option<RoundResult>,
}

impl TwoThirds {
    pub fn new(name: GameName, ids: GameIds, settings: &Settings) -> Self {
        Self {
            name,
            ids,
            start_wait: settings.start_wait,
            round_time: settings.round_time,
            grace: settings.silence_limit(),
            players: Vec::new(),
            deadline: None,
            can_start_at: None,
            kept: VecDeque::new(),
            arrivals: RateLimit::default(),
            running: None,
        }
    }

    fn join(&mut self, arrival: &Arrival, now: Instant) -> Result<Vec<Effect>, Refusal> {
        let Arrival { player, role, .. } = arrival;
        let name = &self.name;
        if *role == Role::Watcher && self.running.is_none() {
            let why = format!("{name} has not started, so it can be joined but not watched.");
            return Err(Code::NotStarted.because(why));
        }
        if *role == Role::Watcher {
            return Ok(vec![self.show(player.id, *role, now)]);
        }
        if !self.occupancy().open {
            let why = format!("{name} has started, so it can be watched but not joined.");
            return Err(Code::GameLocked.because(why));
        }
        self.arrivals.take(ARRIVALS, 1, now)?;
        self.players.push((player.clone(), false));
        let joined = ServerMessage::Joined { player: player.clone() };
        let mut effects = vec![Effect::Send(Audience::AllBut(player.id), joined)];
        effects.extend(self.gather(now));
        Ok(effects)
    }

    fn leave(&mut self, id: PlayerId, now: Instant) -> Vec<Effect> {
        let mut effects = vec![Effect::Unseat(id)];
        let Some(index) = self.players.iter().position(|(player, _)| player.id == id) else {
            return effects;
        };
        let (player, _) = self.players.remove(index);
        effects.push(Effect::Send(Audience::All, ServerMessage::Left { player }));
        let Some(game) = &mut self.running else {
            effects.extend(self.gather(now));
            return effects;
        };
        if game.rules.leave(id) {
            game.left.push(id);
            effects.extend(self.advance(false, now));
        }
        effects
    }

    fn disconnect(&mut self, player: &Player, how: Parting, now: Instant) -> Vec<Effect> {
        // A guest has no ticket to come back with.
        if self.running.is_none() || how != Parting::Broken || player.is_guest() {
            return self.leave(player.id, now);
        }
        self.kept.push_back((now + self.grace, player.id));
        Vec::new()
    }

    fn ready(&mut self, player: &Player, now: Instant) -> Result<Vec<Effect>, Refusal> {
        if self.running.is_some() {
            return Err(Code::GameLocked.because("The game has already started."));
        }
        match self.players.iter_mut().find(|(other, _)| other == player) {
            Some((_, ready @ false)) => {
                *ready = true;
                Ok(self.gather(now))
            }
            // Nothing has changed, so a flood of these reaches nobody else.
            _ => Ok(vec![self.show(player.id, Role::Player, now)]),
        }
    }

    fn guess(
        &mut self,
        player: PlayerId,
        round: i64,
        value: Guess,
        now: Instant,
    ) -> Result<Vec<Effect>, Refusal> {
        let Some(game) = &mut self.running else {
            return Err(Code::WrongRound.because("The game has not started yet."));
        };
        game.rules.pick(player, round, value)?;
        let guessed = ServerMessage::Guessed { round: game.rules.round(), value, saved: None };
        let mut effects = vec![Effect::Send(Audience::One(player), guessed)];
        effects.extend(self.advance(false, now));
        Ok(effects)
    }

    /// Deals with the earliest deadline.
    fn expire(&mut self, now: Instant) -> Vec<Effect> {
        if let Some(&(until, absent)) = self.kept.front()
            && Some(until) == Game::deadline(self)
        {
            self.kept.pop_front();
            return self.leave(absent, now);
        }
        if self.running.is_some() {
            return self.advance(true, now);
        }
        self.can_start_at = None;
        let game = self.running.insert(Running {
            start: Start::new(&self.ids, now),
            rules: rules::Game::new(self.players.iter().map(|(player, _)| player.clone())),
            closed_rounds: Vec::new(),
            left: Vec::new(),
            last_result: None,
        });
        self.deadline = Some(now + self.round_time);
        vec![game.announce_round(self.round_time)]
    }

    /// Before the start: works out when that is, and shows everyone the change.
    fn gather(&mut self, now: Instant) -> Vec<Effect> {
        let has_enough = self.players.len() >= MIN_PLAYERS;
        let all_ready = self.players.iter().all(|&(_, ready)| ready);
        let can_start = has_enough && (all_ready || self.players.len() == MAX_PLAYERS);
        self.deadline = has_enough.then_some(self.deadline.unwrap_or(now + self.start_wait));
        self.can_start_at = can_start.then_some(now);
        self.players.iter().map(|(player, _)| self.show(player.id, Role::Player, now)).collect()
    }

    /// Closes the round and ends the game, as far as either is due.
    fn advance(&mut self, time_is_up: bool, now: Instant) -> Vec<Effect> {
        let Some(game) = &mut self.running else { return Vec::new() };
        let mut effects = Vec::new();
        if game.rules.ending().is_none() && (time_is_up || game.rules.all_picked()) {
            let result = ServerMessage::RoundResult(game.close_round());
            effects.push(Effect::Send(Audience::All, result));
            self.deadline = Some(now + self.round_time);
            if game.rules.ending().is_none() {
                effects.push(game.announce_round(self.round_time));
            }
        }
        if let Some(mut ending) = game.rules.ending().cloned() {
            // Computer players are sent away one by one, which makes none of them a winner.
            if ending.outcome == Outcome::Abandoned && self.players.iter().all(|(p, _)| p.bot) {
                ending.winner = None;
            }
            // The last round's result gives the winner away, so it waits for the disk too.
            let record = game.record(&self.name, ending.clone(), now);
            effects.insert(0, Effect::Save(Change::game(record)));
            let over = ServerMessage::GameOver {
                game: game.start.id,
                winner: ending.winner,
                reason: ending.outcome,
                saved: true,
                rounds: None,
            };
            effects.extend([Effect::Send(Audience::All, over), Effect::End]);
        }
        effects
    }

    fn show(&self, viewer: PlayerId, role: Role, now: Instant) -> Effect {
        let game = self.running.as_ref();
        let standing = |(player, ready): &(Player, bool)| {
            let standing = game.and_then(|game| game.rules.standings().find(|s| s.0 == player));
            let points = standing.map_or(STARTING_POINTS, |(_, points)| points);
            Standing { player: player.clone(), points, ready: *ready }
        };
        let own_pick = game.and_then(|game| game.rules.picks().find(|p| p.player.id == viewer));
        let table = TwoThirdsTable {
            name: self.name.clone(),
            role,
            game: game.map(|game| game.start.id),
            players: self.players.iter().map(standing).collect(),
            round: game.map_or(0, |game| game.rules.round()),
            ms_left: self.deadline.map(|deadline| ms_until(deadline, now)),
            guess: own_pick.map(|pick| pick.guess),
            last_result: game.and_then(|game| game.last_result.clone()),
            warnings: game.map(|game| game.rules.warnings()).unwrap_or_default(),
        };
        let view = TableView::TwoThirds(Box::new(table));
        Effect::Send(Audience::One(viewer), ServerMessage::Table(view))
    }
}

impl Running {
    fn announce_round(&self, round_time: Duration) -> Effect {
        let round = ServerMessage::Round {
            game: self.start.id,
            round: self.rules.round(),
            ms_left: Some(round_time.as_millis() as u64),
            rule: Rule::CLASSIC,
            warnings: self.rules.warnings(),
        };
        Effect::Send(Audience::All, round)
    }

    fn close_round(&mut self) -> RoundResult {
        let picks = self.rules.picks().collect();
        let left = std::mem::take(&mut self.left);
        self.closed_rounds.push(RoundRecord { picks, left, closed: true });
        self.last_result.insert(self.rules.close_round()).clone()
    }

    fn record(&self, name: &GameName, ending: Ending, now: Instant) -> GameRecord {
        let mut rounds = self.closed_rounds.clone();
        if self.rules.round() as usize > rounds.len() {
            let picks = self.rules.picks().collect();
            rounds.push(RoundRecord { picks, left: self.left.clone(), closed: false });
        }
        let players = self.rules.standings().map(|(player, _)| player.clone()).collect();
        self.start.record(Some(name.clone()), players, Play::TwoThirds { rounds }, ending, now)
    }
}

impl Game for TwoThirds {
    fn handle(&mut self, input: Input, now: Instant) -> Result<Vec<Effect>, Refusal> {
        Ok(match input {
            Input::Join(arrival) => self.join(arrival, now)?,
            Input::Request(player, _, ClientMessage::Ready) => self.ready(player, now)?,
            Input::Request(player, _, ClientMessage::Guess { round, value, text }) => {
                self.guess(player.id, *round, read_guess(*value, text.as_deref())?, now)?
            }
            Input::Request(..) => return Err(not_for_this_game()),
            Input::Leave(player, _) => self.leave(player.id, now),
            Input::Disconnect(player, _, how) => self.disconnect(player, how, now),
            Input::Reconnect(player, role) => {
                self.kept.retain(|&(_, absent)| absent != player.id);
                vec![self.show(player.id, role, now)]
            }
            Input::Deadline => self.expire(now),
        })
    }

    fn deadline(&self) -> Option<Instant> {
        let first_kept = self.kept.front().map(|&(until, _)| until);
        [self.deadline, self.can_start_at, first_kept].into_iter().flatten().min()
    }

    fn occupancy(&self) -> Occupancy {
        let players = self.players.len();
        Occupancy { players, open: self.running.is_none() && players < MAX_PLAYERS }
    }

    fn record(&self, outcome: Outcome, now: Instant) -> Option<GameRecord> {
        let game = self.running.as_ref().filter(|game| game.rules.ending().is_none())?;
        Some(game.record(&self.name, Ending::without_winner(outcome), now))
    }

    fn is_gathering(&self) -> bool {
        self.running.is_none()
    }

    fn check_bots(&self, _: Role, count: usize) -> Result<(), Refusal> {
        if self.running.is_some() {
            return Err(Code::GameLocked.because("The game has already started."));
        }
        let free = MAX_PLAYERS - self.players.len();
        if count > free {
            return Err(Code::OutOfRange.because(format!("The table has room for {free} more.")));
        }
        Ok(())
    }
}
