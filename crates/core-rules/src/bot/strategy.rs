//! How bots choose.

use crate::Refusal;
use crate::class::RoundSummary;
use crate::limits::MAX_BOTS_AT_ONCE;
use crate::tictactoe::{Cell, Game, State};
use crate::twothirds::{Fraction, Guess, Rule};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use std::collections::HashMap;
use std::str::FromStr;

/// A named generator, since `StdRng` may give a seed other numbers in a later release.
pub type Dice = Xoshiro256PlusPlus;

/// How often a casual player sees that the other is about to win.
const BLOCK_CHANCE: f64 = 0.9;
/// An adaptive pick is off by up to this much. Without it bots soon all pick 0 or 1, every round
/// is a tie, and the game ends in a stalemate.
const JITTER: f64 = 2.0;
/// How often an adaptive bot picks anything at all, as people do. It keeps the target moving, so
/// that a low pick is never safe.
const WHIM_CHANCE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    Random,
    /// Takes a win, mostly blocks one, and looks no further.
    Casual,
    Perfect,
    Level(u8),
    Adaptive,
}

impl FromStr for Strategy {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        let name = name.trim().to_lowercase();
        let level = name.strip_prefix("level-").and_then(|level| level.parse().ok());
        match name.as_str() {
            "random" => Ok(Self::Random),
            "casual" => Ok(Self::Casual),
            "perfect" => Ok(Self::Perfect),
            "adaptive" => Ok(Self::Adaptive),
            _ => level.map(Self::Level).ok_or(Refusal::BadStrategy),
        }
    }
}

/// What a bot knows when it picks.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub fraction: Fraction,
    pub last_target: Option<f64>,
    pub zero_rule: bool,
}

impl Situation {
    /// `last` is the round before, which is a guide only if it had the same rule.
    pub fn in_class(rule: Rule, last: Option<&RoundSummary>) -> Self {
        let last_target = last.filter(|last| last.rule == rule).and_then(|last| last.target);
        Self { fraction: rule.fraction, last_target, zero_rule: false }
    }
}

impl Strategy {
    /// The count and the strategy in a `bot` request.
    pub fn for_request(
        count: Option<i64>,
        name: Option<&str>,
    ) -> Result<(usize, Option<Self>), Refusal> {
        let Ok(count @ 1..=MAX_BOTS_AT_ONCE) = usize::try_from(count.unwrap_or(1)) else {
            return Err(Refusal::BadBotCount { max: MAX_BOTS_AT_ONCE });
        };
        Ok((count, name.map(str::parse).transpose()?))
    }

    pub fn plays_tictactoe(self) -> bool {
        matches!(self, Self::Random | Self::Casual | Self::Perfect)
    }

    pub fn plays_twothirds(self) -> bool {
        matches!(self, Self::Random | Self::Level(_) | Self::Adaptive)
    }

    /// `None` once the game is over.
    pub fn choose_move(self, game: Game, dice: &mut Dice) -> Option<Cell> {
        let mark = game.turn()?;
        let preferred = match self {
            Self::Perfect => best_moves(game),
            Self::Casual => {
                let wins = winning_moves(game);
                if wins.is_empty() && dice.random_bool(BLOCK_CHANCE) {
                    winning_moves(Game::from_position(game.board(), mark.other()))
                } else {
                    wins
                }
            }
            Self::Random | Self::Level(_) | Self::Adaptive => Vec::new(),
        };
        preferred.into_iter().choose(dice).or_else(|| game.board().free_cells().choose(dice))
    }

    pub fn choose_pick(self, situation: Situation, dice: &mut Dice) -> Guess {
        let Situation { fraction, last_target, zero_rule } = situation;
        match self {
            Self::Level(level) => Guess::nearest(fraction.level(50.0, level)),
            // Between two the lower pick wins, and 0 loses the game.
            Self::Adaptive if zero_rule => Guess::nearest(dice.random_range(1..=3).into()),
            Self::Adaptive if !dice.random_bool(WHIM_CHANCE) => {
                // The last target wins if the others stand still. Bots think a step or two
                // beyond that, or beyond 50 in the first round.
                let steps = dice.random_range(1.0..2.5);
                let aim = last_target.unwrap_or(50.0) * fraction.of(1.0).powf(steps);
                Guess::nearest((aim + dice.random_range(-JITTER..JITTER)).abs())
            }
            Self::Random | Self::Adaptive | Self::Casual | Self::Perfect => {
                Guess::nearest(dice.random_range(0..=Guess::MAX).into())
            }
        }
    }
}

fn winning_moves(game: Game) -> Vec<Cell> {
    let wins = moves(game).filter(|(_, next)| matches!(next.state(), State::Won(_)));
    wins.map(|(cell, _)| cell).collect()
}

/// Every move that does as well as any other against perfect play.
fn best_moves(game: Game) -> Vec<Cell> {
    let mut known = HashMap::new();
    let scored: Vec<_> = moves(game).map(|(cell, next)| (cell, -worth(next, &mut known))).collect();
    let best = scored.iter().map(|&(_, score)| score).max();
    scored.into_iter().filter(|&(_, score)| Some(score) == best).map(|(cell, _)| cell).collect()
}

/// A position's worth to the player who would move next. An earlier win is worth more.
fn worth(game: Game, known: &mut HashMap<Game, i8>) -> i8 {
    if let Some(&worth) = known.get(&game) {
        return worth;
    }
    let value = match game.state() {
        State::Won(_) => game.board().ply() as i8 - 10,
        _ => moves(game).map(|(_, next)| -worth(next, known)).max().unwrap_or(0),
    };
    known.insert(game, value);
    value
}

fn moves(game: Game) -> impl Iterator<Item = (Cell, Game)> {
    Cell::all().filter_map(move |cell| {
        let mut next = game;
        next.play(game.turn()?, cell).ok()?;
        Some((cell, next))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tictactoe::Mark;
    use std::collections::HashSet;

    #[test]
    fn perfect_never_loses_over_the_whole_game_tree() {
        for opener in Mark::BOTH {
            let (mut seen, mut open, mut wins) = (HashSet::new(), vec![Game::new(opener)], 0);
            while let Some(game) = open.pop() {
                assert_ne!(game.state(), State::Won(Mark::X), "{}", game.board());
                wins += usize::from(game.state() == State::Won(Mark::O));
                // O takes each move that it might choose, and X every move there is.
                let choices = (game.turn() == Some(Mark::O)).then(|| best_moves(game));
                let taken = moves(game)
                    .filter(|(cell, _)| choices.as_ref().is_none_or(|best| best.contains(cell)));
                open.extend(taken.map(|(_, next)| next).filter(|next| seen.insert(*next)));
            }
            assert!(wins > 0);
        }
    }
}
