use crate::{Nickname, Text};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Why a request changed nothing: a code for programs and a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refusal {
    pub code: Code,
    pub message: Text,
    /// With `bad_nickname`: the nearest one that would be accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Nickname>,
    /// With `answer_required` and `answer_taken`: what the host asks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    AnswerRequired,
    AnswerTaken,
    Removed,
    ChatOff,
    RateLimited,
    Unavailable,
    /// A code from a later server. Its message can still be shown.
    #[serde(other)]
    Unknown,
}

impl Code {
    pub fn because(self, message: impl Into<Text>) -> Refusal {
        Refusal { code: self, message: message.into(), suggestion: None, question: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Refusal {}
