use super::channel::Channel;
use super::{PATIENCE, Value, json};
use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use tungstenite::ClientRequestBuilder;

/// One client connection.
pub struct Peer {
    socket: TcpStream,
    pub channel: Channel,
    /// Read by [`Peer::sync`], and not yet looked at.
    unread: VecDeque<Value>,
    pub pings: usize,
    /// The `opened` messages so far.
    pub news: Vec<Value>,
    pub player: Value,
    pub ticket: Value,
}

impl Peer {
    pub fn connect(address: SocketAddr) -> io::Result<Self> {
        let socket = TcpStream::connect(address)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_nodelay(true)?;
        let channel = Channel::Lines(BufReader::new(socket.try_clone()?));
        let (unread, pings, news, player, ticket) = Default::default();
        Ok(Self { socket, channel, unread, pings, news, player, ticket })
    }

    /// With `forwarded_for`, as a proxy would for a browser at that address.
    pub fn over_websocket(address: SocketAddr, forwarded_for: Option<&str>) -> Self {
        let mut peer = Self::connect(address).unwrap();
        let mut request = ClientRequestBuilder::new(format!("ws://{address}/ws").parse().unwrap());
        if let Some(browser) = forwarded_for {
            request = request.with_header("X-Forwarded-For", browser);
        }
        let (socket, _) = tungstenite::client(request, peer.socket.try_clone().unwrap()).unwrap();
        peer.channel = Channel::WebSocket(Box::new(socket));
        peer
    }

    pub fn begin_tls(&mut self) {
        self.ask("secure", "secure");
        self.channel = Channel::tls(self.socket.try_clone().unwrap());
    }

    pub fn socket(&self) -> &TcpStream {
        &self.socket
    }

    /// Whether bytes are waiting in the socket.
    pub fn has_input(&self) -> bool {
        self.socket.set_nonblocking(true).unwrap();
        let has_input = self.socket.peek(&mut [0]).is_ok();
        self.socket.set_nonblocking(false).unwrap();
        has_input
    }

    /// A failure shows when the answer does not come.
    pub fn send_bytes(&mut self, bytes: &[u8]) {
        let _ = self.socket().write_all(bytes);
    }

    /// An array is sent as several messages in one write, and a string as a message of that type.
    pub fn send(&mut self, messages: impl Into<Value>) {
        let text = |message: &Value| match message {
            Value::String(kind) => json!({"type": kind}).to_string(),
            _ => message.to_string(),
        };
        self.channel.send(match messages.into() {
            Value::Array(messages) => messages.iter().map(text).collect(),
            message => vec![text(&message)],
        });
    }

    /// The next message but for pings, or `None` at the end of the connection.
    pub fn next(&mut self) -> Option<Value> {
        self.unread.pop_front().or_else(|| self.read())
    }

    fn read(&mut self) -> Option<Value> {
        let message: Value = serde_json::from_str(&self.channel.receive()?).unwrap();
        match message["type"].as_str() {
            Some("ping") => {
                self.pings += 1;
                return self.read();
            }
            Some("opened") => {
                self.news.push(message);
                return self.read();
            }
            Some("welcome") => {
                (self.player, self.ticket) = (message["player"].clone(), message["ticket"].clone())
            }
            _ => {}
        }
        Some(message)
    }

    /// The next message must fit `pattern`. A string stands for any message of that type.
    #[track_caller]
    pub fn expect(&mut self, pattern: impl Into<Value>) -> Value {
        let message = self.next().unwrap_or_default();
        match pattern.into() {
            Value::String(kind) => assert_fits(&message, &json!({"type": kind})),
            pattern => assert_fits(&message, &pattern),
        }
        message
    }

    /// Skips to the next message of one type, or gives `None` at the end of the connection.
    pub fn find(&mut self, kind: &str) -> Option<Value> {
        std::iter::from_fn(|| self.next()).find(|message| message["type"] == kind)
    }

    #[track_caller]
    pub fn skip_to(&mut self, kind: &str) -> Value {
        self.find(kind).unwrap_or_else(|| panic!("closed before any {kind}"))
    }

    #[track_caller]
    pub fn ask(&mut self, request: impl Into<Value>, pattern: impl Into<Value>) -> Value {
        self.send(request);
        self.expect(pattern)
    }

    #[track_caller]
    pub fn refused(&mut self, request: impl Into<Value>, code: &str) -> Value {
        self.ask(request, json!({"type": "error", "code": code}))
    }

    /// Returns once the server has dealt with all that was sent, or has closed the connection.
    pub fn sync(&mut self) {
        self.send("leaderboard");
        while let Some(message) = self.read().filter(|message| message["type"] != "leaderboard") {
            self.unread.push_back(message);
        }
    }

    /// All that the server has sent so far.
    pub fn drain(&mut self) -> Vec<Value> {
        self.sync();
        self.unread.drain(..).collect()
    }

    #[track_caller]
    pub fn expect_nothing(&mut self) {
        self.ask("leaderboard", "leaderboard");
    }

    #[track_caller]
    pub fn expect_goodbye(&mut self, reason: &str) {
        self.expect(json!({"type": "goodbye", "reason": reason}));
        assert_eq!(self.next(), None);
    }

    pub fn guess(&mut self, round: u32, value: i64) {
        self.send(json!({"type": "guess", "round": round, "value": value}));
    }
}

/// Closing is not enough: a process that another test is starting may hold a copy of the socket.
impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.socket().shutdown(Shutdown::Write);
    }
}

/// Objects may have more fields than the pattern; all else must be equal.
#[track_caller]
pub fn assert_fits(value: &Value, pattern: &Value) {
    fn fits(value: &Value, pattern: &Value) -> bool {
        match (value, pattern) {
            (_, Value::Object(fields)) => fields
                .iter()
                .all(|(key, part)| value.get(key).is_some_and(|field| fits(field, part))),
            (Value::Array(items), Value::Array(parts)) => {
                items.len() == parts.len()
                    && items.iter().zip(parts).all(|(item, part)| fits(item, part))
            }
            _ => value == pattern,
        }
    }
    assert!(fits(value, pattern), "\n   got {value}\nwanted {pattern}");
}
