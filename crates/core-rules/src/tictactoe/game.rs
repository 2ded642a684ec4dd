use super::{Board, Cell, Mark};
use crate::{Code, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    board: Board,
    next: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        Self { board, next }
    }

    pub fn board(&self) -> Board {
        self.board
    }

    pub fn state(&self) -> State {
        match self.board.winning_lines().next().and_then(|[cell, ..]| self.board.at(cell)) {
            Some(mark) => State::Won(mark),
            None if self.board.ply() == 9 => State::Drawn,
            None => State::Turn(self.next),
        }
    }

    /// Who is to move, until the game is over.
    pub fn turn(&self) -> Option<Mark> {
        (self.state() == State::Turn(self.next)).then_some(self.next)
    }

    /// A refused move changes nothing.
    pub fn play(&mut self, mark: Mark, cell: Cell) -> Result<(), Refusal> {
        if self.turn() != Some(mark) {
            return Err(Code::NotYourTurn.because("It is not your turn."));
        }
        if self.board.at(cell).is_some() {
            return Err(Code::CellTaken.because("That cell is taken."));
        }
        self.board.place(mark, cell);
        self.next = mark.other();
        Ok(())
    }
}
