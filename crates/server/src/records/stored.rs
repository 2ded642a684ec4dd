//! The JSON and the words in the database. These types are its format: they share nothing with the
//! wire, and a change to one needs a migration.

use super::{Play, Rank, RoundRecord};
use anyhow::{Context, Result, bail, ensure};
use core_rules::bot::Strategy;
use core_rules::class::{Header, Options, Plan, RoundHeader, Status};
use core_rules::tictactoe::{Cell, Mark};
use core_rules::twothirds::{Fraction, Guess, Pick, Rule, Statistic};
use core_rules::{Kind, Nickname, Outcome, Player, PlayerId, Role};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Not;

/// How each value of an enum is spelt.
pub trait Word: Sized {
    fn word(&self) -> &'static str;
    fn read(word: &str) -> Result<Self>;
}

/// `word` is a `match`, so a new variant does not compile until it is listed here.
macro_rules! words {
    ($($enum:ty { $($variant:ident: $word:literal),* })*) => {$(
        impl Word for $enum {
            fn word(&self) -> &'static str {
                match self { $(Self::$variant => $word),* }
            }

            fn read(word: &str) -> Result<Self> {
                match word {
                    $($word => Ok(Self::$variant),)*
                    _ => bail!("{word:?} is no known word"),
                }
            }
        }
    )*};
}

words! {
    Kind { TicTacToe: "tictactoe", TwoThirds: "twothirds", Class: "class" }
    Outcome {
        Win: "win", Draw: "draw", Timeout: "timeout", Abandoned: "abandoned", AllOut: "all_out",
        ZeroRule: "zero_rule", Stalemate: "stalemate", Finished: "finished", Running: "running",
        Shutdown: "shutdown", Crash: "crash"
    }
    Mark { O: "O", X: "X" }
    Statistic { Mean: "mean", Median: "median", Maximum: "maximum" }
    Status { In: "in", Left: "left", Replaced: "replaced", Removed: "removed" }
    Role { Player: "student", Host: "host", Watcher: "watcher" }
    Rank { Player: "player", Host: "host", Operator: "operator" }
}

#[derive(Serialize, Deserialize)]
pub struct StoredPlayer<'a> {
    pub id: u64,
    #[serde(borrow)]
    pub nickname: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub bot: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredPick<'a> {
    #[serde(borrow)]
    player: StoredPlayer<'a>,
    guess: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredPlay<'a> {
    /// Each move is a row and a column.
    TicTacToe {
        opener: &'a str,
        moves: Vec<(u8, u8)>,
    },
    TwoThirds {
        rounds: Vec<StoredRound<'a>>,
    },
    /// Its members and picks are in tables of their own.
    Class(Box<StoredClass<'a>>),
}

#[derive(Serialize, Deserialize)]
struct StoredRound<'a> {
    #[serde(borrow)]
    picks: Vec<StoredPick<'a>>,
    left: Vec<u64>,
    closed: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredClass<'a> {
    #[serde(borrow)]
    host: StoredPlayer<'a>,
    rounds: Option<u32>,
    ask: Option<String>,
    note: Option<String>,
    #[serde(default)]
    decimals: bool,
    #[serde(default)]
    reasons: bool,
    group_size: Option<u32>,
    until_ms: Option<i64>,
    locked: bool,
    chat: bool,
    names: bool,
    #[serde(default)]
    levels: bool,
    next: StoredRule<'a>,
    message: Option<String>,
    played: Vec<StoredClassRound<'a>>,
    /// The last of `played` has yet to be closed.
    is_open: bool,
    #[serde(default)]
    group_count: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredClassRound<'a> {
    #[serde(borrow)]
    rule: StoredRule<'a>,
    #[serde(default)]
    reopened: bool,
    waits_for_host: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredRule<'a> {
    fraction: (u32, u32),
    statistic: &'a str,
}

pub fn write_players(players: &[Player]) -> Result<String> {
    Ok(serde_json::to_string(&Vec::from_iter(players.iter().map(StoredPlayer::new)))?)
}

pub fn read_players(json: &str) -> Result<Vec<Player>> {
    serde_json::from_str::<Vec<StoredPlayer>>(json)?.iter().map(StoredPlayer::read).collect()
}

pub fn write_play(play: &Play) -> Result<String> {
    let stored = match play {
        Play::TicTacToe { opener, moves } => StoredPlay::TicTacToe {
            opener: opener.word(),
            moves: moves.iter().map(|cell| (cell.row(), cell.col())).collect(),
        },
        Play::TwoThirds { rounds } => {
            StoredPlay::TwoThirds { rounds: rounds.iter().map(StoredRound::new).collect() }
        }
        Play::Class(class) => return write_header(class.header()),
    };
    Ok(serde_json::to_string(&stored)?)
}

/// Of a game at a table.
pub fn read_play(json: &str) -> Result<Play> {
    Ok(match serde_json::from_str(json)? {
        StoredPlay::TicTacToe { opener, moves } => {
            let cells = moves.into_iter().map(|(row, col)| Cell::new(row.into(), col.into()));
            Play::TicTacToe { opener: Word::read(opener)?, moves: cells.collect::<Result<_, _>>()? }
        }
        StoredPlay::TwoThirds { rounds } => {
            Play::TwoThirds { rounds: rounds.iter().map(StoredRound::read).collect::<Result<_>>()? }
        }
        StoredPlay::Class(_) => bail!("its kind and its moves do not match"),
    })
}

