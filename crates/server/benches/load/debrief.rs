//! What follows a class, and computer players, at the usual size and at the largest.

use crate::lesson::Lesson;
use crate::process::{Process, folder};
use crate::{median, ms};
use serde_json::json;
use std::time::Instant;

pub fn at_two_sizes() {
    for (students, rounds) in [(300, 5), (1000, 15), (1000, 50)] {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let mut lesson = Lesson::with(students, &server);
        for _ in 0..rounds {
            lesson.open_round();
            lesson.pick();
        }
        let first = time(|| drop(lesson.ask(json!({"type": "debrief", "game": 1}), "debrief")));
        let [csv, xlsx] = ["csv", "xlsx"].map(|format| {
            median(&(0..5).map(|_| time(|| download(&mut lesson, format))).collect::<Vec<_>>())
        });
        println!(
            "  {students} students, {rounds} rounds: debrief {first:.1} ms, CSV {csv:.0} ms, workbook {xlsx:.0} ms"
        );
    }
    for count in [100, 1000] {
        let folder = folder();
        let server = Process::parlor(folder.path(), &[]);
        let mut lesson = Lesson::open(&server);
        lesson.crowd.sockets.send(0, &json!({"type": "bot", "count": count}));
        let seating = time(|| drop(lesson.ask(json!({"type": "students"}), "students")));
        let before = server.cpu();
        lesson.ask(json!({"type": "next"}), "class_result");
        let round = ms(server.cpu() - before);
        println!(
            "  {count} computer players: seated in {seating:.1} ms; a round takes {round:.1} ms of CPU"
        );
    }
}

fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    ms(start.elapsed())
}

fn download(lesson: &mut Lesson, format: &str) {
    let mut offset = 0;
    loop {
        let request = json!({"type": "export", "game": 1, "format": format, "offset": offset});
        let part: core_rules::wire::FilePart =
            serde_json::from_value(lesson.ask(request, "export")).unwrap();
        offset += part.bytes().unwrap().len();
        if part.is_last() {
            return;
        }
    }
}
