//! Many connections on one thread, so that the load costs little beside the server.

use crate::channel::{Channel, Ports, Way};
use core_rules::limits::MAX_UNSENT_BYTES;
use core_rules::wire::{self, ClientMessage, Hello, LineBuffer, ServerMessage};
use mio::{Events, Interest, Poll, Token};
use serde::Serialize;
use serde_json::Value;
use std::time::{Duration, Instant};

pub struct Crowd {
    pub ports: Ports,
    poll: Poll,
    events: Events,
    pub sockets: Sockets,
    lines: Vec<LineBuffer>,
    buffer: Vec<u8>,
    pub pings: usize,
}

/// By player number. `None` once closed.
pub struct Sockets(Vec<Option<Channel>>);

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
    ClientMessage::Hello(Hello { nickname, ticket, ..Hello::default() })
}

pub fn named(player: usize) -> ClientMessage {
    hello(Some(format!("player{player}")), None)
}

impl Sockets {
    pub fn send(&mut self, player: usize, request: &impl Serialize) {
        self.send_bytes(player, &wire::encode(request));
    }

    pub fn send_bytes(&mut self, player: usize, lines: &[u8]) {
        if let Some(channel) =
            self.0.get_mut(player).and_then(Option::as_mut).filter(|_| !lines.is_empty())
        {
            channel.send(lines);
        }
    }

    pub fn close(&mut self, player: usize) {
        self.0[player] = None;
    }
}

impl Crowd {
    pub fn new(ports: Ports) -> Self {
        let (poll, events, buffer) =
            (Poll::new().unwrap(), Events::with_capacity(256), vec![0; 1 << 16]);
        Self {
            ports,
            poll,
            events,
            sockets: Sockets(Vec::new()),
            lines: Vec::new(),
            buffer,
            pings: 0,
        }
    }

    /// Connects a new player, or an old one again.
    pub fn connect(&mut self, player: usize, way: Way) {
        let mut channel = Channel::open(self.ports, way);
        for socket in &mut channel.sockets {
            self.poll.registry().register(socket, Token(player), Interest::READABLE).unwrap();
        }
        let new_lines = || LineBuffer::new(MAX_UNSENT_BYTES);
        self.sockets.0.resize_with(self.lines.len().max(player + 1), || None);
        self.lines.resize_with(self.sockets.0.len(), new_lines);
        (self.sockets.0[player], self.lines[player]) = (Some(channel), new_lines());
    }

    /// Connects `count` players, each of whom at once sends what `first` gives.
    pub fn arrive(ports: Ports, count: usize, first: impl Fn(usize) -> Vec<ClientMessage>) -> Self {
        let mut crowd = Self::new(ports);
        for player in 0..count {
            crowd.connect(player, Way::Lines);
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
            if let Some(channel) = &mut self.sockets.0[player] {
                channel.receive(&mut self.buffer, &mut self.lines[player]);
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
                start.elapsed() < Duration::from_mins(1),
                "only {seen} of {count} messages came"
            );
            self.pump(Duration::from_millis(100), |sockets, player, line| {
                assert!(!is(line, "error"), "{}", line.escape_ascii());
                seen += usize::from(hear(sockets, player, line));
            });
        }
    }

    /// Player 0's request. Gives their next message of this kind.
    pub fn ask(&mut self, request: Value, kind: &str) -> Value {
        self.sockets.send(0, &request);
        let mut reply = Value::Null;
        self.until(1, |_, player, line| {
            if player == 0 && is(line, kind) {
                reply = serde_json::from_slice(line).unwrap();
            }
            !reply.is_null()
        });
        reply
    }

    pub fn shrink_receive_buffers(&self) {
        for channel in self.sockets.0.iter().flatten() {
            socket2::SockRef::from(&channel.sockets[0]).set_recv_buffer_size(4096).unwrap();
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
