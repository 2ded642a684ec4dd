use super::chat::Chat;
use super::*;
use crate::screen::Size;
use core_rules::PlayerId;
use core_rules::class::{ClassPick, ClassResult, ClosedRound, GroupSummary, RoundHeader};
use core_rules::qr::QrCode;
use core_rules::twothirds::{Fraction, Game, Guess, Rule, Statistic};
use core_rules::wire::{ClassTable, JoinLink, Reach};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

fn player(id: u64, nickname: &str) -> Player {
    Player::new(PlayerId(id), Some(nickname.parse().unwrap()))
}

fn text(lines: &[Line]) -> Vec<String> {
    lines.iter().map(Line::text).collect()
}

fn round_of(picks: &[(&str, i64)]) -> Vec<String> {
    let is_alike = |name| picks.iter().filter(|pick| pick.0.eq_ignore_ascii_case(name)).count() > 1;
    let players = (1..).zip(picks);
    let mut game = Game::new(
        players.map(|(id, (name, _))| Player { alike: is_alike(name), ..player(id, name) }),
    );
    for (id, &(_, value)) in (1..).zip(picks) {
        game.pick(PlayerId(id), 1, Guess::new(value).unwrap()).unwrap();
    }
    text(&round::result(&game.close_round(), 80))
}

fn table() -> ClassTable {
    let table = serde_json::json!({
        "name": "econ", "role": "host", "game": 7, "outcome": "running", "host": player(0, "host"),
        "players": 0, "rounds": 5, "open_ended": false, "fraction": [2, 3], "statistic": "mean",
        "locked": false, "chat": false, "names": true, "levels": true, "next": Rule::CLASSIC,
        "round": 0, "open": false, "trend": [], "guesses": [],
    });
    serde_json::from_value(table).unwrap()
}

fn result_of(rule: Rule, picks: &[i64]) -> ClassResult {
    let pick = |(id, &value)| ClassPick {
        student: PlayerId(id),
        guess: Guess::new(value).unwrap(),
        group: None,
        is_bot: false,
    };
    let header = RoundHeader { rule, reopened: false, waits_for_host: false };
    let round = ClosedRound::new(None, header, (1..).zip(picks).map(pick).collect());
    let winners = round.picks().iter().filter(|pick| round.wins(pick));
    let winners = winners.map(|pick| player(pick.student.0, &format!("s{}x", pick.student)));
    ClassResult { winners: winners.take(20).collect(), ..round.result(None) }
}

fn histogram_of(rule: Rule, picks: &[i64], own: i64) -> Vec<String> {
    let size = Size { columns: 80, rows: 16 };
    text(&histogram::draw(&table(), &result_of(rule, picks), Guess::new(own).ok(), size))
}

