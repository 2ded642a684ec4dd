//! A terminal host whose class is also run from the page.

use crate::experiment::{in_three_days, page_host};
use crate::support::*;
use crate::terminal::open;
use serde_json::json;

/// Invites an assistant, who then attends the class.
fn assistant(fixture: &Fixture, owner: &mut Peer) -> Peer {
    let invitation = owner.ask(json!({"type": "invite", "game": 1}));
    let (_, key) = invitation["links"][0]["url"].as_str().unwrap().split_once('#').unwrap();
    let mut assistant = Peer::named(&fixture.address, "aide");
    assistant.ask(json!({"type": "claim", "key": key}));
    assistant.ask(json!({"type": "attend", "game": 1}));
    assistant
}

#[test]
fn the_wall_follows_what_an_assistant_does() {
    let fixture = Fixture::new();
    let mut owner = page_host(&fixture, json!({"rounds": 2}));
    let mut aide = assistant(&fixture, &mut owner);
    let mut host = open(&fixture, &format!("host c --ticket {}", owner.ticket));
    host.shows("Type next");
    let [mut rude, mut ann] = ["rude", "ann"].map(|name| fixture.student(name));
    aide.ask(json!({"type": "configure", "chat": true, "message": "Welcome"}));
    host.shows("The host: Welcome");
    aide.tell("next");
    host.shows("Round 1 of 2 is open");
    aide.tell("take_back");
    host.shows("The host has taken round 1 back.");
    rude.reply("taken round 1 back", "say boo");
    host.shows("[rude] boo");
    host.enter("next");
    rude.reply(PICK_PROMPT, "10");
    ann.see("taken round 1 back");
    ann.reply(PICK_PROMPT, "50");
    host.shows("Winner with 10: rude");
    aide.ask(json!({"type": "remove", "players": [3]}));
    aide.ask(json!({"type": "configure", "fraction": [1, 2]}));
    host.shows("Next: 1/2 of the average.");
    assert!(!host.screen.screen().contents().contains("rude"));
    host.enter("next");
    ann.see("Round 2 of 2 is open. The pick nearest to 1/2");
    ann.enter("8");
    host.shows("Type next to see the trend");
    aide.ask(json!({"type": "attend", "game": 1}));
    aide.tell("reopen");
    host.shows("Round 2 of 2 is open again");
    host.enter("close");
    host.reply("Type next to see the trend", "next");
    host.exits(0);
    assert_eq!(fixture.user.column("c-game1.csv", "guess"), ["10", "50", "8"]);
}

#[test]
fn homework_in_groups_is_revealed_from_a_terminal() {
    let fixture = Fixture::new();
    let plan = json!({"until_ms": in_three_days(), "group_size": 2, "rounds": 1});
    let mut owner = page_host(&fixture, plan);
    owner.ask(json!({"type": "bot", "count": 4, "strategy": "level-1"}));
    while owner.expect("progress")["answered"] != 4 {}
    owner.ask(json!({"type": "configure", "until_ms": 0}));
    let mut host = fixture.run(&format!("gameclient host c --ticket {}", owner.ticket));
    host.reply("Type close to reveal the result", "close");
    host.see("Round 1 of 1, all groups: average 33.00, 4 picks");
    host.see("Winners in the groups:");
    host.exits(0);
}

#[test]
fn a_host_whose_class_is_deleted_is_told() {
    let fixture = Fixture::new();
    let mut owner = page_host(&fixture, json!({}));
    let aide = assistant(&fixture, &mut owner);
    let mut host = fixture.run(&format!("gameclient host c --ticket {}", aide.ticket));
    host.see("Type next");
    owner.ask(json!({"type": "delete", "game": 1}));
    assert!(host.exits(1).ends_with("This class has been deleted.\n"));
}

#[test]
fn a_class_of_more_than_one_page_is_listed_whole() {
    let fixture = Fixture::new();
    let mut host = fixture.host("");
    host.enter("bot 1000");
    host.enter("bot 100");
    let _last = fixture.student("last");
    host.reply("last joined.", "list");
    host.reply("1101 students in, 0 away", "next");
    host.reply("1100 of 1101 have answered", "missing");
    host.reply("Yet to answer (1): last#", "remove last");
    host.see("1100 picks");
}
