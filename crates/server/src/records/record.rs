//! What games hand to the recorder, and what reports get back. `stored` has the form on disk.

use super::Timestamp;
use core_rules::class::{Lesson, Member, Snapshot};
use core_rules::tictactoe::{Cell, Mark};
use core_rules::twothirds::{Guess, Pick};
use core_rules::{Ending, GameId, GameName, Kind, Outcome, Player, PlayerId};
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

/// One thing to save.
#[derive(Debug)]
pub enum Change {
    /// A game that has ended, or a class as it stands. Its members and open picks are not taken
    /// from this: each is saved as it comes.
    Game(Arc<GameRecord>),
    Member(GameId, Box<Member>),
    Pick {
        game: GameId,
        round: u32,
        student: PlayerId,
        guess: Guess,
    },
    /// A class that never had a student leaves no record.
    Discard(GameId),
}

impl Change {
    pub fn game(record: GameRecord) -> Self {
        Self::Game(Arc::new(record))
    }

    pub fn game_id(&self) -> GameId {
        match *self {
            Self::Game(ref record) => record.id,
            Self::Member(game, _) | Self::Pick { game, .. } | Self::Discard(game) => game,
        }
    }

    pub fn finished_game(&self) -> Option<&GameRecord> {
        match self {
            Self::Game(record) if record.is_finished() => Some(record),
            _ => None,
        }
    }
}

#[derive(Debug)]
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
#[derive(Debug)]
pub enum Play {
    TicTacToe { opener: Mark, moves: Vec<Cell> },
    TwoThirds { rounds: Vec<RoundRecord> },
    Class(Box<Snapshot>),
}

#[derive(Clone, Debug)]
pub struct RoundRecord {
    pub picks: Vec<Pick>,
    /// Who left while the round was open.
    pub left: Vec<PlayerId>,
    /// False if the game ended first, so that the picks were never scored.
    pub closed: bool,
}

/// A record that is known to be a class's.
#[derive(Clone, Copy)]
pub struct ClassRecord<'a> {
    pub record: &'a GameRecord,
    pub name: &'a GameName,
    pub class: &'a Snapshot,
}

impl ClassRecord<'_> {
    pub fn lesson(self) -> Lesson {
        Lesson {
            game: self.record.id,
            name: self.name.clone(),
            started_ms: self.record.started.0,
            outcome: self.record.ending.outcome,
            round_count: self.class.closed.len(),
        }
    }
}

impl GameRecord {
    pub fn kind(&self) -> Kind {
        match self.play {
            Play::TicTacToe { .. } => Kind::TicTacToe,
            Play::TwoThirds { .. } => Kind::TwoThirds,
            Play::Class(_) => Kind::Class,
        }
    }

    pub fn as_class(&self) -> Option<ClassRecord<'_>> {
        let Play::Class(class) = &self.play else { return None };
        Some(ClassRecord { record: self, name: self.name.as_ref()?, class })
    }

    pub fn is_finished(&self) -> bool {
        self.ending.outcome != Outcome::Running
    }

    /// The winner, if the win counts on the leaderboard. A guest's or a bot's does not.
    pub fn ranked_winner(&self) -> Option<PlayerId> {
        let winner = self.ending.winner.as_ref()?;
        (!winner.is_guest() && !winner.bot).then_some(winner.id)
    }

    /// The players or, for a class, the students who picked in any round.
    pub fn participants(&self) -> Cow<'_, [Player]> {
        match &self.play {
            Play::Class(class) => class.those_who_picked().into(),
            _ => Cow::from(&self.players),
        }
    }
}

/// One sentence on how the game ended.
impl fmt::Display for GameRecord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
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
            Outcome::Finished => "played to its end",
            Outcome::Running => "still running when this was read",
            Outcome::Shutdown => "cut short by shutdown",
            Outcome::Crash => "cut short by a crash",
        };
        write!(f, "Game {} ({}", self.id, self.kind())?;
        if let Some(name) = &self.name {
            write!(f, " \"{name}\"")?;
        }
        match &self.ending.winner {
            Some(winner) => write!(f, ") was {how} by {winner}."),
            None => write!(f, ") was {how}."),
        }
    }
}
