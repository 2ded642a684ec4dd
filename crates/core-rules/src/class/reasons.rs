//! "Why did you pick that?" Only hosts read the reasons, and they choose which go on the wall.

use super::{Class, Member};
use crate::limits::{MAX_QUOTES, MAX_REASON_CHARS};
use crate::twothirds::Guess;
use crate::{PlayerId, Refusal, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub text: Text,
    /// It is on the wall.
    pub shown: bool,
}

/// A reason as the wall has it: with no name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Quote {
    pub round: u32,
    pub guess: Guess,
    pub text: Text,
}

impl Class {
    /// A new text is off the wall until a host has read it. A blank one withdraws the reason.
    pub fn give_reason(
        &mut self,
        student: PlayerId,
        round: u32,
        typed: &str,
    ) -> Result<(), Refusal> {
        if !self.header().plan.reasons {
            return Err(Refusal::ReasonsOff);
        }
        if self.member(student).is_some_and(Member::is_excluded) {
            return Err(Refusal::Removed);
        }
        self.pick_in(round, student).ok_or(Refusal::PickFirst)?;
        let text = Text::optional(typed, MAX_REASON_CHARS, |max| Refusal::ReasonTooLong { max })?;
        if self.reason(round, student).map(|old| &old.text) != text.as_ref() {
            self.put_reason(round, student, text.map(|text| Reason { text, shown: false }));
        }
        Ok(())
    }

    /// `as_read` is the text that the host had before them.
    pub fn quote(
        &mut self,
        round: u32,
        student: PlayerId,
        as_read: &str,
        shown: bool,
    ) -> Result<(), Refusal> {
        self.closed_round(round.into())?;
        let reason = self.reason(round, student).filter(|it| !shown || it.text.as_str() == as_read);
        let reason = reason.ok_or(Refusal::ReasonChanged)?;
        if shown && !reason.shown && self.quotes().len() >= MAX_QUOTES {
            return Err(Refusal::TooManyQuotes { max: MAX_QUOTES });
        }
        self.put_reason(round, student, Some(Reason { shown, ..reason.clone() }));
        Ok(())
    }

    /// By round, and then in order of pick.
    pub fn quotes(&self) -> Vec<Quote> {
        let shown = self.reasons().filter(|(_, _, reason)| reason.shown);
        let quote = |(round, student, reason): (u32, PlayerId, &Reason)| {
            self.member(student).filter(|member| !member.is_excluded())?;
            let guess = self.closed_round(round.into()).ok()?.pick_of(student)?.guess;
            Some(Quote { round, guess, text: reason.text.clone() })
        };
        let mut quotes: Vec<_> = shown.filter_map(quote).collect();
        quotes.sort_by_key(|quote| (quote.round, quote.guess));
        quotes
    }
}
