//! What follows a class, and computer students, at the usual size and at larger ones.

use crate::crowd::Crowd;
use crate::lesson::{Lesson, export, sign_in};
use crate::process::{Process, folder};
use crate::records::copy_games;
use crate::{median, ms, quantile, report_runs, summary, time};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::thread;

const READERS: usize = 2000;
const CLASSES: usize = 20;

pub fn at_several_sizes() {
    for (students, rounds, group_size) in
        [(300, 5, None), (3000, 5, None), (300, 49, None), (300, 5, Some(2)), (3000, 5, Some(2))]
    {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let plan = json!({"decimals": true, "ask": "Number", "group_size": group_size});
        let mut lesson = Lesson::open(&server, plan).with(students);
        let result = median(&Vec::from_iter((0..rounds).map(|_| lesson.play_round().result)));
        let Lesson { crowd, game, .. } = &mut lesson;
        let mut ask = |kind| time(|| drop(crowd.ask(json!({"type": kind, "game": game}), kind)));
        let [debrief, list] = ["debrief", "students"].map(|it| median(&[it; 5].map(&mut ask)));
        let [csv, xlsx] =
            ["csv", "xlsx"].map(|it| median(&[it; 5].map(|format| export(crowd, game, format))));
        let groups = students / group_size.unwrap_or(students);
        println!(
            "  {students} students, {groups} groups, {rounds} rounds, in ms: result {result:.1}, \
             debrief {debrief:.1}, list {list:.1}, CSV {csv:.1}, workbook {xlsx:.0}"
        );
    }
    for count in [100, 1000] {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let mut crowd = Lesson::open(&server, json!({})).crowd;
        crowd.sockets.send(0, &json!({"type": "bot", "count": count}));
        let seating = time(|| drop(crowd.ask(json!({"type": "students"}), "students")));
        let before = server.cpu();
        crowd.ask(json!({"type": "next"}), "class_result");
        let round = ms(server.cpu() - before);
        println!(
            "  {count} computer students: seated in {seating:.1} ms; a round takes {round:.1} ms of CPU"
        );
    }
}

/// A class of 300 plays on, while classes that are only on disk are read.
pub fn beside_a_live_class() {
    let folder = folder();
    let server = Process::parlor(folder.path(), &[]);
    let tickets = Lesson::open(&server, json!({"decimals": true})).with(READERS).play_out().tickets;
    drop(server);
    copy_games(folder.path(), "true", CLASSES);
    let run = |run| {
        let server = Process::parlor(folder.path(), &[]);
        let mut live = Lesson::open(&server, json!({"name": format!("live {run}")})).with(300);
        thread::scope(|scope| {
            let debriefs = scope.spawn(|| time(|| read_debriefs(&server, &tickets)));
            let workbooks = scope.spawn(|| make_workbooks(&server, &tickets[&0]));
            let mut confirmed = Vec::new();
            for _ in (0..50).take_while(|_| !debriefs.is_finished() || !workbooks.is_finished()) {
                confirmed.extend(live.play_round().confirmations);
            }
            (quantile(&confirmed, 0.99), debriefs.join().unwrap())
        })
    };
    let (p99, debriefs): (Vec<_>, Vec<_>) = (0..5).map(run).unzip();
    println!("  2,000 sign in, and read the debriefs of 20 classes: {} ms", summary(&debriefs));
    report_runs("a pick confirmed meanwhile, with ten workbooks too, p99", &p99, "ms", 50.0);
}

fn read_debriefs(server: &Process, tickets: &BTreeMap<usize, Value>) {
    let mut crowd = Crowd::new(server.ports);
    for (&reader, ticket) in tickets.range(1..) {
        sign_in(&mut crowd, reader, ticket);
        crowd.sockets.send(reader, &json!({"type": "debrief", "game": 1 + reader % CLASSES}));
    }
    crowd.await_all(READERS, "debrief");
}

fn make_workbooks(server: &Process, host: &Value) {
    let mut crowd = Crowd::new(server.ports);
    sign_in(&mut crowd, 0, host);
    for game in 1..=10 {
        export(&mut crowd, &game.into(), "xlsx");
    }
}
