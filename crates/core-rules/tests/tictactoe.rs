use core_rules::Code;
use core_rules::tictactoe::{Board, Cell, Game, Mark, State};
use std::collections::HashSet;

/// Visits every position of every game, once for each way of reaching it.
fn walk(game: Game, visit: &mut impl FnMut(Game)) {
    visit(game);
    for mark in Mark::BOTH {
        for cell in Cell::all() {
            let mut next = game;
            match next.play(mark, cell) {
                Ok(()) => walk(next, visit),
                Err(_) => assert_eq!(next, game, "a refused move changed the game"),
            }
        }
    }
}

#[test]
fn the_game_tree_has_the_known_counts() {
    let (mut opener, mut other, mut drawn) = (0, 0, 0);
    let mut positions = HashSet::new();
    walk(Game::new(Mark::O), &mut |game| {
        positions.insert(game);
        match game.state() {
            State::Won(Mark::O) => opener += 1,
            State::Won(Mark::X) => other += 1,
            State::Drawn => drawn += 1,
            State::Turn(_) => {}
        }
    });
    assert_eq!((opener, other, drawn), (131_184, 77_904, 46_080));
    assert_eq!(opener + other + drawn, 255_168);
    assert_eq!(positions.len(), 5_478);
    assert_eq!(positions.iter().filter(|game| game.turn().is_none()).count(), 958);
}

#[test]
fn each_bad_move_has_its_own_code() {
    let mut game = Game::new(Mark::X);
    let centre = Cell::new(2, 2).unwrap();
    assert_eq!(game.play(Mark::O, centre).unwrap_err().code(), Code::NotYourTurn);
    game.play(Mark::X, centre).unwrap();
    assert_eq!(game.play(Mark::O, centre).unwrap_err().code(), Code::CellTaken);
    for (row, col) in [(0, 1), (1, 4), (-1, 2), (i64::MAX, i64::MIN), (257, 1)] {
        assert_eq!(Cell::new(row, col).unwrap_err().code(), Code::OutOfRange);
    }
}

#[test]
fn a_board_is_nine_letters_row_by_row() {
    let board = Board::try_from("..O.X....".to_string()).unwrap();
    assert_eq!((board.at(Cell::new(1, 3).unwrap()), board.ply()), (Some(Mark::O), 2));
    for bad in ["", "........", "..........", "..o......"] {
        assert!(Board::try_from(bad.to_string()).is_err(), "{bad}");
    }
}
