use super::*;
use crate::screen::Size;
use core_rules::class::ClassResult;
use core_rules::twothirds::{Fraction, Game, Guess, Pick};
use core_rules::{Player, PlayerId};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

fn player(id: u64, nickname: &str) -> Player {
    Player { id: PlayerId(id), nickname: Some(nickname.parse().unwrap()) }
}

fn text(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| line.render(false)).collect()
}

fn round_of(picks: &[(&str, i64)]) -> Vec<String> {
    let mut game = Game::new((1..).zip(picks).map(|(id, (name, _))| player(id, name)));
    for (id, &(_, value)) in (1..).zip(picks) {
        game.pick(PlayerId(id), 1, Guess::new(value).unwrap()).unwrap();
    }
    text(&round::result(&game.close_round(), &mut Names::default(), 80))
}

#[test]
fn a_round_is_a_table_with_the_picks_on_a_line() {
    assert_eq!(
        round_of(&[("alice", 0), ("bob", 50), ("Alice", 67), ("dan", 100)]),
        [
            "Round 1: average 54.25, target 36.17",
            "Player   Outcome  Pick  Points  0                ▼                          100",
            "alice#1  loser       0       4  ●────────────────┼─────────────────────────────",
            "bob      winner     50       5  ─────────────────┼─────●───────────────────────",
            "Alice#3  loser      67       4  ─────────────────┼─────────────●───────────────",
            "dan      loser     100       4  ─────────────────┼────────────────────────────●",
        ]
    );
}

#[test]
fn a_table_lines_up_within_80_columns_in_any_script() {
    let widest = "語".repeat(20);
    let lines = round_of(&[("سلام", 1), ("李小龙", 2), ("Zoë", 3), (&widest, 4), (&widest, 5)]);
    assert!(lines[1..].iter().all(|line| width(line) == 79), "{lines:#?}");
    assert!(lines[6].contains("…#5"));
}

#[test]
fn any_histogram_fills_its_screen_and_names_only_winners() {
    let mut rng = SmallRng::seed_from_u64(5);
    for _ in 0..300 {
        let size = Size { columns: rng.random_range(80..200), rows: rng.random_range(21..60) };
        let (low, fraction) =
            (rng.random_range(0..=100), Fraction::new(rng.random_range(1..=12), 6).unwrap());
        let mut pick = |id| Pick {
            player: player(id, &format!("s{id}x")),
            guess: Guess::new(rng.random_range(low..=100)).unwrap(),
        };
        let picks: Vec<_> = (0..=low as u64 * 9).map(&mut pick).collect();
        let result = ClassResult::new(1, fraction, &picks);
        let lines = text(&class::histogram(
            &result,
            5,
            fraction,
            Some(picks[0].guess),
            &mut Names::default(),
            size,
        ));
        assert!(
            lines.len() == size.rows && lines.iter().all(|line| width(line) < size.columns),
            "{lines:#?}"
        );
        let all = lines.concat();
        assert!(["L1", "L2", "L3", "you: "].iter().all(|mark| all.contains(mark)));
        assert_eq!(all.matches('▲').count(), 6);
        assert!(
            picks
                .iter()
                .all(|p| all.contains(p.player.label()) == result.winners.contains(&p.player))
        );
    }
}
