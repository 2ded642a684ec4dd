use super::*;
use core_rules::class::ClassResult;

/// Of the last closed round, as the wall has it.
fn last_result(class: &Class) -> ClassResult {
    class.result(class.closed_rounds().last().unwrap(), None, true)
}

fn result_of(class: &mut Class, rule: Rule, picks: &[i64]) -> ClassResult {
    play(class, rule, picks);
    last_result(class)
}

fn level_values(result: &ClassResult) -> Vec<f64> {
    result.levels.iter().map(|level| level.value).collect()
}

#[test]
fn a_result_names_at_most_twenty_winners_and_ranks_every_pick() {
    let picks = [[10; 30].as_slice(), &[12, 100]].concat();
    let result = result_of(&mut class(json!({}), 32), Rule::CLASSIC, &picks);
    assert_eq!((result.winners.len(), result.winner_count), (20, 30));
    assert_eq!([10, 11, 12, 100].map(|pick| result.histogram[pick]), [30, 0, 1, 1]);
    assert_eq!([10, 11, 12, 100].map(|pick| result.places[pick]), [1, 0, 31, 32]);
    let nameless = result_of(&mut class(json!({"names": false}), 32), Rule::CLASSIC, &picks);
    assert_eq!((nameless.winners.len(), nameless.winner_count), (0, 30));
}

#[test]
fn a_removed_winner_is_not_named_until_restored_and_the_figures_stay() {
    let mut class = class(json!({}), 2);
    let before = result_of(&mut class, Rule::CLASSIC, &[10, 90]);
    class.remove(PlayerId(1));
    assert_eq!(last_result(&class), ClassResult { winners: Vec::new(), ..before.clone() });
    class.restore(PlayerId(1));
    assert_eq!(last_result(&class), before);
}

#[test]
fn the_zero_rule_is_not_a_classs() {
    let result = result_of(&mut class(json!({"group_size": 2}), 2), Rule::CLASSIC, &[0, 1]);
    assert_eq!(result.winners, [player(1)]);
}

#[test]
fn levels_start_from_50_then_from_the_last_statistic_and_afresh_with_a_new_rule() {
    let mut class = class(json!({}), 5);
    let first = result_of(&mut class, Rule::CLASSIC, &[100, 42, 41, 22, 0]);
    assert_eq!(level_values(&first), [50.0, 33.33, 22.22, 14.81]);
    let shares: Vec<_> = first.levels.iter().map(|level| level.percent).collect();
    assert_eq!(shares, [40, 20, 20, 20]);
    play(&mut class, rule(4, 6, Statistic::Mean), &[]);
    assert_eq!(level_values(&result_of(&mut class, Rule::CLASSIC, &[1]))[0], 41.0);

    let median = rule(4, 3, Statistic::Median);
    let afresh = result_of(&mut class, median, &[10, 60, 61]);
    assert_eq!(level_values(&afresh), [50.0, 66.67, 88.89, 100.0]);
    assert_eq!(level_values(&result_of(&mut class, median, &[1]))[..2], [60.0, 80.0]);
}

#[test]
fn a_chart_zooms_in_on_low_picks_and_a_few_jokers_do_not_stop_it() {
    let zoom = |picks: &[i64]| result_of(&mut class(json!({}), 40), Rule::CLASSIC, picks).zoom;
    assert_eq!(
        [zoom(&[0, 1, 4]), zoom(&[6]), zoom(&[3, 21]), zoom(&[3, 41]), zoom(&[])],
        [5, 10, 40, 100, 100]
    );
    assert_eq!(zoom(&[[1; 39].as_slice(), &[100]].concat()), 5);
}

#[test]
fn published_results_stand_only_beside_rounds_with_their_rule() {
    let mut class = class(json!({}), 1);
    let half = rule(1, 2, Statistic::Mean);
    // Nobody picks in the first round, so its rule counts as met in the third.
    play(&mut class, half, &[]);
    for rule in [rule(2, 3, Statistic::Median), half, half, rule(4, 3, Statistic::Mean)] {
        play(&mut class, rule, &[5]);
    }
    let debrief = class.debrief(None);
    let found: Vec<_> =
        debrief.published.iter().map(|c| (c.first_round, &c.averages[..])).collect();
    let sittings = [(3, &[23.7, 10.9][..]), (3, &[33.2, 12.1]), (3, &[24.2, 10.2])];
    assert_eq!(found, [[(3, &[27.05][..]), (5, &[60.12])].as_slice(), &sittings].concat());
    assert_eq!(debrief.equilibria[3..], [Some(guess(0)), Some(guess(100))]);
}

#[test]
fn a_reason_goes_on_the_wall_only_as_a_host_read_it() {
    let (mut class, student) = (class(json!({"reasons": true}), 1), PlayerId(1));
    open(&mut class);
    assert_eq!(class.give_reason(student, 1, "why"), Err(Refusal::PickFirst));
    pick(&mut class, 1, 5).unwrap();
    class.give_reason(student, 1, "polite").unwrap();
    assert_eq!(class.quote(1, student, "polite", true), Err(Refusal::RoundNotClosed));
    close(&mut class);
    class.quote(1, student, "polite", true).unwrap();
    assert_eq!(class.quotes().len(), 1);

    class.give_reason(student, 1, "rude").unwrap();
    assert_eq!(class.quotes(), []);
    assert_eq!(class.quote(1, student, "polite", true), Err(Refusal::ReasonChanged));
    class.erase(&[student]);
    assert_eq!(class.give_reason(student, 1, "my name"), Err(Refusal::Removed));
}
