//! How bots choose.

use core_rules::tictactoe::{Cell, Game, State};
use core_rules::twothirds::{Fraction, Guess};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use std::collections::HashMap;
use std::str::FromStr;

/// A named generator, since `StdRng` may give a seed other numbers in a later release.
pub type Dice = Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    Random,
    Perfect,
    Level(u8),
    Adaptive,
}

impl FromStr for Strategy {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "perfect" => Ok(Self::Perfect),
            "adaptive" => Ok(Self::Adaptive),
            other => (other.strip_prefix("level-").and_then(|k| k.parse().ok()).map(Self::Level))
                .ok_or("the strategies are perfect, random, adaptive and level-K, such as level-2"),
        }
    }
}

/// What a bot knows when it picks.
#[derive(Clone, Copy)]
pub struct Situation {
    pub fraction: Fraction,
    pub last_target: Option<f64>,
    pub zero_rule_applies: bool,
}

impl Strategy {
    pub fn choose_move(self, game: Game, dice: &mut Dice) -> Option<Cell> {
        match self {
            Self::Random => game.board().free_cells().choose(dice),
            _ => best_moves(game).into_iter().choose(dice),
        }
    }

    pub fn choose_pick(self, situation: Situation, dice: &mut Dice) -> Guess {
        let Situation { fraction, last_target, zero_rule_applies } = situation;
        match self {
            Self::Level(k) => fraction.level(k),
            Self::Adaptive => {
                // The last target wins if the others stand still, and one step further if they too
                // answer it. Somewhere between covers both.
                let still = last_target.unwrap_or(fraction.of(50.0));
                let pick = still + (fraction.of(still) - still) * dice.random::<f64>();
                Guess::nearest(if zero_rule_applies { pick.max(1.0) } else { pick })
            }
            Self::Random | Self::Perfect => {
                Guess::nearest(dice.random_range(0..=Guess::MAX).into())
            }
        }
    }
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
        next.play(game.turn()?, cell).ok().map(|()| (cell, next))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use core_rules::tictactoe::Mark;
    use rand::SeedableRng;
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

    #[test]
    fn adaptive_answers_the_last_round_and_knows_the_zero_rule() {
        let mut dice = Dice::seed_from_u64(1);
        let mut pick = |last_target, zero_rule_applies| {
            let situation =
                Situation { fraction: Fraction::TWO_THIRDS, last_target, zero_rule_applies };
            Strategy::Adaptive.choose_pick(situation, &mut dice).value()
        };
        assert!((0..100).all(|_| (8..=12).contains(&pick(Some(12.0), false))));
        assert_eq!((pick(Some(0.2), false), pick(Some(0.2), true)), (0, 1));
    }
}
