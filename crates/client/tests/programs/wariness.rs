//! The client against a server that means harm, or is no Parlor server at all.

use crate::support::*;
use std::io::{self, Write};
use std::net::TcpListener;
use std::thread;

/// Sends `text` to one client, and then only listens.
fn serve_once(text: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        let mut socket = listener.accept().unwrap().0;
        drop(listener);
        socket.write_all(text.as_bytes()).and_then(|()| io::copy(&mut socket, &mut io::sink()))
    });
    address
}

/// Welcomes one client with a ticket, then sends `more`.
pub fn fake_server(heartbeat_ms: u64, more: &str) -> String {
    serve_once(format!(
        r#"{{"type":"greeting","protocol":1,"server":"fake","heartbeat_ms":{heartbeat_ms}}}
{{"type":"welcome","player":{{"id":1,"nickname":"a"}},"ticket":"1-a-{:032}","seated":false}}
{{"type":"leaderboard","twothirds":[],"tictactoe":[]}}
{{"type":"lobby","games":[],"players":[],"game_count":0,"player_count":0}}
{more}"#,
        7
    ))
}

#[test]
fn a_servers_text_and_numbers_do_no_harm() {
    let most = u64::MAX;
    let lines = format!(
        r#"{{"type":"chat","player":{{"id":2,"nickname":"b"}},"text":"x\u001b[2J\r\n\u202ey","private":false}}
{{"type":"chat","player":{{"id":2,"nickname":"\u001b]0;x"}},"text":"z","private":false}}
{{"type":"error","code":"novel","message":"\u009b2J"}}
{{"type":"novel"}}
{{"type":"table","kind":"twothirds","name":"g","role":"player","players":[],"round":4294967295,"ms_left":{most}}}
{{"type":"round_result","round":1,"average":1e308,"target":-1e308,"players":[],"out":[],"stalled":4294967295}}
{{"type":"round","game":1,"round":1,"ms_left":{most}}}
{{"type":"table","kind":"class","name":"c","role":"player","game":1,"host":{{"id":2,"nickname":"b"}},"players":0,"rounds":4294967295,"fraction":[2,3],"round":4294967295,"open":false,"trend":[]}}
{{"type":"class_result","round":4294967295,"average":-5,"target":1e308,"histogram":[4294967295,4294967295],"winners":[],"winner_count":{most},"saved":true}}
{{"type":"game_over","game":1,"reason":"finished","saved":true,"rounds":[{{"round":1,"average":-1e308,"target":1e308}}]}}
{{"type":"goodbye","reason":"shutdown"}}
"#
    );
    let transcript = User::new()
        .run(&format!("gameclient twothirds --name a --server {}", fake_server(most, &lines)))
        .exits(0);
    assert!(
        transcript.contains("[b] x[2J  y\n") && transcript.contains("The class is over."),
        "{transcript}"
    );
    assert!(!transcript.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202E}'));
}

#[test]
fn an_endless_line_another_protocol_or_a_full_server_is_one_clear_failure() {
    for (address, cause) in [
        (fake_server(60_000, &"x".repeat(300_000)), "too long a line"),
        (
            serve_once(
                "{\"type\":\"greeting\",\"protocol\":2,\"server\":\"s\",\"heartbeat_ms\":1}\n"
                    .into(),
            ),
            "speaks protocol 2",
        ),
        (serve_once("{\"type\":\"waiting\"}\n".into()), "did not answer as a Parlor server"),
        (serve_once("{\"type\":\"goodbye\",\"reason\":\"full\"}\n".into()), "the server is full"),
    ] {
        let transcript =
            User::new().run(&format!("gameclient --name a --server {address}")).exits(1);
        assert!(transcript.lines().last().unwrap().contains(cause), "{transcript}");
    }
}
