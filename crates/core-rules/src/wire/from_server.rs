use super::{
    About, FilePart, JoinLink, Leaderboard, Listing, LobbyView, Page, Place, Progress, ReasonRow,
    Series, Student, TableView,
};
use crate::class::{ClassResult, ClassSummary, Debrief, Options, RoundSummary};
use crate::export::Format;
use crate::tictactoe::{Board, Mark};
use crate::twothirds::{Guess, Pick, RoundResult, Rule, Warnings};
use crate::{GameId, GameName, Outcome, Player, PlayerId, Problem, Refusal, Text, Ticket};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::Not;

/// A message as a client reads it, with the two fields that any may have.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Envelope {
    #[serde(flatten)]
    pub message: ServerMessage,
    /// Of the request that it is the reply to.
    #[cfg_attr(test, ts(optional, type = "unknown"))]
    pub id: Option<Value>,
    /// `Some(false)` if the disk has failed, so that a crash would undo what it tells.
    #[cfg_attr(test, ts(optional))]
    pub saved: Option<bool>,
}

/// A reply or an event; `docs/protocol.md` explains each. Deserializing checks every name and cleans
/// all other text, so a client may print whatever it finds in one. The large ones are boxed, so
/// that a board is cheap to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum ServerMessage {
    Greeting { protocol: u32, server: Text, heartbeat_ms: u64, page: Option<Text> },
    Secure,
    About(About),
    Welcome { player: Player, ticket: Option<Ticket>, seated: bool },
    Leaderboard(Leaderboard),
    Lobby(LobbyView),
    Opened(Listing),
    Ping,
    Chat {
        player: Player,
        text: Text,
        private: bool,
        to: Option<Player>,
        #[serde(default, skip_serializing_if = "Not::not")]
        host: bool,
    },
    Links { links: Vec<JoinLink> },
    Goodbye { reason: Reason },
    Error(Box<Problem>),
    Done,

    // For browsers.
    Place(Box<Place>),
    Away { player: Player, away: bool },
    Replaying { player: Player },
    Retract { players: Vec<PlayerId> },

    // Tic-tac-toe.
    Waiting {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        room: Option<GameName>,
    },
    Match {
        game: GameId,
        partner: Player,
        symbol: Mark,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        room: Option<GameName>,
        #[serde(default)]
        series: Series,
    },
    Board {
        cells: Board,
        turn: Option<Mark>,
        ply: u8,
        ms_left: Option<u64>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        line: Vec<u8>,
    },
    MatchOver { game: GameId, outcome: Outcome, winner: Option<Player>, ms_left: u64, series: Series },
    PairOver { reason: Reason },

    // Guess 2/3, at a table and in a class.
    Table(TableView),
    Joined { player: Player },
    Left { player: Player },
    Round {
        game: GameId,
        round: u32,
        ms_left: Option<u64>,
        #[serde(flatten)]
        rule: Rule,
        #[serde(flatten)]
        warnings: Warnings,
    },
    Guessed { round: u32, value: Guess },
    RoundResult(RoundResult),
    GameOver {
        game: GameId,
        winner: Option<Player>,
        reason: Outcome,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rounds: Option<Vec<RoundSummary>>,
    },

    // A class.
    Progress(Progress),
    Configured(Options),
    Reasoned { round: u32, text: Option<Text> },
    ClassResult(Box<ClassResult>),
    Removed { game: GameId, why: Removal },
    Students { #[serde(flatten)] page: Page, students: Vec<Student> },
    ClassList { count: usize, heading: Option<Text> },

    // Its record.
    Classes { #[serde(flatten)] page: Page, classes: Vec<ClassSummary> },
    Debrief(Box<Debrief>),
    Picks { game: GameId, round: u32, #[serde(flatten)] page: Page, picks: Vec<Pick> },
    Reasons { game: GameId, round: u32, #[serde(flatten)] page: Page, reasons: Vec<ReasonRow> },
    Export { game: GameId, format: Format, #[serde(flatten)] part: FilePart },
    Erased { classes: usize },
    Deleted { game: GameId },
    Credit { name: Text, size: usize, matched: usize, unmatched_count: usize, unmatched: Vec<Text> },
    Part(FilePart),

    // The server.
    Invitation { links: Vec<JoinLink> },
    Claimed { game: Option<GameId> },
    OnlyClasses { on: bool },
    Refusing,
}

impl From<Refusal> for ServerMessage {
    fn from(refusal: Refusal) -> Self {
        Self::Error(Box::new(refusal.into()))
    }
}

impl ServerMessage {
    /// Every player whose name a client would show.
    pub fn players_mut(&mut self) -> Vec<&mut Player> {
        match self {
            Self::Match { partner: player, .. }
            | Self::Away { player, .. }
            | Self::Replaying { player }
            | Self::Joined { player }
            | Self::Left { player } => vec![player],
            Self::Leaderboard(Leaderboard { twothirds, tictactoe }) => {
                twothirds.iter_mut().chain(tictactoe).map(|leader| &mut leader.player).collect()
            }
            Self::Lobby(lobby) => lobby.players.iter_mut().collect(),
            Self::Chat { player, to, .. } => [player].into_iter().chain(to).collect(),
            Self::MatchOver { winner, .. } | Self::GameOver { winner, .. } => {
                winner.iter_mut().collect()
            }
            Self::Table(table) => table.players_mut(),
            Self::RoundResult(result) => result.players_mut().collect(),
            Self::Progress(progress) => progress.latest.iter_mut().collect(),
            Self::Students { students, .. } => {
                students.iter_mut().map(|student| &mut student.player).collect()
            }
            Self::ClassResult(result) => result.winners.iter_mut().collect(),
            Self::Debrief(debrief) => {
                debrief.rounds.iter_mut().flat_map(|round| &mut round.winners).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Why someone attends a class no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Removal {
    Removed,
    /// Another device has their answer.
    Replaced,
    Erased,
    /// The class has been.
    Deleted,
}

/// Why the server is about to close the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    PartnerLeft,
    NoReplay,
    TimedOut,
    Replaced,
    Full,
    LineTooLong,
    GamesOff,
    Shutdown,
    /// The code of this player's game or connection failed.
    Crash,
    /// A reason from a later server. It is a goodbye all the same.
    #[serde(other)]
    Unknown,
}
