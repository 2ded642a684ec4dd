//! What is in the replies that list things: games, players, students and links.

use crate::qr::QrCode;
use crate::twothirds::Guess;
use crate::{GameId, GameName, Kind, Player, PlayerId, Text};
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// Which part of a long list a reply has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page {
    pub offset: usize,
    pub total: usize,
}

impl Page {
    /// Up to `size` items from `offset` on.
    pub fn of<T>(mut items: Vec<T>, offset: Option<usize>, size: usize) -> (Self, Vec<T>) {
        let page = Self { offset: offset.unwrap_or(0), total: items.len() };
        (page, items.drain(..).skip(page.offset).take(size).collect())
    }
}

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
    #[serde(default, skip_serializing_if = "Not::not")]
    pub only_classes: bool,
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

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct About {
    #[serde(flatten)]
    pub listing: Listing,
    /// Of a class, as are the rest.
    pub game: Option<GameId>,
    pub ask: Option<Text>,
    pub until_ms: Option<i64>,
}

/// Where someone stands at an address of the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    /// What has that name now.
    pub about: Option<About>,
    /// The class whose `table` has just come.
    pub attending: Option<GameId>,
    /// Why a member of the class does not attend it: `left`, `replaced` or `removed`.
    pub standing: Option<Presence>,
    /// Their last answer to the same question of the same host.
    pub answer: Option<Text>,
    pub may_host: bool,
    pub operator: bool,
    pub only_classes: bool,
    /// The server has a public address.
    pub public: bool,
}

/// One line of the host's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Student {
    pub player: Player,
    pub presence: Presence,
    /// Has picked in the open round.
    pub answered: bool,
    /// Those who joined from one address have the same number, 1 for the address with the most.
    #[serde(rename = "group")]
    pub network: Option<u32>,
    /// Another ticket has given the same answer.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub changed_hands: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Here,
    Away,
    Left,
    Replaced,
    Removed,
    Erased,
}

/// A reason as a host reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReasonRow {
    pub player: PlayerId,
    pub guess: Guess,
    pub text: Text,
    pub shown: bool,
}

/// A way to one of the page's addresses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JoinLink {
    pub url: Text,
    /// What sets it apart from the others: the next two fields, in English.
    pub label: Text,
    pub reach: Reach,
    pub interface: Text,
    pub qr: QrCode,
}

/// Who can reach an address. Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    Public,
    DefaultRoute,
    Network,
    LinkLocal,
    Vpn,
    Virtual,
    Loopback,
}
