//! The protocol: one JSON object a line, with one enum for each direction.

pub mod discovery;
mod from_client;
mod from_server;
mod lines;
mod views;

pub use from_client::ClientMessage;
pub use from_server::{Reason, ServerMessage};
pub use lines::{LineBuffer, LineTooLong};
pub use views::{
    ClassTable, Leader, Leaderboard, Listing, LobbyView, Role, Standing, TableView, TwoThirdsTable,
};

use crate::{Code, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const VERSION: u32 = 1;
/// The default TCP port, and the UDP port of discovery.
pub const PORT: u16 = 13337;
/// Bytes in a line from a client, its ending aside.
pub const MAX_REQUEST_BYTES: usize = 4 * 1024;
/// Bytes waiting to go to one client, and so the most that a line from a server can have.
pub const MAX_UNSENT_BYTES: usize = 256 * 1024;
pub const MAX_CHAT_CHARS: usize = 500;
/// This many heartbeats make the silence limit, and a seat's grace.
pub const SILENT_HEARTBEATS: u32 = 3;
/// How long a class waits for a host who is away.
pub const HOST_GRACE: std::time::Duration = std::time::Duration::from_secs(10 * 60);

/// Appends a message and its newline.
pub fn encode_into(buffer: &mut Vec<u8>, message: &impl Serialize) {
    serde_json::to_writer(&mut *buffer, message).expect("messages have only string keys");
    buffer.push(b'\n');
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::new();
    encode_into(&mut line, message);
    line
}

pub fn decode<Message: DeserializeOwned>(line: &[u8]) -> Result<Message, Refusal> {
    // serde would also take an array, by position.
    if !line.trim_ascii_start().starts_with(b"{") {
        return Err(Code::BadRequest.because("A message is one JSON object on one line."));
    }
    serde_json::from_slice(line).map_err(|error| {
        // The error quotes the input, which may be as long as the line.
        let cause: String = error.to_string().chars().take(300).collect();
        Code::BadRequest.because(format!("Unreadable message: {cause}."))
    })
}
