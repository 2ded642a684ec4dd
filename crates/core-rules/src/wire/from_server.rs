use super::{
    FilePart, JoinLink, Leaderboard, Listing, LobbyView, Progress, Series, Student, TableView,
};
use crate::class::{ClassResult, Debrief, Lesson, Options, RoundSummary};
use crate::tictactoe::{Board, Mark};
use crate::twothirds::{Guess, Pick, RoundResult, Rule, Warnings};
use crate::{GameId, GameName, Outcome, Player, Refusal, Text, Ticket};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::ops::Not;

/// An answer or an event. Deserializing checks every name and cleans all other text, so a client
/// may print whatever it finds in one. The large ones are boxed, so that a board is cheap to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    Greeting {
        protocol: u32,
        server: Text,
        heartbeat_ms: u64,
    },
    /// The last message in the clear. The client's TLS handshake follows.
    Secure,
    About {
        #[serde(flatten)]
        listing: Listing,
        ask: Option<Text>,
    },
    Welcome {
        player: Player,
        ticket: Option<Ticket>,
        seated: bool,
    },
    Leaderboard(Leaderboard),
    Lobby(LobbyView),
    /// To those in the lobby: there is a new game.
    Opened(Listing),
    Ping,
    Chat {
        player: Player,
        text: Text,
        private: bool,
        to: Option<Player>,
        /// From the host of the class in which it was said.
        #[serde(default, skip_serializing_if = "Not::not")]
        host: bool,
    },
    Links {
        links: Vec<JoinLink>,
    },
    Goodbye {
        reason: Reason,
    },
    Error {
        #[serde(flatten)]
        refusal: Refusal,
        /// The request's own, if it had one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(type = "unknown"))]
        id: Option<Value>,
    },

    Waiting {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        room: Option<GameName>,
    },
    Match {
        game: GameId,
        partner: Player,
        symbol: Mark,
    },
    Board {
        cells: Board,
        turn: Option<Mark>,
        ply: u8,
        ms_left: Option<u64>,
        /// The cells of any three in a row, counted from 0.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        line: Vec<u8>,
    },
    MatchOver {
        game: GameId,
        outcome: Outcome,
        winner: Option<Player>,
        saved: bool,
        ms_left: u64,
        series: Series,
    },
    /// In place of a goodbye, for a watcher and for one who asked to stay.
    PairOver {
        reason: Reason,
    },

    Table(TableView),
    Joined {
        player: Player,
    },
    Left {
        player: Player,
    },
    Round {
        game: GameId,
        round: u32,
        ms_left: Option<u64>,
        #[serde(flatten)]
        rule: Rule,
        #[serde(flatten)]
        warnings: Warnings,
    },
    Guessed {
        round: u32,
        value: Guess,
        /// Only in a class, whose picks are saved one by one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        saved: Option<bool>,
    },
    RoundResult(RoundResult),
    GameOver {
        game: GameId,
        winner: Option<Player>,
        reason: Outcome,
        saved: bool,
        /// A class's closed rounds.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rounds: Option<Vec<RoundSummary>>,
    },

    Progress(Progress),
    Configured(Options),
    Students {
        students: Vec<Student>,
    },
    /// To a student whom the host has removed, and who is now in the lobby.
    Removed {
        game: GameId,
    },
    ClassResult {
        #[serde(flatten)]
        result: Box<ClassResult>,
        saved: bool,
    },

    Picks {
        game: GameId,
        round: u32,
        picks: Vec<Pick>,
    },
    Classes {
        classes: Vec<Lesson>,
    },
    Debrief(Box<Debrief>),
    Export(FilePart),
}

impl From<Refusal> for ServerMessage {
    fn from(refusal: Refusal) -> Self {
        Self::Error { refusal, id: None }
    }
}

impl ServerMessage {
    /// Corrects a message that says `saved`, for when the disk has failed.
    pub fn mark_unsaved(&mut self) {
        match self {
            Self::MatchOver { saved, .. }
            | Self::Guessed { saved: Some(saved), .. }
            | Self::GameOver { saved, .. }
            | Self::ClassResult { saved, .. } => *saved = false,
            _ => {}
        }
    }

    /// Every player whose name a client would show.
    pub fn players_mut(&mut self) -> Vec<&mut Player> {
        match self {
            Self::Match { partner: player, .. }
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
            Self::Students { students } => {
                students.iter_mut().map(|student| &mut student.player).collect()
            }
            Self::ClassResult { result, .. } => result.winners.iter_mut().collect(),
            Self::Debrief(debrief) => {
                debrief.rounds.iter_mut().flat_map(|round| &mut round.winners).collect()
            }
            _ => Vec::new(),
        }
    }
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
    Shutdown,
    /// The code of this player's game or connection failed.
    Crash,
    /// A reason from a later server. It is a goodbye all the same.
    #[serde(other)]
    Unknown,
}
