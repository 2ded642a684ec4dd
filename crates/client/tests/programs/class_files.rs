//! The CSV and the workbook that a host is left with.

use crate::support::*;
use calamine::{Reader, Xlsx};
use std::fs;

/// A host, and one student who has picked 30 in round 1, which has closed.
fn after_one_round(fixture: &Fixture, words: &str) -> (Program, Program) {
    let mut host = fixture.run(&format!("gameclient host {words}"));
    host.see("Type next");
    let mut student = fixture.player("sam");
    student.enter("join 1");
    host.reply("sam joined.", "next");
    student.reply(PICK_PROMPT, "30");
    host.see("Workbook: ");
    (host, student)
}

fn workbook_guesses(user: &User, name: &str) -> Vec<String> {
    let mut workbook: Xlsx<_> = calamine::open_workbook(user.home.path().join(name)).unwrap();
    let picks = workbook.worksheet_range("Picks").unwrap();
    let column = picks.headers().unwrap().iter().position(|name| name == "guess").unwrap();
    picks.rows().skip(1).map(|row| row[column].to_string()).collect()
}

#[test]
fn the_hosts_files_hold_what_the_server_exports() {
    let fixture = Fixture::new();
    let (mut host, mut student) = after_one_round(&fixture, "c --rounds 2");
    assert_eq!(workbook_guesses(&fixture.user, "c-game1.xlsx"), ["30"]);
    host.enter("next");
    student.reply(PICK_PROMPT, "12");
    host.exits(0);
    assert_eq!(workbook_guesses(&fixture.user, "c-game1.xlsx"), ["30", "12"]);
    fs::write(fixture.user.home.path().join("export.csv"), fixture.report("export")).unwrap();
    for heading in
        core_rules::export::PICK_COLUMNS.iter().chain(&core_rules::export::DETAIL_COLUMNS)
    {
        let [hosts, servers] =
            ["c-game1.csv", "export.csv"].map(|file| fixture.user.column(file, heading));
        assert!(hosts.len() == 2 && hosts == servers, "{heading}: {hosts:?} and {servers:?}");
    }
}

#[test]
fn a_file_of_several_parts_arrives_whole() {
    let fixture = Fixture::new();
    let mut host = fixture.host("--rounds 8");
    let mut bots = fixture.run("gamebot --join c --count 250");
    host.see("bot250 (bot) joined");
    for _ in 0..8 {
        host.enter("next");
        host.see("250 picks");
    }
    host.exits(0);
    bots.exits(0);
    assert!(fixture.user.home.path().join("c-game1.csv").metadata().unwrap().len() > 96 * 1024);
    assert_eq!(fixture.user.column("c-game1.csv", "guess").len(), 2000);
    assert_eq!(workbook_guesses(&fixture.user, "c-game1.xlsx").len(), 2000);
}

#[test]
fn a_host_who_starts_again_carries_on_with_the_same_files() {
    let fixture = Fixture::new();
    let (mut host, mut student) = after_one_round(&fixture, "c");
    host.end_input();
    assert!(host.exits(0).contains("The class waits for its host"));
    let mut host = fixture.run("gameclient host c");
    host.reply("c-game1.xlsx", "next");
    student.reply("Round 2 of 5. Your pick", "12");
    host.see("c-game1.xlsx");
    assert_eq!(fixture.user.column("c-game1.csv", "guess"), ["30", "12"]);
    assert_eq!(workbook_guesses(&fixture.user, "c-game1.xlsx"), ["30", "12"]);
}

#[test]
fn a_name_cannot_steer_the_files_and_none_is_overwritten() {
    let fixture = Fixture::new();
    let theirs =
        ["tmp-x-game1.csv", "tmp-x-game1.xlsx"].map(|name| fixture.user.home.path().join(name));
    theirs.iter().for_each(|path| fs::write(path, "another class\n").unwrap());
    let _class = after_one_round(&fixture, "=/../tmp/x");
    assert_eq!(theirs.map(|path| fs::read_to_string(path).unwrap()), ["another class\n"; 2]);
    assert_eq!(fixture.user.column("tmp-x-game1-2.csv", "name"), ["'=/../tmp/x"]);
    assert_eq!(workbook_guesses(&fixture.user, "tmp-x-game1-2.xlsx"), ["30"]);
}

#[test]
fn a_class_that_ended_with_no_host_running_gets_its_files_at_the_next_run() {
    for is_released_note in [false, true] {
        let fixture = Fixture::new();
        let (mut host, mut student) = after_one_round(&fixture, "İzmir --rounds 2");
        host.enter("next");
        student.see(PICK_PROMPT);
        drop(host);
        student.enter("12");
        student.see("The class is over.");
        if is_released_note {
            let mut files =
                fs::read_dir(fixture.user.config()).unwrap().map(|file| file.unwrap().path());
            let note = files.find(|path| path.extension().is_some_and(|end| end == "json"));
            fs::write(note.unwrap(), include_bytes!("../released/class.json")).unwrap();
        }
        let mut host = fixture.run("gameclient host izmir");
        host.see("The class İzmir ended while you were away.");
        host.see("Game ID: 2");
        assert_eq!(fixture.user.column("İzmir-game1.csv", "guess"), ["30", "12"]);
    }
}
