//! A folder of format 2, with the tickets and the export of the release that wrote it. Never edit
//! these fixtures.

use crate::client::*;
use crate::support::*;
use std::fs;

const LOG: &str = include_str!("format-2.log");

/// Not yet started.
fn old_folder() -> Parlor {
    let mut parlor = Parlor::new();
    parlor.stop();
    parlor.folder().read_dir().unwrap().for_each(|it| fs::remove_file(it.unwrap().path()).unwrap());
    let db = rusqlite::Connection::open(parlor.folder().join("parlor.db")).unwrap();
    db.execute_batch(include_str!("format-2.sql")).unwrap();
    fs::write(parlor.folder().join("games.log"), LOG).unwrap();
    parlor
}

fn returning(parlor: &Parlor, nickname: &str) -> Client {
    let mut tickets = include_str!("format-2.tickets").lines();
    let ticket = tickets.find(|ticket| ticket.split('-').nth(1) == Some(nickname));
    let mut client = Client::from(parlor.connect_from("192.0.2.1"));
    client.ask("hello", json!({"ticket": ticket.unwrap()}));
    client
}

#[track_caller]
fn assert_exports_as_released(parlor: &Parlor) {
    let released = Sheet::of_csv(include_bytes!("format-2.csv"));
    let exported = Sheet::of_csv(parlor.report("export").as_bytes());
    assert!(exported.0[0].starts_with(&released.0[0]));
    assert!(exported.0[0].ends_with(&["group", "reason", "bot", "removed"].map(String::from)));
    let instants = |sheet: &Sheet| {
        let instant = |time| chrono::DateTime::parse_from_rfc3339(time).unwrap();
        Vec::from_iter(sheet.column("started").into_iter().map(instant))
    };
    assert_eq!(instants(&exported), instants(&released));
    for heading in released.0[0].iter().filter(|&heading| heading != "started") {
        assert_eq!(exported.column(heading), released.column(heading), "{heading}");
    }
}

#[test]
fn format_2_opens_whole() {
    let mut parlor = old_folder();
    assert_exports_as_released(&parlor);
    parlor.restart();
    assert_exports_as_released(&parlor);
    assert_eq!(parlor.log(), LOG);
    let mut stranger = Peer::connect(parlor.address()).unwrap();
    stranger.expect(json!({"server": "a05615da26de39d472ebf57a96e156cd"}));
    let leaders = json!({
        "tictactoe": [{"player": {"nickname": "alice"}, "wins": 1}],
        "twothirds": [{"player": {"nickname": "Zoë"}, "wins": 1}],
    });
    assert_fits(&returning(&parlor, "alice").hear("leaderboard"), &leaders);
    assert!(parlor.guest().player["id"].as_u64() > Some(12));

    let mut teacher = returning(&parlor, "teacher");
    let classes = json!([
        {"name": "Econ", "outcome": "running", "round_count": 2, "student_count": 7},
        {"name": "Monday", "outcome": "finished", "round_count": 2, "student_count": 2},
    ]);
    assert_fits(&teacher.tell("classes")["classes"], &classes);
    assert_eq!(
        returning(&parlor, "ben").ask("debrief", json!({"game": 3}))["guesses"],
        json!([50, 4])
    );
    assert_eq!(teacher.ask("host", json!({"name": "Tuesday"}))["game"], 5);
    returning(&parlor, "bob").refused("host", json!({"name": "mine"}), "not_allowed");
}

#[test]
fn a_class_that_was_running_in_format_2_goes_on_with_its_open_round() {
    let mut parlor = old_folder();
    parlor.restart();
    let [mut teacher, mut ann, mut ben, mut li, mut rude, mut dee] =
        ["teacher", "ann", "ben", "李", "rude", "dee"].map(|name| returning(&parlor, name));
    let table = json!({
        "name": "Econ", "rounds": 4, "round": 3, "open": true, "locked": true,
        "fraction": [4, 3], "statistic": "maximum", "ask": "Student number",
        "trend": [{"fraction": [2, 3]}, {"statistic": "median", "target": 12.5}],
        "guess": 77, "guesses": [20, 10], "answer": "00123",
    });
    assert_fits(&ann.hear("table"), &table);
    assert_fits(
        &teacher.hear("table"),
        &json!({"progress": {"answered": 4, "total": 5, "bots": 2}}),
    );
    let presence = json!(["here", "here", "here", "removed", "left", "here", "here"]);
    assert_eq!(teacher.listed("presence"), presence);
    rude.refused("join", json!({"name": "Econ"}), "removed");
    dee.refused("join", json!({"name": "Econ"}), "game_locked");

    li.pick(3, 90);
    let result = json!({"round": 3, "pick_count": 5, "basis": 90.0, "winning_picks": [90]});
    assert_fits(&teacher.hear("class_result"), &result);
    teacher.tell("next");
    for student in [&mut ann, &mut ben, &mut li] {
        student.pick(4, 100);
    }
    parlor.advance(5.0);
    assert_fits(&teacher.hear("class_result"), &json!({"fraction": [4, 3], "bot_count": 2}));
    teacher.hear("game_over");
    assert_eq!(fields(&parlor.log(), "game"), ["1", "2", "3", "4"]);
}

#[test]
fn what_format_2_held_of_addresses_and_of_an_erased_student_is_gone() {
    let mut parlor = old_folder();
    // That release wiped nothing, so its free pages have the addresses of classes that have ended.
    let litter = "PRAGMA secure_delete = OFF; CREATE TABLE litter AS
        SELECT replace(hex(zeroblob(20000)), '00', '127.0.0.1 '); DROP TABLE litter";
    let database = parlor.folder().join("parlor.db");
    rusqlite::Connection::open(database).unwrap().execute_batch(litter).unwrap();
    parlor.restart();
    let mut teacher = returning(&parlor, "teacher");
    assert_eq!(teacher.ask("erase", json!({"players": [6, 8]}))["classes"], 2);
    crate::erasing::assert_gone(&parlor, &["127.0.0.1", "李", "00123", "ann#", "\"ann\""]);
}
