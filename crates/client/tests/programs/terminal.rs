//! The client in a real pseudo-terminal.

use crate::support::*;
use vt100::Color;

pub fn open(fixture: &Fixture, words: &str) -> Program {
    Program::in_terminal(fixture.command(&format!("gameclient {words}")))
}

fn colour_at(program: &Program, (row, column): (u16, u16)) -> Color {
    program.screen.screen().cell(row, column).unwrap().fgcolor()
}

/// Checks too that the terminal is as a new one is: echo, line mode and signals on.
#[track_caller]
pub fn exits_cleanly(program: &mut Program, code: u32) {
    program.exits(code);
    let fresh = portable_pty::native_pty_system().openpty(Default::default()).unwrap().master;
    assert_eq!(program.pty.as_ref().unwrap().get_termios(), fresh.get_termios());
    assert_eq!(program.screen.screen().cursor_position().1, 0);
    assert!(!program.screen.screen().bracketed_paste());
}

/// O is in a terminal and X behind pipes.
fn pair_with(fixture: &Fixture, terminal: Program) -> [Program; 2] {
    let mut terminal = Some(terminal);
    pair(|| terminal.take().unwrap_or_else(|| fixture.run("gameclient")))
}

#[test]
fn the_greeting_is_the_first_line_and_the_other_game_is_offered_until_the_first_move() {
    let fixture = Fixture::new();
    let mut players = pair(|| open(&fixture, ""));
    players[1].shows("run: gameclient twothirds");
    assert!(players[1].transcript().contains("Your partner's ID is 1. Your symbol is 'X'.\r\n"));
    players[0].enter("1 3");
    for player in &mut players {
        player.shows("__ | __ | O");
        assert_eq!(player.shows("Connected to the game server."), (0, 0));
        assert!(!player.screen.screen().contents().contains("twothirds"));
    }
}

#[test]
fn half_typed_text_survives_a_message_and_can_be_edited() {
    let fixture = Fixture::new();
    let [mut o, mut x] = pair_with(&fixture, open(&fixture, ""));
    o.press("say hllo wrld");
    o.shows("your mark: say hllo wrld");
    x.enter("say hurry");
    let (chat_row, _) = o.shows("[guest#2] hurry");
    assert_eq!(o.shows("your mark: say hllo wrld").0, chat_row + 1);
    // Ctrl-W, Home, five steps right, and End.
    o.press("\x17\x01\x1b[C\x1b[C\x1b[C\x1b[C\x1b[Ce\x05worlf\x7fd\r");
    x.see("[guest#1] hello world\n");
    o.press("\x1b[A!\r");
    x.see("[guest#1] hello world!\n");
}

#[test]
fn a_long_line_scrolls_sideways() {
    let fixture = Fixture::new();
    let mut player = open(&fixture, "twothirds --name a");
    let (row, _) = player.shows("Lobby (");
    player.press(&format!("say {}end", "語".repeat(70)));
    assert_eq!(player.shows("語end").0, row);
}

#[test]
fn the_prompt_counts_down() {
    let fixture = Fixture::new();
    let [mut o, _x] = pair_with(&fixture, open(&fixture, ""));
    let mut seconds = || -> u32 {
        o.see("s] ").rsplit('[').next().unwrap().trim_end_matches("s] ").parse().unwrap()
    };
    let first = seconds();
    assert!((3500..=3600).contains(&first) && (0..20).any(|_| seconds() < first));
}

#[test]
fn marks_and_the_winning_line_have_colour_unless_it_is_refused() {
    for no_color in ["", "1"] {
        let fixture = Fixture::new();
        let mut command = fixture.command("gameclient");
        command.env("NO_COLOR", no_color);
        let [mut o, mut x] = pair_with(&fixture, Program::in_terminal(command));
        for (ours, theirs, row) in [("11", "21", "X  | __ | __"), ("12", "22", "X  | X  | __")] {
            o.enter(ours);
            x.reply(MOVE_PROMPT, theirs);
            o.shows(row);
        }
        o.enter("13");
        o.shows("Do you want to replay?");
        let places = ["O  | O  | __", "X  | X  | __", "O  | O  | O"].map(|row| o.shows(row));
        let [mark, other, line] = places.map(|place| colour_at(&o, place));
        match no_color {
            "" => assert!(
                ![mark, other, line].contains(&Color::Default) && mark != other && mark != line
            ),
            _ => assert!(
                [mark, other, line] == [Color::Default; 3] && !o.transcript().contains("[1m")
            ),
        }
    }
}

#[test]
fn what_was_typed_for_a_closed_round_does_not_reach_the_next() {
    let fixture = Fixture::new();
    let mut host = fixture.host("");
    host.enter("chat on");
    host.enter("next");
    host.see("is open");
    let mut student = open(&fixture, "twothirds --name s");
    student.reply(LOBBY_PROMPT, "join c");
    student.shows("Round 1 of 5. Your pick");
    student.press("42");
    student.shows("(0 to 100): 42");
    host.enter("close");
    host.enter("next");
    student.shows("Round 2 of 5. Your pick");
    student.press("\rsay done\r");
    host.reply("[s] done", "close");
    host.see("Round 2 of 5: nobody picked");
}

