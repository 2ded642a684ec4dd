//! The same moves on Colyseus and boardgame.io, each driven by its own client library.

use crate::moves::{self, Subject};
use crate::process::{Process, peers_folder};
use crate::{median, us};
use std::process::Command;
use std::time::Duration;

const RUNS: usize = 5;
const SECONDS: u64 = 4;
const SERVERS: [&str; 4] = ["floor", "parlor", "colyseus", "boardgame"];

/// Server CPU for a move, and the median time to the partner, both in µs.
fn measure(name: &str, pairs: usize) -> [f64; 2] {
    if let Some(subject) =
        [Subject::Floor, Subject::Parlor].into_iter().zip(SERVERS).find(|pair| pair.1 == name)
    {
        let figures =
            moves::measure(subject.0, pairs, Duration::ZERO, Duration::from_secs(SECONDS));
        return [figures.cpu_us, median(&figures.latencies_us)];
    }
    let node = |words: String| {
        let mut node = Command::new("node");
        node.env("NODE_ENV", "production")
            .arg(peers_folder().join("main.mjs"))
            .args(words.split(' '));
        node
    };
    let server = Process::serve(&mut node(format!("{name} serve")));
    let mut load =
        Process::spawn(&mut node(format!("{name} load {} {pairs} {SECONDS}", server.port)));
    assert_eq!(load.line(), "start");
    let before = server.cpu();
    let figures: Vec<f64> = load.line().split(' ').map(|figure| figure.parse().unwrap()).collect();
    [us(server.cpu() - before) / figures[0], figures[1]]
}

pub fn compare() {
    for (figure, (what, pairs)) in
        [("server CPU for a move, 100 pairs", 100), ("move to partner, median, one pair", 1)]
            .into_iter()
            .enumerate()
    {
        let runs: Vec<_> =
            (0..RUNS).map(|_| SERVERS.map(|name| measure(name, pairs)[figure])).collect();
        println!("  {what}");
        for (server, name) in SERVERS.iter().enumerate() {
            let over = |figure: &dyn Fn(&[f64; 4]) -> f64| {
                median(&runs.iter().map(figure).collect::<Vec<_>>())
            };
            let (time, ratio) = (over(&|run| run[server]), over(&|run| run[server] / run[1]));
            println!("    {name:<10} {time:>6.1} µs, {ratio:>5.2} times Parlor's");
        }
    }
}
