//! The web port: HTTP, and the rules of WebSocket.

use crate::support::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

const UPGRADE: &str = "GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: keep-alive, Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

fn open(parlor: &Parlor) -> TcpStream {
    let socket = TcpStream::connect(parlor.web_address()).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

/// Sends the bytes and the end of input, and gives all that comes back.
fn exchange(parlor: &Parlor, bytes: &[u8]) -> Vec<u8> {
    let mut socket = open(parlor);
    let _ = socket.write_all(bytes).and_then(|()| socket.shutdown(Shutdown::Write));
    let mut answer = Vec::new();
    let _ = socket.read_to_end(&mut answer);
    answer
}

fn http(parlor: &Parlor, request: &str) -> String {
    String::from_utf8_lossy_owned(exchange(parlor, format!("{request}\r\n").as_bytes()))
}

fn get(parlor: &Parlor, path: &str, headers: &str) -> String {
    http(parlor, &format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}"))
}

/// With a mask of zeros, which leaves the payload as it is.
fn frame(first_byte: u8, payload: &[u8]) -> Vec<u8> {
    let length = match u8::try_from(payload.len()) {
        Ok(short @ ..126) => vec![0x80 | short],
        _ => [&[0xFE], &(payload.len() as u16).to_be_bytes()[..]].concat(),
    };
    [&[first_byte], &length[..], &[0; 4], payload].concat()
}

fn after_upgrade(parlor: &Parlor, frames: &[u8]) -> Vec<u8> {
    exchange(parlor, &[UPGRADE.as_bytes(), b"\r\n", frames].concat())
}

#[test]
fn every_screen_is_the_one_page_and_no_path_reaches_the_disk() {
    let parlor = Parlor::new();
    let page = get(&parlor, "/", "");
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("Policy: default-src 'self'"));
    for path in ["/host", "/join/Econ%20101?x=1", "/watch/a"] {
        assert_eq!(get(&parlor, path, ""), page);
    }
    for path in ["/../Cargo.toml", "/%2e%2e/parlor.db", "//etc/passwd", "/wire.d.ts"] {
        assert_eq!(get(&parlor, path, ""), page.replace("200 OK", "404 Not Found"));
    }
}

#[test]
fn files_are_compressed_validated_and_kept_alive() {
    let parlor = Parlor::new();
    let plain = get(&parlor, "/", "");
    assert!(plain.contains("text/html") && !plain.contains("@param"));
    for (accepted, is_gzip) in [("br, gzip", true), ("gzip;q=0.5", true), ("gzip; q=0", false)] {
        let answer = get(&parlor, "/", &format!("Accept-Encoding: {accepted}\r\n"));
        assert_eq!(answer.contains("Content-Encoding: gzip"), is_gzip, "{accepted}");
    }
    let etag = plain.lines().find_map(|line| line.strip_prefix("ETag: ")).unwrap();
    for known in [etag, "*"] {
        let answer = get(&parlor, "/", &format!("If-None-Match: {known}\r\n"));
        assert!(answer.starts_with("HTTP/1.1 304"), "{answer}");
    }
    let head = "HEAD / HTTP/1.1\r\nHost: localhost:1\r\n";
    let both = http(&parlor, &format!("{head}\r\n{head}"));
    assert!(both.matches("200 OK").count() == 2 && !both.contains("<html"));
}

#[test]
fn a_bad_request_gets_its_status_and_a_sentence() {
    let parlor = Parlor::new();
    for (request, status) in [
        ("{\"type\":\"hello\"}\n".to_string(), "400"),
        ("GET / HTTP/1.1\r\n".into(), "400"),
        ("GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n".into(), "400"),
        ("GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 0\r\nContent-Length: 5\r\n".into(), "400"),
        ("GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n".into(), "400"),
        ("POST / HTTP/1.1\r\nHost: a\r\n".into(), "405"),
        ("GET /ws HTTP/1.1\r\nHost: a\r\n".into(), "426"),
        (format!("GET / HTTP/1.1\r\nCookie: {}\r\n", "x".repeat(16 * 1024)), "431"),
        ("GET / HTTP/1.1\r\nHost: a;script-src\r\n".into(), "403"),
    ] {
        let answer = http(&parlor, &request);
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status}")) && answer.ends_with('.'),
            "{answer}"
        );
    }
}

#[test]
fn a_request_must_be_finished_within_ten_seconds() {
    let parlor = Parlor::new();
    let mut socket = open(&parlor);
    socket.write_all(b"GET / HT").unwrap();
    eventually("it has been closed", || {
        parlor.advance(10.0);
        socket.set_nonblocking(true).unwrap();
        socket.read(&mut [0]).is_ok_and(|count| count == 0)
    });
}

#[test]
fn another_sites_page_is_refused() {
    let parlor = Parlor::behind_proxy();
    let status = |host: &str, origin: &str| {
        let request = UPGRADE.replace("127.0.0.1", host) + &format!("Origin: {origin}\r\n");
        http(&parlor, &request)[9..12].to_string()
    };
    assert_eq!(status("192.0.2.1:13338", "http://192.0.2.1:13338"), "101");
    assert_eq!(status("localhost", "https://parlor.example.org"), "101");
    assert_eq!(status("parlor.example.org", "https://parlor.example.org"), "101");
    assert_eq!(status("192.0.2.1:13338", "http://192.0.2.1:8080"), "403");
    assert_eq!(status("192.0.2.1", "null"), "403");
    assert_eq!(status("rebound.example.com", "http://rebound.example.com"), "403");
}

