use super::{Cell, Mark};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

const LINES: [[u8; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Written as nine of `.OX`, row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct Board([Option<Mark>; 9]);

impl Board {
    pub fn at(&self, cell: Cell) -> Option<Mark> {
        self.0[usize::from(cell.0)]
    }

    pub fn free_cells(self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(move |&cell| self.at(cell).is_none())
    }

    /// How many marks have been placed.
    pub fn ply(&self) -> u8 {
        self.0.iter().flatten().count() as u8
    }

    /// Every three in a row. One move can complete two.
    pub fn winning_lines(self) -> impl Iterator<Item = [Cell; 3]> {
        LINES.into_iter().map(|line| line.map(Cell)).filter(move |&[a, b, c]| {
            self.at(a).is_some() && self.at(a) == self.at(b) && self.at(b) == self.at(c)
        })
    }

    /// The cells of every three in a row, counted from 0, in order.
    pub fn winning_cells(self) -> Vec<u8> {
        let mut cells: Vec<u8> = self.winning_lines().flatten().map(|cell| cell.0).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub(super) fn place(&mut self, mark: Mark, cell: Cell) {
        self.0[usize::from(cell.0)] = Some(mark);
    }

    /// A cell as people see it.
    pub fn text_at(&self, cell: Cell) -> String {
        self.at(cell).map_or("__".into(), |mark| mark.to_string())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters = self.0.map(|mark| mark.map_or('.', Mark::letter) as u8);
        f.write_str(str::from_utf8(&letters).map_err(|_| fmt::Error)?)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for Board {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<Self, Self::Error> {
        let read = |letter| match letter {
            '.' => Some(None),
            _ => Mark::BOTH.into_iter().find(|mark| mark.letter() == letter).map(Some),
        };
        let cells: Option<Vec<_>> = letters.chars().map(read).collect();
        cells.and_then(|cells| cells.try_into().ok()).map(Self).ok_or("a board is nine of .OX")
    }
}
