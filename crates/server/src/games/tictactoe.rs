//! A pair of tic-tac-toe players, from the first one's wait to their last replay.

use crate::hall::{Game, Notice, Scene, Start, not_for_this_game};
use crate::records::{GameRecord, Play};
use crate::settings::REPLAY_TIME;
use core_rules::tictactoe::{self as rules, Cell, Mark, State};
use core_rules::wire::{ClientMessage, Reason, Role, ServerMessage};
use core_rules::{Code, Ending, GameId, Outcome, Player, Refusal};
use std::time::Instant;

#[derive(Default)]
pub struct TicTacToe {
    /// In order of arrival: O, then X.
    players: Vec<Player>,
    phase: Phase,
}

#[derive(Default)]
enum Phase {
    #[default]
    Waiting,
    Playing(Match),
    Saving {
        game: GameId,
        ending: Ending,
        opener: Mark,
    },
    Asking {
        deadline: Instant,
        agreed: [bool; 2],
        next_opener: Mark,
    },
}

struct Match {
    start: Start,
    opener: Mark,
    rules: rules::Game,
    moves: Vec<(u8, u8)>,
    deadline: Instant,
}

impl Match {
    fn board(&self, scene: &Scene) -> ServerMessage {
        let (cells, turn) = (self.rules.board(), self.rules.turn());
        let ms_left = turn.map(|_| scene.ms_until(self.deadline));
        ServerMessage::Board { cells, turn, ply: cells.ply(), ms_left }
    }
}

impl TicTacToe {
    fn player(&self, mark: Mark) -> &Player {
        &self.players[mark.index()]
    }

    fn begin(&mut self, opener: Mark, scene: &mut Scene) {
        let game = Match {
            start: Start::new(scene.errand),
            opener,
            rules: rules::Game::new(opener),
            moves: Vec::with_capacity(9),
            deadline: scene.now() + scene.settings().move_time,
        };
        for symbol in Mark::BOTH {
            let partner = self.player(symbol.other()).clone();
            let message = ServerMessage::Match { game: game.start.id, partner, symbol };
            scene.send(self.player(symbol).id, &message);
        }
        scene.broadcast(&game.board(scene));
        self.phase = Phase::Playing(game);
    }

    fn play(
        &mut self,
        mark: Mark,
        cell: Cell,
        ply: Option<i64>,
        scene: &mut Scene,
    ) -> Result<(), Refusal> {
        let Phase::Playing(game) = &mut self.phase else {
            return Err(Code::NotYourTurn.because("The game is over."));
        };
        if ply.is_some_and(|ply| ply != i64::from(game.rules.board().ply())) {
            return Err(Code::NotYourTurn.because("That move was meant for another board."));
        }
        game.rules.play(mark, cell)?;
        game.moves.push((cell.row(), cell.col()));
        game.deadline = scene.now() + scene.settings().move_time;
        scene.broadcast(&game.board(scene));
        match game.rules.state() {
            State::Turn(_) => {}
            State::Drawn => self.end(Ending::without_winner(Outcome::Draw), scene),
            State::Won(mark) => {
                let winner = Some(self.player(mark).clone());
                self.end(Ending { outcome: Outcome::Win, winner }, scene);
            }
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending, scene: &mut Scene) {
        scene.save(self.record(ending.clone(), scene.now()));
        if let Phase::Playing(game) = &self.phase {
            self.phase = Phase::Saving { game: game.start.id, ending, opener: game.opener };
        }
    }

    fn answer(&mut self, mark: Mark, yes: bool, scene: &mut Scene) -> Result<(), Refusal> {
        let Phase::Asking { agreed, next_opener, .. } = &mut self.phase else {
            return Err(Code::NotYourTurn.because("The game is not over yet."));
        };
        agreed[mark.index()] = yes;
        let (both, opener) = (*agreed == [true; 2], *next_opener);
        if !yes {
            scene.dismiss(Reason::NoReplay);
        } else if both {
            self.begin(opener, scene);
        }
        Ok(())
    }
}

impl Game for TicTacToe {
    fn notice(&self) -> Notice {
        Notice { players: self.players.len(), open: self.is_queue() }
    }

    fn is_queue(&self) -> bool {
        matches!(self.phase, Phase::Waiting)
    }

    fn admits(&self, _: &Player, _: Role) -> Result<(), Refusal> {
        if self.is_queue() { Ok(()) } else { Err(Code::GameLocked.because("The pair is made.")) }
    }

    fn arrived(&mut self, player: &Player, _: Role, scene: &mut Scene) {
        self.players.push(player.clone());
        if self.players.len() == 2 {
            while let Some(ghost) = scene.ghost() {
                scene.unseat(self, ghost);
            }
        }
        match self.players.len() {
            2 => self.begin(Mark::O, scene),
            _ => scene.send(player.id, &ServerMessage::Waiting),
        }
    }

    fn departed(&mut self, player: &Player, _: Role, scene: &mut Scene) {
        match self.phase {
            Phase::Waiting => self.players.retain(|other| other.id != player.id),
            Phase::Playing(_) => self.end(Ending::without_winner(Outcome::Abandoned), scene),
            Phase::Saving { .. } | Phase::Asking { .. } => scene.dismiss(Reason::PartnerLeft),
        }
    }

    fn request(
        &mut self,
        player: &Player,
        _: Role,
        request: &ClientMessage,
        scene: &mut Scene,
    ) -> Result<(), Refusal> {
        if self.is_queue() {
            return Err(Code::NotInGame.because("You are still waiting for a partner."));
        }
        let mark = if player.id == self.player(Mark::O).id { Mark::O } else { Mark::X };
        match *request {
            ClientMessage::Move { row, col, ply } => {
                self.play(mark, Cell::new(row, col)?, ply, scene)
            }
            ClientMessage::Replay { yes } => self.answer(mark, yes, scene),
            _ => Err(not_for_this_game()),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Playing(Match { deadline, .. }) | Phase::Asking { deadline, .. } => {
                Some(deadline)
            }
            Phase::Waiting | Phase::Saving { .. } => None,
        }
    }

    fn expire(&mut self, scene: &mut Scene) {
        match self.phase {
            Phase::Playing(_) => self.end(Ending::without_winner(Outcome::Timeout), scene),
            _ => scene.dismiss(Reason::NoReplay),
        }
    }

    fn saved(&mut self, saved: bool, scene: &mut Scene) {
        let Phase::Saving { game, ref ending, opener } = self.phase else { return };
        let Ending { outcome, winner } = ending.clone();
        if outcome == Outcome::Abandoned {
            return scene.dismiss(Reason::PartnerLeft);
        }
        let deadline = scene.now() + REPLAY_TIME;
        let ms_left = scene.ms_until(deadline);
        scene.broadcast(&ServerMessage::MatchOver { game, outcome, winner, saved, ms_left });
        self.phase = Phase::Asking { deadline, agreed: [false; 2], next_opener: opener.other() };
    }

    fn record(&self, ending: Ending, now: Instant) -> Option<GameRecord> {
        let Phase::Playing(game) = &self.phase else { return None };
        let play = Play::TicTacToe { opener: game.opener, moves: game.moves.clone() };
        Some(game.start.record(None, self.players.clone(), play, ending, now))
    }
}
