//! The same messages over `POST /poll`.

use crate::client::*;
use crate::support::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};

/// One request, on a socket of its own.
struct Post(BufReader<TcpStream>);

impl Post {
    fn send(address: SocketAddr, headers: &str, body: &str) -> Self {
        let mut socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let head = format!("POST /poll HTTP/1.1\r\nHost: {address}\r\n{headers}");
        let _ = write!(socket, "{head}Content-Length: {}\r\n\r\n{body}", body.len());
        Self(BufReader::new(socket))
    }

    /// The status and the body.
    fn response(mut self) -> (u16, String) {
        let lines = self.0.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        self.0.read_exact(&mut body).unwrap();
        (head[0][9..12].parse().unwrap(), String::from_utf8(body).unwrap())
    }

    #[track_caller]
    fn messages(self) -> Vec<Value> {
        let (status, body) = self.response();
        assert_eq!(status, 200, "{body}");
        body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A connection made of such requests.
struct Poller {
    address: SocketAddr,
    key: String,
    sent: usize,
    got: usize,
}

impl Poller {
    fn new(parlor: &Parlor) -> Self {
        Self { address: parlor.web_address(), key: random_key(), sent: 0, got: 0 }
    }

    /// Counts nothing as sent or got.
    fn post(&self, requests: &[Value]) -> Post {
        let header = format!("Parlor-Poll: {} {} {}\r\n", self.key, self.sent, self.got);
        Post::send(
            self.address,
            &header,
            &String::from_iter(requests.iter().map(|it| format!("{it}\n"))),
        )
    }

    /// Sends the requests, and gives all messages up to the response that has one of this type.
    #[track_caller]
    fn until(&mut self, mut requests: &[Value], kind: &str) -> Vec<Value> {
        let mut all: Vec<Value> = Vec::new();
        while !all.iter().any(|message| message["type"] == kind) {
            let messages = self.post(requests).messages();
            self.sent += std::mem::take(&mut requests).len();
            self.got += messages.len();
            all.extend(messages);
        }
        all
    }

    fn guest(parlor: &Parlor) -> Self {
        let mut poller = Self::new(parlor);
        poller.until(&[json!({"type": "hello"})], "welcome");
        poller
    }

    /// Returns when the server says that the connection has ended.
    fn await_end(&mut self) {
        eventually("it has ended", || {
            let (status, body) = self.post(&[]).response();
            self.got += body.lines().count();
            status == 410
        });
    }
}

fn say(text: &str) -> Value {
    json!({"type": "say", "text": text})
}

fn texts(messages: &[Value]) -> Vec<&str> {
    messages.iter().filter_map(|message| message["text"].as_str()).collect()
}

#[test]
fn a_student_takes_part_in_a_class_and_comes_back_after_a_restart() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"decimals": true}));
    let mut phone = Poller::new(&parlor);
    let hello = json!({"type": "hello", "nickname": "ann", "tab": random_key()});
    let seated = phone.until(&[hello, json!({"type": "join", "name": "c", "id": 1})], "table");
    let kinds = json!([{"type": "greeting"}, {"type": "welcome"}, {"type": "table", "id": 1}]);
    assert_fits(&json!(seated), &kinds);
    host.tell("next");
    phone.until(&[], "round");
    let result =
        phone.until(&[json!({"type": "guess", "round": 1, "text": "22,2"})], "class_result");
    assert_fits(&result[0], &json!({"type": "guessed", "value": 22.2, "saved": true}));

    parlor.restart();
    phone.address = parlor.web_address();
    assert_eq!(phone.post(&[]).response().0, 410);
    let hello = json!({"type": "hello", "ticket": seated[1]["ticket"], "tab": random_key()});
    let back = Poller::new(&parlor).until(&[hello, json!({"type": "enter", "name": "c"})], "place");
    assert_eq!(back[2]["guesses"], json!([22.2]));
}

#[test]
fn a_first_visit_learns_where_it_stands_from_one_request() {
    let parlor = Parlor::new();
    let _host = parlor.teacher(json!({"ask": "Number"}));
    let visit = [json!({"type": "enter", "name": "c"}), json!({"type": "bye"})];
    let told = json!([{"type": "greeting"}, {"type": "place", "about": {"ask": "Number"}}]);
    assert_fits(&json!(Poller::new(&parlor).post(&visit).messages()), &told);
}

#[test]
fn a_repeated_request_counts_once_and_a_lost_response_comes_again() {
    let parlor = Parlor::new();
    let (mut phone, mut listener) = (Poller::guest(&parlor), parlor.guest());
    let lost = phone.post(&[say("one")]).messages();
    assert_eq!(phone.post(&[say("one")]).messages(), lost);
    let both = phone.until(&[say("one"), say("two"), json!({"type": "lobby"})], "lobby");
    assert_eq!(texts(&both), ["one", "two"]);
    assert_eq!(texts(&listener.drain()), ["one", "two"]);
}

#[test]
fn a_repeated_first_request_makes_one_ticket() {
    let parlor = Parlor::new();
    let (mut phone, hello) = (Poller::new(&parlor), [json!({"type": "hello", "nickname": "ann"})]);
    phone.post(&hello).messages();
    assert!(!mentions(&phone.until(&hello, "lobby"), "error"));
    assert_eq!(parlor.guest().player["id"], 2);
}

