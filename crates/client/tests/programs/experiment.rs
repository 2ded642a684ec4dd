//! A terminal student in the classes that only the page can open.

use crate::support::*;
use crate::terminal::open;
use serde_json::{Value, json};
use std::time::{SystemTime, UNIX_EPOCH};

/// Opens the class `c`, whose game is 1.
pub fn page_host(fixture: &Fixture, mut plan: Value) -> Peer {
    let mut host = Peer::named(&fixture.address, "host");
    plan["type"] = "host".into();
    plan["name"] = "c".into();
    host.ask(plan);
    host
}

pub fn in_three_days() -> u64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
    (now.as_secs() + 3 * 86_400 + 1800) * 1000
}

#[test]
fn decimals_are_taken_to_six_places_and_no_levels_are_shown_unasked() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({"decimals": true}));
    let [mut ann, mut ben] = ["ann", "ben"].map(|name| fixture.student(name));
    host.tell("next");
    ann.reply(PICK_PROMPT, "1,000");
    ann.reply("Pick a number from 0 to 100.", "22,2222226");
    ann.see("You picked 22.222223.");
    ben.reply(PICK_PROMPT, ".5");
    ben.see("Your pick, 0.5, wins this round!");
    assert!(!ann.see("Your pick, 22.222223, takes place 2 of 2.").contains("L1"));
    host.ask(json!({"type": "configure", "levels": true}));
    ann.see("Nearest level: L0");
}

#[test]
fn a_student_is_told_their_group_and_gets_its_result() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({"group_size": 2}));
    let mut students = ["a", "b", "c", "d"].map(|name| fixture.student(name));
    host.tell("next");
    let groups = students.each_mut().map(|student| {
        student.see("You are in group ");
        let group: u32 = student.see(" ").trim().parse().unwrap();
        student.reply(PICK_PROMPT, &(group * 30).to_string());
        group
    });
    for (student, group) in students.iter_mut().zip(groups) {
        let (average, target) = (group * 30, group * 20);
        student.see(&format!("group {group}: average {average}.00, target {target}.00, 2 picks"));
    }
}

#[test]
fn a_reason_follows_a_pick_and_can_come_after_the_last_round() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({"reasons": true, "rounds": 2}));
    let mut student = fixture.student("s");
    host.tell("next");
    student.reply(PICK_PROMPT, "reason too soon");
    student.reply("A reason comes after a pick.", "30");
    student.see("type reason TEXT");
    host.tell("next");
    student.reply("Round 2 of 2. Your pick", "reason a Third");
    student.reply("Your reason for round 1 is with the host.", "20");
    student.reply("Type reason TEXT, or press Enter", &format!("reason {}", "x".repeat(281)));
    student.reply("at most 280 characters", "reason lower");
    student.reply("Your reason for round 2 is with the host.", "");
    student.reply("The class is over.\nYou are back in the lobby.", "join");
    student.see("You are in the game default.");
    for (round, text) in [(1, "a Third"), (2, "lower")] {
        let reply = host.ask(json!({"type": "reasons", "game": 1, "round": round}));
        assert_eq!(reply["reasons"][0]["text"], text);
    }
}

#[test]
fn the_hosts_note_message_and_next_rule_are_each_shown_once() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({"note": "The prize is a cake."}));
    host.ask(json!({"type": "say", "text": "Phones out"}));
    let mut student = fixture.student("s");
    host.tell("next");
    student.reply(PICK_PROMPT, "30");
    student.see("wins this round");
    host.ask(json!({"type": "configure", "fraction": [1, 2], "message": "Think again"}));
    host.ask(json!({"type": "say", "text": "Ready?"}));
    host.tell("next");
    student.see("Round 2 is open. The pick nearest to 1/2 of the average wins.");
    let seen = student.transcript();
    for text in [
        "The prize is a cake.",
        "The host: Phones out",
        "The host: Think again",
        "The host: Ready?",
        "In the next round, the pick nearest to 1/2 of the average wins.",
    ] {
        assert_eq!(seen.matches(text).count(), 1, "{text}\n{seen}");
    }
}

#[test]
fn a_round_that_is_taken_back_or_reopened_is_played_as_it_then_stands() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({}));
    let [mut ann, mut ben] = ["ann", "ben"].map(|name| fixture.student(name));
    host.tell("next");
    ann.reply(PICK_PROMPT, "99");
    ann.see("You picked 99.");
    host.tell("take_back");
    ann.see("The host has taken round 1 back.");
    host.tell("next");
    ann.reply(PICK_PROMPT, "10");
    ann.see("You picked 10.");
    host.tell("close");
    host.tell("reopen");
    ann.reply("Round 1 is open again.", "11");
    ann.see("You have picked 10, and a pick is final.");
    ben.reply("Round 1 is open again.", "50");
    ben.see("You picked 50.");
    host.tell("close");
    ann.see("Round 1: average 30.00");
}

