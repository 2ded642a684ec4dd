use crate::support::*;

#[test]
fn the_transcript_is_exact() {
    let fixture = Fixture::new();
    let [mut o, mut x] = fixture.pair();
    o.enter("1 3");
    x.see(MOVE_PROMPT);
    o.see("__ | __ | O\n__ | __ | __\n__ | __ | __\n");
    o.enter("quit");
    let empty = "Starting the game ...\n__ | __ | __\n__ | __ | __\n__ | __ | __\n";
    let marked = "__ | __ | O\n__ | __ | __\n__ | __ | __\n";
    assert_eq!(
        o.exits(0),
        format!(
            "Connected to the game server. Your player ID is 1. Waiting for a partner to join . . .\n\
             Your partner's ID is 2. Your symbol is 'O'.\n\
             {empty}Enter (ROW, COL) for placing your mark: 1 3\n{marked}"
        )
    );
    assert_eq!(
        x.exits(0),
        format!(
            "Connected to the game server. Your player ID is 2. Your partner's ID is 1. Your symbol is 'X'.\n\
             {empty}Your partner played (1, 3).\n{marked}{MOVE_PROMPT}\nSorry, your partner disconnected\n"
        )
    );
}

#[test]
fn a_bad_move_gets_its_reason_and_another_try() {
    let fixture = Fixture::new();
    let [mut o, mut x] = fixture.pair();
    x.enter("3 3");
    x.see("It is not your turn.");
    o.enter("2 2\r");
    for (line, reason) in [
        ("22", "taken"),
        ("4 1", "off the board"),
        ("1 2 3", "not a move"),
        ("middle", "row and a column"),
    ] {
        x.reply(MOVE_PROMPT, line);
        x.see(reason);
    }
    x.reply(MOVE_PROMPT, "/SAY good game");
    o.see("[guest#2] good game");
    x.reply(MOVE_PROMPT, "1 1");
    o.see("X | __ | __\n__ | O | __\n__ | __ | __\n");
}

#[test]
fn two_yeses_replay_and_one_no_ends_it() {
    let fixture = Fixture::new();
    let mut players = fixture.pair();
    o_wins(&mut players);
    let [o, x] = &mut players;
    o.reply("replay? (YES/NO): ", "perhaps");
    o.reply("Please answer YES or NO.", "y");
    x.enter("Yes");
    x.see("Your symbol is 'X'");
    x.see("The new game's ID is 2.");
    x.see(MOVE_PROMPT);
    players.reverse();
    o_wins(&mut players);
    players[0].enter("NO");
    assert!(players.iter_mut().all(|player| player.exits(0).contains("No replay")));
}

#[test]
fn both_are_told_of_a_time_out() {
    let fixture = Fixture::with("--move-time 1ms");
    let mut o = fixture.run("gameclient");
    o.see("Waiting");
    let mut x = fixture.run("gameclient");
    o.see("Time is up: you did not move in time. The game ends with no winner.");
    o.see("Game ID: 1. Score: you 0, your partner 0, 0 draws.\nDo you want to replay?");
    x.see("Time is up: your partner did not move in time.");
}

#[test]
fn the_end_of_input_or_a_signal_quits() {
    let fixture = Fixture::new();
    for signal in [None, Some("INT"), Some("TERM")] {
        let [mut leaver, mut stayer] = fixture.pair();
        match signal {
            Some(signal) => leaver.signal(signal),
            None => leaver.end_input(),
        }
        leaver.exits(0);
        assert!(stayer.exits(0).ends_with("Sorry, your partner disconnected\n"));
    }
}

#[test]
fn a_lost_server_is_never_a_lost_partner() {
    for (signal, code, text) in [
        ("KILL", 1, "lost the connection to the game server"),
        ("TERM", 0, "The server is shutting down"),
    ] {
        let fixture = Fixture::new();
        let players = fixture.pair();
        fixture.server.signal(signal);
        for mut player in players {
            let transcript = player.exits(code);
            assert!(transcript.contains(text) && !transcript.contains("Sorry"), "{transcript}");
        }
    }
}

#[test]
fn the_server_is_named_by_option_argument_or_environment() {
    let fixture = Fixture::new();
    for (words, variable) in [
        ("gameclient ADDRESS", "127.0.0.1:1"),
        ("gameclient --server ADDRESS", "127.0.0.1:1"),
        ("gameclient", "ADDRESS"),
    ] {
        let mut command = std::process::Command::new(executable("gameclient"));
        command.args(words.replace("ADDRESS", &fixture.address).split(' ').skip(1));
        command.env("PARLOR_SERVER", variable.replace("ADDRESS", &fixture.address));
        Program::piped(command).see("Connected to the game server.");
    }
}

#[test]
fn no_server_is_one_line_and_wrong_usage_is_exit_2() {
    let user = User::new();
    let said = user.run("gameclient --server 127.0.0.1:1").exits(1);
    assert!(
        said.lines().count() == 1 && said.contains("cannot reach a game server at 127.0.0.1:1"),
        "{said}"
    );
    for words in [
        "gameclient --name a-b",
        "gameclient host c --rounds 51",
        "gameclient host c --fraction 3",
        "gamebot --strategy adaptive",
        "gamebot chess",
        "gameclient twothird",
        "gameclient host Econ 101",
        "gameclient --room den twothirds",
    ] {
        user.run(&format!("{words} --server 127.0.0.1:1")).exits(2);
    }
    for program in ["gameserver --bind", "gameclient --server", "gamebot --server"] {
        assert!(user.run(&format!("{program} 127.0.0.1 --help")).exits(0).contains("Examples:"));
        assert!(
            user.run(&format!("{program} 127.0.0.1 --version"))
                .exits(0)
                .contains(env!("CARGO_PKG_VERSION"))
        );
    }
}
