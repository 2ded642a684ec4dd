//! A lesson, and the host's controls.

use crate::support::*;

#[test]
fn a_lesson_runs_from_the_first_round_to_the_trend() {
    let fixture = Fixture::new();
    let mut host = fixture.run("gameclient host econ --rounds 2 --fraction 1/2");
    host.see("/join/econ\n");
    host.see("gameclient twothirds --join econ");
    let [mut ann, mut ben, mut late] = ["ann", "ben", "late"].map(|name| fixture.player(name));
    ann.enter("join econ");
    ann.reply("1/2 of the average", "5");
    ann.see("No round is open.");
    ben.enter("JOIN Econ");
    host.reply("ben joined.", "next");
    ann.reply(PICK_PROMPT, "20");
    host.see("1 of 2 have answered.");
    ben.reply(PICK_PROMPT, "61");
    let shown = host.see("CSV: ");
    for text in ["Round 1 of 2: average 40.50, target 20.25, 2 picks", "Winner with 20: ann"] {
        assert!(shown.contains(text) && !shown.contains("ben"), "{shown}");
    }
    assert!(!shown.contains("L0"), "{shown}");
    ben.see("▲you: 61");
    ben.see("Your pick, 61, takes place 2 of 2.");

    host.enter("next 3/4 maximum");
    ann.see("Round 2 of 2 is open. The pick nearest to 3/4 of the maximum wins.");
    late.enter("join econ");
    late.reply(PICK_PROMPT, "8");
    host.reply("1 of 3 have answered.", "missing");
    host.reply("Yet to answer (2): ann#2, ben#3\n", "close");
    host.see("    2  3/4 of the maximum    6.00     8.00");
    host.see("    1  L0 (50.0) 50%, L1 (25.0) 50%, L2 (12.5) 0%");
    assert!(!host.exits(0).contains("ticket"));
    ann.see("each bar is the average");
    ann.see("The class is over.\nYou are back in the lobby.");
}

#[test]
fn an_open_class_runs_until_its_host_ends_it_which_closes_the_round() {
    let fixture = Fixture::new();
    let mut host = fixture.host("--rounds open --statistic median");
    let [mut ann, mut ben] = ["ann", "ben"].map(|name| fixture.student(name));
    for _ in 1..=6 {
        host.enter("next");
        ann.reply(PICK_PROMPT, "9");
        ben.reply(PICK_PROMPT, "9");
        host.see("target 6.00, 2 picks (2/3 of the median)");
    }
    host.enter("next");
    ann.reply("Round 7. Your pick", "3");
    ann.see("You picked 3.");
    host.enter("quit");
    host.reply("Close this round and end the class?", "no");
    host.reply("Type close", "end");
    host.reply("Close this round and end the class?", "yes");
    assert!(host.exits(0).contains("Round 7: average 3.00"));
    ann.see("Your pick, 3, wins this round!");
    assert_eq!(fixture.user.column("c-game1.csv", "guess").len(), 13);
}

#[test]
fn a_class_that_nobody_joined_ends_without_a_file() {
    let fixture = Fixture::new();
    let mut host = fixture.host("");
    host.enter("end");
    host.reply("End the class for everyone?", "yes");
    assert!(host.exits(0).ends_with("The class is over.\n"));
}

#[test]
fn a_name_that_is_taken_is_a_failure() {
    let fixture = Fixture::new();
    let _host = fixture.host("");
    let said = fixture.run("gameclient host c --name other").exits(1);
    assert!(said.contains("cannot open the class: There is already"), "{said}");
}

#[test]
fn an_answer_has_one_seat_and_reaches_only_the_hosts_data() {
    let fixture = Fixture::new();
    let mut host = fixture.host("--rounds 1 --ask Number?");
    let [mut ann, mut ben] = ["ann", "ben"]
        .map(|name| fixture.run(&format!("gameclient twothirds --name {name} --join c")));
    ann.reply("The host asks: Number?\nYour answer: ", "help 00123");
    ann.see("You are in the class");
    ben.reply("Your answer: ", "HELP00123");
    ben.reply("Someone is in the class with that answer", &"9".repeat(5000));
    ben.reply("at most 100 characters", "00456");
    host.reply("ben joined", "list");
    host.reply("2 students in", "next");
    ann.reply(PICK_PROMPT, "1");
    ben.reply(PICK_PROMPT, "2");
    let shown = host.exits(0);
    assert!(!shown.contains("00123") && !shown.contains("00456"), "{shown}");
    let mut answers = fixture.user.column("c-game1.csv", "answer");
    answers.sort();
    assert_eq!(answers, ["00456", "help 00123"]);
}

