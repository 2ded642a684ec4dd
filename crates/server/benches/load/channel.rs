//! One player's end of a connection, on any transport. Handshakes block; nothing else does.

use crate::polling::Polling;
use core_rules::wire::LineBuffer;
use mio::net::TcpStream;
use rustls::ClientConnection;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::Ipv4Addr;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

const UPGRADE: &[u8] = b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Lines,
    WebSocket,
    Tls,
    Polling,
}

/// Those that have one socket.
pub const WAYS: [Way; 3] = [Way::Lines, Way::WebSocket, Way::Tls];

#[derive(Clone, Copy, Default)]
pub struct Ports {
    pub game: u16,
    pub web: u16,
}

pub struct Channel {
    /// Only polling has more than one.
    pub sockets: Vec<TcpStream>,
    codec: Codec,
}

enum Codec {
    Lines,
    /// The bytes of any frame that has not come whole.
    WebSocket(Vec<u8>),
    Tls(Box<ClientConnection>),
    Polling(Box<Polling>),
}

impl Channel {
    /// On WebSocket and TLS, the greeting has been read by the time this returns.
    pub fn open(ports: Ports, way: Way) -> Self {
        let port = if matches!(way, Way::Lines | Way::Tls) { ports.game } else { ports.web };
        let connect = || std::net::TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        let mut socket = connect();
        socket.set_nodelay(true).unwrap();
        let codec = match way {
            Way::Polling => Codec::Polling(Box::new(Polling::new())),
            Way::Lines => Codec::Lines,
            Way::WebSocket => {
                socket.write_all(UPGRADE).unwrap();
                BufReader::new(&socket).skip_until(b'}').unwrap();
                Codec::WebSocket(Vec::new())
            }
            Way::Tls => {
                socket.write_all(b"{\"type\":\"secure\"}\n").unwrap();
                BufReader::new(&socket).lines().nth(1).unwrap().unwrap();
                let mut tls = crate::tls::client();
                tls.complete_io(&mut socket).unwrap();
                Codec::Tls(Box::new(tls))
            }
        };
        let sockets = [socket].into_iter().chain((way == Way::Polling).then(connect));
        let sockets = sockets.inspect(|socket| socket.set_nonblocking(true).unwrap());
        Self { sockets: sockets.map(TcpStream::from_std).collect(), codec }
    }

    /// A socket that the server has closed shows as a reply that never comes.
    pub fn send(&mut self, lines: &[u8]) {
        let socket = &mut self.sockets[0];
        match &mut self.codec {
            Codec::Polling(polling) => polling.send(&mut self.sockets, lines),
            Codec::Lines => drop(socket.write_all(lines)),
            Codec::WebSocket(_) => {
                // A mask of zeros leaves the text as it is.
                let opcode = OpCode::Data(Data::Text);
                let header = FrameHeader { opcode, mask: Some([0; 4]), ..FrameHeader::default() };
                let mut frames = Vec::new();
                for line in lines.trim_ascii_end().split(|&byte| byte == b'\n') {
                    header.format(line.len() as u64, &mut frames).unwrap();
                    frames.extend(line);
                }
                let _ = socket.write_all(&frames);
            }
            Codec::Tls(tls) => {
                let _ = tls.writer().write_all(lines).and_then(|()| tls.write_tls(socket));
            }
        }
    }

    /// Adds all that has come to `lines`.
    pub fn receive(&mut self, buffer: &mut [u8], lines: &mut LineBuffer) {
        if let Codec::Polling(polling) = &mut self.codec {
            return polling.receive(&mut self.sockets, buffer, lines);
        }
        while let Ok(count) = self.sockets[0].read(buffer) {
            self.codec.decode(&buffer[..count], lines);
            if count < buffer.len() {
                break;
            }
        }
    }
}

impl Codec {
    fn decode(&mut self, mut bytes: &[u8], lines: &mut LineBuffer) {
        match self {
            Self::Lines | Self::Polling(_) => lines.push(bytes),
            Self::WebSocket(frames) => {
                frames.extend(bytes);
                loop {
                    let mut cursor = Cursor::new(&frames[..]);
                    let Some((header, length)) = FrameHeader::parse(&mut cursor).unwrap() else {
                        return;
                    };
                    let (start, end) =
                        (cursor.position() as usize, (cursor.position() + length) as usize);
                    let Some(payload) = frames.get(start..end) else { return };
                    if header.opcode == OpCode::Data(Data::Text) {
                        lines.push(payload);
                        lines.push(b"\n");
                    }
                    frames.drain(..end);
                }
            }
            Self::Tls(tls) => {
                while !bytes.is_empty() && tls.read_tls(&mut bytes).unwrap() > 0 {
                    let count = tls.process_new_packets().unwrap().plaintext_bytes_to_read();
                    let mut plaintext = vec![0; count];
                    tls.reader().read_exact(&mut plaintext).unwrap();
                    lines.push(&plaintext);
                }
            }
        }
    }
}