#[test]
fn a_student_at_the_last_histogram_is_there_when_the_round_is_reopened() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({"rounds": 1}));
    let mut late = open(&fixture, "twothirds --name late --join c");
    late.shows("You are in the class");
    let mut quick = fixture.student("quick");
    host.tell("next");
    quick.reply(PICK_PROMPT, "10");
    quick.see("You picked 10.");
    host.tell("close");
    // The reply to this shows that the client's own earlier requests have been dealt with.
    late.reply("Press Enter for the trend", "reason none");
    late.shows("does not ask for reasons");
    host.ask(json!({"type": "attend", "game": 1}));
    host.tell("reopen");
    late.reply("Round 1 of 1. Your pick", "50");
    late.shows("You picked 50.");
}

#[test]
fn homework_is_picked_left_and_come_back_to() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({"until_ms": in_three_days(), "rounds": 1}));
    let mut student = fixture.student("s");
    student.see("Picks close in 3 days and 0 hours.");
    student.reply(PICK_PROMPT, "30");
    student.reply("You picked 30.", "quit");
    student.exits(0);

    let mut student = fixture.student("s");
    student.see("You picked 30.");
    fixture.student("other").reply(PICK_PROMPT, "leave");
    host.ask(json!({"type": "configure", "until_ms": 0}));
    student.reply("Round 1 takes no more picks.", "5");
    student.reply("The time for picks is over.", "quit");
    assert!(!student.exits(0).contains("average 30"));

    host.tell("close");
    let mut student = fixture.run("gameclient --name s --join c");
    student.see("The class c has ended.");
    student.see("Your pick, 30, wins this round!");
}

#[test]
fn a_homework_student_comes_back_by_themselves_after_a_restart() {
    let mut fixture = Fixture::new();
    let _host = page_host(&fixture, json!({"until_ms": in_three_days()}));
    let mut student = fixture.student("s");
    fixture.stop_server("KILL");
    student.reply("Trying to reconnect", "30");
    fixture.start_server();
    student.see("You picked 30.");
}

#[test]
fn a_student_of_one_class_can_go_straight_to_another() {
    let fixture = Fixture::new();
    let mut first = fixture.host("");
    let mut second = fixture.run("gameclient host d");
    second.see("Type next");
    drop(fixture.student("s"));
    let mut student = fixture.run("gameclient --name s --join d");
    assert!(!student.see("You are in the class d").contains("class c"));
    first.enter("list");
    first.see("s#3 (away)");
}

#[test]
fn an_answer_must_be_on_the_class_list_and_can_be_corrected() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({"ask": "Student number"}));
    let data = core_rules::wire::to_base64(b"Student number\n12345\n12354\n");
    host.ask(json!({"type": "upload", "offset": 0, "data": data}));
    host.tell("class_list");
    let mut student = fixture.run("gameclient --name s --join c");
    student.reply("Your answer: ", "12340");
    student.reply("not on the host's list", "12354");
    student.reply("Your answer is 12354.", "answer 999");
    student.reply("not on the host's list", "answer 12345");
    student.see("Your answer is 12345.");
}

#[test]
fn a_seat_changes_hands_and_is_taken_back_only_on_request() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({"ask": "Number"}));
    let cable = Cable::to(&fixture.address);
    let mut old = cable.run(&fixture.user, "--name old --join c");
    old.reply("Your answer: ", "7");
    let mut other = fixture.run("gameclient --name other --join c");
    other.reply("Your answer: ", "8");
    old.see("You are in the class");
    other.see("You are in the class");
    host.tell("next");
    old.reply(PICK_PROMPT, "30");
    old.see("You picked 30.");
    cable.pull();
    while host.expect("progress")["away"] != 1 {}

    let mut new = fixture.run("gameclient --name new --join c");
    new.reply("Your answer: ", "#007");
    assert!(!new.see("You have picked in this round on another device").contains("30"));
    cable.plug_in();
    old.see("Another device has joined with your answer");
    old.reply("You are back in the lobby.", "join c");
    old.see("You picked 30.");
    new.see("To take it back, type: join c\nYou are back in the lobby.");
}

#[test]
fn a_student_is_told_of_being_erased_and_of_a_deleted_class() {
    let fixture = Fixture::new();
    let mut host = page_host(&fixture, json!({}));
    let [mut ann, mut ben] = ["ann", "ben"].map(|name| fixture.student(name));
    host.ask(json!({"type": "erase", "game": 1, "players": [2]}));
    ann.see("erased");
    host.ask(json!({"type": "delete", "game": 1}));
    ben.see("This class has been deleted.");
}

#[test]
fn a_server_that_is_only_for_classes_says_so_and_takes_students() {
    let fixture = Fixture::new();
    let mut waiting = fixture.run("gameclient");
    waiting.see("Waiting for a partner");
    let mut host = page_host(&fixture, json!({}));
    host.ask(json!({"type": "only_classes", "on": true}));
    assert!(waiting.exits(0).contains("only for classes"));
    assert!(fixture.run("gameclient").exits(1).contains("For a class, run: gameclient --join"));
    let mut student = fixture.player("s");
    assert!(student.transcript().contains("Type join and your class's name."));
    student.enter("join");
    student.reply("only for classes", "join c");
    student.see("You are in the class c");
}