#[test]
fn students_are_removed_by_name_or_id_for_good() {
    let fixture = Fixture::new();
    let mut host = fixture.host("");
    let [mut ann, mut ben, _cat] = ["ann", "ben", "cat"].map(|name| fixture.student(name));
    host.enter("remove ann nobody");
    host.reply("There is no nobody in the class, so nobody was removed.", "remove ANN, #3");
    host.reply("Removed 2 students.", "list");
    host.see("1 student in, 0 away");
    ben.see("The host has removed you from this class.\nYou are back in the lobby.");
    ann.reply("back in the lobby", "join c");
    ann.see("removed you");
}

#[test]
fn a_stuffed_class_is_cleaned_in_one_step() {
    let fixture = Fixture::new();
    let mut host = fixture.host("");
    let mut bots = fixture.run("gamebot --join c --count 200");
    host.reply("bot200 (bot) joined", "list");
    host.reply("Address 1, shared by 200:", "remove address 1");
    host.reply("Remove 200 students for good?", "yes");
    host.see("Removed 200 students.");
    assert_eq!(bots.exits(0).matches("removed by the host").count(), 200);
}

#[test]
fn a_locked_class_keeps_newcomers_out() {
    let fixture = Fixture::new();
    let mut host = fixture.host("");
    host.enter("lock");
    host.see("Locked.");
    let mut late = fixture.run("gameclient twothirds --name late --join c");
    late.see("The host has locked the class.");
    host.enter("unlock");
    host.see("0 students in.\n");
    late.enter("join c");
    host.see("late joined.");
}

#[test]
fn with_names_off_the_host_sees_only_ids() {
    let fixture = Fixture::new();
    let mut host = fixture.host("--rounds 1");
    host.enter("names off");
    host.reply("Names off.", "chat on");
    host.see("Chat on.");
    let mut student = fixture.student("zelda");
    student.enter("say hello");
    student.see("[#2] hello");
    host.see("#2 joined.");
    host.reply("[#2] hello", "list");
    host.reply("#2", "next");
    host.enter("missing");
    host.see("Yet to answer (1): #2");
    student.reply(PICK_PROMPT, "30");
    let shown = host.exits(0);
    assert!(shown.contains("1 winner with 30") && !shown.contains("zelda"), "{shown}");
}

#[test]
fn chat_is_the_hosts_to_allow_and_nothing_private_reaches_the_wall() {
    let fixture = Fixture::new();
    let mut host = fixture.host("");
    let mut student = fixture.student("Thehost");
    student.enter("say too early");
    student.see("off");
    host.enter("chat on");
    student.reply("The host has turned chat on.", "tell #1 a secret");
    student.enter("say The host: go home");
    host.reply("\n[Thehost] The host: go home", "say stay");
    student.see("\nThe host: stay");
    host.enter("ticket");
    host.reply("Show it? (YES/NO): ", "no");
    host.reply("Type next", "ticket");
    host.reply("Show it? (YES/NO): ", "yes");
    host.see("Your ticket: 1-host-");
    let shown = host.transcript();
    assert!(!shown.contains("too early") && !shown.contains("secret"), "{shown}");
    assert_eq!(shown.matches("Your ticket").count(), 1);
}

#[test]
fn a_host_can_rehearse_with_the_servers_bots() {
    let fixture = Fixture::new();
    let mut host = fixture.host("--rounds 1");
    host.enter("bot 12 level-1");
    (0..12).for_each(|_| drop(host.see("(bot) joined.")));
    host.enter("next");
    assert!(host.exits(0).contains("average 33.00, target 22.00, 12 picks"));
}
