//! A pair of tic-tac-toe players, from the first one's wait to their last replay.

use super::game::ms_until;
use super::start::Start;
use super::{
    Arrival, Audience, Client, Effect, Effects, Game, GameIds, Input, Occupancy, Phase, Timer,
};
use crate::records::{GameRecord, Play};
use core_rules::tictactoe::{self as rules, Cell, Mark, State};
use core_rules::wire::{ClientMessage, Reason, Series, ServerMessage, TableView, TicTacToeTable};
use core_rules::{Ending, GameName, Outcome, Player, PlayerId, Refusal, Role};
use std::time::{Duration, Instant};

/// How long both players have to agree to a replay.
const REPLAY_TIME: Duration = Duration::from_secs(30);

pub struct TicTacToe {
    room: Option<GameName>,
    ids: GameIds,
    move_time: Duration,
    /// In order of arrival: O, then X.
    sides: Vec<Side>,
    series: Series,
    /// The game under way or just over. `None` until the pair is made.
    game: Option<Match>,
    deadline: Option<(Instant, Timer)>,
    /// Why the pair is over, once it is.
    parted: Option<Reason>,
}

struct Side {
    player: Player,
    stays: bool,
    is_away: bool,
    wants_replay: bool,
}

struct Match {
    start: Start,
    opener: Mark,
    rules: rules::Game,
    moves: Vec<Cell>,
    ending: Option<Ending>,
}

impl TicTacToe {
    pub fn new(room: Option<GameName>, ids: GameIds, move_time: Duration) -> Self {
        let sides = Vec::with_capacity(2);
        let series = Series::default();
        Self { room, ids, move_time, sides, series, game: None, deadline: None, parted: None }
    }

    fn request(
        &mut self,
        player: PlayerId,
        request: &ClientMessage,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let mark = self.mark_of(player).ok_or(Refusal::OnlyWatching)?;
        let game = self.game.as_mut().ok_or(Refusal::NoPartnerYet)?;
        match *request {
            ClientMessage::Move { row, col, ply } => {
                game.play(mark, Cell::new(row, col)?, ply)?;
                let state = game.rules.state();
                self.after_move(state, now, effects);
            }
            ClientMessage::Replay { .. } if game.ending.is_none() => {
                return Err(Refusal::GameIsNotOver);
            }
            ClientMessage::Replay { yes: false } => self.part(Reason::NoReplay, effects),
            ClientMessage::Replay { yes: true } => {
                let next_opener = game.opener.other();
                let side = &mut self.sides[mark.index()];
                if !side.wants_replay {
                    side.wants_replay = true;
                    effects.send(Audience::On(Client::Browser), side.replaying());
                }
                if self.sides.iter().all(|side| side.wants_replay) {
                    self.begin(next_opener, now, effects);
                }
            }
            _ => return Err(Refusal::OtherKindOfGame),
        }
        Ok(())
    }

    fn after_move(&mut self, state: State, now: Instant, effects: &mut Effects) {
        self.deadline = Some((now + self.move_time, Timer::Move));
        self.show_board(Audience::All, now, effects);
        let winner = match state {
            State::Turn(_) => return,
            State::Drawn => None,
            State::Won(mark) => Some(mark),
        };
        match winner {
            None => self.series.draws += 1,
            Some(Mark::O) => self.series.o += 1,
            Some(Mark::X) => self.series.x += 1,
        }
        let outcome = if winner.is_some() { Outcome::Win } else { Outcome::Draw };
        let winner = winner.map(|mark| self.sides[mark.index()].player.clone());
        self.finish(Ending { outcome, winner }, now, effects);
    }

    fn join(
        &mut self,
        arrival: &Arrival,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let Arrival { player, role, stays, .. } = arrival;
        if *role == Role::Player {
            if !self.occupancy().open {
                return Err(Refusal::RoomFull);
            }
            let player = player.clone();
            self.sides.push(Side { player, stays: *stays, is_away: false, wants_replay: false });
        }
        self.show(player.id, now, effects);
        Ok(())
    }

    fn leave(&mut self, player: PlayerId, now: Instant, effects: &mut Effects) {
        let Some(mark) = self.mark_of(player).filter(|_| self.parted.is_none()) else { return };
        if self.game.is_some() || self.sides.len() == 1 {
            effects.record = self.record(Outcome::Abandoned, now).map(Box::new);
            return self.part(Reason::PartnerLeft, effects);
        }
        self.sides.remove(mark.index());
        self.deadline = None;
        // The second to arrive has not been told to wait.
        if mark == Mark::O {
            self.show(self.sides[0].player.id, now, effects);
        }
    }

