//! A six-seat table of Guess 2/3: gathering, timed rounds, and gathering again.

mod rounds;

use super::game::{THINKING_TIME, ms_until};
use super::start::Start;
use super::{Arrival, Audience, Client, Effects, Game, GameIds, Input, Occupancy, Phase, Timer};
use crate::Settings;
use crate::rate_limit::{Rate, RateLimit};
use crate::records::GameRecord;
use core_rules::limits::{MAX_PLAYERS, MIN_PLAYERS, STARTING_POINTS};
use core_rules::twothirds::{Guess, RoundResult};
use core_rules::wire::{
    ClientMessage, LastGame, ServerMessage, Standing, TableView, TwoThirdsTable,
};
use core_rules::{Ending, GameName, Outcome, Player, PlayerId, Refusal, Role};
use rounds::Rounds;
use std::time::{Duration, Instant};

/// Everyone at the table is told of each, so any number of tickets must not be able to flood them.
const ARRIVALS: Rate = Rate::per_second(120, 10);
/// How long a game that could start waits for those who have yet to say whether they play again.
const DECIDING_TIME: Duration = Duration::from_secs(20);
/// Time to read a result, when only computer players are left to bring the next.
const SPECTATING_TIME: Duration = Duration::from_secs(4);

pub struct TwoThirds {
    name: GameName,
    ids: GameIds,
    start_wait: Duration,
    round_time: Duration,
    /// In order of arrival.
    players: Vec<Seat>,
    /// Browsers that played the last game, and have yet to choose.
    deciding: Vec<Player>,
    /// Browsers that watch. They stay from one game to the next.
    watchers: Vec<PlayerId>,
    last_game: Option<(LastGame, Option<RoundResult>)>,
    is_over: bool,
    /// The end of the countdown, then of the open round.
    deadline: Option<Instant>,
    /// Before the start: when to start without waiting for the countdown.
    early_start: Option<Instant>,
    arrivals: RateLimit,
    running: Option<Rounds>,
}

struct Seat {
    player: Player,
    client: Client,
    is_ready: bool,
    is_away: bool,
}

impl TwoThirds {
    pub fn new(name: GameName, ids: GameIds, settings: &Settings) -> Self {
        Self {
            name,
            ids,
            start_wait: settings.start_wait,
            round_time: settings.round_time,
            players: Vec::new(),
            deciding: Vec::new(),
            watchers: Vec::new(),
            last_game: None,
            is_over: false,
            deadline: None,
            early_start: None,
            arrivals: RateLimit::default(),
            running: None,
        }
    }

    fn request(
        &mut self,
        player: PlayerId,
        request: &ClientMessage,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let is_spectating = self.is_left_to_computers();
        match (request, &mut self.running) {
            (ClientMessage::Guess { round, value, text }, game) => {
                let value = Guess::from_request(value.as_ref(), text.as_deref(), false)?;
                let rules = &mut game.as_mut().ok_or(Refusal::NotStartedYet)?.rules;
                rules.pick(player, *round, value)?;
                let guessed = ServerMessage::Guessed { round: rules.round(), value };
                effects.send(Audience::One(player), guessed);
                self.advance(false, now, effects);
            }
            (ClientMessage::Ready, Some(_)) => return Err(Refusal::AlreadyStarted),
            (ClientMessage::Ready, None) => match self.seat_of(player) {
                Some(Seat { is_ready: is_ready @ false, .. }) => {
                    *is_ready = true;
                    self.gather(now, effects);
                }
                // Nothing has changed, so a flood of these reaches nobody else.
                _ => self.show(player, now, effects),
            },
            (ClientMessage::Skip, Some(game)) if is_spectating => game.is_skipped = true,
            (ClientMessage::Skip, _) => return Err(Refusal::PeopleStillIn),
            _ => return Err(Refusal::OtherKindOfGame),
        }
        Ok(())
    }

    fn join(
        &mut self,
        arrival: &Arrival,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let (Arrival { player, client, .. }, name) = (arrival, self.name.clone());
        if arrival.role == Role::Watcher {
            self.running.as_ref().ok_or(Refusal::TooEarlyToWatch { name })?;
            self.watchers.extend((*client == Client::Browser).then_some(player.id));
            self.show(player.id, now, effects);
            return Ok(());
        }
        if self.seat_of(player.id).is_some() {
            return Err(Refusal::AlreadyInGame);
        }
        if !self.occupancy().open {
            return Err(Refusal::TooLateToJoin { name });
        }
        self.arrivals.take(ARRIVALS, 1, now)?;
        self.deciding.retain(|other| other != player);
        self.watchers.retain(|&other| other != player.id);
        let seat =
            Seat { player: player.clone(), client: *client, is_ready: false, is_away: false };
        self.players.push(seat);
        effects.send(Audience::AllBut(player.id), ServerMessage::Joined { player: player.clone() });
        self.gather(now, effects);
        Ok(())
    }

