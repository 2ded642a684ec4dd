//! Class lists and credit, over the protocol and on the command line. The module's own tests have
//! the formats.

use crate::support::*;
use core_rules::wire::{from_base64, to_base64};
use std::fs;

const GRADEBOOK: &str = "Name,Number,Quiz\nAna,00123,9\nBo,00456,7\n";
const FILLED_IN: &str = "\u{FEFF}Name,Number,Parlor\nAna,00123,1\nBo,00456,0\n";

fn upload(host: &mut Peer, file: &str) {
    host.send(json!({"type": "upload", "offset": 0, "data": to_base64(file.as_bytes())}));
}

fn join(answer: &str) -> Value {
    json!({"type": "join", "name": "econ", "answer": answer})
}

/// Game 1, whose round is still open. Students with these nicknames and answers have picked.
pub fn lesson(server: &impl Venue, students: &[(&str, &str)]) -> (Peer, Vec<Peer>) {
    let mut host = server.named("teacher");
    host.ask(json!({"type": "host", "name": "econ", "ask": "Your ID"}), "table");
    host.ask("next", "round");
    let pick = |(nickname, answer): &(&str, &str)| {
        let mut student = server.named(nickname);
        student.ask(join(answer), "table");
        student.guess(1, 30);
        student.skip_to("guessed");
        student
    };
    let students = students.iter().map(pick).collect();
    (host, students)
}

#[test]
fn only_those_on_the_list_get_in_until_it_is_lifted() {
    let parlor = Parlor::new();
    let (mut host, _) = lesson(&parlor, &[]);
    upload(&mut host, GRADEBOOK);
    host.send("class_list");
    let columns = json!([{"heading": "Name"}, {"index": 1, "sample": "00123"}, {}]);
    assert_fits(&host.skip_to("error"), &json!({"cause": "which_column", "columns": columns}));
    host.send(json!({"type": "class_list", "column": 1}));
    assert_fits(&host.skip_to("class_list"), &json!({"count": 2, "heading": "Number"}));

    parlor.named("ana").ask(join("#123"), "table");
    let mut stranger = parlor.named("mickey");
    stranger.refused(join("00l23"), "not_on_list");
    host.send("class_list");
    assert_eq!(host.skip_to("class_list")["count"], 0);
    stranger.ask(join("00l23"), "table");
}

#[test]
fn a_host_and_nobody_else_gets_a_gradebook_back() {
    let parlor = Parlor::new();
    let (mut host, mut students) = lesson(&parlor, &[("ana", "123"), ("cy", "999")]);
    let credit = json!({"type": "credit", "games": [1, 1], "gradebook": true});
    students[0].refused(credit.clone(), "not_playing");
    let mut stranger = parlor.named("stranger");
    stranger.refused(json!({"type": "credit", "games": [1]}), "not_playing");
    stranger.refused(json!({"type": "credit", "games": []}), "no_such_game");

    upload(&mut host, GRADEBOOK);
    host.send(credit.clone());
    assert_fits(&host.skip_to("credit"), &json!({"matched": 1, "unmatched": ["999"]}));
    host.send(json!({"type": "download", "offset": 0}));
    let file = from_base64(host.skip_to("part")["data"].as_str().unwrap()).unwrap();
    assert_eq!(str::from_utf8(&file), Ok(FILLED_IN));

    host.send(credit);
    assert_eq!(host.skip_to("error")["cause"], "no_file");
    host.send(json!({"type": "credit", "games": [1]}));
    assert_fits(&host.skip_to("credit"), &json!({"name": "parlor-credit.xlsx", "matched": 2}));
}

#[test]
fn the_command_writes_the_gradebook_and_names_the_rest() {
    let parlor = Parlor::new();
    let _class = lesson(&parlor, &[("ana", "123"), ("cy", "999")]);
    let file = parlor.folder().join("grades.csv");
    let credit = |text: &str, words: &[&str]| {
        fs::write(&file, text).unwrap();
        gameserver(parlor.folder(), "credit").arg(&file).args(words).output().unwrap()
    };
    let output = credit(GRADEBOOK, &["--game", "1"]);
    assert_eq!(str::from_utf8(&output.stdout), Ok(FILLED_IN));
    assert_eq!(str::from_utf8(&output.stderr), Ok("Not in the gradebook: 999\n"));
    assert_fails(&credit(GRADEBOOK, &["--game", "1", "2"]), "there is no game 2");

    let unclear = "Seat,ID\n123,999\n";
    let asked = credit(unclear, &["--game", "1"]);
    assert!(String::from_utf8_lossy(&asked.stderr).contains("2  ID, such as 999"), "{asked:?}");
    for column in ["id", "2"] {
        let output = credit(unclear, &["--game", "1", "--column", column]);
        assert!(output.stdout.ends_with(b"ID,Parlor\n999,1\n"), "{output:?}");
    }
}
