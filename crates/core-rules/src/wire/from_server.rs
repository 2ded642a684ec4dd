use super::{Leaderboard, LobbyView, TableView};
use crate::class::{ClassResult, RoundSummary};
use crate::tictactoe::{Board, Mark};
use crate::twothirds::{Guess, Pick, RoundResult};
use crate::{GameId, Outcome, Player, Refusal, Text, Ticket};
use serde::{Deserialize, Serialize};

/// An answer or an event. Deserializing checks every name and cleans all other text, so a client
/// may print whatever it finds in one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    Greeting {
        protocol: u32,
        server: Text,
        heartbeat_ms: u64,
    },
    Welcome {
        player: Player,
        ticket: Option<Ticket>,
        seated: bool,
    },
    Leaderboard(Leaderboard),
    Lobby(LobbyView),
    Ping,
    Chat {
        player: Player,
        text: Text,
        private: bool,
        to: Option<Player>,
    },
    Goodbye {
        reason: Reason,
    },
    Error(Refusal),

    Waiting,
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
    },
    MatchOver {
        game: GameId,
        outcome: Outcome,
        winner: Option<Player>,
        saved: bool,
        ms_left: u64,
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
    },
    Guessed {
        round: u32,
        value: Guess,
    },
    RoundResult(RoundResult),
    GameOver {
        game: GameId,
        winner: Option<Player>,
        reason: Outcome,
        saved: bool,
        /// A class's closed rounds.
        #[serde(skip_serializing_if = "Option::is_none")]
        rounds: Option<Vec<RoundSummary>>,
    },

    Progress {
        answered: usize,
        total: usize,
    },
    ClassResult {
        #[serde(flatten)]
        result: ClassResult,
        saved: bool,
    },
    Picks {
        game: GameId,
        round: u32,
        picks: Vec<Pick>,
    },
}

/// Why the server is about to close the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