#[test]
fn a_waiting_request_gets_the_next_message_or_comes_back_empty_when_another_takes_its_place() {
    let parlor = Parlor::new();
    let (mut phone, mut other) = (Poller::guest(&parlor), parlor.guest());
    let waiting = phone.post(&[]);
    other.ask(say("hi"), "chat");
    assert_eq!(texts(&waiting.messages()), ["hi"]);
    phone.got += 1;

    let mut waiting = [phone.post(&[]), phone.post(&[])];
    let has_response = |post: &Post| {
        post.0.get_ref().set_nonblocking(true).unwrap();
        let has_bytes = post.0.get_ref().peek(&mut [0]).is_ok();
        post.0.get_ref().set_nonblocking(false).unwrap();
        has_bytes
    };
    eventually("one has given way", || waiting.iter().any(has_response));
    waiting.sort_by_key(has_response);
    let [kept, superseded] = waiting;
    assert_eq!(superseded.messages(), [Value::Null; 0]);
    other.send(say("again"));
    assert_eq!(texts(&kept.messages()), ["again"]);
}

#[test]
fn status_410_follows_the_last_message_and_meets_an_unknown_key() {
    let parlor = Parlor::new();
    let mut phone = Poller::new(&parlor);
    let told = phone.until(&[json!({"type": "hello", "nickname": "ann"})], "lobby");
    let _newer = parlor.returning(&told[1]["ticket"], false);
    assert_fits(&json!(phone.until(&[], "goodbye")), &json!([{"reason": "replaced"}]));
    phone.await_end();
    for (sent, got) in [(1, 0), (0, 1)] {
        assert_eq!(Poller { sent, got, ..Poller::new(&parlor) }.post(&[]).response().0, 410);
    }
}

#[test]
fn a_connection_that_stops_asking_ends_as_a_silent_socket_does() {
    let parlor = Parlor::with_heartbeat();
    let mut phone = Poller::guest(&parlor);
    phone.until(&[json!({"type": "pair"})], "waiting");
    parlor.advance(5.0);
    phone.until(&[], "ping");
    eventually("nothing is left of it", || {
        parlor.advance(5.0);
        parlor.census().connections == 0
    });
    parlor.guest().ask("pair", "waiting");
}

#[test]
fn another_sites_page_and_a_bad_header_are_refused() {
    let parlor = Parlor::new();
    let (address, key) = (parlor.web_address(), random_key());
    let status = |headers: String| Post::send(address, &headers, "").response().0;
    for origin in ["http://example.com", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(format!("Parlor-Poll: {key} 0 0\r\nOrigin: {origin}\r\n")), 403);
    }
    assert_eq!(status(String::new()), 400);
    for header in
        ["short 0 0", &key, &format!("{key} 0"), &format!("{key} -1 0"), &format!("{key} 0 x")]
    {
        assert_eq!(status(format!("Parlor-Poll: {header}\r\n")), 400, "{header}");
    }
    assert_eq!(status(format!("Parlor-Poll: {key} 0 0\r\nOrigin: http://{address}\r\n")), 200);
}

#[test]
fn numbers_that_cannot_be_right_do_no_harm() {
    let parlor = Parlor::new();
    let mut listener = parlor.guest();
    for sent in [5, usize::MAX] {
        let phone = Poller { sent, ..Poller::guest(&parlor) };
        assert_eq!(phone.post(&[say("after a gap")]).response().0, 410);
    }
    listener.expect_nothing();
    let phone = Poller { got: usize::MAX, ..Poller::guest(&parlor) };
    assert_eq!(texts(&phone.post(&[say("hi")]).messages()), ["hi"]);
}

#[test]
fn a_body_and_a_request_each_have_their_limit() {
    let parlor = Parlor::new();
    let padded = |bytes: usize| json!({"type": "pong", "x": "x".repeat(bytes - 23)});
    assert_eq!(padded(4096).to_string().len() + 1, 4096);
    let mut phone = Poller::guest(&parlor);
    let mut full = vec![padded(4096); 15];
    full.extend([padded(4096 - 17), json!({"type": "lobby"})]);
    phone.until(&full, "lobby");
    let header = format!("Parlor-Poll: {} 0 0\r\nContent-Length: 65537\r\n\r\n", random_key());
    assert_eq!(Post::send(phone.address, &header, "").response().0, 413);
    let last = phone.until(&[padded(5000)], "goodbye");
    assert_fits(&json!(last), &json!([{"code": "bad_request"}, {"reason": "line_too_long"}]));
}

#[test]
fn it_counts_against_the_limit_on_players_and_a_proxys_is_not_the_servers_machine() {
    let parlor = Parlor::with(|settings| settings.max_connections = 1);
    let header =
        |got| format!("Parlor-Poll: {} 0 {got}\r\nX-Forwarded-For: 192.0.2.1\r\n", "a".repeat(32));
    let requests = "{\"type\":\"hello\",\"nickname\":\"a\"}\n{\"type\":\"host\",\"name\":\"c\"}\n";
    let mut told = Vec::new();
    while !mentions(&told, "\"error\"") && !mentions(&told, "\"table\"") {
        told.extend(Post::send(parlor.web_address(), &header(told.len()), requests).messages());
    }
    assert!(mentions(&told, "not_allowed"));
    let next = Poller::new(&parlor).until(&[json!({"type": "hello"})], "goodbye");
    assert!(mentions(&next, "full"));
}
