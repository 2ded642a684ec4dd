//! Choosing whom to play, playing again, and playing alone.

use crate::support::*;

#[test]
fn a_room_pairs_friends_can_be_watched_and_leads_back_to_the_lobby() {
    let fixture = Fixture::new();
    let mut stranger = fixture.run("gameclient");
    stranger.see("Waiting for a partner");
    let [mut ann, mut watcher] = ["ann", "w"].map(|name| fixture.player(name));
    ann.enter("tictactoe den");
    ann.reply("gameclient tictactoe --room den", "link");
    ann.see("/join/den");
    watcher.reply("A tic-tac-toe room has opened. To take part, type: join den", "watch den");
    watcher.see("You are watching the room den.");
    let mut players = [ann, fixture.run("gameclient tictactoe --room DEN --name ben")];
    players[0].see(MOVE_PROMPT);
    o_wins(&mut players);
    let [ann, ben] = &mut players;
    watcher.see("ann is O, and ben is X.");
    watcher.see("O | O | O\nX | X | __\n__ | __ | __\nann wins.\nScore: ann 1, ben 0, 0 draws.");
    ann.see("Score: you 1, your partner 0, 0 draws.");
    ben.reply("Score: you 0, your partner 1, 0 draws.", "no");
    ben.exits(0);
    watcher.see("You are back in the lobby.");
    ann.reply("You are back in the lobby.", "tictactoe");
    stranger.see("You are playing ann.");
    ann.reply("Starting the game", "leave");
    ann.see("You are back in the lobby.");
    assert!(stranger.exits(0).ends_with("Sorry, your partner disconnected\n"));
}

#[test]
fn gamebot_plays_in_a_room() {
    let fixture = Fixture::new();
    let mut person = fixture.run("gameclient --room den");
    person.see("Waiting");
    let _bot = fixture.run("gamebot --room den");
    person.see("You are playing guest#2 (bot).");
}

#[test]
fn again_seats_the_same_people() {
    let fixture = Fixture::new();
    let [mut a, mut b] = ["a", "b"].map(|name| fixture.player(name));
    start_game(&mut [&mut a, &mut b]);
    a.enter("0");
    b.enter("1");
    a.reply("Type again", "again");
    a.see("Seated: a\n");
    b.reply("Type again", "again");
    b.see("Seated: a, b\n");
    assert!(!b.see("Type ready").contains("Round 1"));
}

#[test]
fn one_person_plays_both_games_against_the_server() {
    let fixture = Fixture::new();
    let mut guest = fixture.run("gameclient");
    guest.reply("Waiting for a partner", "bot perfect");
    guest.see("(bot).");
    guest.reply(MOVE_PROMPT, "1 1");
    guest.see("Your partner played (2, 2).");

    let mut player = fixture.player("p");
    player.enter("join");
    player.reply("Type ready", "bot 2 level-2");
    player.enter("ready");
    player.reply(PICK_PROMPT, "15");
    assert_eq!(player.see(PICK_PROMPT).matches("(bot)  loser      22").count(), 2);
}

#[test]
fn a_guest_who_sees_a_class_is_told_how_to_join_it() {
    let fixture = Fixture::new();
    let _host = fixture.host("");
    let mut guest = fixture.run("gameclient");
    guest.reply("Waiting for a partner", "list");
    guest.see("To join the class, quit and run: gameclient twothirds --join c");
}
