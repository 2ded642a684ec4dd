//! Starting, and reading back, with a million games on record.

use crate::crowd::Crowd;
use crate::process::{Process, folder, gameserver};
use crate::{median, ms, report, soak, worst};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// Has real games of all three kinds played, and repeats them until there are `games`.
fn fill(folder: &Path, games: u64) {
    soak::play_briefly(Process::parlor(folder, &[]).ports);
    let db = rusqlite::Connection::open(folder.join("parlor.db")).unwrap();
    db.execute_batch(&format!(
        "CREATE TEMP TABLE sample AS SELECT * FROM games WHERE finished ORDER BY finished;
         CREATE TEMP TABLE copies AS
             WITH RECURSIVE numbers(n) AS (
                 SELECT count(*) + 1 FROM sample UNION ALL SELECT n + 1 FROM numbers WHERE n < {games})
             SELECT n, n + (SELECT last_game FROM register) AS id,
                    1 + n % (SELECT count(*) FROM sample) AS original FROM numbers;
         INSERT INTO games
             SELECT copies.id, n, kind, name, started_ms + n, duration_ms, outcome, winner, players, play, host
             FROM copies CROSS JOIN sample ON sample.rowid = original;
         INSERT INTO class_rounds
             SELECT copies.id, round, picks
             FROM copies CROSS JOIN sample ON sample.rowid = original CROSS JOIN class_rounds ON game = sample.id;
         INSERT INTO class_members
             SELECT copies.id, player, nickname, bot, status, answer, address
             FROM copies CROSS JOIN sample ON sample.rowid = original CROSS JOIN class_members ON game = sample.id;
         UPDATE register SET last_game = (SELECT max(id) FROM games);"
    ))
    .unwrap();
    drop(db);
    // This start writes their log lines.
    drop(Process::parlor(folder, &[]));
}

pub fn start_to_greeting(folder: &Path) -> f64 {
    let start = Instant::now();
    let server = Process::parlor(folder, &[]);
    Crowd::arrive(server.ports, 1, |_| Vec::new()).await_all(1, "greeting");
    ms(start.elapsed())
}

fn time_report(folder: &Path, words: &str) -> String {
    let (start, mut peak) = (Instant::now(), 0.0_f64);
    let mut report = Process::spawn(gameserver(folder).current_dir(folder).args(words.split(' ')));
    report.discard_output();
    while report.child.try_wait().unwrap().inspect(|status| assert!(status.success())).is_none() {
        peak = peak.max(report.status("VmHWM"));
        thread::sleep(Duration::from_micros(500));
    }
    format!("{words} {:.0} ms in {:.1} MiB", ms(start.elapsed()), peak / 1024.0)
}

pub fn a_million_games() {
    let mut starts = Vec::new();
    for games in [10_000, 100_000, 1_000_000] {
        let folder = folder();
        fill(folder.path(), games);
        starts = (0..9).map(|_| start_to_greeting(folder.path())).collect();
        let reports = ["stats", "replay 5", "export", "backup copy.db"];
        let reports = reports.map(|words| time_report(folder.path(), words));
        let size = folder.path().join("parlor.db").metadata().unwrap().len() >> 20;
        println!(
            "  {games} games, {size} MiB: start {:.1} ms; {}",
            median(&starts),
            reports.join("; ")
        );
        println!("    the first start after format 1: {:.0} ms", migration(games));
    }
    report("start to accepting, a million games, worst of 9", worst(&starts), "ms", 50.0);
}

/// A third of the games are classes, which the migration rewrites.
fn migration(games: u64) -> f64 {
    let folder = folder();
    let db = rusqlite::Connection::open(folder.path().join("parlor.db")).unwrap();
    db.execute_batch(include_str!("../../tests/server/format-1.sql")).unwrap();
    db.execute_batch(&format!(
        "UPDATE games SET finished = 3, outcome = 'finished' WHERE id = 3;
         WITH RECURSIVE numbers(n) AS (SELECT 4 UNION ALL SELECT n + 1 FROM numbers WHERE n < {games})
         INSERT INTO games SELECT n, n, kind, name, started_ms, duration_ms, outcome, winner, players, play
             FROM numbers CROSS JOIN games ON id = 1 + n % 3;
         UPDATE register SET last_game = {games}, logged = {games};"
    ))
    .unwrap();
    drop(db);
    start_to_greeting(folder.path())
}
