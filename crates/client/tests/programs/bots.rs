use crate::support::*;
use std::process::Command;

/// Every pick and move on record, without the times.
fn record(evening: &Evening) -> Vec<String> {
    let export = evening.report("export");
    export.lines().skip(1).map(|row| row.rsplit_once(',').unwrap().0.into()).collect()
}

#[test]
fn perfect_bots_draw_their_games_and_stop() {
    let evening = Evening::new();
    let said = evening.run("gamebot --count 4 --games 3").exits(0);
    assert_eq!((said.lines().count(), said.matches(", draw").count()), (12, 12), "{said}");
}

#[test]
fn a_bot_is_a_partner_for_one_person_and_stops_when_they_go() {
    let evening = Evening::new();
    let mut person = evening.run("gameclient");
    person.see("Waiting");
    let mut bot = evening.run("gamebot --games 5");
    person.answer(MOVE_PROMPT, "1 1");
    person.answer("Your partner played (2, 2).", "quit");
    assert!(bot.exits(0).contains("partner disconnected"));
}

#[test]
fn a_seed_gives_the_same_games() {
    for words in [
        "--count 2 --games 4 --strategy random",
        "twothirds --count 5 --games 2",
        "twothirds --count 6 --strategy random",
    ] {
        let [first, again, other] = [7, 7, 8].map(|seed| {
            let evening = Evening::new();
            evening.run(&format!("gamebot {words} --seed {seed}")).exits(0);
            record(&evening)
        });
        assert!(first == again && first != other, "{words}");
    }
}

#[test]
fn bots_join_a_persons_game_and_then_make_it_again() {
    let evening = Evening::new();
    assert!(
        evening.run("gamebot --join mine").exits(1).contains("cannot join mine: There is no game")
    );
    let mut person = evening.player("p");
    person.enter("create mine");
    person.answer("Type ready", "ready");
    let mut bots =
        evening.run("gamebot twothirds --count 3 --games 2 --join mine --strategy level-2");
    person.answer(PICK_PROMPT, "15");
    assert_eq!(person.see(PICK_PROMPT).matches("loser      22").count(), 3);
    person.enter("quit");
    assert_eq!(bots.exits(0).matches("game 2").count(), 3);
}

#[test]
fn bots_fill_a_class_even_in_an_open_round() {
    let evening = Evening::new();
    let mut host = evening.run("gameclient host c --rounds 2");
    host.answer("Type next", "next");
    host.see("is open");
    let mut bots = evening.run("gamebot twothirds --count 40 --join c --strategy level-1");
    host.answer("average 33.00, target 22.00, 40 picks", "next");
    host.exits(0);
    bots.exits(0);
    assert_eq!(record(&evening).len(), 80);
}

#[test]
fn the_protocol_pages_python_bot_plays_a_game() {
    if !Command::new("python3")
        .arg("--version")
        .output()
        .is_ok_and(|output| output.status.success())
    {
        return eprintln!("skipped: there is no python3");
    }
    let page = include_str!("../../../../docs/protocol.md");
    let script = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let evening = Evening::new();
    let mut person = evening.player("p");
    person.enter("join");
    person.answer("Type ready", "ready");
    let mut python = Command::new("python3");
    python.args(["-c", script]).args(evening.address.split(':'));
    let mut bot = Program::piped(python);
    person.answer(PICK_PROMPT, "100");
    person.answer(PICK_PROMPT, "0");
    assert_eq!(bot.exits(0), "The winner is pybot\n");
}

#[test]
fn a_bot_that_is_left_over_holds_nobody_up() {
    for words in ["--count 3", "twothirds --count 7"] {
        let evening = Evening::new();
        let said = evening.run(&format!("gamebot {words} --games 2")).exits(0);
        assert!(said.contains("left over") && said.contains("bot1: game 2"), "{said}");
    }
}

#[test]
fn an_interrupted_bot_gives_its_seat_up_at_once() {
    let evening = Evening::new();
    let mut person = evening.player("p");
    person.enter("join");
    person.answer("Type ready", "ready");
    let mut bot = evening.run("gamebot twothirds");
    person.see(PICK_PROMPT);
    bot.signal("INT");
    person.see("You win!");
    bot.exits(0);
}
