use crate::Nickname;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player with a ticket has a nickname; a guest has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub nickname: Option<Nickname>,
}

impl Player {
    pub fn is_guest(&self) -> bool {
        self.nickname.is_none()
    }

    /// The nickname, or `guest`.
    pub fn label(&self) -> &str {
        self.nickname.as_ref().map_or("guest", Nickname::as_str)
    }
}

/// The form that cannot be confused with anyone else: `alice#7`, or `guest#8`.
impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}#{}", self.label(), self.id)
    }
}
