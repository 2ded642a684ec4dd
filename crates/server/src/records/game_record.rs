//! One game as it is kept. The JSON form of these types is part of the database's format.

use super::Timestamp;
use core_rules::tictactoe::Mark;
use core_rules::twothirds::{Fraction, Pick};
use core_rules::{Ending, GameId, GameName, Kind, Outcome, Player, PlayerId};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct GameRecord {
    pub id: GameId,
    pub name: Option<GameName>,
    pub started: Timestamp,
    pub duration_ms: u64,
    /// In order of arrival, so O before X. Empty for a class, whose students come and go.
    pub players: Vec<Player>,
    pub ending: Ending,
    pub play: Play,
}

/// What the players did: enough to run the rules again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Play {
    /// Each move is a row and a column.
    TicTacToe {
        opener: Mark,
        moves: Vec<(u8, u8)>,
    },
    TwoThirds {
        rounds: Vec<RoundRecord>,
    },
    Class {
        host: Player,
        fraction: Fraction,
        /// The closed rounds. The database has a row for each, written as it closes.
        #[serde(skip)]
        rounds: Vec<Arc<[Pick]>>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoundRecord {
    pub picks: Vec<Pick>,
    /// Who left while the round was open.
    pub left: Vec<PlayerId>,
    /// False if the game ended first, so that the picks were never scored.
    pub closed: bool,
}

impl GameRecord {
    pub fn kind(&self) -> Kind {
        match self.play {
            Play::TicTacToe { .. } => Kind::TicTacToe,
            Play::TwoThirds { .. } => Kind::TwoThirds,
            Play::Class { .. } => Kind::Class,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.ending.outcome != Outcome::Running
    }

    /// The winner, if the win counts on the leaderboard. A guest's does not.
    pub fn ranked_winner(&self) -> Option<PlayerId> {
        self.ending.winner.as_ref().filter(|winner| !winner.is_guest()).map(|winner| winner.id)
    }

    /// The players or, for a class, the students who picked in any round.
    pub fn participants(&self) -> Cow<'_, [Player]> {
        let Play::Class { rounds, .. } = &self.play else { return Cow::from(&self.players) };
        let picks = rounds.iter().flat_map(|picks| picks.iter());
        let by_id: BTreeMap<_, _> = picks.map(|pick| (pick.player.id, &pick.player)).collect();
        by_id.into_values().cloned().collect()
    }

    /// One sentence on how the game ended.
    pub fn summary(&self) -> String {
        let how = match self.ending.outcome {
            Outcome::Win => "won",
            Outcome::Draw => "drawn",
            Outcome::Timeout => "ended by a time-out",
            Outcome::Abandoned if self.ending.winner.is_some() => {
                "left to its last player, and won"
            }
            Outcome::Abandoned => "abandoned",
            Outcome::AllOut => "lost by all",
            Outcome::ZeroRule => "ended by the zero rule, and won",
            Outcome::Stalemate if self.ending.winner.is_some() => "a stalemate, won on points",
            Outcome::Stalemate => "a stalemate",
            Outcome::Finished => "played to its last round",
            Outcome::Running => "still running at its last closed round",
            Outcome::Shutdown => "cut short by shutdown",
            Outcome::Crash => "cut short by a crash",
        };
        let name = self.name.as_ref().map_or(String::new(), |name| format!(" \"{name}\""));
        let by =
            self.ending.winner.as_ref().map_or(String::new(), |winner| format!(" by {winner}"));
        format!("Game {} ({}{name}) was {how}{by}.", self.id, self.kind())
    }
}
