use core_rules::class::{ClosedRound, Debrief, Game, Lesson, Plan};
use core_rules::twothirds::{Fraction, Guess, Pick, Rule, Statistic};
use core_rules::{Code, GameId, Outcome, Player, PlayerId};

fn player(id: u64) -> Player {
    Player::new(PlayerId(id), Some(format!("p{id}").parse().unwrap()))
}

fn guess(value: i64) -> Guess {
    Guess::new(value).unwrap()
}

fn rule(above: i64, below: i64, statistic: Statistic) -> Rule {
    Rule { fraction: Fraction::new(above, below).unwrap(), statistic }
}

fn closed(previous: Option<&ClosedRound>, rule: Rule, picks: &[i64]) -> ClosedRound {
    let picks =
        (1..).zip(picks).map(|(id, &value)| Pick { player: player(id), guess: guess(value) });
    ClosedRound::new(previous, rule, picks.collect())
}

fn level_values(round: &ClosedRound) -> Vec<f64> {
    round.result(true).levels.iter().map(|level| level.value).collect()
}

fn class(ask: Option<&str>) -> Game {
    Game::new(Plan::new(player(0), None, ask.map(Into::into)).unwrap(), Rule::CLASSIC)
}

#[test]
fn a_class_takes_picks_only_from_its_students_in_its_open_round() {
    assert!([0, 51].into_iter().all(|rounds| Plan::new(player(0), Some(rounds), None).is_err()));
    let mut class = class(None);
    class.join(&player(1), None, None).unwrap();
    assert_eq!(class.pick(PlayerId(1), 0, guess(5)).unwrap_err().code, Code::WrongRound);
    assert!(class.close_round().is_err());
    class.open_round(Rule::CLASSIC).unwrap();
    assert!(class.open_round(Rule::CLASSIC).is_err());
    assert_eq!(class.pick(PlayerId(2), 1, guess(5)).unwrap_err().code, Code::NotPlaying);
    class.pick(PlayerId(1), 1, guess(5)).unwrap();
    assert_eq!(class.pick(PlayerId(1), 1, guess(6)).unwrap_err().code, Code::AlreadyGuessed);
    assert!(class.all_picked());
    assert_eq!(class.close_round().unwrap().picks(), [Pick { player: player(1), guess: guess(5) }]);
}

#[test]
fn one_who_has_picked_and_left_holds_their_answer_until_the_round_closes() {
    let mut class = class(Some("Number"));
    let answer = || Some("A 1".parse().unwrap());
    class.join(&player(1), answer(), None).unwrap();
    class.open_round(Rule::CLASSIC).unwrap();
    class.pick(PlayerId(1), 1, guess(5)).unwrap();
    class.leave(PlayerId(1));
    let mut class = Game::restore(class.snapshot());
    assert_eq!(class.join(&player(2), answer(), None).unwrap_err().code, Code::AnswerTaken);
    class.close_round().unwrap();
    class.join(&player(2), answer(), None).unwrap();
    assert_eq!(class.join(&player(1), None, None).unwrap_err().code, Code::AnswerTaken);
    class.join(&player(1), Some("A2".parse().unwrap()), None).unwrap();
    assert_eq!(class.join(&player(3), answer(), None).unwrap_err().code, Code::AnswerTaken);
}

#[test]
fn a_class_remembers_at_most_ten_thousand_who_have_been_in_it() {
    let mut class = class(None);
    for id in 1..=10_000 {
        class.join(&player(id), None, None).unwrap();
        class.leave(PlayerId(id));
    }
    assert_eq!(class.join(&player(10_001), None, None).unwrap_err().code, Code::GameLocked);
    assert!(class.join(&player(1), None, None).is_ok());
}

#[test]
fn a_result_names_at_most_twenty_winners_and_ranks_every_pick() {
    let picks = [[10; 30].as_slice(), &[12, 100]].concat();
    let round = closed(None, Rule::CLASSIC, &picks);
    let result = round.result(true);
    assert_eq!((result.winners.len(), result.winner_count), (20, 30));
    assert_eq!([10, 11, 12, 100].map(|pick| result.histogram[pick]), [30, 0, 1, 1]);
    assert_eq!([10, 11, 12, 100].map(|pick| result.places[pick]), [1, 0, 31, 32]);
    assert!(round.result(false).winners.is_empty());
}

#[test]
fn levels_start_from_50_then_from_the_last_statistic_and_afresh_with_a_new_rule() {
    let first = closed(None, Rule::CLASSIC, &[100, 42, 41, 22, 0]);
    assert_eq!(level_values(&first), [50.0, 33.33, 22.22, 14.81]);
    let shares: Vec<_> = first.result(true).levels.iter().map(|level| level.percent).collect();
    assert_eq!(shares, [40, 20, 20, 20]);
    let empty = closed(Some(&first), rule(4, 6, Statistic::Mean), &[]);
    assert_eq!(level_values(&closed(Some(&empty), Rule::CLASSIC, &[1]))[0], 41.0);

    let median = closed(Some(&first), rule(4, 3, Statistic::Median), &[10, 60, 61]);
    assert_eq!(level_values(&median), [50.0, 66.67, 88.89, 100.0]);
    assert_eq!(level_values(&closed(Some(&median), median.rule(), &[1]))[..2], [60.0, 80.0]);
}

#[test]
fn a_chart_zooms_in_on_low_picks_and_a_few_jokers_do_not_stop_it() {
    let zoom = |picks: &[i64]| closed(None, Rule::CLASSIC, picks).result(true).zoom;
    assert_eq!(
        [zoom(&[0, 1, 4]), zoom(&[6]), zoom(&[3, 21]), zoom(&[3, 41]), zoom(&[])],
        [5, 10, 40, 100, 100]
    );
    assert_eq!(zoom(&[[1; 39].as_slice(), &[100]].concat()), 5);
}

#[test]
fn published_results_stand_only_beside_rounds_with_their_rule() {
    let mut class = class(None);
    let half = rule(1, 2, Statistic::Mean);
    class.join(&player(1), None, None).unwrap();
    // Nobody picks in the first round, so its rule counts as met in the third.
    let rules = [half, rule(2, 3, Statistic::Median), half, half, rule(4, 3, Statistic::Mean)];
    for (round, rule) in (1..).zip(rules) {
        class.open_round(rule).unwrap();
        if round > 1 {
            class.pick(PlayerId(1), round, guess(5)).unwrap();
        }
        class.close_round().unwrap();
    }
    let name = "c".parse().unwrap();
    let lesson =
        Lesson { game: GameId(1), name, started_ms: 0, outcome: Outcome::Running, round_count: 5 };
    let debrief = Debrief::new(lesson, &class.snapshot(), PlayerId(0));
    let found: Vec<_> =
        debrief.published.iter().map(|c| (c.first_round, &c.averages[..])).collect();
    let sittings = [(3, &[23.7, 10.9][..]), (3, &[33.2, 12.1]), (3, &[24.2, 10.2])];
    assert_eq!(found, [[(3, &[27.05][..]), (5, &[60.12])].as_slice(), &sittings].concat());
    assert_eq!(debrief.equilibria[3..], [Some(guess(0)), Some(guess(100))]);
}
