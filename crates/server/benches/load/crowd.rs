//! Many connections on one thread, so that the load costs little beside the server.

use core_rules::wire::{self, ClientMessage, LineBuffer, ServerMessage};
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use std::io::{ErrorKind, Read, Write};
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

pub struct Crowd {
    port: u16,
    poll: Poll,
    events: Events,
    pub sockets: Sockets,
    lines: Vec<LineBuffer>,
    buffer: Vec<u8>,
    pub pings: usize,
}

/// By player number. `None` once closed.
pub struct Sockets(Vec<Option<TcpStream>>);

/// Whether a line is a message of this type. The server writes the type first.
pub fn is(line: &[u8], kind: &str) -> bool {
    let rest =
        line.strip_prefix(br#"{"type":""#).and_then(|rest| rest.strip_prefix(kind.as_bytes()));
    rest.is_some_and(|rest| rest.starts_with(b"\""))
}

pub fn decode(line: &[u8]) -> ServerMessage {
    wire::decode(line).unwrap()
}

pub fn hello(nickname: Option<String>, ticket: Option<String>) -> ClientMessage {
    ClientMessage::Hello { nickname, ticket }
}

impl Sockets {
    pub fn send(&self, player: usize, request: &ClientMessage) {
        self.send_bytes(player, &wire::encode(request));
    }

    /// A socket that the server has closed shows as an answer that never comes.
    pub fn send_bytes(&self, player: usize, bytes: &[u8]) {
        if let Some(mut socket) = self.0[player].as_ref() {
            let _ = socket.write_all(bytes);
        }
    }

    pub fn close(&mut self, player: usize) {
        self.0[player] = None;
    }
}

impl Crowd {
    pub fn new(port: u16) -> Self {
        let (poll, events, buffer) =
            (Poll::new().unwrap(), Events::with_capacity(256), vec![0; 1 << 16]);
        Self {
            port,
            poll,
            events,
            sockets: Sockets(Vec::new()),
            lines: Vec::new(),
            buffer,
            pings: 0,
        }
    }

    /// Connects a new player, or an old one again.
    pub fn connect(&mut self, player: usize) {
        let socket = std::net::TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        socket.set_nodelay(true).and(socket.set_nonblocking(true)).unwrap();
        let mut socket = TcpStream::from_std(socket);
        self.poll.registry().register(&mut socket, Token(player), Interest::READABLE).unwrap();
        let new_lines = || LineBuffer::new(wire::MAX_UNSENT_BYTES);
        self.sockets.0.resize_with(self.lines.len().max(player + 1), || None);
        self.lines.resize_with(self.sockets.0.len(), new_lines);
        (self.sockets.0[player], self.lines[player]) = (Some(socket), new_lines());
    }

    /// Connects `count` players, each of whom at once sends what `first` gives.
    pub fn arrive(port: u16, count: usize, first: impl Fn(usize) -> Vec<ClientMessage>) -> Self {
        let mut crowd = Self::new(port);
        for player in 0..count {
            crowd.connect(player);
            crowd.sockets.send_bytes(
                player,
                &first(player).iter().flat_map(wire::encode).collect::<Vec<_>>(),
            );
        }
        crowd
    }

    /// Waits once, and passes on each line that came. Pings are answered.
    pub fn pump(&mut self, wait: Duration, mut hear: impl FnMut(&mut Sockets, usize, &[u8])) {
        let _ = self.poll.poll(&mut self.events, Some(wait));
        for Token(player) in self.events.iter().map(|event| event.token()) {
            while let Some(mut socket) = self.sockets.0[player].as_ref() {
                match socket.read(&mut self.buffer) {
                    Ok(count) => {
                        self.lines[player].push(&self.buffer[..count]);
                        if count < self.buffer.len() {
                            break;
                        }
                    }
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(_) => break,
                }
            }
            while let Some(line) = self.lines[player].next_line().unwrap() {
                if is(line, "ping") {
                    self.pings += 1;
                    self.sockets.send(player, &ClientMessage::Pong);
                } else {
                    hear(&mut self.sockets, player, line);
                }
            }
        }
    }

    /// Goes on until `hear` has said yes `count` times. An error from the server is a failure.
    pub fn until(
        &mut self,
        count: usize,
        mut hear: impl FnMut(&mut Sockets, usize, &[u8]) -> bool,
    ) {
        let (start, mut seen) = (Instant::now(), 0);
        while seen < count {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "only {seen} of {count} answers came"
            );
            self.pump(Duration::from_millis(100), |sockets, player, line| {
                assert!(!is(line, "error"), "{}", line.escape_ascii());
                seen += usize::from(hear(sockets, player, line));
            });
        }
    }

    pub fn await_all(&mut self, count: usize, kind: &str) {
        self.until(count, |_, _, line| is(line, kind));
    }

    pub fn idle(&mut self, time: Duration) {
        let start = Instant::now();
        while start.elapsed() < time {
            self.pump(Duration::from_millis(10), |_, _, _| {});
        }
    }
}
