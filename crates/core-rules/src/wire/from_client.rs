use crate::GameId;
use serde::{Deserialize, Serialize};

/// A request. Its fields are plain strings and numbers, so that the server can refuse a bad one
/// with the code that says what is wrong with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientMessage {
    Hello {
        #[serde(skip_serializing_if = "Option::is_none")]
        nickname: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ticket: Option<String>,
    },
    Pong,
    Leaderboard,
    Lobby,
    Say {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<String>,
    },
    Leave,
    Bye,

    Pair,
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
    },
    Watch {
        name: String,
    },
    Ready,
    Guess {
        round: i64,
        value: i64,
    },

    Host {
        name: String,
        rounds: i64,
        #[serde(skip_serializing_if = "Option::is_none")]
        fraction: Option<(i64, i64)>,
    },
    Next,
    Close,
    Picks {
        round: i64,
        /// By default, the class that this connection hosts or last hosted.
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<GameId>,
    },
}
