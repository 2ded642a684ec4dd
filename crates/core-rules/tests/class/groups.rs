use super::*;
use num_rational::Ratio;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::{BTreeMap, BTreeSet};

type Exact = Ratio<i128>;

fn groups(class: &Class) -> BTreeMap<Option<u32>, Vec<PlayerId>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for member in class.students().filter(|member| member.is_in()) {
        groups.entry(member.group).or_default().push(member.player.id);
    }
    groups
}

/// Smallest first.
fn sizes(class: &Class) -> Vec<usize> {
    let mut sizes = Vec::from_iter(groups(class).values().map(Vec::len));
    sizes.sort_unstable();
    sizes
}

fn drawn(students: u64, size: u64) -> Class {
    let mut class = class(json!({"group_size": size}), students);
    open(&mut class);
    class
}

#[test]
fn leftovers_are_spread_over_as_many_full_groups_as_there_can_be() {
    assert_eq!(sizes(&drawn(23, 7)), [7, 8, 8]);
    assert_eq!(sizes(&drawn(5, 16)), [5]);
    for (students, size) in (2..12).flat_map(|size| (size..60).map(move |all| (all, size))) {
        let sizes = sizes(&drawn(students, size));
        let (least, most) = (sizes[0] as u64, sizes[sizes.len() - 1] as u64);
        assert_eq!(sizes.len() as u64, students / size);
        assert!(least >= size && most - least <= 1, "{students} in groups of {size}: {sizes:?}");
    }
}

#[test]
fn each_classmate_is_as_likely_a_partner() {
    let mut times = BTreeMap::new();
    for seed in 0..1000 {
        let mut class = class(json!({"group_size": 2}), 6);
        class.open_round(Rule::CLASSIC, &mut SmallRng::seed_from_u64(seed)).unwrap();
        *times.entry(groups(&class)[&class.group_of(PlayerId(1))][1]).or_insert(0) += 1;
    }
    assert!(times.len() == 5 && times.values().all(|n| (150..250).contains(n)), "{times:?}");
}

#[test]
fn groups_stay_and_a_latecomer_joins_the_smallest() {
    let mut class = drawn(23, 7);
    let first = groups(&class);
    pick(&mut class, 1, 5).unwrap();
    close(&mut class);
    class.leave(PlayerId(2));
    class.open_round(Rule::CLASSIC, &mut SmallRng::seed_from_u64(9)).unwrap();
    join(&mut class, 2, "").unwrap();
    assert_eq!(groups(&class), first);
    join(&mut class, 24, "").unwrap();
    assert_eq!(sizes(&class), [8, 8, 8]);
}

#[test]
fn the_wall_has_the_winning_pick_of_a_class_that_is_one_group() {
    let mut class = drawn(5, 16);
    pick(&mut class, 1, 5).unwrap();
    close(&mut class);
    let wall = class.result(&class.closed_rounds()[0], None, false);
    assert_eq!(wall.winning_picks, [Guess::nearest(5.0)]);
}

#[test]
fn groups_are_drawn_again_if_round_1_is_taken_back() {
    let mut class = drawn(2, 2);
    class.take_back().unwrap();
    (3..=6).for_each(|id| drop(join(&mut class, id, "")));
    open(&mut class);
    assert_eq!(sizes(&class), [2, 2, 2]);
}

#[test]
fn homework_is_drawn_into_groups_when_it_closes() {
    let mut class = class(json!({"group_size": 2, "until_ms": 100}), 6);
    (1..=6).for_each(|id| pick(&mut class, id, 5).unwrap());
    close(&mut class);
    let counts = Vec::from_iter(class.closed_rounds()[0].groups().map(|group| group.pick_count));
    assert_eq!(counts, [2, 2, 2]);
}

