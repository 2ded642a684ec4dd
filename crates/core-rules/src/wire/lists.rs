//! The answers that are lists: of games, players, links and a file's bytes.

use crate::export::Format;
use crate::qr::QrCode;
use crate::{GameId, GameName, Kind, Player, Text};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// A part of a file has this many bytes at most, so that it fits well within the output limit.
const PART_BYTES: usize = 96 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leaderboard {
    pub twothirds: Vec<Leader>,
    pub tictactoe: Vec<Leader>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leader {
    pub player: Player,
    pub wins: u64,
}

/// The lists are cut off at 100; the counts are not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LobbyView {
    pub games: Vec<Listing>,
    pub players: Vec<Player>,
    pub game_count: usize,
    pub player_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    pub name: GameName,
    pub kind: Kind,
    pub players: usize,
    /// Whether it can be joined.
    pub open: bool,
}

/// One line of the host's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Student {
    pub player: Player,
    pub presence: Presence,
    /// Has picked in the open round.
    pub answered: bool,
    /// Those who joined from one address have the same number, 1 for the largest such group.
    pub group: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Here,
    Away,
    /// Listed while their pick in the open round stands.
    Left,
}

/// A way to a table's page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JoinLink {
    pub url: Text,
    /// What sets it apart from the others, such as its network interface.
    pub label: Text,
    pub qr: QrCode,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FilePart {
    pub game: GameId,
    pub format: Format,
    /// What to call the file.
    pub name: Text,
    /// Of the whole file, in bytes.
    pub size: usize,
    pub offset: usize,
    /// In base64.
    data: String,
}

impl FilePart {
    /// Past the end of the file, the part is empty.
    pub fn new(game: GameId, format: Format, name: &str, file: &[u8], offset: usize) -> Self {
        let rest = file.get(offset..).unwrap_or_default();
        let data = BASE64_STANDARD.encode(&rest[..rest.len().min(PART_BYTES)]);
        Self { game, format, name: name.into(), size: file.len(), offset, data }
    }

    pub fn is_last(&self) -> bool {
        self.offset.saturating_add(PART_BYTES) >= self.size
    }

    /// `None` if the data is not base64.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&self.data).ok()
    }
}
