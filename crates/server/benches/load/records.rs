//! Starting, migrating and reading back, with many games on record.

use crate::crowd::Crowd;
use crate::process::{Process, Program, folder};
use crate::{report_runs, soak, summary, time};
use rusqlite::Connection;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// Repeats the games for which `condition` holds, until there are `total` of them. It works on any
/// format, since it copies every table that has a column `game`.
pub fn copy_games(folder: &Path, condition: &str, total: usize) {
    let db = Connection::open(folder.join("parlor.db")).unwrap();
    db.execute_batch(&format!(
        "CREATE TEMP TABLE sample AS SELECT * FROM games WHERE {condition} ORDER BY id;
         CREATE TEMP TABLE copies AS
             WITH RECURSIVE numbers(n) AS (
                 SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT {total} - (SELECT count(*) FROM sample))
             SELECT n, n + (SELECT last_game FROM register) AS copy,
                    n + (SELECT max(finished) FROM games) AS place,
                    1 + n % (SELECT count(*) FROM sample) AS original FROM numbers;
         INSERT INTO games
             SELECT copy, iif(finished, place, NULL), kind, iif(finished, name, name || n),
                    started_ms + n, duration_ms, outcome, winner, players, play, host
             FROM copies CROSS JOIN sample ON sample.rowid = original;
         UPDATE register SET last_game = (SELECT max(id) FROM games);"
    ))
    .unwrap();
    let statements = "
        SELECT format('INSERT INTO %s SELECT %s FROM copies CROSS JOIN sample ON sample.rowid = original
                       CROSS JOIN %s AS t ON game = sample.id',
                      t.name, group_concat(iif(c.name = 'game', 'copy', 't.' || c.name) ORDER BY cid), t.name)
        FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' GROUP BY t.name HAVING max(c.name = 'game')";
    let mut statements = db.prepare(statements).unwrap();
    for statement in Vec::from_iter(statements.query_map([], |it| it.get::<_, String>(0)).unwrap())
    {
        db.execute_batch(&statement.unwrap()).unwrap();
    }
}

/// From starting the server to the first greeting, in ms.
fn start(folder: &Path) -> f64 {
    let mut server = None;
    time(|| {
        let ports = server.insert(Process::parlor(folder, &[])).ports;
        Crowd::arrive(ports, 1, |_| Vec::new()).await_all(1, "greeting");
    })
}

/// After one that is not counted, which writes the log's lines for any copied games.
pub fn starts(folder: &Path) -> Vec<f64> {
    (0..10).map(|_| start(folder)).collect::<Vec<_>>().split_off(1)
}

/// Gives its time in ms, and its peak memory in MiB.
fn run_command(program: &Program, folder: &Path, words: &str) -> (f64, f64) {
    let mut peak = 0.0_f64;
    let ms = time(|| {
        let mut it = Process::spawn(program.on(folder).current_dir(folder).args(words.split(' ')));
        it.discard_output();
        while it.child.try_wait().unwrap().inspect(|status| assert!(status.success())).is_none() {
            peak = peak.max(it.status("VmHWM"));
            thread::sleep(Duration::from_micros(500));
        }
    });
    (ms, peak / 1024.0)
}

pub fn up_to_100_000_games() {
    for games in [10_000, 100_000] {
        measure(games);
    }
}

pub fn a_million_games() {
    let (starts, export_ratios) = measure(1_000_000);
    report_runs("start to the first greeting", &starts, "ms", 50.0);
    report_runs("export", &export_ratios, "times the earlier release's", 0.78);
}

/// Has real games of all three kinds played, by the earlier release if there is one, and repeats
/// them. Gives the times of starting, and `export`'s ratios to the earlier release's.
fn measure(games: usize) -> (Vec<f64>, Vec<f64>) {
    let (original, upgraded) = (folder(), folder());
    let (original, upgraded) = (original.path(), upgraded.path());
    let maker = Program::earlier().unwrap_or(Program::Current);
    soak::play_briefly(Process::start(&maker, original, &[]).ports);
    copy_games(original, "finished", games);
    // This start writes their lines in the log.
    drop(Process::start(&maker, original, &[]));
    for file in original.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), upgraded.join(file.file_name())).unwrap();
    }

    let (first_start, starts) = (start(upgraded), starts(upgraded));
    let size = upgraded.join("parlor.db").metadata().unwrap().len() >> 20;
    println!("  {games} games, {size} MiB\n    start: {} ms", summary(&starts));
    for words in ["stats", "replay 5", "backup copy.db"] {
        let (ms, mib) = run_command(&Program::Current, upgraded, words);
        println!("    {words}: {ms:.0} ms in {mib:.0} MiB");
    }
    let (mut exports, mut peak, mut ratios) = (Vec::new(), 0.0, Vec::new());
    for _ in 0..3 {
        let (ms, mib) = run_command(&Program::Current, upgraded, "export");
        exports.push(ms);
        peak = mib.max(peak);
        ratios.extend(Program::earlier().map(|it| ms / run_command(&it, original, "export").0));
    }
    println!("    export: {} ms in {peak:.0} MiB", summary(&exports));
    if !ratios.is_empty() {
        println!("    export: {} times the earlier release's", summary(&ratios));
        println!("    the first start on the earlier release's folder: {first_start:.0} ms");
    }
    (starts, ratios)
}
