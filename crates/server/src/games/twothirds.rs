//! The six-seat game of Guess 2/3: gathering, timed rounds, and watchers.

use crate::hall::{Game, Notice, Parting, Scene, Start, not_for_this_game};
use crate::records::{GameRecord, Play, RoundRecord};
use core_rules::twothirds::{self as rules, Guess, MAX_PLAYERS, MIN_PLAYERS, RoundResult};
use core_rules::wire::{ClientMessage, Role, ServerMessage, Standing, TableView, TwoThirdsTable};
use core_rules::{Code, Ending, GameName, Player, PlayerId, Refusal};
use std::time::{Duration, Instant};

pub struct TwoThirds {
    name: GameName,
    /// The players at the table, in order of arrival, and whether each is ready.
    players: Vec<(Player, bool)>,
    /// The end of the countdown, then of the open round.
    deadline: Option<Instant>,
    running: Option<Running>,
}

struct Running {
    start: Start,
    rules: rules::Game,
    closed_rounds: Vec<RoundRecord>,
    /// Who has left during the open round.
    left: Vec<PlayerId>,
    last_result: Option<RoundResult>,
    /// The round that ended the game gives the winner away, so it waits for the disk too.
    withheld: Option<RoundResult>,
}

impl TwoThirds {
    pub fn new(name: GameName) -> Self {
        Self { name, players: Vec::new(), deadline: None, running: None }
    }

    fn view(&self, viewer: PlayerId, role: Role, scene: &Scene) -> ServerMessage {
        let game = self.running.as_ref();
        let points = |player: &Player| match game {
            Some(game) => {
                game.rules.standings().find(|(p, _)| p.id == player.id).map_or(0, |s| s.1)
            }
            None => rules::STARTING_POINTS,
        };
        let standing = |(player, ready): &(Player, bool)| Standing {
            player: player.clone(),
            points: points(player),
            ready: *ready,
        };
        let own_pick = game.and_then(|game| game.rules.picks().find(|p| p.player.id == viewer));
        ServerMessage::Table(TableView::TwoThirds(TwoThirdsTable {
            name: self.name.clone(),
            role,
            game: game.map(|game| game.start.id),
            players: self.players.iter().map(standing).collect(),
            round: game.map_or(0, |game| game.rules.round()),
            ms_left: self.deadline.map(|deadline| scene.ms_until(deadline)),
            guess: own_pick.map(|pick| pick.guess),
            last_result: game.and_then(|game| game.last_result.clone()),
        }))
    }

    /// Before the start: shows everyone a change, and starts if the time has come.
    fn gather(&mut self, scene: &mut Scene) {
        let enough = self.players.len() >= MIN_PLAYERS;
        let countdown = self.deadline.unwrap_or(scene.now() + scene.settings().start_wait);
        self.deadline = enough.then_some(countdown);
        for (player, _) in &self.players {
            scene.send(player.id, &self.view(player.id, Role::Player, scene));
        }
        let all_ready = self.players.iter().all(|&(_, ready)| ready);
        if enough && (all_ready || self.players.len() == MAX_PLAYERS) {
            self.start(scene);
        }
    }

    fn start(&mut self, scene: &mut Scene) {
        if let Some(ghost) = scene.ghost() {
            // Their departure brings us back here, if the game should still start.
            return scene.unseat(self, ghost);
        }
        self.running = Some(Running {
            start: Start::new(scene.errand),
            rules: rules::Game::new(self.players.iter().map(|(player, _)| player.clone())),
            closed_rounds: Vec::new(),
            left: Vec::new(),
            last_result: None,
            withheld: None,
        });
        self.open_round(scene);
    }

    fn open_round(&mut self, scene: &mut Scene) {
        let Some(game) = &self.running else { return };
        let deadline = scene.now() + scene.settings().round_time;
        self.deadline = Some(deadline);
        let ms_left = Some(scene.ms_until(deadline));
        scene.broadcast(&ServerMessage::Round {
            game: game.start.id,
            round: game.rules.round(),
            ms_left,
        });
    }

    /// After a pick or a departure, or with `time_is_up`: closes the round and ends the game, as
    /// far as either is due.
    fn advance(&mut self, time_is_up: bool, scene: &mut Scene) {
        let Some(game) = &mut self.running else { return };
        if game.rules.ending().is_none() && (time_is_up || game.rules.all_picked()) {
            let (picks, left) = (game.rules.picks().collect(), std::mem::take(&mut game.left));
            game.closed_rounds.push(RoundRecord { picks, left, closed: true });
            let result = game.rules.close_round();
            if game.rules.ending().is_none() {
                scene.broadcast(&ServerMessage::RoundResult(result.clone()));
                game.last_result = Some(result);
                return self.open_round(scene);
            }
            game.withheld = Some(result);
        }
        if let Some(ending) = game.rules.ending() {
            scene.save(Some(game.record(&self.name, ending.clone(), scene.now())));
        }
    }