#[test]
fn every_way_out_works_in_every_state_and_restores_the_terminal() {
    for keys in ["\x03", "\x04", "quit\r", "half typed\x03", "SIGTERM"] {
        let fixture = Fixture::new();
        let leave = |mut program: Program| {
            if keys == "SIGTERM" {
                program.signal("TERM")
            } else {
                program.press(keys)
            }
            exits_cleanly(&mut program, 0);
        };
        for (words, prompt) in [
            ("", "Waiting for a partner (type"),
            ("twothirds", "Nickname"),
            ("twothirds --name a", "Lobby ("),
        ] {
            let mut program = open(&fixture, words);
            program.shows(prompt);
            leave(program);
        }
        let [o, mut x] = pair_with(&fixture, open(&fixture, ""));
        leave(o);
        x.see("Sorry, your partner disconnected");
        let (mut a, mut b) = (open(&fixture, "twothirds --name a"), fixture.player("b"));
        a.see(LOBBY_PROMPT);
        start_game(&mut [&mut a, &mut b]);
        leave(a);
        b.see("You win!");
    }
}

#[test]
fn a_failure_restores_the_terminal_too() {
    let fixture = Fixture::new();
    let [mut o, _x] = pair_with(&fixture, open(&fixture, ""));
    fixture.server.signal("KILL");
    exits_cleanly(&mut o, 1);
    assert_eq!(o.shows("gameclient: lost the connection").1, 0);
}

#[test]
fn a_pick_entered_twice_while_the_server_lags_does_not_reach_the_next_round() {
    let fixture = Fixture::new();
    let (mut a, mut b) = (open(&fixture, "twothirds --name a"), fixture.player("b"));
    a.see(LOBBY_PROMPT);
    start_game(&mut [&mut a, &mut b]);
    b.enter("50");
    b.see("You picked");
    fixture.server.signal("STOP");
    a.press("10\r11\r");
    a.shows("You have picked 10, and a pick is final.");
    fixture.server.signal("CONT");
    a.shows("Round 2. Your pick");
    a.enter("12");
    b.reply(PICK_PROMPT, "50");
    b.see("Round 2: average 31.00");
}

#[test]
fn a_long_paste_arrives_whole() {
    let fixture = Fixture::new();
    let (mut writer, mut reader) = (open(&fixture, "twothirds --name a"), fixture.player("b"));
    let text = "語".repeat(500);
    writer.reply(LOBBY_PROMPT, &format!("say {text}"));
    writer.enter("say done");
    assert_eq!(reader.see("[a] done").matches('語').count(), 500);
}

#[test]
fn a_paste_only_fills_the_line() {
    let fixture = Fixture::new();
    let (mut a, mut b) = (open(&fixture, "twothirds --name a"), fixture.player("b"));
    a.see(LOBBY_PROMPT);
    start_game(&mut [&mut a, &mut b]);
    assert!(a.screen.screen().bracketed_paste());
    a.press("\x1b[200~3\t5\r\n50\rx\x1b[201~");
    a.shows("(0 to 100): 3 5 50 x");
    a.press("\x157\r");
    a.shows("You picked 7.");
}

#[test]
fn long_lines_wrap_at_words() {
    let fixture = Fixture::new();
    let mut player = open(&fixture, "twothirds --name a");
    player.reply(LOBBY_PROMPT, &format!("say {} unbroken", "x".repeat(22)));
    let (row, _) = player.shows("[a] xxx");
    assert_eq!(player.screen.screen().rows(0, 80).nth(usize::from(row) - 1).unwrap(), "unbroken");
}

#[test]
fn half_a_pick_survives_a_restart_of_the_server() {
    let mut fixture = Fixture::new();
    let mut host = fixture.host("");
    let mut student = open(&fixture, "twothirds --name s --join c");
    host.reply("s joined", "next");
    student.shows("Your pick");
    student.press("4");
    student.shows("(0 to 100): 4");
    fixture.stop_server("KILL");
    student.shows("Not connected");
    fixture.start_server();
    student.shows("Reconnected.");
    student.press("2\r");
    host.see("average 42.00");
}

#[test]
fn a_students_last_histogram_stays_whole_until_enter() {
    for rounds in ["1", "open"] {
        let mut fixture = Fixture::new();
        let mut host = fixture.host(&format!("--rounds {rounds}"));
        let mut student = open(&fixture, "twothirds --name s --join c");
        host.reply("s joined", "next");
        student.reply(PICK_PROMPT, "30");
        if rounds == "open" {
            host.reply("average 30.00", "end");
            host.reply("(YES/NO)", "yes");
        }
        student.shows("Press Enter for the trend");
        student.shows(": average 30.00");
        host.exits(0);
        fixture.stop_server("KILL");
        fixture.start_server();
        student.shows("Reconnected.");
        student.enter("");
        student.shows("Trend by round");
        student.shows("Lobby (");
    }
}

#[test]
fn a_long_ticket_or_link_stays_one_line_to_be_copied() {
    let fixture = Fixture::new();
    let name = "語".repeat(20);
    let mut player = open(&fixture, &format!("twothirds --name {name}"));
    player.reply("Lobby (", "ticket");
    player.enter(&format!("create {name}"));
    player.reply("You are in the game", "link");
    player.see(&format!("/join/{}", "%E8%AA%9E".repeat(20)));
    let transcript = player.transcript();
    let tickets = transcript.lines().filter_map(|line| line.split_once("Your ticket: "));
    assert_eq!(tickets.filter(|(_, text)| text.parse::<core_rules::Ticket>().is_ok()).count(), 2);
}
