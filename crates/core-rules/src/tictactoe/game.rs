use super::{Board, Cell, Mark};
use crate::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Turn(Mark),
    Won(Mark),
    Drawn,
}

impl Game {
    pub fn new(opener: Mark) -> Self {
        Self::from_position(Board::default(), opener)
    }

    pub fn from_position(board: Board, next: Mark) -> Self {
        let state = match board.winning_lines().next().and_then(|[cell, ..]| board.at(cell)) {
            Some(mark) => State::Won(mark),
            None if board.ply() == 9 => State::Drawn,
            None => State::Turn(next),
        };
        Self { board, state }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// Who is to move, until the game is over.
    pub fn turn(&self) -> Option<Mark> {
        match self.state {
            State::Turn(mark) => Some(mark),
            State::Won(_) | State::Drawn => None,
        }
    }

    /// A refused move changes nothing.
    pub fn play(&mut self, mark: Mark, cell: Cell) -> Result<(), Refusal> {
        if self.turn() != Some(mark) {
            return Err(Refusal::NotYourTurn);
        }
        if self.board.at(cell).is_some() {
            return Err(Refusal::CellTaken);
        }
        self.board.place(mark, cell);
        *self = Self::from_position(self.board, mark.other());
        Ok(())
    }
}
