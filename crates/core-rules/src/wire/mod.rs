//! The protocol: one JSON object a message, with one enum for each direction.

mod class_table;
pub mod discovery;
mod files;
mod from_client;
mod from_server;
mod lines;
mod lists;
mod table;
#[cfg(test)]
mod typescript;

pub use class_table::{ClassTable, Progress};
pub use files::{Column, FilePart, from_base64, to_base64};
pub use from_client::{ClientMessage, ConfigureRequest, Hello, HostRequest, Numbered};
pub use from_server::{Envelope, Reason, Removal, ServerMessage};
pub use lines::{LineBuffer, LineTooLong};
pub use lists::{
    About, JoinLink, Leader, Leaderboard, Listing, LobbyView, Page, Place, Presence, Reach,
    ReasonRow, Student,
};
pub use table::{LastGame, Series, Standing, TableView, TicTacToeTable, TwoThirdsTable};

use crate::Refusal;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const VERSION: u32 = 1;
/// The default TCP port, and the UDP port of discovery.
pub const PORT: u16 = 13337;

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

/// Adds a field of the [`Envelope`] to the message that `buffer` ends with. A message is encoded
/// once however many get it, and only its envelope differs.
pub fn append_field(buffer: &mut Vec<u8>, name: &str, value: &impl Serialize) {
    buffer.pop();
    buffer.push(b',');
    write_json(buffer, &name);
    buffer.push(b':');
    write_json(buffer, value);
    buffer.push(b'}');
}

/// The `id` of a request, even of one that is otherwise unreadable.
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
        return Err(Refusal::NotJson);
    };
    serde_json::from_str(text).map_err(|error| {
        // The error quotes the input, which may be as long as the line.
        let cause: String = error.to_string().chars().take(500).collect();
        Refusal::Unreadable { detail: cause.into() }
    })
}
