//! What is erased or deleted is in no byte of the data folder.

use crate::client::*;
use crate::support::*;
use std::fs;

/// Maria's nickname, her answer as typed and as compared, and her reason.
const SECRETS: [&str; 4] = ["Mariazinha", "XQ-90417", "xq-90417", "my uncle said so"];

/// The files of the data folder that have these bytes.
fn files_with(venue: &impl Venue, bytes: &[u8]) -> Vec<String> {
    let paths = venue.folder().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let has_them = |file: Vec<u8>| file.windows(bytes.len()).any(|part| part == bytes);
    let found = paths.filter(|path| fs::read(path).is_ok_and(has_them));
    found.map(|path| path.file_name().unwrap().display().to_string()).collect()
}

#[track_caller]
pub fn assert_gone(venue: &impl Venue, texts: &[&str]) {
    for text in texts {
        assert_eq!(files_with(venue, text.as_bytes()), [""; 0], "{text} is still there");
    }
}

/// One round in a new class, which Maria wins with a reason that goes on the wall. It still runs.
fn lesson(host: &mut Client, students: &mut [Client; 2]) {
    host.ask("host", json!({"name": "c", "ask": "Number", "reasons": true}));
    students[0].join(SECRETS[1]);
    students[1].join("2");
    play_round(host, students, &[20, 60]);
    students[0].ask("reason", json!({"round": 1, "text": SECRETS[3]}));
    let quote = json!({"round": 1, "player": students[0].id(), "text": SECRETS[3], "shown": true});
    host.ask("quote", quote);
}

fn people(venue: &impl Venue) -> (Client, [Client; 2]) {
    (venue.terminal("teacher"), [SECRETS[0], "Benedikt"].map(|name| venue.terminal(name)))
}

#[test]
fn erasing_leaves_no_byte_of_a_student_and_changes_no_result() {
    let mut parlor = Parlor::new();
    let (mut host, mut students) = people(&parlor);
    lesson(&mut host, &mut students);
    host.tell("end");
    let before = host.csv(1);
    assert!(files_with(&parlor, SECRETS[0].as_bytes()).contains(&"games.log".into()));

    let erased = host.ask("erase", json!({"game": 1, "players": [students[0].id()]}));
    assert_fits(&erased, &json!({"type": "erased", "classes": 1}));
    assert_gone(&parlor, &SECRETS);
    assert_eq!(students[0].hear("removed")["why"], "erased");

    parlor.restart();
    assert_gone(&parlor, &SECRETS);
    students[0].reconnect(&parlor);
    assert_eq!(students[0].ask("classes", json!({"joined": true}))["total"], 0);
    students[0].refused("debrief", json!({"game": 1}), "not_playing");
    host.reconnect(&parlor);
    let after = host.csv(1);
    for heading in ["player", "guess", "average", "target", "won"] {
        assert_eq!(after.column(heading), before.column(heading));
    }
    assert_eq!([after.column("nickname"), after.column("answer")], [["", "Benedikt"], ["", "2"]]);
    assert_eq!(fields(&parlor.log(), "picks"), ["#2:20,#3:60"]);
    assert!(parlor.report("replay 1").contains("Benedikt"));
}

#[test]
fn a_student_is_erased_from_a_running_class_and_from_its_wall() {
    let parlor = Parlor::new();
    let (mut host, mut students) = people(&parlor);
    lesson(&mut host, &mut students);
    let mut wall = parlor.wall();
    assert!(mentions(&wall.events(), SECRETS[3]));
    host.tell("next");
    students[0].pick(2, 10);
    host.ask("erase", json!({"game": 1, "players": [students[0].id()]}));
    assert_gone(&parlor, &SECRETS);
    let table = wall.last("table");
    assert!(table["round"] == 2 && !SECRETS.iter().any(|text| table.to_string().contains(text)));
    assert_eq!(host.listed("presence"), json!(["erased", "here"]));
    students[1].pick(2, 30);
    assert_eq!(wall.hear("class_result")["average"], 20.0);
    host.tell("end");
    assert_gone(&parlor, &SECRETS);
}

