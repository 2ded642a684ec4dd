//! A pair of tic-tac-toe players, from the first one's wait to their last replay.

use super::game::{ms_until, not_for_this_game};
use super::start::Start;
use super::{Arrival, Audience, Effect, Game, GameIds, Input, Occupancy};
use crate::records::{Change, GameRecord, Play};
use core_rules::tictactoe::{self as rules, Cell, Mark, State};
use core_rules::wire::{
    ClientMessage, Reason, Role, Series, ServerMessage, TableView, TicTacToeTable,
};
use core_rules::{Code, Ending, GameName, Outcome, Player, PlayerId, Refusal};
use std::time::{Duration, Instant};

/// How long both players have to agree to a replay.
const REPLAY_TIME: Duration = Duration::from_secs(30);

pub struct TicTacToe {
    room: Option<GameName>,
    ids: GameIds,
    move_time: Duration,
    /// In order of arrival: O, then X.
    players: Vec<Player>,
    /// Whether each stays connected when the pair is over.
    stays: [bool; 2],
    series: Series,
    /// The game under way or just over. `None` until the pair is made.
    game: Option<Match>,
    deadline: Option<Instant>,
}

struct Match {
    start: Start,
    opener: Mark,
    rules: rules::Game,
    moves: Vec<Cell>,
    /// Once it is over: who has agreed to a replay.
    agreed: Option<[bool; 2]>,
}

impl TicTacToe {
    pub fn new(room: Option<GameName>, ids: GameIds, move_time: Duration) -> Self {
        Self {
            room,
            ids,
            move_time,
            players: Vec::with_capacity(2),
            stays: [false; 2],
            series: Series::default(),
            game: None,
            deadline: None,
        }
    }

    fn join(&mut self, arrival: &Arrival, now: Instant) -> Result<Vec<Effect>, Refusal> {
        let newcomer = Audience::One(arrival.player.id);
        if arrival.role == Role::Watcher {
            let messages = self.view().into_iter().chain(self.board(now));
            return Ok(messages.map(|message| Effect::Send(newcomer, message)).collect());
        }
        if !self.occupancy().open {
            let why = "That room has its two players, so it can be watched but not joined.";
            return Err(Code::GameLocked.because(why));
        }
        self.stays[self.players.len()] = arrival.stays;
        self.players.push(arrival.player.clone());
        if self.players.len() == 1 {
            return Ok(vec![self.waiting()]);
        }
        self.deadline = Some(now);
        Ok(Vec::new())
    }

    fn leave(&mut self, player: PlayerId, now: Instant) -> Vec<Effect> {
        if self.game.is_some() || self.players.len() == 1 {
            let abandoned = self.record(Outcome::Abandoned, now);
            let mut effects = Vec::from_iter(abandoned.map(Change::game).map(Effect::Save));
            effects.extend(self.part(Reason::PartnerLeft));
            return effects;
        }
        // The pair was about to start. The second to arrive has not been told to wait yet.
        self.deadline = None;
        if self.players[0].id != player {
            self.players.pop();
            return Vec::new();
        }
        self.players.remove(0);
        self.stays[0] = self.stays[1];
        vec![self.waiting()]
    }

    fn request(
        &mut self,
        player: &Player,
        request: &ClientMessage,
        now: Instant,
    ) -> Result<Vec<Effect>, Refusal> {
        let Some(mark) =
            Mark::BOTH.into_iter().find(|m| self.players.get(m.index()) == Some(player))
        else {
            return Err(Code::NotPlaying.because("You are only watching this game."));
        };
        let Some(game) = &mut self.game else {
            return Err(Code::NotInGame.because("You are still waiting for a partner."));
        };
        match *request {
            ClientMessage::Move { row, col, ply } => {
                game.play(mark, Cell::new(row, col)?, ply)?;
                let state = game.rules.state();
                Ok(self.after_move(state, now))
            }
            ClientMessage::Replay { yes } => {
                let Some(agreed) = &mut game.agreed else {
                    return Err(Code::NotYourTurn.because("The game is not over yet."));
                };
                agreed[mark.index()] = yes;
                let next_opener = game.opener.other();
                Ok(match *agreed {
                    [true, true] => self.begin(next_opener, now),
                    _ if yes => Vec::new(),
                    _ => self.part(Reason::NoReplay),
                })
            }
            _ => Err(not_for_this_game()),
        }
    }

    fn expire(&mut self, now: Instant) -> Vec<Effect> {
        match &self.game {
            None => self.begin(Mark::O, now),
            Some(Match { agreed: None, .. }) => {
                self.finish(Ending::without_winner(Outcome::Timeout), None, now)
            }
            Some(_) => self.part(Reason::NoReplay),
        }
    }

    fn begin(&mut self, opener: Mark, now: Instant) -> Vec<Effect> {
        let start = Start::new(&self.ids, now);
        let mut effects = Vec::with_capacity(4);
        for symbol in Mark::BOTH {
            let partner = self.players[symbol.other().index()].clone();
            let message = ServerMessage::Match { game: start.id, partner, symbol };
            effects.push(Effect::Send(Audience::One(self.players[symbol.index()].id), message));
        }
        let rules = rules::Game::new(opener);
        self.game =
            Some(Match { start, opener, rules, moves: Vec::with_capacity(9), agreed: None });
        self.deadline = Some(now + self.move_time);
        effects.extend(self.view().map(|view| Effect::Send(Audience::Watchers, view)));
        effects.extend(self.board(now).map(|board| Effect::Send(Audience::All, board)));
        effects
    }

