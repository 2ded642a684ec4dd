use core_rules::twothirds::{Fraction, Game, Guess, RoundResult, Rule, Score, Statistic, Verdict};
use core_rules::{Code, Outcome, Player, PlayerId, Refusal};
use num_rational::Ratio;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

const SILENT: i64 = -1;

fn player(id: usize) -> Player {
    Player::new(PlayerId(id as u64), Some(format!("p{id}").parse().unwrap()))
}

fn game_of(count: usize) -> Game {
    Game::new((0..count).map(player))
}

fn guess(value: i64) -> Guess {
    Guess::new(value).unwrap()
}

/// Player `i` picks `picks[i]`, and the round closes.
fn round(game: &mut Game, picks: &[i64]) -> RoundResult {
    for (id, &value) in picks.iter().enumerate().filter(|(_, value)| **value != SILENT) {
        game.pick(player(id).id, game.round().into(), guess(value)).unwrap();
    }
    game.close_round()
}

fn points(game: &Game) -> Vec<u8> {
    game.standings().map(|(_, points)| points).collect()
}

fn ending(game: &Game) -> Option<(Outcome, Option<u64>)> {
    game.ending().map(|end| (end.outcome, end.winner.as_ref().map(|winner| winner.id.0)))
}

/// The target, and everyone's points, after the first round.
fn first_round(picks: &[i64]) -> (Option<String>, Vec<u8>) {
    let mut game = game_of(picks.len());
    let result = round(&mut game, picks);
    (result.target.map(|target| format!("{target:.4}")), points(&game))
}

#[test]
fn the_nearest_pick_wins() {
    assert_eq!(first_round(&[0, 50, 67, 100]), (Some("36.1667".into()), vec![4, 5, 4, 4]));
}

#[test]
fn picks_equally_far_on_either_side_both_win() {
    assert_eq!(first_round(&[0, 4, 5]), (Some("2.0000".into()), vec![5, 5, 4]));
}

#[test]
fn equal_picks_both_win() {
    assert_eq!(first_round(&[9, 9, 10]), (Some("6.2222".into()), vec![5, 5, 4]));
}

#[test]
fn no_pick_loses_and_stays_out_of_the_average() {
    assert_eq!(first_round(&[30, SILENT, 60]), (Some("30.0000".into()), vec![5, 4, 4]));
}

#[test]
fn when_nobody_picks_all_lose_and_go_out_together() {
    assert_eq!(first_round(&[SILENT, SILENT]), (None, vec![4, 4]));
    let mut game = game_of(2);
    let last = (0..5).map(|_| round(&mut game, &[])).last().unwrap();
    assert_eq!((ending(&game), last.out.len()), (Some((Outcome::AllOut, None)), 2));
}

#[test]
fn zero_against_one_loses_the_game() {
    let mut game = game_of(2);
    let result = round(&mut game, &[0, 1]);
    assert_eq!((ending(&game), points(&game)), (Some((Outcome::ZeroRule, Some(1))), vec![0, 5]));
    let verdicts: Vec<_> = result.players.iter().map(|p| (p.outcome, p.eliminated)).collect();
    assert_eq!(verdicts, [(Verdict::Loser, true), (Verdict::Winner, false)]);
}

#[test]
fn zero_against_zero_or_silence_scores_as_usual() {
    assert_eq!(first_round(&[0, 0]).1, [5, 5]);
    assert_eq!(first_round(&[0, SILENT]).1, [5, 4]);
}

#[test]
fn a_third_player_leaving_mid_round_does_not_spring_the_zero_rule() {
    let mut game = game_of(3);
    game.pick(PlayerId(2), 1, guess(100)).unwrap();
    assert!(game.leave(PlayerId(2)));
    assert_eq!(round(&mut game, &[0, 10]).average, Some(5.0));
    assert_eq!((ending(&game), points(&game)), (None, vec![5, 4, 0]));
    round(&mut game, &[0, 10]);
    assert_eq!(ending(&game), Some((Outcome::ZeroRule, Some(1))));
}

