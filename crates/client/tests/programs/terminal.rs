//! The client in a real pseudo-terminal.

use crate::support::*;
use vt100::Color;

fn open(evening: &Evening, words: &str) -> Program {
    Program::in_terminal(evening.command(&format!("gameclient {words}")))
}

fn colour_at(program: &Program, (row, column): (u16, u16)) -> Color {
    program.screen.screen().cell(row, column).unwrap().fgcolor()
}

/// Checks too that the terminal is as a new one is: echo, line mode and signals on.
#[track_caller]
fn exits_cleanly(program: &mut Program, code: u32) {
    program.exits(code);
    let fresh = portable_pty::native_pty_system().openpty(Default::default()).unwrap().master;
    assert_eq!(program.pty.as_ref().unwrap().get_termios(), fresh.get_termios());
    assert_eq!(program.screen.screen().cursor_position().1, 0);
}

/// O is in a terminal and X behind pipes.
fn pair_with(evening: &Evening, terminal: Program) -> [Program; 2] {
    let mut terminal = Some(terminal);
    pair(|| terminal.take().unwrap_or_else(|| evening.run("gameclient")))
}

#[test]
fn half_typed_text_survives_a_message_and_can_be_edited() {
    let evening = Evening::new();
    let [mut o, mut x] = pair_with(&evening, open(&evening, ""));
    o.shows("gameclient twothirds");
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
    let evening = Evening::new();
    let mut player = open(&evening, "twothirds --name a");
    let (row, _) = player.shows("Lobby (");
    player.press(&format!("say {}end", "語".repeat(70)));
    assert_eq!(player.shows("語end").0, row);
}

#[test]
fn the_prompt_counts_down() {
    let evening = Evening::new();
    let [mut o, _x] = pair_with(&evening, open(&evening, ""));
    let mut seconds = || -> u32 {
        o.see("s] ").rsplit('[').next().unwrap().trim_end_matches("s] ").parse().unwrap()
    };
    let first = seconds();
    assert!((3500..=3600).contains(&first) && (0..20).any(|_| seconds() < first));
}

#[test]
fn marks_and_the_winning_line_have_colour_unless_it_is_refused() {
    for no_color in ["", "1"] {
        let evening = Evening::new();
        let mut command = evening.command("gameclient");
        command.env("NO_COLOR", no_color);
        let [mut o, mut x] = pair_with(&evening, Program::in_terminal(command));
        for (ours, theirs, row) in [("11", "21", "X  | __ | __"), ("12", "22", "X  | X  | __")] {
            o.enter(ours);
            x.answer(MOVE_PROMPT, theirs);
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
    let evening = Evening::new();
    let mut host = evening.run("gameclient host c");
    host.answer("Type next", "next");
    host.see("is open");
    let mut student = open(&evening, "twothirds --name s");
    student.answer(LOBBY_PROMPT, "join c");
    student.shows("Round 1 of 5. Your pick");
    student.press("42");
    student.shows("(0 to 100): 42");
    host.enter("close");
    host.enter("next");
    student.shows("Round 2 of 5. Your pick");
    student.press("\rsay done\r");
    host.answer("[s] done", "close");
    host.see("Round 2 of 5: nobody picked");
}

#[test]
fn every_way_out_works_in_every_state_and_restores_the_terminal() {
    for keys in ["\x03", "\x04", "quit\r", "half typed\x03", "SIGTERM"] {
        let evening = Evening::new();
        let leave = |mut program: Program| {
            if keys == "SIGTERM" {
                program.signal("TERM")
            } else {
                program.press(keys)
            }
            exits_cleanly(&mut program, 0);
        };
        for (words, prompt) in [
            ("", "Waiting for a partner (say"),
            ("twothirds", "Nickname"),
            ("twothirds --name a", "Lobby ("),
        ] {
            let mut program = open(&evening, words);
            program.shows(prompt);
            leave(program);
        }
        let [o, mut x] = pair_with(&evening, open(&evening, ""));
        leave(o);
        x.see("Sorry, your partner disconnected");
        let (mut a, mut b) = (open(&evening, "twothirds --name a"), evening.player("b"));
        a.see(LOBBY_PROMPT);
        start_game(&mut [&mut a, &mut b]);
        leave(a);
        b.see("You win!");
    }
}

#[test]
fn a_failure_restores_the_terminal_too() {
    let evening = Evening::new();
    let [mut o, _x] = pair_with(&evening, open(&evening, ""));
    evening.server.signal("KILL");
    exits_cleanly(&mut o, 1);
    assert_eq!(o.shows("gameclient: lost the connection").1, 0);
}

#[test]
fn the_hosts_screen_shows_who_is_in_and_then_a_whole_histogram() {
    let evening = Evening::new();
    let mut host = open(&evening, "host c --rounds 5");
    host.shows("0 students in");
    let _bots = evening.run("gamebot --join c --count 20 --seed 1");
    let mut slow = evening.player("slow");
    slow.enter("join c");
    host.shows("21 students in");
    for round in 1..=5 {
        host.enter("next");
        host.shows(&format!("Round {round} of 5 is open"));
        host.shows("20 of 21 have answered");
        host.enter("close");
        host.shows(&if round < 5 {
            format!("Type next to open round {}", round + 1)
        } else {
            "to see the trend".into()
        });
        host.shows(&format!("Round {round} of 5: average"));
    }
    host.enter("next");
    exits_cleanly(&mut host, 0);
    host.shows("Trend by round");
}

#[test]
fn ctrl_c_asks_a_host_first_and_a_second_leaves_the_class_waiting() {
    let evening = Evening::new();
    let mut host = open(&evening, "host c");
    host.shows("Type next");
    host.press("\x03");
    host.shows("End the class for everyone?");
    host.press("\x03");
    exits_cleanly(&mut host, 0);
    assert!(evening.player("s").transcript().contains("class, 0 students"));
}

#[test]
fn a_pick_entered_twice_while_the_server_lags_does_not_reach_the_next_round() {
    let evening = Evening::new();
    let (mut a, mut b) = (open(&evening, "twothirds --name a"), evening.player("b"));
    a.see(LOBBY_PROMPT);
    start_game(&mut [&mut a, &mut b]);
    b.enter("50");
    b.see("You picked");
    evening.server.signal("STOP");
    a.press("10\r11\r");
    a.shows("(0 to 100): 11");
    evening.server.signal("CONT");
    a.shows("Round 2. Your pick");
    a.enter("12");
    b.answer(PICK_PROMPT, "50");
    b.see("Round 2: average 31.00");
}

#[test]
fn a_long_paste_arrives_whole() {
    let evening = Evening::new();
    let (mut writer, mut reader) = (open(&evening, "twothirds --name a"), evening.player("b"));
    let text = "語".repeat(500);
    writer.answer(LOBBY_PROMPT, &format!("say {text}"));
    reader.see(&format!("[a] {text}\n"));
}
