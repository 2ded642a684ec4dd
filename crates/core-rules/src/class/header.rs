//! All of a class that does not grow with its students.

use super::DAY_MS;
use crate::limits::{
    MAX_NOTE_CHARS, MAX_OPEN_DAYS, MAX_QUESTION_CHARS, MAX_ROUNDS, MAX_STUDENTS, UNREVEALED_DAYS,
};
use crate::twothirds::Rule;
use crate::wire::HostRequest;
use crate::{GameId, GameName, Outcome, Player, Refusal, Text};
use serde::{Deserialize, Serialize};

/// Times are milliseconds since 1970, UTC.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub id: GameId,
    pub name: GameName,
    pub started_ms: i64,
    /// 0 while it runs.
    pub duration_ms: u64,
    pub outcome: Outcome,
    pub plan: Plan,
    pub options: Options,
    /// The closed rounds, and any open one.
    pub rounds: Vec<RoundHeader>,
    /// Whether the last of them has yet to be closed.
    pub is_open: bool,
    /// 0 until groups have been drawn.
    pub group_count: u32,
}

/// What the host chose on opening the class.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub host: Player,
    /// `None` runs until the host ends it.
    pub rounds: Option<u32>,
    /// What each student must answer to join.
    pub ask: Option<Text>,
    /// A line for the instructions.
    pub note: Option<Text>,
    pub decimals: bool,
    pub reasons: bool,
    pub group_size: Option<u32>,
    /// Round 1 takes picks until then, and needs no host.
    pub until_ms: Option<i64>,
}

/// What the host can change at any time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Options {
    /// Nobody can join who is not in the class.
    pub locked: bool,
    /// Students may chat.
    pub chat: bool,
    /// Students are named on the wall and among the winners.
    pub names: bool,
    /// Results show the levels of reasoning, which give the game away.
    pub levels: bool,
    /// The rule of the next round.
    pub next: Rule,
    /// What the host last said to the class.
    pub message: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundHeader {
    pub rule: Rule,
    pub reopened: bool,
    /// More students are expected, so the picks of those who are in must not close it.
    pub waits_for_host: bool,
}

impl Header {
    pub fn new(
        id: GameId,
        name: GameName,
        host: Player,
        request: &HostRequest,
        now_ms: i64,
    ) -> Result<Self, Refusal> {
        let options = Options {
            locked: false,
            chat: false,
            names: request.names.unwrap_or(true),
            levels: false,
            next: Rule::CLASSIC.changed(request.fraction, request.statistic.as_deref())?,
            message: None,
        };
        Ok(Self {
            id,
            name,
            started_ms: now_ms,
            duration_ms: 0,
            outcome: Outcome::Running,
            plan: Plan::new(host, request, now_ms)?,
            options,
            rounds: Vec::new(),
            is_open: false,
            group_count: 0,
        })
    }

    pub fn first_rule(&self) -> Rule {
        self.rounds.first().map_or(self.rule(), |round| round.rule)
    }

    pub fn is_running(&self) -> bool {
        self.outcome == Outcome::Running
    }

    /// It is running, and has no date.
    pub fn is_live(&self) -> bool {
        self.is_running() && self.plan.until_ms.is_none()
    }

    /// The open round or the last closed one; 0 before the first.
    pub fn round(&self) -> u32 {
        self.rounds.len() as u32
    }

    pub fn closed_count(&self) -> usize {
        self.rounds.len() - usize::from(self.is_open)
    }

    /// Of the latest round, or before the first the one that it will have.
    pub fn rule(&self) -> Rule {
        self.rounds.last().map_or(self.options.next, |round| round.rule)
    }

    /// When the open round stops taking picks, if it is one that has a date.
    pub fn due_ms(&self) -> Option<i64> {
        let is_first = matches!(self.rounds[..], [first] if self.is_open && !first.reopened);
        self.plan.until_ms.filter(|_| is_first)
    }

    /// Its date has passed, and the host has yet to reveal the result. This follows from the time
    /// alone, so it holds even if no server was running at that moment.
    pub fn is_sealed(&self, now_ms: i64) -> bool {
        self.due_ms().is_some_and(|due| due <= now_ms)
    }

    /// When a class that has a date ends by itself.
    pub fn expires_ms(&self) -> Option<i64> {
        Some(self.plan.until_ms? + UNREVEALED_DAYS * DAY_MS)
    }
}

impl Plan {
    fn new(host: Player, request: &HostRequest, now_ms: i64) -> Result<Self, Refusal> {
        let within = |value: Option<i64>, range: std::ops::RangeInclusive<i64>, refusal| match value
        {
            Some(value) if !range.contains(&value) => Err(refusal),
            _ => Ok(value),
        };
        let bad_rounds = Refusal::BadRounds { max: MAX_ROUNDS };
        let bad_size = Refusal::BadGroupSize { max: MAX_STUDENTS };
        let bad_date = Refusal::BadDate { days: MAX_OPEN_DAYS };
        let rounds = within(request.rounds, 1..=MAX_ROUNDS.into(), bad_rounds)?;
        let group_size = within(request.group_size, 2..=MAX_STUDENTS as i64, bad_size)?;
        let dates = now_ms + 1..=now_ms + MAX_OPEN_DAYS * DAY_MS;
        let ask = request.ask.as_deref().unwrap_or_default();
        let note = request.note.as_deref().unwrap_or_default();
        Ok(Self {
            host,
            rounds: rounds.map(|rounds| rounds as u32),
            ask: Text::optional(ask, MAX_QUESTION_CHARS, |max| Refusal::QuestionTooLong { max })?,
            note: Text::optional(note, MAX_NOTE_CHARS, |max| Refusal::NoteTooLong { max })?,
            decimals: request.decimals == Some(true),
            reasons: request.reasons == Some(true),
            group_size: group_size.map(|size| size as u32),
            until_ms: within(request.until_ms, dates, bad_date)?,
        })
    }

    pub fn last_round(&self) -> u32 {
        self.rounds.unwrap_or(MAX_ROUNDS)
    }
}
