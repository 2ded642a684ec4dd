use crate::Text;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Why a request changed nothing: a code for programs and a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub code: Code,
    pub message: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadRequest,
    NotIdentified,
    BadNickname,
    BadTicket,
    TicketRequired,
    AlreadyInGame,
    NotInGame,
    NoSuchGame,
    BadName,
    NameTaken,
    GameLocked,
    NotStarted,
    OutOfRange,
    NotYourTurn,
    CellTaken,
    WrongRound,
    AlreadyGuessed,
    NotPlaying,
    NoSuchPlayer,
    RateLimited,
    Unavailable,
    /// A code from a later server. Its message can still be shown.
    #[serde(other)]
    Unknown,
}

impl Code {
    pub fn because(self, message: impl Into<Text>) -> Refusal {
        Refusal { code: self, message: message.into() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Refusal {}
