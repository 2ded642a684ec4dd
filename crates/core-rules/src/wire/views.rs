//! The larger messages: what a player sees of the lobby and of a game.

use crate::class::{ClassResult, RoundSummary};
use crate::twothirds::{Fraction, Guess, RoundResult};
use crate::{GameId, GameName, Kind, Player};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leaderboard {
    pub twothirds: Vec<Leader>,
    pub tictactoe: Vec<Leader>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leader {
    pub player: Player,
    pub wins: u64,
}

/// The lists are cut off at 100; the counts are not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LobbyView {
    pub games: Vec<Listing>,
    pub players: Vec<Player>,
    pub game_count: usize,
    pub player_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub name: GameName,
    pub kind: Kind,
    pub players: usize,
    /// Whether it can be joined.
    pub open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Player,
    Watcher,
    Host,
}

/// A game as it stands, for one person at it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum TableView {
    TwoThirds(TwoThirdsTable),
    Class(ClassTable),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TwoThirdsTable {
    pub name: GameName,
    pub role: Role,
    /// `None` before the start.
    pub game: Option<GameId>,
    pub players: Vec<Standing>,
    /// 0 before the start.
    pub round: u32,
    pub ms_left: Option<u64>,
    /// The receiver's own pick in the open round.
    pub guess: Option<Guess>,
    pub last_result: Option<RoundResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub player: Player,
    pub points: u8,
    pub ready: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassTable {
    pub name: GameName,
    pub role: Role,
    pub game: GameId,
    pub host: Player,
    /// How many students are in.
    pub players: usize,
    pub rounds: u32,
    pub fraction: Fraction,
    /// The open round or the last closed one; 0 before the first.
    pub round: u32,
    pub open: bool,
    /// Always `None`: the host keeps the time.
    pub ms_left: Option<u64>,
    pub guess: Option<Guess>,
    pub last_result: Option<ClassResult>,
    pub trend: Vec<RoundSummary>,
    /// For the host alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Player>,
}
