//! A client on plain lines. It stands in for a browser, which can do what the terminal cannot.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

pub struct Peer {
    reader: BufReader<TcpStream>,
    requests: u64,
    /// All that has come, oldest first.
    pub received: Vec<Value>,
    pub player: u64,
    pub ticket: String,
}

impl Peer {
    pub fn named(address: &str, nickname: &str) -> Self {
        Self::hello(address, json!({"type": "hello", "nickname": nickname}))
    }

    pub fn hello(address: &str, hello: Value) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(Duration::from_mins(1))).unwrap();
        let mut peer = Self {
            reader: BufReader::new(socket),
            requests: 0,
            received: Vec::new(),
            player: 0,
            ticket: String::new(),
        };
        let welcome = peer.ask(hello);
        peer.player = welcome["player"]["id"].as_u64().unwrap();
        peer.ticket = welcome["ticket"].as_str().unwrap().into();
        peer
    }

    /// Gives the reply, which must not be an error.
    #[track_caller]
    pub fn ask(&mut self, mut request: Value) -> Value {
        self.requests += 1;
        let id = self.requests;
        request["id"] = id.into();
        self.reader.get_mut().write_all(format!("{request}\n").as_bytes()).unwrap();
        let reply = self.read_until(|message| message["id"] == id);
        assert_ne!(reply["type"], "error", "{request}: {reply}");
        reply
    }

    /// A request that has only a type.
    #[track_caller]
    pub fn tell(&mut self, kind: &str) -> Value {
        self.ask(json!({"type": kind}))
    }

    /// Waits for the next message of this type.
    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        self.read_until(|message| message["type"] == kind)
    }

    #[track_caller]
    fn read_until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut line = String::new();
            let read = self.reader.read_line(&mut line);
            assert!(read.is_ok_and(|bytes| bytes > 0), "nothing came after {:#?}", self.received);
            let message: Value = serde_json::from_str(&line).unwrap();
            self.received.push(message.clone());
            if is_wanted(&message) {
                return message;
            }
        }
    }
}