pub fn write_header(header: &Header) -> Result<String> {
    Ok(serde_json::to_string(&StoredPlay::Class(Box::new(StoredClass::new(header))))?)
}

/// The parts of a [`Header`] that have no column, in the order of its fields.
pub type ClassParts = (Plan, Options, Vec<RoundHeader>, bool, u32);

pub fn read_class(json: &str) -> Result<ClassParts> {
    match serde_json::from_str(json)? {
        StoredPlay::Class(class) => class.read(),
        _ => bail!("its kind and its moves do not match"),
    }
}

pub fn write_strategy(strategy: Strategy) -> String {
    match strategy {
        Strategy::Random | Strategy::Casual | Strategy::Perfect => "random".into(),
        Strategy::Adaptive => "adaptive".into(),
        Strategy::Level(level) => format!("level-{level}"),
    }
}

pub fn read_strategy(word: &str) -> Result<Strategy> {
    Ok(match word {
        "random" => Strategy::Random,
        "adaptive" => Strategy::Adaptive,
        _ => Strategy::Level(word.trim_start_matches("level-").parse()?),
    })
}

impl<'a> StoredPlayer<'a> {
    fn new(player: &'a Player) -> Self {
        let nickname = player.nickname.as_ref().map(|nickname| nickname.as_str().into());
        Self { id: player.id.0, nickname, bot: player.bot }
    }

    pub fn read(&self) -> Result<Player> {
        let nickname = self.nickname.as_deref().map(Nickname::accepted_earlier).transpose()?;
        Ok(Player { bot: self.bot, ..Player::new(PlayerId(self.id), nickname) })
    }
}

impl<'a> StoredPick<'a> {
    fn new(pick: &'a Pick) -> Self {
        Self { player: StoredPlayer::new(&pick.player), guess: pick.guess.rounded() }
    }

    fn read(&self) -> Result<Pick> {
        let guess = u32::from(self.guess).checked_mul(1_000_000).and_then(Guess::from_millionths);
        Ok(Pick { player: self.player.read()?, guess: guess.context("a pick is out of range")? })
    }
}

impl<'a> StoredRound<'a> {
    fn new(round: &'a RoundRecord) -> Self {
        Self {
            picks: round.picks.iter().map(StoredPick::new).collect(),
            left: round.left.iter().map(|id| id.0).collect(),
            closed: round.closed,
        }
    }

    fn read(&self) -> Result<RoundRecord> {
        Ok(RoundRecord {
            picks: self.picks.iter().map(StoredPick::read).collect::<Result<_>>()?,
            left: self.left.iter().copied().map(PlayerId).collect(),
            closed: self.closed,
        })
    }
}

impl StoredRule<'_> {
    fn new(rule: Rule) -> Self {
        Self { fraction: rule.fraction.parts(), statistic: rule.statistic.word() }
    }

    fn read(&self) -> Result<Rule> {
        let fraction = Fraction::accepted_earlier(self.fraction.0, self.fraction.1);
        let fraction = fraction.context("a fraction has no denominator")?;
        Ok(Rule { fraction, statistic: Word::read(self.statistic)? })
    }
}

impl<'a> StoredClass<'a> {
    fn new(header: &'a Header) -> Self {
        // With no `..`, a new field does not compile until it is stored.
        let Plan { host, rounds, ask, note, decimals, reasons, group_size, until_ms } =
            &header.plan;
        let Options { locked, chat, names, levels, next, message } = &header.options;
        let round = |&RoundHeader { rule, reopened, waits_for_host }| StoredClassRound {
            rule: StoredRule::new(rule),
            reopened,
            waits_for_host,
        };
        Self {
            host: StoredPlayer::new(host),
            rounds: *rounds,
            ask: ask.as_ref().map(ToString::to_string),
            note: note.as_ref().map(ToString::to_string),
            decimals: *decimals,
            reasons: *reasons,
            group_size: *group_size,
            until_ms: *until_ms,
            locked: *locked,
            chat: *chat,
            names: *names,
            levels: *levels,
            next: StoredRule::new(*next),
            message: message.as_ref().map(ToString::to_string),
            played: header.rounds.iter().map(round).collect(),
            is_open: header.is_open,
            group_count: header.group_count,
        }
    }

    fn read(self) -> Result<ClassParts> {
        let Self { rounds, decimals, reasons, group_size, until_ms, .. } = self;
        let Self { locked, chat, names, levels, .. } = self;
        ensure!(!self.is_open || !self.played.is_empty(), "its open round is missing");
        let round =
            |&StoredClassRound { ref rule, reopened, waits_for_host }: &StoredClassRound| {
                Ok(RoundHeader { rule: rule.read()?, reopened, waits_for_host })
            };
        let played = self.played.iter().map(round).collect::<Result<_>>()?;
        let (host, ask, note) =
            (self.host.read()?, self.ask.map(Into::into), self.note.map(Into::into));
        let plan = Plan { host, rounds, ask, note, decimals, reasons, group_size, until_ms };
        let (next, message) = (self.next.read()?, self.message.map(Into::into));
        let options = Options { locked, chat, names, levels, next, message };
        Ok((plan, options, played, self.is_open, self.group_count))
    }
}