    /// One who comes back has time to decide on a replay.
    fn set_away(&mut self, player: PlayerId, is_away: bool, now: Instant) {
        let Some(mark) = self.mark_of(player) else { return };
        let was_away = std::mem::replace(&mut self.sides[mark.index()].is_away, is_away);
        if let Some((deadline, Timer::Replay)) = &mut self.deadline
            && was_away
        {
            *deadline = (now + REPLAY_TIME / 2).max(*deadline);
        }
    }

    fn begin(&mut self, opener: Mark, now: Instant, effects: &mut Effects) {
        self.game = Some(Match {
            start: Start::new(&self.ids, now),
            opener,
            rules: rules::Game::new(opener),
            moves: Vec::with_capacity(9),
            ending: None,
        });
        self.deadline = Some((now + self.move_time, Timer::Move));
        for mark in Mark::BOTH {
            self.sides[mark.index()].wants_replay = false;
            self.show_match(mark, effects);
        }
        self.show_table(Audience::Watchers, effects);
        self.show_board(Audience::All, now, effects);
    }

    fn finish(&mut self, ending: Ending, now: Instant, effects: &mut Effects) {
        effects.record = self.record_of(ending.clone(), now).map(Box::new);
        if let Some(game) = &mut self.game {
            game.ending = Some(ending);
        }
        self.deadline = Some((now + REPLAY_TIME, Timer::Replay));
        self.show_result(Audience::All, now, effects);
    }

    /// One who is away keeps their seat, to be shown the end when they are back.
    fn part(&mut self, reason: Reason, effects: &mut Effects) {
        self.parted = Some(reason);
        self.deadline = None;
        let going = self.sides.iter().filter(|side| !side.stays && !side.is_away);
        effects.list.extend(going.map(|side| Effect::Dismiss(side.player.id, reason)));
        effects.send(Audience::All, ServerMessage::PairOver { reason });
        effects.unseat(Audience::Present);
    }

    /// Tells someone who has just come, or come back, where things stand.
    fn show(&mut self, viewer: PlayerId, now: Instant, effects: &mut Effects) {
        let audience = Audience::One(viewer);
        let mark = self.mark_of(viewer);
        let can_start = self.sides.len() == 2 && !self.is_anyone_away();
        match (mark, &self.game) {
            (Some(_), None) if can_start => self.deadline = Some((now, Timer::Start)),
            (Some(_), None) => {
                effects.send(audience, ServerMessage::Waiting { room: self.room.clone() })
            }
            (Some(mark), Some(_)) => self.show_match(mark, effects),
            (None, _) => self.show_table(audience, effects),
        }
        self.show_board(audience, now, effects);
        if mark.is_some() {
            self.show_result(audience, now, effects);
            for side in self.sides.iter().filter(|side| side.wants_replay) {
                effects.send(audience, side.replaying());
            }
        }
        if let Some(reason) = self.parted {
            effects.send(audience, ServerMessage::PairOver { reason });
            effects.unseat(audience);
        }
    }

    fn show_match(&self, symbol: Mark, effects: &mut Effects) {
        let Some(game) = &self.game else { return };
        let partner = self.sides[symbol.other().index()].player.clone();
        let (room, series) = (self.room.clone(), self.series);
        let message = ServerMessage::Match { game: game.start.id, partner, symbol, room, series };
        effects.send(Audience::One(self.sides[symbol.index()].player.id), message);
    }

    /// What a watcher sees. A pair with no room cannot be watched.
    fn show_table(&self, audience: Audience, effects: &mut Effects) {
        let Some(name) = self.room.clone() else { return };
        let game = self.game.as_ref().map(|game| game.start.id);
        let table = TicTacToeTable {
            name,
            role: Role::Watcher,
            game,
            players: self.players(),
            series: self.series,
        };
        effects.send(audience, ServerMessage::Table(TableView::TicTacToe(Box::new(table))));
    }