    fn ready(&mut self, player: &Player, scene: &mut Scene) -> Result<(), Refusal> {
        if self.running.is_some() {
            return Err(Code::GameLocked.because("The game has already started."));
        }
        match self.players.iter_mut().find(|(other, _)| other.id == player.id) {
            Some((_, ready @ false)) => {
                *ready = true;
                self.gather(scene);
            }
            // Nothing has changed, so a flood of these reaches nobody else.
            _ => self.show(player.id, Role::Player, scene),
        }
        Ok(())
    }

    fn guess(
        &mut self,
        player: &Player,
        round: i64,
        value: Guess,
        scene: &mut Scene,
    ) -> Result<(), Refusal> {
        let Some(game) = &mut self.running else {
            return Err(Code::WrongRound.because("The game has not started yet."));
        };
        game.rules.pick(player.id, round, value)?;
        scene.send(player.id, &ServerMessage::Guessed { round: game.rules.round(), value });
        self.advance(false, scene);
        Ok(())
    }
}

impl Running {
    fn record(&self, name: &GameName, ending: Ending, now: Instant) -> GameRecord {
        let mut rounds = self.closed_rounds.clone();
        if self.withheld.is_none() {
            let picks = self.rules.picks().collect();
            rounds.push(RoundRecord { picks, left: self.left.clone(), closed: false });
        }
        let players = self.rules.standings().map(|(player, _)| player.clone()).collect();
        self.start.record(Some(name.clone()), players, Play::TwoThirds { rounds }, ending, now)
    }
}

impl Game for TwoThirds {
    fn notice(&self) -> Notice {
        Notice { players: self.players.len(), open: self.running.is_none() }
    }

    fn admits(&self, _: &Player, role: Role) -> Result<(), Refusal> {
        let name = &self.name;
        match (role == Role::Watcher, self.running.is_some()) {
            (true, false) => Err(Code::NotStarted
                .because(format!("{name} has not started, so it can be joined but not watched."))),
            (false, true) => Err(Code::GameLocked
                .because(format!("{name} has started, so it can be watched but not joined."))),
            _ => Ok(()),
        }
    }

    fn arrived(&mut self, player: &Player, role: Role, scene: &mut Scene) {
        if role == Role::Watcher {
            return self.show(player.id, role, scene);
        }
        scene.broadcast_but(player.id, &ServerMessage::Joined { player: player.clone() });
        self.players.push((player.clone(), false));
        self.gather(scene);
    }

    fn departed(&mut self, player: &Player, role: Role, scene: &mut Scene) {
        if role == Role::Watcher {
            return;
        }
        self.players.retain(|(other, _)| other.id != player.id);
        scene.broadcast(&ServerMessage::Left { player: player.clone() });
        let Some(game) = &mut self.running else { return self.gather(scene) };
        if game.rules.leave(player.id) {
            game.left.push(player.id);
            self.advance(false, scene);
        }
    }

    fn request(
        &mut self,
        player: &Player,
        _: Role,
        request: &ClientMessage,
        scene: &mut Scene,
    ) -> Result<(), Refusal> {
        match *request {
            ClientMessage::Ready => self.ready(player, scene),
            ClientMessage::Guess { round, value } => {
                self.guess(player, round, Guess::new(value)?, scene)
            }
            _ => Err(not_for_this_game()),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    fn expire(&mut self, scene: &mut Scene) {
        if self.running.is_some() { self.advance(true, scene) } else { self.start(scene) }
    }

    fn saved(&mut self, saved: bool, scene: &mut Scene) {
        let Some(game) = &mut self.running else { return };
        let Some(Ending { outcome, winner }) = game.rules.ending().cloned() else { return };
        if let Some(result) = game.withheld.take() {
            scene.broadcast(&ServerMessage::RoundResult(result));
        }
        let game = game.start.id;
        scene.broadcast(&ServerMessage::GameOver {
            game,
            winner,
            reason: outcome,
            saved,
            rounds: None,
        });
        scene.clear();
    }

    fn record(&self, ending: Ending, now: Instant) -> Option<GameRecord> {
        let game = self.running.as_ref().filter(|game| game.rules.ending().is_none())?;
        Some(game.record(&self.name, ending, now))
    }

    fn is_resumable(&self) -> bool {
        true
    }

    fn show(&mut self, player: PlayerId, role: Role, scene: &mut Scene) {
        scene.send(player, &self.view(player, role, scene));
    }

    fn grace(&self, _: Role, parting: Parting, usual: Duration) -> Option<Duration> {
        (self.running.is_some() && parting == Parting::Broken).then_some(usual)
    }
}
