//! What games hand to the recorder, and what reports get back. `stored` has the form on disk.

use super::Timestamp;
use core_rules::class::{Class, Edit, Header};
use core_rules::tictactoe::{Cell, Mark};
use core_rules::twothirds::Pick;
use core_rules::{Ending, GameId, GameName, Kind, Outcome, Player, PlayerId, Ticket};
use std::borrow::Cow;
use std::fmt;

/// One thing to save, wholly or not at all.
#[derive(Debug)]
pub enum Change {
    /// A game at a table has ended.
    Game(Box<GameRecord>),
    Class(GameId, Vec<Edit>),
    DeleteClass(GameId),
    Ticket(Ticket),
    Rank(PlayerId, Rank),
    /// All that can still be claimed.
    Invitations(Vec<Invitation>),
    OnlyClasses(bool),
}

/// What a ticket may do. Each may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Player,
    /// Opens classes.
    Host,
    /// Owns every class, and invites hosts.
    Operator,
}

#[derive(Clone, Debug)]
pub struct Invitation {
    pub key_hash: [u8; 32],
    /// An assistant's class. `None` makes a host.
    pub game: Option<GameId>,
    pub expires_ms: i64,
}

impl Change {
    pub fn game_id(&self) -> Option<GameId> {
        match *self {
            Self::Game(ref record) => Some(record.id),
            Self::Class(game, _) | Self::DeleteClass(game) => Some(game),
            Self::Ticket(_) | Self::Rank(..) | Self::Invitations(_) | Self::OnlyClasses(_) => None,
        }
    }

    /// Whether it counts as saved only once the log has it too, and any repair is done.
    pub fn touches_log(&self) -> bool {
        let edit_does = |edit: &Edit| match edit {
            Edit::Header(header) => !header.is_running(),
            Edit::Member(member) => member.is_erased(),
            Edit::List(_) => true,
            Edit::Pick { .. } | Edit::Reason { .. } => false,
        };
        match self {
            Self::Game(_) | Self::DeleteClass(_) => true,
            Self::Class(_, edits) => edits.iter().any(edit_does),
            Self::Ticket(_) | Self::Rank(..) | Self::Invitations(_) | Self::OnlyClasses(_) => false,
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
    Class(Box<Class>),
}

#[derive(Clone, Debug)]
pub struct RoundRecord {
    pub picks: Vec<Pick>,
    /// Who left while the round was open.
    pub left: Vec<PlayerId>,
    /// False if the game ended first, so that the picks were never scored.
    pub closed: bool,
}

impl From<Class> for GameRecord {
    fn from(class: Class) -> Self {
        let Header { id, started_ms, duration_ms, outcome, .. } = *class.header();
        Self {
            id,
            name: Some(class.header().name.clone()),
            started: Timestamp(started_ms),
            duration_ms,
            players: Vec::new(),
            ending: Ending::without_winner(outcome),
            play: Play::Class(Box::new(class)),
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

    pub fn is_finished(&self) -> bool {
        self.ending.outcome != Outcome::Running
    }

    /// The winner, if the win counts on the leaderboard. A guest's or a bot's does not.
    pub fn ranked_winner(&self) -> Option<&Player> {
        self.ending.winner.as_ref().filter(|winner| !winner.is_guest() && !winner.bot)
    }

    /// The players or, for a class, the students who picked in any round.
    pub fn participants(&self) -> Cow<'_, [Player]> {
        match &self.play {
            Play::Class(class) => {
                let rounds = class.closed_rounds();
                let picked =
                    |player: &&Player| rounds.iter().any(|it| it.pick_of(player.id).is_some());
                class.students().map(|member| &member.player).filter(picked).cloned().collect()
            }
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
