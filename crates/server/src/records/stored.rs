//! The JSON and the words in the database. These types are its format: they share nothing with the
//! wire, and a change to one needs a migration.

use super::{Play, RoundRecord};
use anyhow::{Context, Result, bail};
use core_rules::class::{OpenRound, Options, Plan, Snapshot, Status};
use core_rules::tictactoe::{Cell, Mark};
use core_rules::twothirds::{Fraction, Guess, Pick, Rule, Statistic};
use core_rules::{Kind, Nickname, Outcome, Player, PlayerId};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Not;

pub const KINDS: Words<Kind> = Words(&[
    (Kind::TicTacToe, "tictactoe"),
    (Kind::TwoThirds, "twothirds"),
    (Kind::Class, "class"),
]);
pub const OUTCOMES: Words<Outcome> = Words(&[
    (Outcome::Win, "win"),
    (Outcome::Draw, "draw"),
    (Outcome::Timeout, "timeout"),
    (Outcome::Abandoned, "abandoned"),
    (Outcome::AllOut, "all_out"),
    (Outcome::ZeroRule, "zero_rule"),
    (Outcome::Stalemate, "stalemate"),
    (Outcome::Finished, "finished"),
    (Outcome::Running, "running"),
    (Outcome::Shutdown, "shutdown"),
    (Outcome::Crash, "crash"),
]);
pub const STATUSES: Words<Status> =
    Words(&[(Status::In, "in"), (Status::Left, "left"), (Status::Removed, "removed")]);
const MARKS: Words<Mark> = Words(&[(Mark::O, "O"), (Mark::X, "X")]);
const STATISTICS: Words<Statistic> = Words(&[
    (Statistic::Mean, "mean"),
    (Statistic::Median, "median"),
    (Statistic::Maximum, "maximum"),
]);

/// How each value of an enum is spelt.
pub struct Words<T: 'static>(&'static [(T, &'static str)]);

impl<T: Copy + PartialEq> Words<T> {
    pub fn word(&self, value: T) -> &'static str {
        self.0.iter().find(|(known, _)| *known == value).expect("every value has a word").1
    }

    pub fn value(&self, word: &str) -> Result<T> {
        match self.0.iter().find(|(_, known)| *known == word) {
            Some(&(value, _)) => Ok(value),
            None => bail!("{word:?} is no known word"),
        }
    }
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
    Class(StoredClass<'a>),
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
    /// From round 1 on. The last holds for any later round.
    rules: Vec<StoredRule<'a>>,
    rounds: Option<u32>,
    ask: Option<String>,
    locked: bool,
    chat: bool,
    names: bool,
    open: Option<StoredOpenRound>,
}

#[derive(Serialize, Deserialize)]
struct StoredRule<'a> {
    fraction: (i64, i64),
    statistic: &'a str,
}

#[derive(Serialize, Deserialize)]
struct StoredOpenRound {
    waits_for_host: bool,
}

pub fn write_players(players: &[Player]) -> Result<String> {
    Ok(serde_json::to_string(&Vec::from_iter(players.iter().map(StoredPlayer::new)))?)
}

pub fn read_players(json: &str) -> Result<Vec<Player>> {
    serde_json::from_str::<Vec<StoredPlayer>>(json)?.iter().map(StoredPlayer::read).collect()
}

pub fn write_picks(picks: &[Pick]) -> Result<String> {
    Ok(serde_json::to_string(&Vec::from_iter(picks.iter().map(StoredPick::new)))?)
}

pub fn read_picks(json: &str) -> Result<Vec<Pick>> {
    serde_json::from_str::<Vec<StoredPick>>(json)?.iter().map(StoredPick::read).collect()
}

pub fn write_play(play: &Play) -> Result<String> {
    let stored = match play {
        Play::TicTacToe { opener, moves } => StoredPlay::TicTacToe {
            opener: MARKS.word(*opener),
            moves: moves.iter().map(|cell| (cell.row(), cell.col())).collect(),
        },
        Play::TwoThirds { rounds } => {
            StoredPlay::TwoThirds { rounds: rounds.iter().map(StoredRound::new).collect() }
        }
        Play::Class(class) => StoredPlay::Class(StoredClass::new(class)),
    };
    Ok(serde_json::to_string(&stored)?)
}

/// A class comes without its members and rounds, and with the rule of each round beside it.
pub fn read_play(json: &str) -> Result<(Play, Vec<Rule>)> {
    let play = match serde_json::from_str(json)? {
        StoredPlay::TicTacToe { opener, moves } => {
            let cells = moves.into_iter().map(|(row, col)| Cell::new(row.into(), col.into()));
            Play::TicTacToe {
                opener: MARKS.value(opener)?,
                moves: cells.collect::<Result<_, _>>()?,
            }
        }
        StoredPlay::TwoThirds { rounds } => {
            Play::TwoThirds { rounds: rounds.iter().map(StoredRound::read).collect::<Result<_>>()? }
        }
        StoredPlay::Class(class) => return class.read(),
    };
    Ok((play, Vec::new()))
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
        Self { player: StoredPlayer::new(&pick.player), guess: pick.guess.value() }
    }

    fn read(&self) -> Result<Pick> {
        Ok(Pick { player: self.player.read()?, guess: Guess::new(self.guess.into())? })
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

impl<'a> StoredClass<'a> {
    fn new(class: &'a Snapshot) -> Self {
        let rules = class.closed.iter().map(|round| round.rule()).chain([class.rule]);
        let stored_rule = |rule: Rule| StoredRule {
            fraction: rule.fraction.parts(),
            statistic: STATISTICS.word(rule.statistic),
        };
        Self {
            host: StoredPlayer::new(&class.plan.host),
            rules: rules.map(stored_rule).collect(),
            rounds: class.plan.rounds,
            ask: class.plan.ask.as_ref().map(ToString::to_string),
            locked: class.options.locked,
            chat: class.options.chat,
            names: class.options.names,
            open: class
                .open
                .as_ref()
                .map(|open| StoredOpenRound { waits_for_host: open.waits_for_host }),
        }
    }

    fn read(self) -> Result<(Play, Vec<Rule>)> {
        let mut rules = Vec::new();
        for rule in &self.rules {
            let fraction = Fraction::try_from(rule.fraction)?;
            rules.push(Rule { fraction, statistic: STATISTICS.value(rule.statistic)? });
        }
        let open = self.open.map(|open| OpenRound {
            picks: Default::default(),
            waits_for_host: open.waits_for_host,
        });
        let class = Snapshot {
            plan: Plan {
                host: self.host.read()?,
                rounds: self.rounds,
                ask: self.ask.map(Into::into),
            },
            options: Options { locked: self.locked, chat: self.chat, names: self.names },
            rule: *rules.last().context("a class has no rule")?,
            members: Vec::new(),
            closed: Vec::new(),
            open,
        };
        Ok((Play::Class(Box::new(class)), rules))
    }
}
