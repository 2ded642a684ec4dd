use crate::support::*;
use calamine::{Data, Reader, Xlsx};
use core_rules::wire::FilePart;
use std::io::Cursor;

/// Two rounds of two students who gave answers. It has ended.
fn lesson(parlor: &Parlor) -> (Peer, [Peer; 2]) {
    let mut host = parlor.named("teacher");
    host.ask(json!({"type": "host", "name": "=econ", "rounds": 2, "ask": "Number"}), "table");
    let mut students = [("ann", "00123"), ("ben", "=1+1")].map(|(name, answer)| {
        let mut student = parlor.named(name);
        student.ask(json!({"type": "join", "name": "=econ", "answer": answer}), "table");
        student
    });
    for (number, picks) in [(1, [33, 50]), (2, [2, 4])] {
        open_round(&mut host, &mut students, number);
        round(&mut students, number, &picks);
    }
    host.skip_to("game_over");
    all_expect(&mut students, "game_over");
    (host, students)
}

fn download(host: &mut Peer, format: &str) -> Vec<u8> {
    let mut file = Vec::new();
    loop {
        let request = json!({"type": "export", "game": 1, "format": format, "offset": file.len()});
        let part: FilePart = serde_json::from_value(host.ask(request, "export")).unwrap();
        file.extend(part.bytes().unwrap());
        if file.len() == part.size {
            return file;
        }
    }
}

fn sheet(workbook: &[u8], name: &str) -> Vec<Vec<Data>> {
    let mut workbook = Xlsx::new(Cursor::new(workbook)).unwrap();
    assert!(workbook.worksheet_formula(name).unwrap().is_empty());
    workbook.worksheet_range(name).unwrap().rows().map(<[Data]>::to_vec).collect()
}

#[test]
fn a_debrief_opens_after_a_restart_and_shows_a_student_only_their_own_picks() {
    let mut parlor = Parlor::new();
    let (host, students) = lesson(&parlor);
    parlor.restart();
    let mut host = parlor.returning(&host.ticket, false);
    let lesson = json!({"game": 1, "name": "=econ", "outcome": "finished", "round_count": 2});
    host.ask("classes", json!({"classes": [lesson]}));
    let request = json!({"type": "debrief", "game": 1});
    let rounds = json!([{"zoom": 100, "winning_picks": [33]}, {"zoom": 5, "levels": [{"value": 41.5}, {}, {}, {}]}]);
    let debrief = host.ask(
        request.clone(),
        json!({"rounds": rounds, "guesses": [null, null], "equilibria": [0, 0]}),
    );
    assert_eq!(debrief["published"].as_array().unwrap().len(), 8);

    let mut ben = parlor.returning(&students[1].ticket, false);
    let own = ben.ask(request.clone(), json!({"guesses": [50, 4]}));
    assert!(!own.to_string().contains("00123"));
    ben.ask("classes", json!({"classes": []}));
    ben.refused(json!({"type": "export", "game": 1, "format": "csv"}), "not_playing");
    ben.refused(json!({"type": "export", "game": 1, "format": "csv", "offset": 1}), "out_of_range");
    parlor.named("stranger").refused(request, "not_playing");
    host.refused(json!({"type": "debrief", "game": 2}), "no_such_game");
}

#[test]
fn the_workbook_keeps_text_as_text_and_is_the_same_from_the_command_line() {
    let parlor = Parlor::new();
    let (mut host, _students) = lesson(&parlor);
    let workbook = download(&mut host, "xlsx");
    let text = |text: &str| Data::String(text.into());
    let ann = [
        Data::Float(2.0),
        text("ann"),
        text("00123"),
        2.0.into(),
        2.0.into(),
        0.0.into(),
        0.0.into(),
        Data::Empty,
    ];
    assert_eq!(sheet(&workbook, "Students")[1], ann);
    let picks = sheet(&workbook, "Picks");
    assert_eq!((picks.len(), &picks[2][0], &picks[2][13]), (5, &text("=econ"), &text("=1+1")));
    assert_eq!(sheet(&workbook, "Rounds")[1][5], Data::Float(41.5));

    let file = parlor.folder().join("out.xlsx");
    let words = format!("export --game 1 --xlsx {}", file.display());
    parlor.report(&words);
    for name in ["Picks", "Rounds", "Students"] {
        assert_eq!(sheet(&std::fs::read(&file).unwrap(), name), sheet(&workbook, name));
    }
    assert_fails(&run(parlor.folder(), &words), "cannot write");

    let csv = String::from_utf8(download(&mut host, "csv")).unwrap();
    assert_eq!(
        csv.lines().last(),
        Some("'=econ,1,class,2,3,ben,4,3.0,2.0,0,2,3,mean,'=1+1,0,,,0,0")
    );
}

#[test]
fn a_file_larger_than_the_output_limit_comes_in_parts() {
    let parlor = Parlor::new();
    let (mut host, []) = parlor.class("c", 6);
    host.send(json!({"type": "bot", "count": 1000}));
    for _ in 0..6 {
        host.send("next");
        host.skip_to("round");
        parlor.advance(1.0);
        assert_eq!(host.skip_to("class_result")["pick_count"], 1000);
    }
    host.skip_to("game_over");
    let csv = download(&mut host, "csv");
    assert!(csv.len() > 256 * 1024);
    assert_eq!(csv::Reader::from_reader(&csv[..]).records().map(Result::unwrap).count(), 6000);
}
