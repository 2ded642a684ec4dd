use crate::screen::{Line, Tone};
use core_rules::tictactoe::{Board, Cell, Mark};

/// With `padded`, a mark is as wide as the two underscores that it replaces.
pub fn board(board: Board, padded: bool) -> [Line; 3] {
    let winning: Vec<Cell> = board.winning_lines().flatten().collect();
    let mut rows: [Line; 3] = Default::default();
    for cell in Cell::all() {
        let row = &mut rows[usize::from(cell.row() - 1)];
        let tone = match board.at(cell) {
            _ if winning.contains(&cell) => Tone::Good,
            Some(Mark::O) => Tone::Cool,
            Some(Mark::X) => Tone::Warm,
            None => Tone::Plain,
        };
        if cell.col() > 1 {
            row.put(
                if padded { usize::from(cell.col() - 1) * 5 - 3 } else { 0 },
                Tone::Plain,
                " | ",
            );
        }
        row.push(tone, board.text_at(cell));
    }
    rows
}
