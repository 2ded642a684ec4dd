//! The same moves on Colyseus and boardgame.io, each driven by its own client library, and the
//! same round of a class on oTree.

use crate::channel::Way;
use crate::moves::{self, Subject};
use crate::process::{Process, peers_folder};
use crate::{bursts, median, summary, us};
use std::process::Command;
use std::time::Duration;

const RUNS: usize = 5;
const SECONDS: u64 = 4;
/// Those with no subject run on Node.
const SERVERS: [(&str, Option<Subject>); 6] = [
    ("floor", Some(Subject::Floor)),
    ("lines", Some(Subject::Parlor(Way::Lines))),
    ("websocket", Some(Subject::Parlor(Way::WebSocket))),
    ("tls", Some(Subject::Parlor(Way::Tls))),
    ("colyseus", None),
    ("boardgame", None),
];

/// Server CPU for a move, and the median time to the partner, both in µs.
fn measure((name, subject): (&str, Option<Subject>), pairs: usize) -> [f64; 2] {
    if let Some(subject) = subject {
        let figures = moves::measure(subject, pairs, Duration::ZERO, Duration::from_secs(SECONDS));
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
        Process::spawn(&mut node(format!("{name} load {} {pairs} {SECONDS}", server.ports.game)));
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
            (0..RUNS).map(|_| SERVERS.map(|server| measure(server, pairs)[figure])).collect();
        println!("  {what}");
        for (server, (name, _)) in SERVERS.iter().enumerate() {
            let times = Vec::from_iter(runs.iter().map(|run| run[server]));
            let ratios = Vec::from_iter(runs.iter().map(|run| run[server] / run[2]));
            println!("    {name:<10} {} µs, {} times websocket", summary(&times), summary(&ratios));
        }
    }
}

pub fn otree() {
    let run = |_| {
        let mut command = Command::new(peers_folder().join("otree/run"));
        let report = Process::spawn(command.args(["--students", "300"])).line();
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        let otree = report["round_cpu_s"].as_f64().unwrap() * 1e3;
        let parlor = bursts::round_of_300();
        println!("  server CPU for a round of 300: oTree {otree:.0} ms, Parlor {parlor:.1} ms");
        otree / parlor
    };
    let ratios: Vec<_> = (0..3).map(run).collect();
    println!("  oTree takes {:.0} times as much (target: 1,000 or more)", median(&ratios));
}
