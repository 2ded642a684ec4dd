//! A message to a text frame (RFC 6455), once HTTP has done the handshake.

use super::{Event, Transport};
use core_rules::limits::MAX_REQUEST_BYTES;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

/// Room for a usual request. The library starts each connection with this much, zeroes it on each
/// read, and keeps whatever a larger request adds.
const READ_BUFFER_BYTES: usize = 128;

pub struct WebSocket {
    context: WebSocketContext,
    received: VecDeque<u8>,
    close_code: CloseCode,
}

/// What the library takes for a socket.
struct Buffers<'a> {
    received: &'a mut VecDeque<u8>,
    out: &'a mut Vec<u8>,
}

impl Default for WebSocket {
    fn default() -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_frame_size(Some(MAX_REQUEST_BYTES))
            .max_message_size(Some(MAX_REQUEST_BYTES));
        let context = WebSocketContext::new(Role::Server, Some(config));
        Self { context, received: VecDeque::new(), close_code: CloseCode::Normal }
    }
}

impl Transport for WebSocket {
    fn receive(&mut self, bytes: &[u8]) {
        self.received.extend(bytes);
    }

    fn poll(&mut self, message: &mut Vec<u8>, out: &mut Vec<u8>) -> Event {
        let mut buffers = Buffers { received: &mut self.received, out };
        self.close_code = match self.context.read(&mut buffers) {
            Ok(Message::Text(text)) => {
                message.extend_from_slice(text.as_bytes());
                return Event::Message;
            }
            // The library writes the pong on its next read.
            Ok(Message::Ping(_) | Message::Pong(_)) => return Event::Handled,
            Err(Error::Io(_)) => {
                self.received.shrink_to(READ_BUFFER_BYTES);
                return Event::NeedsBytes;
            }
            Ok(Message::Close(_)) => CloseCode::Normal,
            Ok(Message::Binary(_) | Message::Frame(_)) => CloseCode::Unsupported,
            Err(Error::Capacity(_)) => CloseCode::Size,
            Err(Error::Utf8(_)) => CloseCode::Invalid,
            Err(_) => CloseCode::Protocol,
        };
        if self.close_code == CloseCode::Size { Event::TooLong } else { Event::Ended }
    }

    /// Past the library, which would keep a buffer as large as the largest message so far.
    fn send(&mut self, message: &[u8], out: &mut Vec<u8>) {
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        let length = message.len() as u64;
        out.reserve(header.len(length) + message.len());
        header.format(length, out).expect("a vector takes any bytes");
        out.extend_from_slice(message);
    }

    fn close(&mut self, out: &mut Vec<u8>) {
        let frame = CloseFrame { code: self.close_code, reason: "".into() };
        let mut buffers = Buffers { received: &mut self.received, out };
        // If the other side closed first, this writes the response and reports that all is over.
        let _ = self.context.close(&mut buffers, Some(frame));
    }
}

impl Read for Buffers<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.received.is_empty() {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.received.read(buffer)
    }
}

impl Write for Buffers<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