    fn after_move(&mut self, state: State, now: Instant) -> Vec<Effect> {
        self.deadline = Some(now + self.move_time);
        let board = self.board(now);
        let ending = match state {
            State::Turn(_) => return Vec::from_iter(board.map(|b| Effect::Send(Audience::All, b))),
            State::Drawn => {
                self.series.draws += 1;
                Ending::without_winner(Outcome::Draw)
            }
            State::Won(mark) => {
                match mark {
                    Mark::O => self.series.o += 1,
                    Mark::X => self.series.x += 1,
                }
                Ending { outcome: Outcome::Win, winner: Some(self.players[mark.index()].clone()) }
            }
        };
        self.finish(ending, board, now)
    }

    /// The last board gives the result away, so it waits for the disk too.
    fn finish(
        &mut self,
        ending: Ending,
        board: Option<ServerMessage>,
        now: Instant,
    ) -> Vec<Effect> {
        let Some(game) = &mut self.game else { return Vec::new() };
        game.agreed = Some([false; 2]);
        self.deadline = Some(now + REPLAY_TIME);
        let over = ServerMessage::MatchOver {
            game: game.start.id,
            outcome: ending.outcome,
            winner: ending.winner.clone(),
            saved: true,
            ms_left: REPLAY_TIME.as_millis() as u64,
            series: self.series,
        };
        let record = game.record(self.room.clone(), &self.players, ending, now);
        let mut effects = vec![Effect::Save(Change::game(record))];
        effects.extend(board.into_iter().chain([over]).map(|m| Effect::Send(Audience::All, m)));
        effects
    }

    fn part(&self, reason: Reason) -> Vec<Effect> {
        let leaving = self.players.iter().zip(self.stays).filter(|&(_, stays)| !stays);
        let mut effects: Vec<_> =
            leaving.map(|(player, _)| Effect::Dismiss(player.id, reason)).collect();
        effects.push(Effect::Send(Audience::All, ServerMessage::PairOver { reason }));
        effects.push(Effect::End);
        effects
    }

    fn waiting(&self) -> Effect {
        let message = ServerMessage::Waiting { room: self.room.clone() };
        Effect::Send(Audience::One(self.players[0].id), message)
    }

    /// What a watcher sees. A pair with no room cannot be watched.
    fn view(&self) -> Option<ServerMessage> {
        Some(ServerMessage::Table(TableView::TicTacToe(Box::new(TicTacToeTable {
            name: self.room.clone()?,
            role: Role::Watcher,
            game: self.game.as_ref().map(|game| game.start.id),
            players: self.players.clone(),
            series: self.series,
        }))))
    }

    fn board(&self, now: Instant) -> Option<ServerMessage> {
        let game = self.game.as_ref()?;
        let cells = game.rules.board();
        let turn = game.rules.turn().filter(|_| game.agreed.is_none());
        let ms_left = turn.and(self.deadline).map(|deadline| ms_until(deadline, now));
        let line = if turn.is_none() { cells.winning_cells() } else { Vec::new() };
        Some(ServerMessage::Board { cells, turn, ply: cells.ply(), ms_left, line })
    }
}

impl Match {
    fn play(&mut self, mark: Mark, cell: Cell, ply: Option<i64>) -> Result<(), Refusal> {
        if self.agreed.is_some() {
            return Err(Code::NotYourTurn.because("The game is over."));
        }
        if ply.is_some_and(|ply| ply != self.moves.len() as i64) {
            return Err(Code::NotYourTurn.because("That move was meant for another board."));
        }
        self.rules.play(mark, cell)?;
        self.moves.push(cell);
        Ok(())
    }

    fn record(
        &self,
        room: Option<GameName>,
        players: &[Player],
        ending: Ending,
        now: Instant,
    ) -> GameRecord {
        let play = Play::TicTacToe { opener: self.opener, moves: self.moves.clone() };
        self.start.record(room, players.to_vec(), play, ending, now)
    }
}

impl Game for TicTacToe {
    fn handle(&mut self, input: Input, now: Instant) -> Result<Vec<Effect>, Refusal> {
        Ok(match input {
            Input::Join(arrival) => self.join(arrival, now)?,
            Input::Request(player, _, request) => self.request(player, request, now)?,
            Input::Leave(player, role) | Input::Disconnect(player, role, _) => {
                let mut effects = vec![Effect::Unseat(player.id)];
                if role == Role::Player {
                    effects.extend(self.leave(player.id, now));
                }
                effects
            }
            Input::Reconnect(..) => Vec::new(),
            Input::Deadline => self.expire(now),
        })
    }

    fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    fn occupancy(&self) -> Occupancy {
        Occupancy { players: self.players.len(), open: self.players.len() < 2 }
    }

    fn record(&self, outcome: Outcome, now: Instant) -> Option<GameRecord> {
        let game = self.game.as_ref().filter(|game| game.agreed.is_none())?;
        Some(game.record(self.room.clone(), &self.players, Ending::without_winner(outcome), now))
    }

    fn is_gathering(&self) -> bool {
        self.game.is_none()
    }

    fn is_resumable(&self) -> bool {
        false
    }

    fn check_bots(&self, role: Role, count: usize) -> Result<(), Refusal> {
        if role != Role::Player || !self.occupancy().open {
            return Err(Code::GameLocked.because("A computer can only join one who is waiting."));
        }
        if count > 1 {
            return Err(Code::OutOfRange.because("Tic-tac-toe has room for one computer player."));
        }
        Ok(())
    }
}
