//! Runs the rules again over a record, which holds only what the players did.

use crate::records::RoundRecord;
use core_rules::tictactoe::{self, Board, Cell, Mark};
use core_rules::twothirds::{self, RoundResult};
use core_rules::{Player, Refusal};

/// Each move, with the board after it.
pub fn tictactoe(opener: Mark, moves: &[(u8, u8)]) -> Result<Vec<(Mark, Cell, Board)>, Refusal> {
    let (mut game, mut mark) = (tictactoe::Game::new(opener), opener.other());
    let play = |&(row, col): &(u8, u8)| {
        mark = mark.other();
        let cell = Cell::new(row.into(), col.into())?;
        game.play(mark, cell)?;
        Ok((mark, cell, game.board()))
    };
    moves.iter().map(play).collect()
}

/// Each round's result, or `None` for one that the game's end left unscored.
pub fn twothirds(
    players: &[Player],
    rounds: &[RoundRecord],
) -> Result<Vec<Option<RoundResult>>, Refusal> {
    let mut game = twothirds::Game::new(players.iter().cloned());
    let play = |round: &RoundRecord| {
        for pick in &round.picks {
            game.pick(pick.player.id, game.round().into(), pick.guess)?;
        }
        for &player in &round.left {
            game.leave(player);
        }
        Ok(round.closed.then(|| game.close_round()))
    };
    rounds.iter().map(play).collect()
}
