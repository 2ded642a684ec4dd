use crate::export::Format;
use crate::twothirds::Guess;
use crate::{GameId, PlayerId};
use serde::{Deserialize, Serialize};
use serde_json::Number;

/// A request. Its fields are plain strings and numbers, so that the server can refuse a bad one
/// with the cause. A field that is `null` counts as left out. `docs/protocol.md` explains each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "type", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum ClientMessage {
    Secure,
    About { name: String },
    Hello(Hello),
    Pong,
    Leaderboard,
    Lobby,
    Say { text: String, to: Option<String> },
    Links,
    Bot { count: Option<i64>, strategy: Option<String> },
    Leave,
    Bye,
    Enter { name: Option<String>, game: Option<GameId>, watch: Option<bool> },

    // Tic-tac-toe.
    Pair { room: Option<String>, stay: Option<bool>, new: Option<bool> },
    Move { row: i64, col: i64, ply: Option<i64> },
    Replay { yes: bool },

    // Guess 2/3. A class has `join`, `watch` and `guess` too.
    Create { name: String },
    Join { name: Option<String>, answer: Option<String>, game: Option<GameId> },
    Watch { name: String },
    Ready,
    Guess { round: i64, value: Option<Number>, text: Option<String> },
    Skip,
    Again,

    // A class's students.
    Attend { game: GameId },
    Answer { text: String },
    Reason { round: u32, text: String },

    // Its hosts.
    Host(Box<HostRequest>),
    Next { fraction: Option<(i64, i64)>, statistic: Option<String> },
    Close,
    Reopen,
    TakeBack,
    End,
    Configure(Box<ConfigureRequest>),
    Students { offset: Option<usize>, search: Option<String> },
    Remove { players: Option<Vec<PlayerId>>, bots: Option<bool> },
    Restore { players: Vec<PlayerId> },
    Quote { round: u32, player: PlayerId, text: String, shown: bool },
    ClassList { column: Option<usize> },

    // Its record.
    Classes { search: Option<String>, offset: Option<usize>, joined: Option<bool> },
    Debrief { game: GameId },
    Picks { game: GameId, round: i64, offset: Option<usize> },
    Reasons { game: GameId, round: i64, from: Option<u8>, to: Option<u8>, offset: Option<usize> },
    Export { game: GameId, format: Format, anonymous: Option<bool>, offset: Option<usize> },
    Erase { game: Option<GameId>, players: Vec<PlayerId> },
    Delete { game: GameId },
    Credit { games: Vec<GameId>, gradebook: Option<bool>, column: Option<usize> },
    Upload { offset: usize, data: String },
    Download { offset: usize },

    // The server.
    Invite { game: Option<GameId> },
    Claim { key: String },
    OnlyClasses { on: bool },
    LetIn,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Hello {
    pub nickname: Option<String>,
    pub ticket: Option<String>,
    pub bot: Option<bool>,
    /// A browser's secret name for one of its tabs.
    pub tab: Option<String>,
    /// The tab is coming back by itself, and must not take the ticket from another.
    pub resume: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct HostRequest {
    pub name: String,
    pub rounds: Option<i64>,
    pub fraction: Option<(i64, i64)>,
    pub statistic: Option<String>,
    pub ask: Option<String>,
    pub note: Option<String>,
    pub names: Option<bool>,
    pub decimals: Option<bool>,
    pub reasons: Option<bool>,
    pub group_size: Option<i64>,
    pub until_ms: Option<i64>,
}

/// What is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ConfigureRequest {
    pub locked: Option<bool>,
    pub chat: Option<bool>,
    pub names: Option<bool>,
    pub levels: Option<bool>,
    pub fraction: Option<(i64, i64)>,
    pub statistic: Option<String>,
    pub message: Option<String>,
    pub until_ms: Option<i64>,
}

impl ClientMessage {
    pub fn guess(round: u32, pick: Guess) -> Self {
        let value = pick.as_whole().map(Number::from).or_else(|| Number::from_f64(pick.value()));
        Self::Guess { round: round.into(), value, text: None }
    }
}

/// A request with a number of the client's choosing, which its reply repeats.
#[derive(Debug, Serialize)]
pub struct Numbered<'a> {
    #[serde(flatten)]
    pub request: &'a ClientMessage,
    pub id: u64,
}
