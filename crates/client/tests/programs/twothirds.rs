use crate::support::*;

#[test]
fn a_whole_game_is_played_watched_and_counted() {
    let evening = Evening::new();
    let [mut alice, mut bob, mut carol, mut dan] =
        ["alice", "bob", "carol", "dan"].map(|name| evening.player(name));
    start_game(&mut [&mut alice, &mut bob, &mut carol]);
    dan.enter("list");
    dan.answer("2. default    running, 3 players", "watch 2");
    dan.see("You are watching the game default.");

    for round in 1..=5 {
        alice.enter("20");
        bob.enter("guess 20");
        carol.enter("80");
        for player in [&mut alice, &mut bob, &mut carol, &mut dan] {
            player.see(&format!("Round {round}: average 40.00, target 26.67\n"));
            player.see("alice   winner     20       5");
            player.see(&format!("carol   loser      80       {}", 5 - round));
        }
    }
    carol.answer("You are eliminated.", "7");
    carol.answer("You are only watching", "say careful with zero");
    for player in [&mut alice, &mut bob] {
        player.see("Eliminated: carol\nZero rule: with only two left");
        player.see("[carol] careful with zero");
    }
    alice.enter("0");
    bob.enter("99");
    bob.see("Game over by the zero rule. You win!");
    dan.see("Game over by the zero rule. bob wins.\nYou are back in the lobby.");
    dan.enter("top");
    dan.see("1. bob  won 1 game");
}

#[test]
fn players_are_warned_from_the_third_stalled_round() {
    let evening = Evening::new();
    let mut players = ["a", "b"].map(|name| evening.player(name));
    start_game(&mut players.each_mut());
    for round in 1..=10 {
        players.iter_mut().for_each(|player| player.enter("1"));
        let next = if round < 10 {
            PICK_PROMPT
        } else {
            "a stalemate, so the points decide. Nobody wins."
        };
        for player in &mut players {
            assert_eq!(player.see(next).contains("No point lost for"), (3..10).contains(&round));
        }
    }
}

#[test]
fn a_whole_script_can_be_piped_in_at_once() {
    let evening = Evening::new();
    let mut player = evening.run("gameclient twothirds");
    player.press("not a name\r\nalice\r\ncraete x\r\nCREATE Friday Night\r\nready\r\njoin\r\n5\r\nleave\r\njoin nowhere\r\nhelp\r\nticket\r\n");
    player.end_input();
    for text in [
        "1 to 20 letters or digits",
        "leaderboard",
        "Games (1)",
        "Players online (1): alice",
        "Did you mean create?",
        "You are in the game Friday Night.",
        "alice is ready.",
        "You are already in a game.",
        "The game has not started yet.",
        "You are back in the lobby.",
        "There is no game of that name.",
        "watch GAME",
        "Your ticket: 1-alice-",
    ] {
        player.see(text);
    }
    assert!(!player.exits(0).contains('\x1b'));
}

#[test]
fn namesakes_are_told_apart() {
    let evening = Evening::new();
    let mut first = evening.player("alice");
    let elsewhere = User::new();
    let mut second =
        elsewhere.run(&format!("gameclient twothirds --name Alice --server {}", evening.address));
    second.answer("Players online (2): alice#1, Alice#2", "tell alice#1 hello, me");
    first.see("[Alice#2 to alice#1, privately] hello, me");
}

#[test]
fn quitting_gives_the_seat_up_at_once() {
    let evening = Evening::new();
    let [mut leaver, mut stayer] = ["a", "b"].map(|name| evening.player(name));
    start_game(&mut [&mut leaver, &mut stayer]);
    leaver.end_input();
    leaver.exits(0);
    stayer.see("a left.\nGame over: the other players left. You win!");
}
