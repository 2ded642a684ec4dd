//! The host's screen, in a real pseudo-terminal of 80 by 24.

use crate::support::*;
use crate::terminal::{exits_cleanly, open};
use vt100::Color;

#[test]
fn the_code_is_black_on_white_and_stays_while_students_arrive() {
    let fixture = Fixture::new();
    let mut command = fixture.command("gameclient host c");
    command.env("NO_COLOR", "1");
    let mut host = Program::in_terminal(command);
    host.shows("0 students in");
    let _bots = fixture.run("gamebot --join c --count 70");
    host.shows("70 students in");
    host.shows("Here: bot70 (bot), bot69 (bot)");
    host.shows("/join/c");
    let (title_row, _) = host.shows("Class c: 5 rounds.");
    let corner = host.screen.screen().cell(title_row + 2, 2).unwrap();
    assert_eq!(corner.contents(), "█");
    assert_eq!((corner.fgcolor(), corner.bgcolor()), (Color::Idx(16), Color::Idx(231)));
}

#[test]
fn each_histogram_is_whole_and_the_last_waits_for_the_host() {
    let fixture = Fixture::new();
    let mut host = open(&fixture, "host c --rounds 3");
    host.shows("0 students in");
    let _bots = fixture.run("gamebot --join c --count 20 --seed 1");
    let _slow = fixture.student("slow");
    host.shows("21 students in");
    for round in 1..=3 {
        host.enter("next");
        host.shows(&format!("Round {round} of 3 is open"));
        host.shows("20 of 21 have answered");
        host.enter("close");
        let prompt = format!("Type next to open round {}", round + 1);
        host.shows(if round < 3 { &prompt } else { "to see the trend" });
        host.shows(&format!("Round {round} of 3: average"));
    }
    host.enter("next");
    exits_cleanly(&mut host, 0);
    host.shows("Trend by round");
    host.shows("c-game1.xlsx");
}

#[test]
fn chat_cannot_push_the_histogram_away_and_names_off_clears_it_of_names() {
    let fixture = Fixture::new();
    let mut host = open(&fixture, "host c");
    host.reply("Type next", "chat on");
    let mut heckler = fixture.student("heckler");
    host.shows("1 student in. Chat on.");
    host.enter("next");
    heckler.reply(PICK_PROMPT, "30");
    host.shows("Winner with 30: heckler");
    for number in 1..=4 {
        heckler.enter(&format!("say {number} {}", "語 ".repeat(240)));
    }
    host.shows("[heckler] 4 語");
    host.enter("say quiet");
    host.shows("The host: quiet");
    host.shows("Round 1 of 5: average 30.00");
    heckler.enter("tell host see me afterwards");
    heckler.see("may be on the");
    assert!(!host.screen.screen().contents().contains("afterwards"));
    host.enter("names off");
    host.shows("[#2] 4 語");
    assert!(!host.screen.screen().contents().contains("heckler"));
}

#[test]
fn ctrl_c_asks_a_host_first_and_a_second_leaves_the_class_waiting() {
    let fixture = Fixture::new();
    let mut host = open(&fixture, "host c");
    host.shows("Type next");
    host.press("\x03");
    host.shows("End the class for everyone?");
    host.press("\x03");
    exits_cleanly(&mut host, 0);
    host.shows("The class waits for its host");
    assert!(fixture.player("s").transcript().contains("class, 0 students"));
}