    fn show_board(&self, audience: Audience, now: Instant, effects: &mut Effects) {
        let Some(game) = &self.game else { return };
        let cells = game.rules.board();
        let turn = game.rules.turn().filter(|_| game.ending.is_none() && self.parted.is_none());
        let ms_left = turn.map(|_| self.ms_left(now));
        let line = if turn.is_none() { cells.winning_cells() } else { Vec::new() };
        let board = ServerMessage::Board { cells, turn, ply: cells.ply(), ms_left, line };
        effects.send(audience, board);
    }

    fn show_result(&self, audience: Audience, now: Instant, effects: &mut Effects) {
        let Some(Match { start, ending: Some(ending), .. }) = &self.game else { return };
        let Ending { outcome, winner } = ending.clone();
        let (ms_left, series) = (self.ms_left(now), self.series);
        let over = ServerMessage::MatchOver { game: start.id, outcome, winner, ms_left, series };
        effects.send(audience, over);
    }

    fn record_of(&self, ending: Ending, now: Instant) -> Option<GameRecord> {
        let game = self.game.as_ref().filter(|it| it.ending.is_none() && self.parted.is_none())?;
        let play = Play::TicTacToe { opener: game.opener, moves: game.moves.clone() };
        Some(game.start.record(self.room.clone(), self.players(), play, ending, now))
    }

    fn mark_of(&self, player: PlayerId) -> Option<Mark> {
        Some(Mark::BOTH[self.sides.iter().position(|side| side.player.id == player)?])
    }

    fn players(&self) -> Vec<Player> {
        self.sides.iter().map(|side| side.player.clone()).collect()
    }

    fn is_anyone_away(&self) -> bool {
        self.sides.iter().any(|side| side.is_away)
    }

    fn ms_left(&self, now: Instant) -> u64 {
        self.deadline.map_or(0, |(deadline, _)| ms_until(deadline, now))
    }
}

impl Side {
    fn replaying(&self) -> ServerMessage {
        ServerMessage::Replaying { player: self.player.clone() }
    }
}

impl Match {
    fn play(&mut self, mark: Mark, cell: Cell, ply: Option<i64>) -> Result<(), Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::GameIsOver);
        }
        if ply.is_some_and(|ply| ply != self.moves.len() as i64) {
            return Err(Refusal::OtherBoard);
        }
        self.rules.play(mark, cell)?;
        self.moves.push(cell);
        Ok(())
    }
}

impl Game for TicTacToe {
    fn handle(&mut self, input: Input, now: Instant) -> Result<Effects, Refusal> {
        let mut effects = Effects::default();
        match input {
            Input::Request(player, request) => {
                self.request(player.id, request, now, &mut effects)?
            }
            Input::Join(arrival) => self.join(arrival, now, &mut effects)?,
            Input::Leave(player) => self.leave(player, now, &mut effects),
            Input::Away(player) => self.set_away(player, true, now),
            Input::Back(arrival) => {
                self.set_away(arrival.player.id, false, now);
                self.show(arrival.player.id, now, &mut effects);
            }
            Input::Timeout(Timer::Start) => self.begin(Mark::O, now, &mut effects),
            Input::Timeout(Timer::Move) => {
                self.finish(Ending::without_winner(Outcome::Timeout), now, &mut effects);
            }
            Input::Timeout(_) => self.part(Reason::NoReplay, &mut effects),
            Input::Revive(_) => return Err(Refusal::NothingToPlayAgain),
        }
        Ok(effects)
    }

    /// Only the time for a move runs on while someone is away.
    fn deadline(&self) -> Option<(Instant, Timer)> {
        self.deadline.filter(|&(_, timer)| timer == Timer::Move || !self.is_anyone_away())
    }

    fn phase(&self) -> Phase {
        match (self.parted, &self.game) {
            (Some(_), _) => Phase::Over,
            (None, Some(_)) => Phase::Running,
            (None, None) => Phase::Gathering,
        }
    }

    fn occupancy(&self) -> Occupancy {
        Occupancy { players: self.sides.len(), open: self.sides.len() < 2 }
    }

    fn record(&self, outcome: Outcome, now: Instant) -> Option<GameRecord> {
        self.record_of(Ending::without_winner(outcome), now)
    }

    fn check_bots(&self, role: Role, count: usize) -> Result<(), Refusal> {
        if role != Role::Player || !self.occupancy().open {
            return Err(Refusal::NobodyWaiting);
        }
        if count > 1 { Err(Refusal::NoRoomForBots { free: 1 }) } else { Ok(()) }
    }
}
