use crate::Nickname;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerId(pub u64);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// In a class, a student.
    Player,
    Watcher,
    Host,
}

/// A player with a ticket has a nickname; a guest or an erased student has none. Two are equal if
/// their IDs are.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub id: PlayerId,
    pub nickname: Option<Nickname>,
    /// A computer player.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub bot: bool,
    /// Someone else has this nickname, so it is shown as `alice#7`. Set as a message is sent.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub alike: bool,
}

impl Player {
    pub fn new(id: PlayerId, nickname: Option<Nickname>) -> Self {
        Self { id, nickname, bot: false, alike: false }
    }

    /// One that the server runs: `bot1`, `bot2` and so on.
    pub fn computer(id: PlayerId, number: usize) -> Self {
        Self { bot: true, ..Self::new(id, format!("bot{number}").parse().ok()) }
    }

    pub fn is_guest(&self) -> bool {
        self.nickname.is_none()
    }

    /// The nickname, or `guest`.
    pub fn label(&self) -> &str {
        self.nickname.as_ref().map_or("guest", Nickname::as_str)
    }

    /// The name to show: the nickname alone where that is enough.
    pub fn shown(&self) -> String {
        if self.alike || self.is_guest() { self.to_string() } else { self.label().into() }
    }
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// The form that cannot be confused with anyone else: `alice#7`, or `guest#8`.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}#{}", self.label(), self.id)
    }
}