    fn leave(&mut self, id: PlayerId, now: Instant, effects: &mut Effects) {
        self.watchers.retain(|&other| other != id);
        let seated = self.players.extract_if(.., |seat| seat.player.id == id).map(|it| it.player);
        let deciding = self.deciding.extract_if(.., |player| player.id == id);
        let Some(player) = seated.chain(deciding).last() else { return };
        effects.send(Audience::All, ServerMessage::Left { player });
        match &mut self.running {
            Some(game) => {
                game.leave(id);
                self.advance(false, now, effects);
            }
            None => self.gather(now, effects),
        }
    }

    /// Before the start: works out when that is, and shows everyone the change.
    fn gather(&mut self, now: Instant, effects: &mut Effects) {
        let present = self.players.iter().filter(|seat| !seat.is_away);
        let has_enough = present.clone().count() >= MIN_PLAYERS
            && present.clone().any(|seat| seat.client != Client::Computer);
        let is_full = self.players.len() == MAX_PLAYERS;
        let is_set = |seat: &Seat| !seat.is_away && (seat.is_ready || is_full);
        self.deadline = has_enough.then_some(self.deadline.unwrap_or(now + self.start_wait));
        self.early_start = match has_enough && self.players.iter().all(is_set) {
            true if self.deciding.is_empty() || is_full => Some(now),
            true => self.early_start.or(Some(now + DECIDING_TIME)),
            false => None,
        };
        let players = self.players.iter().map(|seat| &seat.player).chain(&self.deciding);
        for viewer in players.map(|player| player.id).chain(self.watchers.iter().copied()) {
            self.show(viewer, now, effects);
        }
    }

    /// Those who are still deciding go on as watchers.
    fn start(&mut self, now: Instant, effects: &mut Effects) {
        let players = self.players.iter().map(|seat| seat.player.clone());
        let game = self.running.insert(Rounds::new(Start::new(&self.ids, now), players));
        let round = game.announce_round(self.round_time);
        (self.last_game, self.early_start, self.deadline) =
            (None, None, Some(now + self.round_time));
        self.watchers.extend(self.deciding.drain(..).map(|player| player.id));
        for &viewer in &self.watchers {
            self.show(viewer, now, effects);
        }
        effects.send(Audience::All, round);
    }

    /// Closes the round and ends the game, as far as either is due.
    fn advance(&mut self, time_is_up: bool, now: Instant, effects: &mut Effects) {
        let Some(game) = &mut self.running else { return };
        if game.rules.ending().is_none() && (time_is_up || game.rules.all_picked()) {
            effects.send(Audience::All, ServerMessage::RoundResult(game.close_round()));
            self.deadline = Some(now + self.round_time);
            if game.rules.ending().is_none() {
                effects.send(Audience::All, game.announce_round(self.round_time));
            }
        }
        if let Some(game) = self.running.take_if(|game| game.rules.ending().is_some()) {
            self.end(game, now, effects);
        }
    }

    /// Computer players and browsers keep their seats, for another game.
    fn end(&mut self, game: Rounds, now: Instant, effects: &mut Effects) {
        let Some(mut ending) = game.rules.ending().cloned() else { return };
        // Computer players are sent away one by one, which makes none of them a winner.
        if ending.outcome == Outcome::Abandoned
            && self.players.iter().all(|seat| seat.client == Client::Computer)
        {
            ending.winner = None;
        }
        effects.record = Some(Box::new(game.record(&self.name, ending.clone(), now)));
        let (id, Ending { outcome: reason, winner }) = (game.start.id, ending);
        let over =
            ServerMessage::GameOver { game: id, winner: winner.clone(), reason, rounds: None };
        effects.send(Audience::All, over);
        effects.unseat(Audience::On(Client::Terminal));

        self.last_game = Some((LastGame { game: id, winner, reason }, game.last_result));
        (self.is_over, self.deadline) = (true, None);
        let people = self.players.extract_if(.., |seat| seat.client != Client::Computer);
        let browsers = people.filter(|seat| seat.client == Client::Browser);
        self.deciding = browsers.map(|seat| seat.player).collect();
        self.players.iter_mut().for_each(|seat| seat.is_ready = true);
        self.gather(now, effects);
    }

    fn set_presence(
        &mut self,
        id: PlayerId,
        back_on: Option<Client>,
        now: Instant,
        effects: &mut Effects,
    ) {
        let mut is_change = false;
        if let Some(seat) = self.seat_of(id) {
            is_change = seat.is_away != back_on.is_none();
            (seat.is_away, seat.client) = (back_on.is_none(), back_on.unwrap_or(seat.client));
        }
        if is_change && self.running.is_none() {
            self.gather(now, effects);
        } else if back_on.is_some() {
            self.show(id, now, effects);
        }
    }