/// As a student would type it, and what it is worth to six places. Narrow ranges make ties common.
fn random_pick(rng: &mut SmallRng, highest: i128) -> (String, Exact) {
    let places = *[0, 1, 2, 6, 7, 16].choose(rng).unwrap();
    let unit = 10_i128.pow(places as u32);
    let digits = rng.random_range(0..=highest * unit);
    let typed = format!("{}.{:0places$}", digits / unit, digits % unit);
    (typed, Exact::new(digits * 1_000_000, unit).round() / 1_000_000)
}

/// Straight from the definition.
fn exact_target(mut picks: Vec<Exact>, rule: Rule) -> Exact {
    picks.sort();
    let counted = match rule.statistic {
        Statistic::Mean => &picks[..],
        Statistic::Median => &picks[(picks.len() - 1) / 2..=picks.len() / 2],
        Statistic::Maximum => &picks[picks.len() - 1..],
    };
    let (above, below) = rule.fraction.parts();
    counted.iter().sum::<Exact>() / counted.len() as i128 * Exact::new(above.into(), below.into())
}

#[test]
fn decimals_in_groups_score_like_the_oracle() {
    let mut ties = 0;
    for seed in 0..400 {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let size = [None, Some(2), Some(3), Some(7), Some(16)].choose(rng).unwrap();
        let students = rng.random_range(1..50);
        let mut class = class(json!({"decimals": true, "group_size": size}), students);
        let below = rng.random_range(1..=6);
        let statistic = [Statistic::Mean, Statistic::Median, Statistic::Maximum].choose(rng);
        let rule = rule(rng.random_range(1..=2 * below), below, *statistic.unwrap());
        class.open_round(rule, rng).unwrap();
        let highest = *[1, 3, 100].choose(rng).unwrap();
        let mut picks = BTreeMap::new();
        for id in (1..=students).filter(|id| id % 10 != 0).map(PlayerId) {
            let (typed, worth) = random_pick(rng, highest);
            class.pick(id, 1, Guess::read(&typed, true).unwrap(), 0).unwrap();
            picks.insert(id, worth);
        }
        close(&mut class);

        let round = &class.closed_rounds()[0];
        let mut all_winners = BTreeSet::new();
        for mut group in groups(&class).into_values() {
            group.retain(|id| picks.contains_key(id));
            for &student in &group {
                let target = exact_target(group.iter().map(|id| picks[id]).collect(), rule);
                let distance = |id: &PlayerId| (picks[id] - target).max(target - picks[id]);
                let least = group.iter().map(distance).min().unwrap();
                let winners = Vec::from_iter(group.iter().filter(|id| distance(id) == least));
                let nearer = group.iter().filter(|id| distance(id) < distance(&student)).count();

                let result = class.result(round, Some(student), false);
                let named = Vec::from_iter(result.winners.iter().map(|winner| &winner.id));
                assert_eq!(named, winners[..winners.len().min(20)], "seed {seed}");
                assert_eq!(
                    (result.place, result.pick_count),
                    (Some(nearer as u32 + 1), group.len())
                );
                let target = *target.numer() as f64 / *target.denom() as f64;
                assert!((result.summary.target.unwrap() - target).abs() < 1e-9, "seed {seed}");
                ties += usize::from(result.winning_picks.len() == 2);
                all_winners.extend(winners.into_iter().copied());
            }
        }
        let wall = class.result(round, None, false);
        assert_eq!((wall.winner_count, wall.pick_count), (all_winners.len(), picks.len()));
    }
    assert!(ties > 20, "too few ties to test them: {ties}");
}

#[test]
fn a_millionth_decides_a_round() {
    for (highest, winners) in [("0.5", 2), ("0.500001", 1), ("0.499999", 1)] {
        let mut class = class(json!({"decimals": true}), 3);
        open(&mut class);
        for (id, typed) in (1..).zip(["0", "0.4", highest]) {
            class.pick(PlayerId(id), 1, Guess::read(typed, true).unwrap(), 0).unwrap();
        }
        close(&mut class);
        assert_eq!(class.closed_rounds()[0].result(None).winner_count, winners, "{highest}");
    }
}