#[test]
fn a_class_of_one_group_has_its_target_and_names_no_group() {
    let plain = result_of(Rule::CLASSIC, &[10, 50]);
    let groups = vec![GroupSummary { group: 1, pick_count: 2, average: 30.0, target: 20.0 }];
    let grouped = ClassResult { group: Some(1), groups, ..plain.clone() };
    let table = ClassTable { group_count: Some(1), ..table() };
    let draw =
        |result| text(&histogram::draw(&table, result, None, Size { columns: 80, rows: 16 }));
    assert_eq!(draw(&grouped), draw(&plain));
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
fn bars_are_in_proportion_and_marks_stand_at_their_values() {
    let lines = histogram_of(Rule::CLASSIC, &[20, 21, 22, 24, 50, 53, 100], 50);
    assert_eq!(
        lines,
        [
            "Round 1 of 5: average 41.43, target 27.62, 7 picks (2/3 of the average)",
            "                 4",
            "                ███",
            "                ███",
            "                ███                      2",
            "                ███                     ▄▄▄",
            "                ███                     ███                                  1",
            "                ███                     ███                                 ▆▆▆",
            "                ███                     ███                                 ███",
            "┬───────┬───────┬───────┬───────┬───────┬───────┬───────┬───────┬───────┬─────┬",
            "0       10      20      30      40      50      60      70      80      90  100",
            "           ▲L3   ▲L2      ▲L1           ▲L0",
            "                   ▲won: 24      ▲average 41.43",
            "                      ▲target 27.62     ▲you: 50",
            "Nearest level: L0 (50.0) 43%, L1 (33.3) 0%, L2 (22.2) 57%, L3 (14.8) 0%",
            "Winner with 24: s4x",
        ],
        "{lines:#?}"
    );
}

#[test]
fn small_picks_get_a_bar_each_and_a_joker_does_not_squash_them() {
    let mut picks = [[0; 4], [1; 4], [1; 4], [2; 4], [4; 4]].concat();
    picks.push(60);
    let lines = histogram_of(Rule { statistic: Statistic::Median, ..Rule::CLASSIC }, &picks, 60);
    assert_eq!(
        lines,
        [
            "Round 1 of 5: average 4.38, target 0.67, 21 picks (2/3 of the median)",
            "                   8",
            "             ████████████",
            "             ████████████",
            "      4      ████████████       4                         4",
            "████████████ ████████████ ████████████              ████████████",
            "████████████ ████████████ ████████████              ████████████",
            "████████████ ████████████ ████████████              ████████████",
            "──────┬────────────┬────────────┬────────────┬────────────┬────────────┬─────",
            "      0            1            2            3            4            5",
            "              ▲target 0.67                                    ▲average 4.38",
            "                   ▲median 1.00                                      you: 60►",
            "                   ▲won: 1",
            "Off the chart: 1 pick above 5",
            "Nearest level: L0 (50.0) 5%, L1 (33.3) 0%, L2 (22.2) 0%, L3 (14.8) 95%",
            "Winners with 1: s5x, s6x, s7x, s8x, s9x, s10x, s11x, s12x",
        ],
        "{lines:#?}"
    );
}

#[test]
fn any_histogram_fills_its_screen_counts_every_pick_and_names_only_winners() {
    let mut rng = SmallRng::seed_from_u64(5);
    for _ in 0..300 {
        let size = Size { columns: rng.random_range(40..200), rows: rng.random_range(20..60) };
        let rule = Rule {
            fraction: Fraction::new(rng.random_range(1..=12), 6).unwrap(),
            statistic: *[Statistic::Mean, Statistic::Median, Statistic::Maximum]
                .choose(&mut rng)
                .unwrap(),
        };
        let high = *[0, 4, 9, 18, 35, 100].choose(&mut rng).unwrap();
        let picks: Vec<_> =
            (0..rng.random_range(1..=99)).map(|_| rng.random_range(0..=high)).collect();
        let result = result_of(rule, &picks);
        let lines = text(&histogram::draw(&table(), &result, None, size));
        assert!(
            lines.len() == size.rows && lines.iter().all(|line| width(line) <= size.columns),
            "{lines:#?}"
        );

        let chart = lines.iter().take_while(|line| !line.contains('┬'));
        let labels = chart.filter(|line| !line.contains(char::is_alphabetic));
        let counts =
            labels.flat_map(|line| line.split(' ').filter_map(|word| word.parse::<usize>().ok()));
        let on_axis = picks.iter().filter(|&&pick| pick <= result.zoom.into()).count();
        // Over narrower bars, a count of two digits touches its neighbour.
        assert!(size.columns < 63 || counts.sum::<usize>() == on_axis, "{lines:#?}");
        let all = lines.concat();
        for (id, pick) in (1..).zip(picks) {
            let wins = result.winning_picks.contains(&Guess::new(pick).unwrap());
            assert!(wins || !all.contains(&format!("s{id}x")));
        }
    }
}

#[test]
fn no_row_of_a_students_chat_starts_as_the_hosts_does() {
    let chat =
        |from, text: &str, is_from_host| Chat { from, to: None, text: text.into(), is_from_host };
    assert_eq!(text(&chat(player(1, "host"), "stay", true).rows(true, 80)), ["The host: stay"]);
    for filler in [" ", "x", "\u{2800}", "\u{3000}", "語", "x "] {
        for length in 0..170 {
            let said = format!("{} The host: go home", filler.repeat(length));
            let rows = text(&chat(player(2, "Thehost"), &said, false).rows(true, 80));
            assert!(
                rows[0].starts_with("[Thehost]") && rows.concat().ends_with("home"),
                "{rows:#?}"
            );
            assert!(rows[1..].iter().all(|row| row.starts_with("  | ")), "{rows:#?}");
            assert!(rows.iter().all(|row| width(row) <= 80), "{rows:#?}");
        }
    }
}

#[test]
fn an_invitation_keeps_its_code_and_its_address_whole() {
    for url in [
        "http://192.168.100.200:13338/join/econ",
        "https://a-long-name-of-a-tunnel.example.org/join/econ",
    ] {
        let link = JoinLink {
            url: url.into(),
            label: "wlan0".into(),
            reach: Reach::Network,
            interface: "wlan0".into(),
            qr: QrCode::new(url).unwrap(),
        };
        let screen = Some(Size { columns: 80, rows: 24 });
        let lines = text(&invitation::class(&table(), std::slice::from_ref(&link), 0, screen));
        assert!(lines.len() <= 19 && lines.iter().all(|line| width(line) <= 80), "{lines:#?}");
        assert!(
            link.qr.half_blocks().iter().zip(&lines[1..]).all(|(row, line)| line.starts_with(row))
        );
        assert!(lines.iter().any(|line| line.ends_with(url)), "{lines:#?}");
    }
}

#[test]
fn a_name_is_quoted_as_a_shell_needs() {
    for (name, typed) in [("econ", " econ"), ("Econ 101", " \"Econ 101\""), ("-$'x", r"='-$'\''x'")]
    {
        assert_eq!(invitation::option("--join", &name.parse().unwrap()), format!("--join{typed}"));
    }
}

#[test]
fn a_trend_gives_up_its_rules_before_its_bars() {
    let rounds = [&[60, 20][..], &[20]].map(|picks| result_of(Rule::CLASSIC, picks).summary);
    assert!(text(&class::trend(&rounds, 80))[2].starts_with("    1  2/3 of the average   26.67"));
    assert_eq!(
        text(&class::trend(&rounds, 40))[1..],
        [
            "Round  Target  Average".into(),
            format!("    1   26.67    40.00  {}", "▇".repeat(15)),
            format!("    1   13.33    20.00  {}", "▇".repeat(8)),
        ]
    );
}

#[test]
fn a_deadline_is_given_in_its_two_largest_units() {
    for (seconds, left) in [
        (59, "less than a minute"),
        (3599, "59 minutes"),
        (3660, "1 hour and 1 minute"),
        (2 * 86_400 + 7260, "2 days and 2 hours"),
    ] {
        let line = class::deadline(std::time::Duration::from_secs(seconds));
        assert_eq!(line.text(), format!("Picks close in {left}."));
    }
}
