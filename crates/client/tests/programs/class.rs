use crate::support::*;
use std::fs;

/// The `guess` column of a CSV in the user's folder.
pub fn guesses(user: &User, name: &str) -> Vec<String> {
    let mut csv = csv::Reader::from_path(user.home.path().join(name)).unwrap();
    let column = csv.headers().unwrap().iter().position(|name| name == "guess").unwrap();
    csv.records().map(|row| row.unwrap()[column].into()).collect()
}

/// A host, and one student who has picked 30 in round 1, which has closed.
fn after_one_round(evening: &Evening, words: &str) -> (Program, Program) {
    let mut host = evening.run(&format!("gameclient host {words}"));
    host.see("Type next");
    let mut student = evening.player("sam");
    student.enter("join 1");
    host.answer("sam joined.", "next");
    student.answer(PICK_PROMPT, "30");
    host.see("CSV: ");
    (host, student)
}

#[test]
fn a_lesson_runs_from_the_first_round_to_the_csv() {
    let evening = Evening::new();
    let mut host = evening.run("gameclient host econ --rounds 2 --fraction 1/2");
    host.see("join econ");
    let [mut ann, mut ben, mut late] = ["ann", "ben", "late"].map(|name| evening.player(name));
    ann.enter("join econ");
    ann.answer("1/2 of the average", "5");
    ann.see("No round is open.");
    ben.enter("JOIN Econ");
    host.answer("ben joined.", "next");
    ann.answer(PICK_PROMPT, "20");
    host.see("1 of 2 have answered.");
    ben.answer(PICK_PROMPT, "61");
    let shown = host.see("CSV: ");
    for text in [
        "Round 1 of 2: average 40.50, target 20.25, 2 picks",
        "picks 25, level 2 picks 13",
        "Winner with 20: ann",
    ] {
        assert!(shown.contains(text) && !shown.contains("ben"), "{shown}");
    }
    assert_eq!(guesses(&evening.user, "econ-game1.csv"), ["20", "61"]);
    ben.see("▲you: 61");

    host.enter("next");
    late.enter("join econ");
    late.answer(PICK_PROMPT, "8");
    host.answer("1 of 3 have answered.", "close");
    let transcript = host.exits(0);
    assert!(
        transcript.contains("Round 2           4.00     8.00") && !transcript.contains("ticket"),
        "{transcript}"
    );
    ann.see("Trend by round");
    ann.see("The class is over.\nYou are back in the lobby.");
    assert_eq!(guesses(&evening.user, "econ-game1.csv"), ["20", "61", "8"]);
    let file = fs::read_to_string(evening.user.home.path().join("econ-game1.csv")).unwrap();
    assert!(
        evening
            .report("export")
            .lines()
            .zip(file.lines())
            .all(|(export, host)| export.starts_with(host))
    );
}

#[test]
fn a_host_must_confirm_leaving() {
    let evening = Evening::new();
    let (mut host, mut student) = after_one_round(&evening, "c");
    host.enter("quit");
    host.answer("End the class for everyone?", "no");
    host.answer("Type next", "leave");
    host.answer("End the class for everyone?", "yes");
    assert!(host.exits(0).contains("Trend by round"));
    student.see("The class is over: the host has left.");
}

#[test]
fn a_host_who_starts_again_carries_on_with_the_same_file() {
    let evening = Evening::new();
    let (mut host, mut student) = after_one_round(&evening, "c");
    host.end_input();
    assert!(host.exits(0).contains("The class waits 10 minutes"));
    let mut host = evening.run("gameclient host c");
    host.answer("Type next to open round 2", "next");
    student.answer("Round 2 of 5.", "12");
    host.see("c-game1.csv");
    assert_eq!(guesses(&evening.user, "c-game1.csv"), ["30", "12"]);
}

#[test]
fn a_name_cannot_steer_the_file_and_no_file_is_overwritten() {
    let evening = Evening::new();
    let theirs = evening.user.home.path().join("tmp-x-game1.csv");
    fs::write(&theirs, "another class\n").unwrap();
    let _class = after_one_round(&evening, "=/../tmp/x");
    assert_eq!(fs::read_to_string(theirs).unwrap(), "another class\n");
    let ours = fs::read_to_string(evening.user.home.path().join("tmp-x-game1-2.csv")).unwrap();
    assert!(ours.ends_with("\n'=/../tmp/x,1,class,1,2,sam,30,30.0,20.0,1\n"), "{ours}");
}

#[test]
fn a_name_that_is_taken_is_a_failure() {
    let evening = Evening::new();
    let _class = after_one_round(&evening, "c");
    assert!(
        evening.run("gameclient host c --name other").exits(1).contains("already a game called c")
    );
}

#[test]
fn a_class_that_ended_with_no_host_running_gets_its_csv_at_the_next_run() {
    let evening = Evening::new();
    let (mut host, mut student) = after_one_round(&evening, "c --rounds 2");
    host.enter("next");
    student.see(PICK_PROMPT);
    drop(host);
    student.enter("12");
    student.see("The class is over.");
    let mut host = evening.run("gameclient host c");
    host.see("The class c ended while you were away.");
    host.see("Game ID: 2");
    assert_eq!(guesses(&evening.user, "c-game1.csv"), ["30", "12"]);
}

#[test]
fn no_student_can_pass_for_the_host() {
    let evening = Evening::new();
    let (mut host, mut student) = after_one_round(&evening, "c");
    let mut impostor = evening.player("host");
    impostor.enter("join c");
    impostor.enter("say go home");
    student.see("[host#3] go home");
    host.enter("say stay");
    student.see("[the host] stay");
}