#[test]
fn erasing_from_all_classes_reaches_other_devices_and_rotated_logs() {
    let parlor = Parlor::new();
    let (mut host, mut students) = people(&parlor);
    lesson(&mut host, &mut students);
    host.tell("end");
    fs::rename(parlor.folder().join("games.log"), parlor.folder().join("games.log.1")).unwrap();
    students[0] = parlor.terminal("MARIAZINHA");
    lesson(&mut host, &mut students);
    host.tell("end");

    assert_eq!(host.ask("erase", json!({"players": [students[0].id()]}))["classes"], 2);
    assert_gone(&parlor, &[&SECRETS[..], &["MARIAZINHA"]].concat());
    let rotated = fs::read_to_string(parlor.folder().join("games.log.1")).unwrap();
    assert_eq!([fields(&rotated, "game"), fields(&parlor.log(), "game")], [["1"], ["2"]]);
}

#[test]
fn a_host_erases_only_from_their_own_classes_and_a_player_on_other_records_keeps_their_ticket() {
    let parlor = Parlor::new();
    let (mut host, mut students) = people(&parlor);
    lesson(&mut host, &mut students);
    host.tell("end");
    let mut other = parlor.teacher(json!({"ask": "Pet"}));
    students[0].join("Goldfish");
    other.refused("erase", json!({"game": 1, "players": [students[0].id()]}), "not_playing");
    other.refused("delete", json!({"game": 1}), "not_playing");

    assert_eq!(host.ask("erase", json!({"players": [students[0].id()]}))["classes"], 1);
    assert_gone(&parlor, &SECRETS[1..]);
    assert!(!parlor.log().contains(SECRETS[0]));
    students[0].reconnect(&parlor);
    assert_eq!(students[0].attend(2)["answer"], "Goldfish");
}

#[test]
fn an_erased_student_of_a_class_keeps_a_game_that_they_won() {
    let parlor = Parlor::new();
    let mut peers = pair([parlor.named(SECRETS[0]), parlor.guest()]);
    finish(&mut peers, WON);
    let [mut maria, _partner] = peers.map(Client::from);
    maria.tell("leave");
    let (mut host, mut students) = (parlor.terminal("teacher"), [maria, parlor.terminal("ben")]);
    lesson(&mut host, &mut students);
    host.ask("erase", json!({"players": [students[0].id()]}));
    assert_gone(&parlor, &SECRETS[1..]);
    students[0].reconnect(&parlor);
    assert!(mentions(&[students[0].send("leaderboard")], SECRETS[0]));
}

#[test]
fn deleting_leaves_nothing_of_a_class_and_none_of_its_ids_is_used_again() {
    for has_ended in [false, true] {
        let mut parlor = Parlor::new();
        let (mut host, mut students) = people(&parlor);
        lesson(&mut host, &mut students);
        let mut wall = parlor.wall();
        if has_ended {
            host.tell("end");
        }
        assert_fits(&host.ask("delete", json!({"game": 1})), &json!({"game": 1}));
        assert_gone(&parlor, &[&SECRETS[..], &["Benedikt"]].concat());
        assert_eq!(wall.hear("removed")["why"], "deleted");
        host.refused("debrief", json!({"game": 1}), "no_such_game");
        host.refused("about", json!({"name": "c"}), "no_such_game");

        parlor.restart();
        assert_eq!((parlor.log(), parlor.report("export").lines().count()), (String::new(), 1));
        assert!(parlor.terminal("newcomer").id().as_u64() > students[1].id().as_u64());
        assert_eq!(host.reconnect(&parlor)["seated"], false);
        assert_eq!(host.tell("classes")["total"], 0);
        assert_eq!(host.ask("host", json!({"name": "c"}))["game"], 2);
    }
}

