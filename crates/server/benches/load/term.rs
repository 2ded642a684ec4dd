//! A server with many classes on record: starting, credit, erasing and deleting.

use crate::crowd::Crowd;
use crate::lesson::{Lesson, sign_in};
use crate::process::{Process, folder};
use crate::records::{copy_games, starts};
use crate::{median, report, report_runs, time};
use core_rules::limits::UPLOAD_PART_BYTES;
use core_rules::wire::to_base64;
use serde_json::{Value, json};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// As many as count for credit.
const LESSONS: usize = 30;

/// Games 1 to `classes`, of five rounds each. Gives their host's ticket.
fn put_on_record(folder: &Path, classes: usize, students: usize) -> Value {
    let server = Process::parlor(folder, &[]);
    let plan = json!({"decimals": true, "ask": "Number"});
    let host = Lesson::open(&server, plan).with(students).play_out().tickets[&0].clone();
    drop(server);
    copy_games(folder, "true", classes);
    // Each course of 30 lessons has students of its own.
    let (shift, later) = (format!("((game - 1) / {LESSONS} * 10000)"), format!("game > {LESSONS}"));
    let courses = format!(
        "UPDATE members SET player = player + {shift}, answer = answer || {shift}
             WHERE {later} AND role = 'student';
         UPDATE picks SET player = player + {shift} WHERE {later};
         INSERT OR IGNORE INTO players SELECT player, nickname, randomblob(32), 'player' FROM members;
         UPDATE register SET last_player = (SELECT max(id) FROM players);"
    );
    rusqlite::Connection::open(folder.join("parlor.db")).unwrap().execute_batch(&courses).unwrap();
    host
}

pub fn start_with_contests() {
    let folder = folder();
    put_on_record(folder.path(), 5000, 100);
    let server = Process::parlor(folder.path(), &[]);
    let until = SystemTime::now().duration_since(UNIX_EPOCH).unwrap() + Duration::from_secs(86_400);
    let plan = json!({"decimals": true, "ask": "Number", "until_ms": until.as_millis()});
    let mut contest = Lesson::open(&server, plan).with(1000);
    contest.send_picks(1);
    contest.crowd.await_all(1000, "guessed");
    drop(server);
    copy_games(folder.path(), "finished IS NULL", 100);

    println!("  100 contests of 1,000 are open, and 5,000 classes of 100 on record");
    report_runs("start to the first greeting", &starts(folder.path()), "ms", 50.0);
    let server = Process::parlor(folder.path(), &[]);
    Crowd::new(server.ports).idle(Duration::from_secs(1));
    report("idle memory", server.status("VmRSS") * 1.024e-3, "MB", 30.0);
}

pub fn at_several_sizes() {
    for (classes, students) in [(LESSONS, 300), (LESSONS, 3000), (300, 300), (5000, 100)] {
        let folder = folder();
        let host = put_on_record(folder.path(), classes, students);
        let server = Process::parlor(folder.path(), &[]);
        let mut crowd = Crowd::new(server.ports);
        sign_in(&mut crowd, 0, &host);
        let (games, gradebook) = (Vec::from_iter(1..=LESSONS), gradebook(students));
        println!("  {classes} classes of {students}, in ms");
        // `run` is 1, 2 or 3. The students' IDs follow the host's, which is 1.
        let mut measure = |what, file: &[u8], request: &dyn Fn(usize) -> Value, reply| {
            let ask = |run| {
                time(|| {
                    upload(&mut crowd, file);
                    crowd.ask(request(run), reply);
                })
            };
            println!("    {what}: {:.1}", median(&[1, 2, 3].map(ask)));
        };
        measure("the host's list of classes", &[], &|_| json!({"type": "classes"}), "classes");
        let credit = |_| json!({"type": "credit", "games": games});
        measure("credit for 30, as a workbook", &[], &credit, "credit");
        let credit = |_| json!({"type": "credit", "games": games, "gradebook": true});
        measure("credit for 30, into a gradebook", &gradebook, &credit, "credit");
        let erase = |run| json!({"type": "erase", "game": run, "players": [1 + run]});
        measure("erasing a student from one class", &[], &erase, "erased");
        let erase = |run| json!({"type": "erase", "players": [10 + run]});
        measure("erasing a student from all", &[], &erase, "erased");
        measure("deleting a class", &[], &|run| json!({"type": "delete", "game": run}), "deleted");
        println!("    the server's peak memory: {:.0} MiB", server.status("VmHWM") / 1024.0);
    }
}

fn gradebook(students: usize) -> Vec<u8> {
    let rows = (1..=students).map(|n| format!("Student {n},{n:07}{}\n", ",87.5".repeat(20)));
    let heading = String::from_iter((1..=20).map(|n| format!(",Quiz {n}")));
    format!("Student,ID{heading}\n{}", String::from_iter(rows)).into()
}

fn upload(crowd: &mut Crowd, file: &[u8]) {
    for (part, bytes) in file.chunks(UPLOAD_PART_BYTES).enumerate() {
        let (offset, data) = (part * UPLOAD_PART_BYTES, to_base64(bytes));
        crowd.ask(json!({"type": "upload", "offset": offset, "data": data, "id": 1}), "done");
    }
}
