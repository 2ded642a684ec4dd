//! The protocol: one JSON object a message, with one enum for each direction.

pub mod discovery;
mod from_client;
mod from_server;
mod lines;
mod lists;
mod table;
#[cfg(test)]
mod typescript;

pub use from_client::{ClientMessage, Numbered};
pub use from_server::{Reason, ServerMessage};
pub use lines::{LineBuffer, LineTooLong};
pub use lists::{FilePart, JoinLink, Leader, Leaderboard, Listing, LobbyView, Presence, Student};
pub use table::{
    ClassTable, Progress, Role, Series, Standing, TableView, TicTacToeTable, TwoThirdsTable,
};

use crate::{Code, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::time::Duration;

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
pub const HOST_GRACE: Duration = Duration::from_secs(4 * 60 * 60);
/// The same for a class that has never had a student.
pub const EMPTY_CLASS_GRACE: Duration = Duration::from_secs(10 * 60);
/// So many player IDs are sure to fit into one `remove`.
pub const MAX_REMOVED_AT_ONCE: usize = 180;

/// Appends a message, with nothing to mark its end.
pub fn write_json(buffer: &mut Vec<u8>, message: &impl Serialize) {
    serde_json::to_writer(buffer, message).expect("messages have only string keys");
}

/// A message and its newline.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::new();
    write_json(&mut line, message);
    line.push(b'\n');
    line
}

/// The `id` of a request, even of one that is otherwise unreadable. It is read apart from the rest
/// because only a refusal needs it.
pub fn request_id(request: &[u8]) -> Option<Value> {
    #[derive(Deserialize)]
    struct Request {
        id: Option<Value>,
    }
    decode::<Request>(request).ok()?.id
}

pub fn decode<Message: DeserializeOwned>(line: &[u8]) -> Result<Message, Refusal> {
    // serde would also take an array, by position.
    let Some(text) = str::from_utf8(line).ok().filter(|text| text.trim_ascii().starts_with('{'))
    else {
        return Err(Code::BadRequest.because("A message is one JSON object on one line, in UTF-8."));
    };
    serde_json::from_str(text).map_err(|error| {
        // The error quotes the input, which may be as long as the line.
        let cause: String = error.to_string().chars().take(500).collect();
        Code::BadRequest.because(format!("Unreadable message: {cause}."))
    })
}
