//! The client against a server that means harm, or is no Parlor server at all.

use crate::support::*;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

fn listen(serve: impl FnOnce(TcpStream) -> io::Result<u64> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let socket = listener.accept().unwrap().0;
        drop(listener);
        serve(socket)
    });
    address
}

fn send(mut stream: impl Read + Write, text: &str) -> io::Result<u64> {
    stream.write_all(text.as_bytes())?;
    io::copy(&mut stream, &mut io::sink())
}

/// Sends `text` to one client, in the clear, and then only listens.
fn serve_once(text: String) -> String {
    listen(move |socket| send(socket, &text))
}

fn greeting(protocol: u32, heartbeat_ms: u64) -> String {
    format!(
        r#"{{"type":"greeting","protocol":{protocol},"server":"fake","heartbeat_ms":{heartbeat_ms}}}"#
    ) + "\n"
}

/// Welcomes one client with a ticket, then sends `more`.
fn fake_server(key: Key, heartbeat_ms: u64, more: &str) -> String {
    let text = format!(
        r#"{{"type":"welcome","player":{{"id":1,"nickname":"a"}},"ticket":"1-a-{:032}","seated":false}}
{{"type":"leaderboard","twothirds":[],"tictactoe":[]}}
{{"type":"lobby","games":[],"players":[],"game_count":0,"player_count":0}}
{more}"#,
        7
    );
    listen(move |socket| send(key.accept(socket, greeting(1, heartbeat_ms).as_bytes())?, &text))
}

#[test]
fn a_servers_text_and_numbers_do_no_harm() {
    let most = u64::MAX;
    let lines = format!(
        r#"{{"type":"chat","player":{{"id":2,"nickname":"b"}},"text":"x\u001b[2J\r\n\u202ey","private":false}}
{{"type":"chat","player":{{"id":2,"nickname":"\u001b]0;x"}},"text":"z","private":false}}
{{"type":"error","code":"novel","message":"\u009b2J"}}
{{"type":"novel"}}
{{"type":"table","kind":"twothirds","name":"g","role":"player","players":[],"round":4294967295,"ms_left":{most},"zero_rule":true}}
{{"type":"round_result","round":1,"average":1e308,"target":-1e308,"players":[],"out":[],"eliminated":[],"stalled":4294967295}}
{{"type":"round","game":1,"round":1,"ms_left":{most},"fraction":[2,3],"statistic":"mean","zero_rule":true,"stalemate_in":4294967295}}
{{"type":"table","kind":"class","name":"c","role":"player","game":1,"outcome":"running","levels":false,"next":{{"fraction":[2,3],"statistic":"mean"}},"until_ms":-1,"reasons":true,"host":{{"id":2,"nickname":"b"}},"players":0,"rounds":4294967295,"fraction":[2,3],"statistic":"mean","open_ended":false,"locked":false,"chat":true,"names":true,"round":4294967295,"open":false,"guesses":[],"trend":[]}}
{{"type":"class_result","round":4294967295,"average":-5,"target":1e308,"fraction":[2,3],"statistic":"mean","histogram":[4294967295,4294967295],"pick_count":{most},"bot_count":0,"winning_picks":[100],"places":[],"levels":[{{"level":255,"value":-1e308,"count":0,"percent":255}}],"zoom":0,"winners":[],"winner_count":{most},"saved":true}}
{{"type":"game_over","game":1,"reason":"finished","saved":true,"rounds":[{{"round":1,"average":-1e308,"target":1e308,"fraction":[2,3],"statistic":"mean"}}]}}
{{"type":"goodbye","reason":"shutdown"}}
"#
    );
    let transcript = User::new()
        .run(&format!(
            "gameclient twothirds --name a --server {}",
            fake_server(Key::new(), most, &lines)
        ))
        .exits(0);
    assert!(
        ["[b] x[2J y\n", "game g.", "stalemate", "Nearest level", "The class is over."]
            .iter()
            .all(|text| transcript.contains(text)),
        "{transcript}"
    );
    assert!(!transcript.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202E}'));
}

#[test]
fn whatever_comes_unsaved_is_said_to_be() {
    let lines = r#"{"type":"table","kind":"twothirds","name":"g","role":"player","players":[],"round":1,"zero_rule":false,"saved":false}
{"type":"guessed","round":1,"value":7,"saved":false}
{"type":"game_over","game":1,"reason":"win","saved":true}
{"type":"goodbye","reason":"shutdown"}
"#;
    let address = fake_server(Key::new(), 60_000, lines);
    let said =
        User::new().run(&format!("gameclient twothirds --name a --server {address}")).exits(0);
    assert!(said.contains("You picked 7.\nThis is not saved: the server's disk has failed."));
    assert_eq!(said.matches("not saved").count(), 2, "{said}");
}

#[test]
fn a_server_that_cannot_be_played_on_is_one_clear_failure() {
    for (address, cause) in [
        (fake_server(Key::new(), 60_000, &"x".repeat(300_000)), "too long a line"),
        (serve_once(greeting(2, 1)), "speaks protocol 2"),
        (
            serve_once(
                greeting(1, 1) + "{\"type\":\"error\",\"code\":\"bad_request\",\"message\":\"\"}\n",
            ),
            "does not encrypt",
        ),
        (serve_once(greeting(1, 1) + "{\"type\":\"secure\"}\n"), "it has gone silent"),
        (fake_server(Key::forged(), 60_000, ""), "cannot encrypt the connection"),
        (serve_once("{\"type\":\"waiting\"}\n".into()), "did not answer as a Parlor server"),
        (serve_once("{\"type\":\"goodbye\",\"reason\":\"full\"}\n".into()), "the server is full"),
    ] {
        let transcript =
            User::new().run(&format!("gameclient --name a --server {address}")).exits(1);
        assert!(transcript.lines().last().unwrap().contains(cause), "{transcript}");
    }
}

#[test]
fn a_server_that_goes_silent_is_given_up_on() {
    let address = fake_server(Key::new(), 300, "");
    let user = User::new();
    let mut player = user.run(&format!("gameclient twothirds --name a --server {address}"));
    player.see("gone silent");
    assert!(player.exits(1).contains("could not reconnect"));
}
