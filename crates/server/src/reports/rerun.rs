//! Runs the rules again over a record, which holds only what the players did.

use crate::records::RoundRecord;
use core_rules::tictactoe::{self, Board, Cell, Mark};
use core_rules::twothirds::{self, RoundResult};
use core_rules::{Player, Refusal};

/// Each move, with the board after it.
pub fn tictactoe(opener: Mark, moves: &[Cell]) -> Result<Vec<(Mark, Cell, Board)>, Refusal> {
    let mut game = tictactoe::Game::new(opener);
    let mut played = Vec::new();
    for (mark, &cell) in [opener, opener.other()].into_iter().cycle().zip(moves) {
        game.play(mark, cell)?;
        played.push((mark, cell, game.board()));
    }
    Ok(played)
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
