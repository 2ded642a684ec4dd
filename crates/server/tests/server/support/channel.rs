//! The client's end of each transport.

use rustls::{ClientConnection, StreamOwned};
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::TcpStream;
use tungstenite::{Message, WebSocket};

pub enum Channel {
    Lines(BufReader<TcpStream>),
    Tls(Box<BufReader<StreamOwned<ClientConnection, TcpStream>>>),
    WebSocket(Box<WebSocket<TcpStream>>),
}

impl Channel {
    pub fn tls(socket: TcpStream) -> Self {
        Self::Tls(Box::new(BufReader::new(StreamOwned::new(super::tls::client(), socket))))
    }

    pub fn certificate(&self) -> Vec<u8> {
        let Self::Tls(stream) = self else { panic!("not TLS") };
        stream.get_ref().conn.peer_certificates().unwrap()[0].to_vec()
    }

    /// In one write. A failure shows when the answer does not come.
    pub fn send(&mut self, messages: Vec<String>) {
        let lines = messages.join("\n") + "\n";
        match self {
            Self::Lines(stream) => drop(stream.get_mut().write_all(lines.as_bytes())),
            Self::Tls(stream) => drop(stream.get_mut().write_all(lines.as_bytes())),
            Self::WebSocket(socket) => {
                messages.into_iter().for_each(|text| drop(socket.write(Message::text(text))));
                let _ = socket.flush();
            }
        }
    }

    /// `None` at the end of the connection.
    pub fn receive(&mut self) -> Option<String> {
        let mut line = String::new();
        let read = match self {
            Self::Lines(stream) => stream.read_line(&mut line),
            Self::Tls(stream) => stream.read_line(&mut line),
            Self::WebSocket(socket) => match socket.read() {
                Ok(Message::Text(text)) => return Some(text.to_string()),
                Err(tungstenite::Error::Io(error)) => Err(error),
                _ => return None,
            },
        };
        let timed_out = [ErrorKind::WouldBlock, ErrorKind::TimedOut];
        assert!(!read.is_err_and(|error| timed_out.contains(&error.kind())), "nothing came");
        line.ends_with('\n').then_some(line)
    }
}
