use crate::support::*;

#[test]
fn a_whole_game_is_played_watched_and_counted() {
    let fixture = Fixture::new();
    let [mut alice, mut bob, mut carol, mut dan] =
        ["alice", "bob", "carol", "dan"].map(|name| fixture.player(name));
    start_game(&mut [&mut alice, &mut bob, &mut carol]);
    dan.enter("list");
    dan.reply("2. default    running, 3 players", "watch 2");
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
    carol.reply("You are eliminated.", "7");
    carol.reply("You are only watching", "say careful with zero");
    for player in [&mut alice, &mut bob] {
        player.see("Eliminated so far: carol\nZero rule: with only two left");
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
    let fixture = Fixture::new();
    let mut players = ["a", "b"].map(|name| fixture.player(name));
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
    let fixture = Fixture::new();
    let mut player = fixture.run("gameclient twothirds");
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
    let fixture = Fixture::new();
    let mut first = fixture.player("alice");
    let elsewhere = User::new();
    let mut second =
        elsewhere.run(&format!("gameclient twothirds --name Alice --server {}", fixture.address));
    second.reply("Players online (2): alice#1, Alice#2", "tell alice#1 hello, me");
    first.see("[Alice#2 to alice#1, privately] hello, me");
}

#[test]
fn quitting_gives_the_seat_up_at_once() {
    let fixture = Fixture::new();
    let [mut leaver, mut stayer] = ["a", "b"].map(|name| fixture.player(name));
    start_game(&mut [&mut leaver, &mut stayer]);
    leaver.end_input();
    leaver.exits(0);
    stayer.see("a left.\nGame over: the other players left. You win!");
}

#[test]
fn picks_are_read_as_people_type_them() {
    let fixture = Fixture::new();
    let [mut a, mut b] = ["a", "b"].map(|name| fixture.player(name));
    start_game(&mut [&mut a, &mut b]);
    a.enter("33.3");
    a.reply("Picks are whole numbers", "3 5");
    a.reply("Pick a whole number from 0 to 100.", "33.0");
    b.enter("৩৩");
    a.see("Round 1: average 33.00");
}

#[test]
fn an_endless_piped_line_is_refused() {
    let fixture = Fixture::new();
    let mut command = fixture.command("gameclient twothirds --name a");
    let output = command.stdin(std::fs::File::open("/dev/zero").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("a line of the input is longer"));
}

#[test]
fn a_new_games_name_comes_before_a_place_in_the_list() {
    let fixture = Fixture::new();
    let [mut reader, mut creator] = ["a", "b"].map(|name| fixture.player(name));
    creator.enter("create 1");
    reader.reply("type: join 1", "join 1");
    reader.see("You are in the game 1.");
}

#[test]
fn one_who_goes_straight_into_a_game_still_gets_the_lists() {
    let fixture = Fixture::with("--round-time 1ms");
    let mut player = fixture.run("gameclient --name a --join default");
    for text in ["Guess 2/3 leaderboard", "Games (1)", "Players online (1): a"] {
        player.see(text);
    }
    player.reply("You are in the game default.", "bot 5");
    player.see("Time is up: round 1 closed with no pick from you.");
}