#[test]
fn fragments_are_joined_and_a_ping_among_them_is_answered() {
    let parlor = Parlor::new();
    let frames = [frame(0x01, b"{\"type\":"), frame(0x89, b"hi"), frame(0x80, b"\"hello\"}")];
    let answer = after_upgrade(&parlor, &frames.concat());
    assert!(answer.windows(4).any(|bytes| bytes == b"\x8A\x02hi"));
    let text = String::from_utf8_lossy(&answer);
    assert!(text.contains("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=") && text.contains("welcome"), "{text}");
}

#[test]
fn a_bad_frame_closes_the_connection_with_its_code() {
    let parlor = Parlor::new();
    let half = [b' '; 3000];
    for (frames, code) in [
        (frame(0x88, &1001_u16.to_be_bytes()), 1001_u16),
        (b"\x81\x02{}".to_vec(), 1002),
        (frame(0xC1, b"{}"), 1002),
        (frame(0x80, b"{}"), 1002),
        (frame(0x82, b"{}"), 1003),
        (frame(0x81, b"\xFF"), 1007),
        (frame(0x81, &[b' '; 4097]), 1009),
        ([frame(0x01, &half), frame(0x80, &half)].concat(), 1009),
    ] {
        let answer = after_upgrade(&parlor, &frames);
        assert_eq!(answer[answer.len() - 4..], [[0x88, 2], code.to_be_bytes()].concat(), "{code}");
    }
}

#[test]
fn browsers_terminals_and_bots_share_games() {
    let parlor = Parlor::new();
    let mut peers = [Way::WebSocket, Way::Tls].map(|way| {
        let mut peer = parlor.connect_by(way);
        peer.ask("hello", "welcome");
        peer
    });
    peers = pair(peers);
    assert_eq!(finish(&mut peers, WON)["outcome"], "win");
    peers[1].send("bye");
    peers[0].expect_goodbye("partner_left");
}

#[test]
fn a_full_server_still_serves_the_page_and_says_so_on_the_socket() {
    let parlor = Parlor::with(|settings| {
        settings.max_connections = 1;
        settings.max_page_connections = 2;
    });
    let _player = parlor.guest();
    assert!(http(&parlor, UPGRADE).contains(r#""reason":"full""#));
    parlor.await_connections(1);
    let _browsers = [open(&parlor), open(&parlor)];
    let mut answer = String::new();
    open(&parlor).read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("The server is full"));
}

#[test]
fn a_browser_that_reads_nothing_is_dropped() {
    let parlor = Parlor::new();
    let mut socket = open(&parlor);
    let requests = "GET / HTTP/1.1\r\nHost: a\r\n\r\n".repeat(1000);
    assert!((0..10_000).any(|_| socket.write_all(requests.as_bytes()).is_err()));
    assert_eq!(parlor.census().unsent_bytes, 0);
}

#[test]
fn links_use_the_public_url_and_only_then_is_a_forwarded_address_believed() {
    for (parlor, is_behind_proxy) in [(Parlor::behind_proxy(), true), (Parlor::new(), false)] {
        let (mut host, []) = parlor.class("Econ 1/2", 1);
        let own = format!("http://{}", parlor.web_address());
        let origin = if is_behind_proxy { "https://parlor.example.org" } else { &own };
        let links = host.ask("links", "links");
        assert_eq!(links["links"][0]["url"], format!("{origin}/join/Econ%201%2F2"));

        let _students = ["192.0.2.1", "192.0.2.1, 192.0.2.2"].map(|address| {
            let mut student = parlor.named_from(address, "s");
            student.ask(json!({"type": "join", "name": "Econ 1/2"}), "table");
            student
        });
        host.send("students");
        assert_eq!(host.skip_to("students")["students"][0]["group"].is_null(), is_behind_proxy);
    }
}

#[test]
fn a_taken_web_port_is_reported_and_the_games_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let option = format!("--web-port {}", taken.local_addr().unwrap().port());
    let server = Process::start(folder.path(), &option);
    server.await_warning("The web page is off");
    server.class::<0>("c", 1).0.ask("links", json!({"links": []}));
}

#[test]
fn no_bytes_on_the_web_port_panic() {
    let mut parlor = Parlor::new();
    let mut rng = SmallRng::seed_from_u64(13);
    let hello = frame(0x81, br#"{"type":"hello","nickname":"a"}"#);
    let chat =
        [frame(0x01, br#"{"type":"say","#), frame(0x89, b""), frame(0x80, br#""text":"x"}"#)];
    let samples = [
        b"GET /join/a%20b HTTP/1.1\r\nHost: [::1]:80\r\nIf-None-Match: W/\"1\", x\r\n\r\n"
            .repeat(2),
        [UPGRADE.as_bytes(), b"Origin: http://127.0.0.1\r\n\r\n", &hello].concat(),
        [UPGRADE.as_bytes(), b"\r\n", &hello, &chat.concat(), &frame(0x88, b"\x03\xE8")].concat(),
    ];
    let mut welcomed = 0;
    for _ in 0..3000 {
        let mut bytes = samples.choose(&mut rng).unwrap().clone();
        for _ in 0..rng.random_range(1..5) {
            let at = rng.random_range(0..bytes.len());
            match rng.random_range(0..4) {
                0 => bytes[at] = rng.random(),
                1 => bytes[at] ^= 1 << rng.random_range(0..8),
                2 => bytes.insert(at, *b"\r\n :%/\xFF\x7F\0".choose(&mut rng).unwrap()),
                _ => drop(bytes.remove(at)),
            }
        }
        let answer = String::from_utf8_lossy_owned(exchange(&parlor, &bytes));
        welcomed += usize::from(answer.contains("welcome"));
    }
    assert!(welcomed > 50, "the damage is too heavy to test anything");
    parlor.stop();
    assert!(!panics().iter().any(|panic| panic.contains("thread worker")), "{:?}", panics());
}
