//! A class through broken connections, stopped clients and restarts of the server.

use crate::support::*;

/// A class with round 1 open.
struct Class {
    fixture: Fixture,
    cable: Cable,
    host: Program,
    /// The only student, who is on the cable.
    student: Program,
    _home: User,
}

impl Class {
    fn new(options: &str) -> Self {
        let fixture = Fixture::new();
        let mut host = fixture.host(options);
        let cable = Cable::decrypting(&fixture.address);
        let home = User::new();
        let mut student = cable.run(&home, "twothirds --name s --join c");
        host.reply("s joined.", "next");
        student.see(PICK_PROMPT);
        Self { fixture, cable, host, student, _home: home }
    }

    fn pick_and_lose(&mut self, message: &'static str) {
        self.cable.break_at(message);
        self.student.enter("30");
        self.student.see("Trying to reconnect");
    }
}

#[test]
fn a_pick_that_was_lost_on_the_way_is_sent_again() {
    let mut class = Class::new("");
    class.pick_and_lose(r#""type":"guess""#);
    class.host.reply("0 of 1 have answered, 1 away.", "list");
    class.host.see("s#2 (away)");
    class.cable.plug_in();
    class.student.see("Your pick, 30, wins this round!");
}

#[test]
fn a_pick_whose_confirmation_was_lost_is_known_to_have_counted() {
    let mut class = Class::new("");
    class.pick_and_lose(r#""type":"guessed""#);
    class.host.reply("average 30.00", "next");
    class.host.see("Round 2 of 5 is open");
    class.cable.plug_in();
    let seen = class.student.see("Round 2 of 5. Your pick");
    assert!(seen.contains("Your pick, 30, wins") && !seen.contains("too late"), "{seen}");
}

#[test]
fn a_pick_that_missed_its_round_is_said_to_be_late_and_joins_no_other() {
    let mut class = Class::new("");
    class.pick_and_lose(r#""type":"guess""#);
    class.host.enter("close");
    class.host.reply("nobody picked", "next");
    class.host.see("Round 2 of 5 is open");
    class.cable.plug_in();
    class.student.see("Your pick, 30, came too late for round 1.");
    class.student.reply("Round 2 of 5. Your pick", "7");
    class.host.see("average 7.00");
}

#[test]
fn a_student_is_shown_the_end_that_they_missed() {
    let mut class = Class::new("--rounds 1");
    class.pick_and_lose(r#""type":"guessed""#);
    class.host.exits(0);
    let _another_of_that_name = class.fixture.host("");
    class.cable.plug_in();
    for text in ["ended while you were away", "Your pick, 30, wins", "Trend", "back in the lobby"] {
        class.student.see(text);
    }
}

#[test]
fn a_student_who_was_removed_in_a_gap_is_told() {
    let mut class = Class::new("");
    class.cable.pull();
    class.host.enter("remove s");
    class.host.see("Removed 1 student.");
    class.cable.plug_in();
    class.student.see("The host has removed you from this class.\nYou are back in the lobby.");
}

#[test]
fn everyone_finds_their_way_back_after_a_restart() {
    for signal in ["TERM", "KILL"] {
        let mut fixture = Fixture::new();
        let mut host = fixture.host("--rounds 2");
        let [mut early, mut late] = ["early", "late"].map(|name| fixture.student(name));
        let mut watcher = fixture.player("w");
        watcher.enter("watch c");
        watcher.see("You are watching the class");
        let mut bots = fixture.run("gamebot --join c --count 2 --strategy level-0");
        host.reply("bot2 (bot) joined", "next");
        early.reply(PICK_PROMPT, "10");
        early.see("You picked 10.");
        late.see(PICK_PROMPT);

        fixture.stop_server(signal);
        late.reply("Trying to reconnect", "30");
        late.see("30 will be sent");
        fixture.start_server();
        watcher.see("Round 1 of 2: average 35.00");
        host.reply("Round 1 of 2: average 35.00", "next");
        early.reply("Round 2 of 2. Your pick", "1");
        late.reply("Round 2 of 2. Your pick", "2");
        host.exits(0);
        bots.exits(0);
        assert_eq!(
            fixture.user.column("c-game1.csv", "guess"),
            ["10", "30", "50", "50", "1", "2", "50", "50"]
        );
    }
}

#[test]
fn a_student_who_was_stopped_past_the_silence_limit_keeps_the_seat() {
    let fixture = Fixture::with("--heartbeat 500ms");
    let mut host = fixture.host("");
    let mut student = fixture.student("s");
    host.enter("next");
    student.see(PICK_PROMPT);
    student.signal("STOP");
    host.see("1 away");
    student.enter("30");
    student.signal("CONT");
    host.see("average 30.00");
}

#[test]
fn a_class_opens_whether_the_connection_breaks_on_the_request_or_on_its_reply() {
    for message in [r#""type":"host""#, r#""type":"table""#] {
        let fixture = Fixture::new();
        let cable = Cable::decrypting(&fixture.address);
        cable.break_at(message);
        let mut host = cable.run(&fixture.user, "host c");
        host.see("Trying to reconnect");
        cable.plug_in();
        let seen = host.see("Type next");
        assert!(seen.contains("Game ID: 1") && !seen.contains("ended"), "{seen}");
    }
}

#[test]
fn a_host_whose_end_is_lost_with_the_connection_still_ends_the_class() {
    let fixture = Fixture::new();
    let cable = Cable::decrypting(&fixture.address);
    let mut host = cable.run(&fixture.user, "host c");
    host.reply("Type next", "end");
    cable.break_at(r#""type":"end""#);
    host.reply("End the class", "yes");
    host.see("Trying to reconnect");
    cable.plug_in();
    assert!(host.exits(0).contains("The class is over."));
}

#[test]
fn a_host_who_misses_the_last_round_still_gets_it_and_the_whole_csv() {
    let fixture = Fixture::new();
    let cable = Cable::to(&fixture.address);
    let mut host = cable.run(&fixture.user, "host c --rounds 2");
    host.see("Type next");
    let mut student = fixture.student("s");
    for pick in ["30", "20"] {
        host.enter("next");
        student.see(PICK_PROMPT);
        cable.pull();
        host.see("Trying to reconnect");
        student.enter(pick);
        student.see("wins this round");
        cable.plug_in();
        host.see(&format!("average {pick}.00"));
    }
    assert!(host.exits(0).contains("The class ended while you were away."));
    assert_eq!(fixture.user.column("c-game1.csv", "guess"), ["30", "20"]);
}
