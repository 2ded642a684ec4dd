use crate::export::Format;
use crate::twothirds::Guess;
use crate::{GameId, PlayerId};
use serde::{Deserialize, Serialize};

/// A request. Its fields are plain strings and numbers, so that the server can refuse a bad one
/// with the code that says what is wrong with it. A field that is `null` counts as left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    /// Begins TLS.
    Secure,
    /// Asks what a name stands for. It may come before `hello`.
    About {
        name: String,
    },
    Hello {
        #[serde(skip_serializing_if = "Option::is_none")]
        nickname: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ticket: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        bot: Option<bool>,
    },
    Pong,
    Leaderboard,
    Lobby,
    Say {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<String>,
    },
    /// Asks for the links that lead to this table.
    Links,
    /// Seats computer players at this table.
    Bot {
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        strategy: Option<String>,
    },
    Leave,
    Bye,

    Pair {
        #[serde(skip_serializing_if = "Option::is_none")]
        room: Option<String>,
        /// When the pair is over, go back to the lobby and stay connected.
        #[serde(skip_serializing_if = "Option::is_none")]
        stay: Option<bool>,
    },
    Move {
        row: i64,
        col: i64,
        #[serde(skip_serializing_if = "Option::is_none")]
        ply: Option<i64>,
    },
    Replay {
        yes: bool,
    },

    Create {
        name: String,
    },
    Join {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        /// To the host's question.
        #[serde(skip_serializing_if = "Option::is_none")]
        answer: Option<String>,
        /// Only this class, and no later one of the same name.
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<GameId>,
    },
    Watch {
        name: String,
    },
    Ready,
    /// Has either a `value` or the `text` that a person typed.
    Guess {
        round: i64,
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    /// A student corrects their answer to the host's question.
    Answer {
        text: String,
    },
    /// After a 2/3 game, sits down with those of its players who ask too.
    Again,

    Host {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        rounds: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        fraction: Option<(i64, i64)>,
        #[serde(skip_serializing_if = "Option::is_none")]
        statistic: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ask: Option<String>,
    },
    Next {
        #[serde(skip_serializing_if = "Option::is_none")]
        fraction: Option<(i64, i64)>,
        #[serde(skip_serializing_if = "Option::is_none")]
        statistic: Option<String>,
    },
    Close,
    /// Ends the class as `leave` does, but the host sees the end too.
    End,
    Configure {
        #[serde(skip_serializing_if = "Option::is_none")]
        locked: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        chat: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        names: Option<bool>,
    },
    Students,
    Remove {
        players: Vec<PlayerId>,
    },

    Picks {
        round: i64,
        /// By default, the class that this connection hosts or last hosted.
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<GameId>,
    },
    /// Asks for the classes that this player has hosted.
    Classes,
    Debrief {
        game: GameId,
    },
    /// Asks for the part of a class's file that starts at `offset`. At 0 the file is made anew.
    Export {
        game: GameId,
        format: Format,
        #[serde(skip_serializing_if = "Option::is_none")]
        offset: Option<usize>,
    },
}

impl ClientMessage {
    /// Whether it is one of the controls of a running class.
    pub fn is_for_hosts(&self) -> bool {
        use ClientMessage::{Close, Configure, End, Next, Remove, Students};
        matches!(self, Next { .. } | Close | End | Configure { .. } | Students | Remove { .. })
    }

    pub fn guess(round: u32, pick: Guess) -> Self {
        Self::Guess { round: round.into(), value: Some(pick.value().into()), text: None }
    }
}

/// A request with a number of the client's choosing, which its `error` repeats.
#[derive(Debug, Serialize)]
pub struct Numbered<'a> {
    #[serde(flatten)]
    pub request: &'a ClientMessage,
    pub id: u64,
}
