//! The default bots must be worth playing.

use core_rules::bot::{Dice, Situation, Strategy};
use core_rules::tictactoe::{self, Mark, State};
use core_rules::twothirds::{self, Fraction, Guess};
use core_rules::{Ending, Outcome, Player, PlayerId};
use rand::SeedableRng;

const GAMES: usize = 1000;

/// Thinks one step beyond the last target, and knows the zero rule.
fn thoughtful_pick(situation: Situation) -> Guess {
    let pick = situation.last_target.map_or(22.0, |target| target * 2.0 / 3.0);
    Guess::nearest(if situation.zero_rule { 1.0 } else { pick })
}

/// Player 0 is a person, if there is one.
fn twothirds_game(seats: u64, has_person: bool, dice: &mut Dice) -> Ending {
    let mut game = twothirds::Game::new((0..seats).map(|id| Player::new(PlayerId(id), None)));
    let mut last_target = None;
    while game.ending().is_none() {
        let zero_rule = game.warnings().zero_rule;
        let situation = Situation { fraction: Fraction::TWO_THIRDS, last_target, zero_rule };
        for id in 0..seats {
            let pick = match id {
                0 if has_person => thoughtful_pick(situation),
                _ => Strategy::Adaptive.choose_pick(situation, dice),
            };
            // Those who are out are refused.
            let _ = game.pick(PlayerId(id), game.round().into(), pick);
        }
        last_target = game.close_round().target;
    }
    game.ending().unwrap().clone()
}

#[test]
fn nine_games_in_ten_end_with_a_last_player_standing() {
    let mut dice = Dice::seed_from_u64(1);
    for seats in 2..=6 {
        let endings = (0..GAMES).map(|_| twothirds_game(seats, false, &mut dice));
        let won = endings.filter(|ending| ending.outcome == Outcome::Win).count();
        println!("{seats} bots: {won} of {GAMES}");
        assert!(won >= GAMES * 9 / 10, "{seats} bots: {won}");
    }
}

#[test]
fn a_thoughtful_person_wins_some_and_loses_some() {
    let mut dice = Dice::seed_from_u64(2);
    for seats in 3..=6 {
        let winners = (0..GAMES).filter_map(|_| twothirds_game(seats, true, &mut dice).winner);
        let won = winners.filter(|winner| winner.id == PlayerId(0)).count();
        println!("among {seats}: {won} of {GAMES}");
        assert!((GAMES / seats as usize..GAMES * 9 / 10).contains(&won), "among {seats}: {won}");
    }
}

/// How many games the casual player wins and loses. Each side opens half of them.
fn casual_against(other: Strategy) -> (usize, usize) {
    let mut dice = Dice::seed_from_u64(3);
    let (mut won, mut lost) = (0, 0);
    for opener in Mark::BOTH.repeat(100) {
        let mut game = tictactoe::Game::new(opener);
        while let Some(mark) = game.turn() {
            let strategy = if mark == Mark::O { Strategy::Casual } else { other };
            game.play(mark, strategy.choose_move(game, &mut dice).unwrap()).unwrap();
        }
        won += usize::from(game.state() == State::Won(Mark::O));
        lost += usize::from(game.state() == State::Won(Mark::X));
    }
    (won, lost)
}

#[test]
fn the_casual_player_lies_between_random_and_perfect() {
    let (won, lost) = casual_against(Strategy::Random);
    assert!(won > 140 && lost < 30, "{won} won, {lost} lost");
    let (won, lost) = casual_against(Strategy::Perfect);
    assert!(won == 0 && (40..160).contains(&lost), "{lost} lost");
}
