//! Measures the real `gameserver` over loopback. Linux only: it reads `/proc`.
//! `make bench ONLY="moves class"` runs some of the parts; docs/performance.md explains them.

mod bursts;
mod channel;
mod crowd;
mod debrief;
mod flood;
mod lesson;
mod moves;
mod peers;
mod phones;
mod polling;
mod process;
mod records;
mod soak;
mod term;
#[path = "../../tests/server/support/tls.rs"]
mod tls;
mod wide;

use std::time::{Duration, Instant};

/// Each part's name, whether `make bench` runs it, and the part.
const PARTS: [(&str, bool, fn()); 18] = [
    ("moves", true, moves::against_the_floor),
    ("crowd", true, moves::ten_thousand_players),
    ("tickets", true, bursts::tickets),
    ("round", true, bursts::kinds_of_round),
    ("class", true, bursts::class),
    ("largest", true, bursts::ten_thousand_students),
    ("phones", true, phones::to_seated),
    ("debrief", true, debrief::at_several_sizes),
    ("readers", true, debrief::beside_a_live_class),
    ("contests", true, term::start_with_contests),
    ("term", true, term::at_several_sizes),
    ("flood", true, flood::chat),
    ("records", true, records::up_to_100_000_games),
    ("million", true, records::a_million_games),
    ("wide", true, wide::every_feature),
    ("peers", false, peers::compare),
    ("otree", false, peers::otree),
    ("soak", false, soak::soak),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    assert!(wanted.iter().all(|word| PARTS.iter().any(|part| part.0 == word)), "no such part");
    let files = rlimit::increase_nofile_limit(16_384).unwrap();
    assert!(files >= 14_000, "10,000 players need a hard open-file limit above 14,000");
    for (name, is_usual, run) in PARTS {
        if wanted.iter().any(|word| word == name) || wanted.is_empty() && is_usual {
            println!("\n{name}");
            run();
        }
    }
}

fn quantile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() as f64 * share) as usize]
}

fn median(samples: &[f64]) -> f64 {
    quantile(samples, 0.5)
}

fn worst(samples: &[f64]) -> f64 {
    samples.iter().copied().fold(0.0, f64::max)
}

/// The median and the range.
fn summary(samples: &[f64]) -> String {
    format!("{:.2} ({:.2} to {:.2})", median(samples), quantile(samples, 0.0), worst(samples))
}

/// In ms.
fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    ms(start.elapsed())
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn us(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

fn report(what: &str, figure: f64, unit: &str, target: f64) {
    println!("  {what}: {figure:.2} {unit}; {}", verdict(figure, target));
}

/// There are no runs of a comparison with an earlier release if none was given.
fn report_runs(what: &str, runs: &[f64], unit: &str, target: f64) {
    if !runs.is_empty() {
        println!("  {what}: {} {unit}; {}", summary(runs), verdict(median(runs), target));
    }
}

fn verdict(figure: f64, target: f64) -> String {
    format!("target {target}: {}", if figure <= target { "met" } else { "MISSED" })
}
