use crate::Refusal;

/// One of the nine cells. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub(super) u8);

impl Cell {
    pub fn new(row: i64, col: i64) -> Result<Self, Refusal> {
        match (row, col) {
            (1..=3, 1..=3) => Ok(Self(((row - 1) * 3 + col - 1) as u8)),
            _ => Err(Refusal::OffTheBoard),
        }
    }

    /// Row by row.
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..9).map(Cell)
    }

    pub fn row(self) -> u8 {
        self.0 / 3 + 1
    }

    pub fn col(self) -> u8 {
        self.0 % 3 + 1
    }
}
