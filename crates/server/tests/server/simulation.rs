//! Players on all three transports do random things, legal and not, across restarts, while what
//! they are told is checked for sense.

mod actor;
mod told;

use crate::support::*;
use actor::Actor;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use server::Census;
use std::collections::{BTreeMap, BTreeSet};
use told::Told;

fn check_lobby(lobby: &Value) {
    let games = lobby["games"].as_array().unwrap();
    let names: BTreeSet<_> =
        games.iter().map(|game| game["name"].as_str().unwrap().to_lowercase()).collect();
    assert_eq!(names.len(), games.len(), "{lobby}");
    let is_default = |game: &&Value| game["name"].as_str().unwrap().starts_with("default");
    assert!(
        games.iter().filter(is_default).any(|game| game["players"] == 0 && game["open"] == true),
        "{lobby}"
    );
    for game in games.iter().filter(|game| game["kind"] == "twothirds") {
        let most = if game["open"] == true { 5 } else { 6 };
        assert!(game["players"].as_u64() <= Some(most), "{lobby}");
    }
}

fn check_records(parlor: &Parlor, told: &Told) {
    eventually("every started game is recorded", || {
        let recorded: BTreeSet<u64> =
            fields(&parlor.log(), "game").iter().map(|id| id.parse().unwrap()).collect();
        told.started.is_subset(&recorded)
    });
    let log = parlor.log();
    let winners: BTreeMap<_, _> =
        fields(&log, "game").into_iter().zip(fields(&log, "winner")).collect();
    assert_eq!(winners.len(), log.lines().count(), "a game was recorded twice");
    assert!(!log.contains("outcome=crash"));
    for (game, winner) in told.winners.iter().filter(|(game, _)| told.started.contains(game)) {
        let logged = winners[&game.to_string()].split_once('#').map(|(_, id)| id.parse().unwrap());
        assert_eq!(logged, winner["id"].as_u64(), "game {game}");
    }
    // Export runs the rules over every record, and fails on one that breaks them.
    let export = parlor.report("export");
    let rows: Vec<Vec<_>> = export.lines().map(|row| row.split(',').collect()).collect();
    let saved: BTreeSet<_> =
        rows.iter().map(|row| [row[1], row[3], row[4], row[6]].join(",")).collect();
    for (&(game, round, student), pick) in &told.class_picks {
        let is_saved = saved.contains(&format!("{game},{round},{student},{pick}"));
        assert!(is_saved || told.removed.contains(&student), "game {game} lost a confirmed pick");
    }
}

fn simulate(seed: u64) -> Told {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut parlor = Parlor::new();
    let (mut onlooker, mut told) = (parlor.guest(), Told::default());
    let mut actors: Vec<Actor> = (0..24).map(|number| Actor::new(number < 4)).collect();
    for step in 1..=2500 {
        if step % 600 == 0 {
            parlor.restart();
            actors.iter_mut().for_each(|actor| actor.hang_up(&mut told));
            onlooker = parlor.guest();
        }
        let way = [Way::Lines, Way::Tls, Way::WebSocket][rng.random_range(0..3)];
        let actor = &mut actors[rng.random_range(0..24)];
        match rng.random_range(0..100) {
            _ if !actor.is_connected() => actor.connect(&parlor, way, &mut told),
            0 => parlor.advance(rng.random_range(0.0..40.0)),
            1..=3 => parlor.advance(0.7),
            4 => actor.connect(&parlor, way, &mut told),
            5 => actor.quit(&mut told),
            6 | 7 => actor.hang_up(&mut told),
            _ => actor.act(&mut rng, &mut told),
        }
        onlooker.send("lobby");
        check_lobby(&onlooker.skip_to("lobby"));
    }

    actors.iter_mut().for_each(|actor| actor.hang_up(&mut told));
    drop(onlooker);
    parlor.await_connections(0);
    eventually("nothing is left behind", || {
        parlor.advance(1e5);
        parlor.census() == Census::default()
    });
    check_records(&parlor, &told);
    told
}

#[test]
fn random_players_break_no_invariant() {
    let (mut class_picks, mut scored_rounds) = (0, 0);
    for seed in 0..4 {
        println!("seed {seed}");
        let told = simulate(seed);
        assert!(told.started.len() > 20 && told.codes.len() >= 14, "too tame: {:?}", told.codes);
        class_picks += told.class_picks.len();
        scored_rounds += told.scored_rounds;
    }
    assert!(class_picks > 10 && scored_rounds > 50, "{class_picks} picks, {scored_rounds} rounds");
}