#[test]
fn one_against_one_is_a_stalemate_after_ten_rounds() {
    for (first, winner) in [(None, None), (Some([1, 2]), Some(0))] {
        let mut game = game_of(2);
        if let Some(picks) = first {
            round(&mut game, &[1, 1]);
            assert_eq!(round(&mut game, &picks).stalled, 0);
        }
        for stalled in 1..=10 {
            assert_eq!(ending(&game), None);
            assert_eq!(game.warnings().stalemate_in, (stalled > 3).then_some(11 - stalled));
            assert_eq!(round(&mut game, &[1, 1]).stalled, stalled);
        }
        assert_eq!(ending(&game), Some((Outcome::Stalemate, winner)));
    }
}

#[test]
fn a_refused_pick_changes_nothing() {
    let mut game = game_of(3);
    game.leave(PlayerId(2));
    game.pick(PlayerId(0), 1, guess(7)).unwrap();
    let before = game.clone();
    for (id, round, code) in [
        (0, 1, Code::AlreadyGuessed),
        (1, 2, Code::WrongRound),
        (1, 0, Code::WrongRound),
        (2, 1, Code::NotPlaying),
        (9, 1, Code::NotPlaying),
    ] {
        assert_eq!(game.pick(PlayerId(id), round, guess(8)).unwrap_err().code(), code);
    }
    assert_eq!(game, before);
    assert!([-1, 101, 256].iter().all(|&value| Guess::new(value).is_err()));
}

/// The winning values, straight from the definition, in fractions.
fn oracle(picks: &[i64], fraction: Ratio<i64>, statistic: Statistic) -> Vec<i64> {
    let mut counted = picks.to_vec();
    counted.sort_unstable();
    match statistic {
        Statistic::Mean => {}
        Statistic::Median => {
            while counted.len() > 2 {
                counted = counted[1..counted.len() - 1].to_vec();
            }
        }
        Statistic::Maximum => counted = Vec::from_iter(counted.pop()),
    }
    let target = fraction * Ratio::new(counted.iter().sum(), counted.len().max(1) as i64);
    let distance = |pick: i64| (target - pick).max(-(target - pick));
    let least = picks.iter().map(|&pick| distance(pick)).min();
    picks.iter().copied().filter(|&pick| Some(distance(pick)) == least).collect()
}

#[test]
fn random_games_agree_with_the_oracle_and_end() {
    for seed in 0..3000 {
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut game = game_of(rng.random_range(2..=6));
        // Narrow ranges make ties, zeros and stalemates common.
        let (low, high) = [(0, 100), (0, 3), (1, 1), (0, 10)][rng.random_range(0..4)];
        while game.ending().is_none() {
            assert!(game.round() <= 30 * 10, "seed {seed} does not end");
            let opened_with = points(&game).iter().filter(|&&points| points > 0).count();
            if rng.random_ratio(1, 30) {
                game.leave(PlayerId(rng.random_range(0..6)));
            }
            if game.ending().is_some() {
                break;
            }
            let before = points(&game);
            let mut pick = |&points| match points > 0 && rng.random_ratio(19, 20) {
                true => rng.random_range(low..=high),
                false => SILENT,
            };
            let picks: Vec<i64> = before.iter().map(&mut pick).collect();
            let made: Vec<i64> = picks.iter().copied().filter(|&pick| pick != SILENT).collect();
            let zero_rule = opened_with == 2 && matches!(made[..], [0, 1..=100] | [1..=100, 0]);
            let winners = oracle(&made, Ratio::new(2, 3), Statistic::Mean);
            let expected = before.iter().zip(&picks).map(|(&points, pick)| match pick {
                0 if zero_rule => 0,
                _ if zero_rule || winners.contains(pick) => points,
                _ => points.saturating_sub(1),
            });
            round(&mut game, &picks);
            assert_eq!(points(&game), expected.collect::<Vec<_>>(), "seed {seed}: {picks:?}");
            assert!(points(&game).iter().zip(&before).all(|(now, before)| now <= before));
        }
    }
}