#[test]
fn no_copy_stays_behind_in_a_class_that_fills_many_pages() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"ask": "Number", "reasons": true}));
    host.tell("next");
    let word = |number: usize| ["Erased", "Deleted"][number % 2];
    let ids: Vec<_> = (0..300)
        .map(|number| {
            let text = format!("{}{number}", word(number));
            let mut student = parlor.student(&text, &format!("{text} with a typing mistake"));
            student.ask("answer", json!({"text": text}));
            student.pick(1, 5);
            student.ask("reason", json!({"round": 1, "text": text.repeat(1 + number % 20)}));
            student.id()
        })
        .collect();
    host.tell("end");
    host.ask("erase", json!({"game": 1, "players": Vec::from_iter(ids.iter().step_by(2))}));
    assert_gone(&parlor, &[word(0)]);
    assert_eq!(host.csv(1).column("answer")[299], "Deleted299");
    host.ask("delete", json!({"game": 1}));
    assert_gone(&parlor, &[word(1)]);
}

#[test]
fn the_log_goes_on_whole_after_a_line_has_gone_and_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let server = Process::start(folder.path(), "");
    let (mut host, mut students) = people(&server);
    finish(&mut server.guest_pair(), WON);
    lesson(&mut host, &mut students);
    host.tell("end");
    finish(&mut server.guest_pair(), WON);
    host.ask("delete", json!({"game": 2}));
    finish(&mut server.guest_pair(), WON);
    drop(server);
    let server = Process::start(folder.path(), "");
    finish(&mut server.guest_pair(), WON);
    assert_eq!(fields(&server.log(), "game"), ["1", "3", "4", "5"]);
    assert_gone(&server, &SECRETS);
}

#[test]
fn no_address_is_in_the_folder_once_a_class_has_ended() {
    let parlor = Parlor::behind_proxy();
    let mut host = parlor.teacher(json!({"rounds": 1}));
    let mut students = [1, 2, 2].map(|last| {
        let mut student = Client::from(parlor.connect_from(&format!("198.51.100.{last}")));
        student.ask("hello", json!({"nickname": "s"}));
        student.join("");
        student
    });
    play_round(&mut host, &mut students, &[1, 2, 3]);
    host.hear("game_over");
    assert_gone(&parlor, &["198.51.100."]);
    assert_eq!(files_with(&parlor, &[198, 51, 100, 2]), [""; 0]);
}

#[test]
fn the_data_can_be_had_with_nothing_that_a_student_typed() {
    let parlor = Parlor::new();
    let (mut host, mut students) = people(&parlor);
    lesson(&mut host, &mut students);
    let mut download =
        |format| host.download(json!({"game": 1, "format": format, "anonymous": true}));
    let (csv, workbook) = (Sheet::of_csv(&download("csv")), download("xlsx"));
    assert_eq!(csv.column("guess"), ["20", "60"]);
    let sheets = ["Picks", "Rounds", "Students"].map(|name| Sheet::of_workbook(&workbook, name));
    let all = format!("{csv:?} {sheets:?}");
    assert!(!SECRETS.iter().chain(&["Benedikt"]).any(|text| all.contains(text)), "{all}");
    assert_eq!(host.csv(1).column("nickname"), [SECRETS[0], "Benedikt"]);
}

#[test]
fn erasing_from_all_classes_reaches_the_list_of_one_that_the_student_never_joined() {
    let parlor = Parlor::new();
    let (mut host, mut students) = people(&parlor);
    lesson(&mut host, &mut students);
    host.ask("host", json!({"name": "later", "ask": "Number"}));
    let list = core_rules::wire::to_base64(format!("{}\n2\n3\n", SECRETS[1]).as_bytes());
    host.ask("upload", json!({"offset": 0, "data": list}));
    assert_eq!(host.tell("class_list")["count"], 3);
    assert_eq!(host.ask("erase", json!({"players": [students[0].id()]}))["classes"], 1);
    assert_gone(&parlor, &SECRETS);
    assert_eq!(host.last("table")["list_size"], 2);
}

#[test]
fn the_list_of_a_class_that_nobody_joined_goes_with_it() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"ask": "Number"}));
    let list = core_rules::wire::to_base64(format!("{}\n2\n3\n", SECRETS[1]).as_bytes());
    host.ask("upload", json!({"offset": 0, "data": list}));
    host.tell("class_list");
    host.ask("delete", json!({"game": 1}));
    assert_gone(&parlor, &SECRETS);
}