    fn show(&self, viewer: PlayerId, now: Instant, effects: &mut Effects) {
        let game = self.running.as_ref();
        let standing = |seat: &Seat| {
            let points =
                game.and_then(|game| game.points_of(seat.player.id)).unwrap_or(STARTING_POINTS);
            Standing { player: seat.player.clone(), points, ready: seat.is_ready }
        };
        let mut seated = self.players.iter().map(|seat| &seat.player).chain(&self.deciding);
        let own_pick = game.and_then(|game| game.rules.picks().find(|it| it.player.id == viewer));
        // A terminal has the last game above it on its screen, and sits down to a new one.
        let is_terminal = |seat: &Seat| seat.player.id == viewer && seat.client == Client::Terminal;
        let last_game = self.last_game.clone().filter(|_| !self.players.iter().any(is_terminal));
        let (over, final_result) = last_game.unzip();
        let deadlines = self.early_start.filter(|&at| at > now).into_iter().chain(self.deadline);
        let table = TwoThirdsTable {
            name: self.name.clone(),
            role: if seated.any(|player| player.id == viewer) {
                Role::Player
            } else {
                Role::Watcher
            },
            game: game.map(|game| game.start.id),
            players: self.players.iter().map(standing).collect(),
            round: game.map_or(0, |game| game.rules.round()),
            ms_left: deadlines.min().map(|deadline| ms_until(deadline, now)),
            guess: own_pick.map(|pick| pick.guess),
            last_result: game.map_or(final_result.flatten(), |game| game.last_result.clone()),
            warnings: game.map_or_default(|game| game.rules.warnings()),
            over,
            deciding: self.deciding.clone(),
        };
        effects.send(
            Audience::One(viewer),
            ServerMessage::Table(TableView::TwoThirds(Box::new(table))),
        );
    }

    fn seat_of(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.players.iter_mut().find(|seat| seat.player.id == player)
    }

    fn is_left_to_computers(&self) -> bool {
        let Some(game) = &self.running else { return false };
        let mut people = self.players.iter().filter(|seat| seat.client != Client::Computer);
        people.all(|seat| game.points_of(seat.player.id) == Some(0))
    }
}

impl Game for TwoThirds {
    fn handle(&mut self, input: Input, now: Instant) -> Result<Effects, Refusal> {
        let mut effects = Effects::default();
        match input {
            Input::Request(player, request) => {
                self.request(player.id, request, now, &mut effects)?
            }
            Input::Join(arrival) => self.join(arrival, now, &mut effects)?,
            Input::Leave(player) => self.leave(player, now, &mut effects),
            Input::Away(player) => self.set_presence(player, None, now, &mut effects),
            Input::Back(Arrival { player, client, .. }) => {
                self.set_presence(player.id, Some(*client), now, &mut effects);
            }
            Input::Revive(name) => (self.name, self.is_over) = (name.clone(), false),
            Input::Timeout(Timer::Start) => self.start(now, &mut effects),
            Input::Timeout(_) => self.advance(true, now, &mut effects),
        }
        Ok(effects)
    }

    fn deadline(&self) -> Option<(Instant, Timer)> {
        let timer = if self.running.is_some() { Timer::Round } else { Timer::Start };
        Some((self.deadline.into_iter().chain(self.early_start).min()?, timer))
    }

    fn phase(&self) -> Phase {
        match self.running {
            Some(_) => Phase::Running,
            None if self.is_over => Phase::Over,
            None => Phase::Gathering,
        }
    }

    fn occupancy(&self) -> Occupancy {
        let players = self.players.len();
        Occupancy { players, open: self.running.is_none() && players < MAX_PLAYERS }
    }

    fn record(&self, outcome: Outcome, now: Instant) -> Option<GameRecord> {
        Some(self.running.as_ref()?.record(&self.name, Ending::without_winner(outcome), now))
    }

    fn check_bots(&self, _: Role, count: usize) -> Result<(), Refusal> {
        match (self.phase(), MAX_PLAYERS - self.players.len()) {
            (Phase::Running, _) => Err(Refusal::AlreadyStarted),
            (Phase::Over, _) => Err(Refusal::GameIsOver),
            (Phase::Gathering, free) if count > free => Err(Refusal::NoRoomForBots { free }),
            (Phase::Gathering, _) => Ok(()),
        }
    }

    fn thinking_time(&self) -> Duration {
        let has_browser = self.players.iter().any(|seat| seat.client == Client::Browser);
        match &self.running {
            Some(game) if game.is_skipped => Duration::ZERO,
            _ if has_browser && self.is_left_to_computers() => SPECTATING_TIME,
            _ => THINKING_TIME,
        }
    }
}
