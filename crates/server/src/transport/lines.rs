//! A message to a line, in the clear.

use super::{Event, Transport};
use core_rules::limits::MAX_REQUEST_BYTES;
use core_rules::wire::{LineBuffer, LineTooLong};

pub struct Lines(LineBuffer);

impl Default for Lines {
    fn default() -> Self {
        Self(LineBuffer::new(MAX_REQUEST_BYTES))
    }
}

impl Transport for Lines {
    fn receive(&mut self, bytes: &[u8]) {
        self.0.push(bytes);
    }

    fn poll(&mut self, message: &mut Vec<u8>, _: &mut Vec<u8>) -> Event {
        match self.0.next_line() {
            Ok(None) => Event::NeedsBytes,
            Ok(Some([])) => Event::Handled,
            Ok(Some(line)) => {
                message.extend_from_slice(line);
                Event::Message
            }
            Err(LineTooLong) => Event::TooLong,
        }
    }

    fn send(&mut self, message: &[u8], out: &mut Vec<u8>) {
        out.reserve(message.len() + 1);
        out.extend_from_slice(message);
        out.push(b'\n');
    }

    fn hand_over(&mut self) -> Option<Vec<u8>> {
        Some(self.0.take_rest())
    }
}
