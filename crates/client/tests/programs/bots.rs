use crate::support::*;
use std::process::Command;

/// Every pick and move on record, without the times.
fn record(fixture: &Fixture) -> Vec<String> {
    let export = fixture.report("export");
    let timeless =
        |row: &str| row.split(',').filter(|cell| !cell.contains(':')).collect::<Vec<_>>().join(",");
    export.lines().skip(1).map(timeless).collect()
}

#[test]
fn perfect_bots_draw_their_games_and_stop() {
    let fixture = Fixture::new();
    let said = fixture.run("gamebot --count 4 --games 3 --strategy perfect").exits(0);
    assert_eq!((said.lines().count(), said.matches(", draw").count()), (12, 12), "{said}");
}

#[test]
fn a_bot_is_a_partner_for_one_person_and_stops_when_they_go() {
    let fixture = Fixture::new();
    let mut person = fixture.run("gameclient");
    person.see("Waiting");
    let mut bot = fixture.run("gamebot --games 5 --strategy perfect");
    person.reply(MOVE_PROMPT, "1 1");
    person.reply("Your partner played (2, 2).", "quit");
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
            let fixture = Fixture::new();
            fixture.run(&format!("gamebot {words} --seed {seed}")).exits(0);
            record(&fixture)
        });
        assert_eq!(first, again, "{words}");
        assert_ne!(first, other, "{words}");
    }
}

#[test]
fn bots_join_a_persons_game_and_then_play_again() {
    let fixture = Fixture::new();
    assert!(
        fixture.run("gamebot --join mine").exits(1).contains("cannot join mine: There is no game")
    );
    let mut person = fixture.player("p");
    person.enter("create mine");
    person.reply("Type ready", "ready");
    let mut bots =
        fixture.run("gamebot twothirds --count 3 --games 2 --join mine --strategy level-2");
    person.reply(PICK_PROMPT, "15");
    assert_eq!(person.see(PICK_PROMPT).matches("loser      22").count(), 3);
    person.enter("quit");
    assert_eq!(bots.exits(0).matches("game 2").count(), 3);
}

#[test]
fn bots_fill_a_class_even_in_an_open_round() {
    let fixture = Fixture::new();
    let mut host = fixture.run("gameclient host c --rounds 2");
    host.reply("Type next", "next");
    host.see("is open");
    let mut bots = fixture.run("gamebot twothirds --count 40 --join c --strategy level-1");
    host.reply("40 of 40 have answered", "close");
    host.reply("average 33.00, target 22.00, 40 picks", "next");
    host.exits(0);
    bots.exits(0);
    assert_eq!(record(&fixture).len(), 80);
}

#[test]
fn a_bot_that_is_left_over_holds_nobody_up() {
    for words in ["--count 3", "twothirds --count 7"] {
        let fixture = Fixture::new();
        let said = fixture.run(&format!("gamebot {words} --games 2")).exits(0);
        assert!(said.contains("left over") && said.contains("bot1: game 2"), "{said}");
    }
}

#[test]
fn an_interrupted_bot_gives_its_seat_up_at_once() {
    let fixture = Fixture::new();
    let mut person = fixture.player("p");
    person.enter("join");
    person.reply("Type ready", "ready");
    let mut bot = fixture.run("gamebot twothirds");
    person.see(PICK_PROMPT);
    bot.signal("INT");
    person.see("You win!");
    bot.exits(0);
}

#[test]
fn bots_are_shown_as_bots_and_are_not_ranked() {
    let fixture = Fixture::new();
    let said = fixture.run("gamebot twothirds --count 4 --games 3 --seed 1").exits(0);
    assert!(said.contains(", won"), "{said}");
    let mut bot = fixture.run("gamebot twothirds");
    bot.see("waiting for someone");
    let seen = fixture.player("p").transcript();
    assert!(
        seen.contains("Guess 2/3 leaderboard: no wins yet") && seen.contains(" (bot)"),
        "{seen}"
    );
}

#[test]
fn a_bot_under_nohup_outlives_its_terminal() {
    let fixture = Fixture::new();
    let mut command = Command::new("nohup");
    command.arg(executable("gamebot")).args(["--server", &fixture.address]);
    let mut bot = Program::piped(command);
    bot.see("waiting for someone");
    bot.signal("HUP");
    fixture.run("gameclient").see(MOVE_PROMPT);
}