#[test]
fn any_rule_scores_like_the_oracle() {
    let mut rng = SmallRng::seed_from_u64(1);
    for _ in 0..1000 {
        let below = rng.random_range(1..=12);
        let above = rng.random_range(1..=2 * below);
        let picks: Vec<i64> =
            (0..rng.random_range(1..200)).map(|_| rng.random_range(0..=100)).collect();
        let statistic =
            [Statistic::Mean, Statistic::Median, Statistic::Maximum][rng.random_range(0..3)];
        let rule = Rule { fraction: Fraction::new(above, below).unwrap(), statistic };
        let score = Score::of(picks.iter().map(|&p| guess(p)), rule);
        let winners: Vec<_> =
            picks.iter().copied().filter(|&p| score.unwrap().wins(guess(p))).collect();
        assert_eq!(winners, oracle(&picks, Ratio::new(above, below), statistic));
    }
}

#[test]
fn fractions_are_read_as_people_write_them() {
    for (text, parts) in [
        ("2/3", (2, 3)),
        (" 1 / 2 ", (1, 2)),
        ("0.5", (1, 2)),
        ("1,25", (5, 4)),
        (".7", (7, 10)),
        ("2", (2, 1)),
    ] {
        assert_eq!(text.parse::<Fraction>().unwrap().parts(), parts, "{text}");
    }
    for text in [
        "0",
        "0/3",
        "1/0",
        "7/3",
        "2.01",
        "-1/2",
        "-0.5",
        "-1/-2",
        "",
        "half",
        "0.1234567890123456789012",
    ] {
        assert!(text.parse::<Fraction>().is_err(), "{text}");
    }
}

#[test]
fn picks_are_read_as_people_type_them() {
    for typed in ["33", " 33.0 ", "33,00", "33.", "+33", "৩৩", "３３", "٣٣٫٠", "๓๓", "𝟛𝟛"]
    {
        assert_eq!(Guess::read(typed, false), Ok(guess(33)), "{typed}");
        assert_eq!(Guess::read(typed, true), Ok(guess(33)), "{typed}");
    }
    for typed in ["33.3", "0,5", ".5"] {
        assert_eq!(Guess::read(typed, false), Err(Refusal::DecimalsOff));
    }
    for typed in ["", ".", "3 5", "1e1", "²", "-1", "101", "3.3.3", "99999999999999999999"] {
        assert_eq!(Guess::read(typed, false), Err(Refusal::NotWholePick), "{typed}");
        assert_eq!(Guess::read(typed, true), Err(Refusal::NotPick), "{typed}");
    }
}

#[test]
fn decimals_are_rounded_to_six_places() {
    for (typed, taken) in [
        ("22.2", "22.2"),
        ("22,2", "22.2"),
        ("٢٢٫٢", "22.2"),
        (".5", "0.5"),
        (",5", "0.5"),
        ("14.8148148148148148", "14.814815"),
        ("33.3333333333333333", "33.333333"),
        ("0.0000005", "0.000001"),
        ("0.0000004999999999", "0"),
        ("99.9999999", "100"),
        ("100.000", "100"),
        ("22,125", "22.125"),
    ] {
        assert_eq!(Guess::read(typed, true).unwrap().to_string(), taken);
    }
    for typed in ["100.1", "100.0000001", "-0.5", "-.5", "2,2.2", "NaN", "inf", "1/3", "50%"] {
        assert_eq!(Guess::read(typed, true), Err(Refusal::NotPick), "{typed}");
    }
}

#[test]
fn a_thousand_is_never_taken_for_one() {
    for typed in ["1,000", "10,000", "100,000", "1,000,000", "1 000", "1，000"] {
        assert!(Guess::read(typed, false).is_err() && Guess::read(typed, true).is_err(), "{typed}");
    }
    assert!(Guess::read("1.000", false).is_err());
}

#[test]
fn a_pick_is_the_same_after_a_trip_as_json() {
    let mut rng = SmallRng::seed_from_u64(2);
    let edges = [0, 1, 999_999, 1_000_000, 99_999_999, 100_000_000];
    for millionths in (0..20_000).map(|_| rng.random_range(0..=100_000_000)).chain(edges) {
        let pick = Guess::from_millionths(millionths).unwrap();
        let json = serde_json::to_string(&pick).unwrap();
        assert_eq!(serde_json::from_str::<Guess>(&json).unwrap(), pick);
        assert_eq!(Guess::from_request(Some(&json.parse().unwrap()), None, true), Ok(pick));
    }
}
