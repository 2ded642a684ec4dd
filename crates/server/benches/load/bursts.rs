//! A hall full of players doing one thing at once.

use crate::channel::Way;
use crate::crowd::{Crowd, named};
use crate::lesson::{Lesson, export};
use crate::process::{Process, Program, folder};
use crate::records::starts;
use crate::{median, quantile, report, report_runs, summary, time};
use serde_json::{Value, json};

const PLAYERS: usize = 1000;
const RUNS: usize = 9;

/// From the first connection to the last player having ticket, leaderboard and lobby.
pub fn tickets() {
    let run = |_| {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let arrive = || Crowd::arrive(server.ports, PLAYERS, |player| vec![named(player)]);
        time(|| arrive().await_all(PLAYERS, "lobby"))
    };
    report_runs("1,000 new tickets at once", &Vec::from_iter((0..RUNS).map(run)), "ms", 1000.0);
}

/// Opens a class of 300. Each call of what it gives plays a round, and gives the CPU for it in ms.
fn class_of_300(program: &Program, way: Way, plan: Value) -> impl FnMut() -> f64 + use<> {
    let folder = folder();
    // These take turns, and answer no pings meanwhile.
    let server = Process::start(program, folder.path(), &["--heartbeat", "1h"]);
    let mut lesson = Lesson::open(&server, plan);
    lesson.way = way;
    let mut lesson = lesson.with(300);
    move || {
        let _kept = &folder;
        lesson.round_cpu(&server)
    }
}

/// The median of the server's CPU for a round of 300, in ms.
pub fn round_of_300() -> f64 {
    let mut round = class_of_300(&Program::Current, Way::WebSocket, json!({}));
    median(&Vec::from_iter((0..RUNS).map(|_| round())))
}

pub fn kinds_of_round() {
    let current = |way, plan| class_of_300(&Program::Current, way, plan);
    let mut classes = vec![
        ("whole numbers", current(Way::WebSocket, json!({}))),
        ("decimals", current(Way::WebSocket, json!({"decimals": true}))),
        ("groups of 3", current(Way::WebSocket, json!({"decimals": true, "group_size": 3}))),
        ("HTTP requests", current(Way::Polling, json!({}))),
    ];
    if let Some(earlier) = Program::earlier() {
        classes.push(("the earlier release", class_of_300(&earlier, Way::WebSocket, json!({}))));
    }
    let turn = |_| Vec::from_iter(classes.iter_mut().map(|(_, round)| round()));
    let turns = Vec::from_iter((0..25).map(turn));
    for (column, (name, _)) in classes.iter().enumerate() {
        let cpu = Vec::from_iter(turns.iter().map(|turn| turn[column]));
        println!("  server CPU for a round of 300, {name}: {} ms", summary(&cpu));
    }
    for (column, base, target) in [(1, 4, 1.1), (2, 4, 1.5), (3, 0, 4.0)] {
        let Some((base_name, _)) = classes.get(base) else { continue };
        let ratios = Vec::from_iter(turns.iter().map(|turn| turn[column] / turn[base]));
        report_runs(classes[column].0, &ratios, &format!("times {base_name}"), target);
    }
}

pub fn class() {
    let folder = folder();
    let server = Process::parlor(folder.path(), &[]);
    let mut lesson = Lesson::open(&server, json!({"decimals": true})).with(PLAYERS);
    let rounds = (1..50).map(|_| lesson.play_round()).map(|it| (it.confirmations, it.result));
    let (confirmed, results): (Vec<_>, Vec<_>) = rounds.unzip();
    report("a pick confirmed, p99, 1,000 at once", quantile(&confirmed.concat(), 0.99), "ms", 50.0);
    report_runs("last pick to the result for all", &results, "ms", 100.0);
    lesson.open_round();
    drop(server);
    report_runs("restart in round 50", &starts(folder.path()), "ms", 100.0);
}

/// The largest class, as one group and as the most groups.
pub fn ten_thousand_students() {
    for group_size in [None, Some(2)] {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let plan = json!({"decimals": true, "ask": "Number", "group_size": group_size});
        let mut lesson = Lesson::open(&server, plan).with(10_000);
        println!("  {}", if group_size.is_some() { "in pairs" } else { "as one group" });
        let results = Vec::from_iter((0..5).map(|_| lesson.play_round().result));
        report_runs("last pick to the result for all", &results, "ms", 500.0);
        let workbooks = [(); 3].map(|()| export(&mut lesson.crowd, &lesson.game, "xlsx"));
        report_runs("the workbook of five rounds", &workbooks, "ms", 2000.0);
        println!("  the server's peak memory: {:.0} MiB", server.status("VmHWM") / 1024.0);
        lesson.open_round();
        drop(server);
        report_runs("restart in round 6", &starts(folder.path()), "ms", 500.0);
    }
}
