//! The host's question, such as "Student number", and a student's answer to it.

use crate::text::fold;
use crate::{Code, Refusal, Text, number};
use std::str::FromStr;

const MAX_CHARS: usize = 100;

/// `None` if it is blank.
pub fn question(typed: &str) -> Result<Option<Text>, Refusal> {
    let question = within_limit(Text::squeezed(typed), "A question")?;
    Ok(if question.is_blank() { None } else { Some(question) })
}

/// Kept as it was typed, but for the spaces around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Text);

impl Answer {
    pub fn accepted_earlier(answer: &str) -> Self {
        Self(answer.into())
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub(super) fn is_given(&self) -> bool {
        !self.key().is_empty()
    }

    /// Equal for answers that differ only in case, in spacing or in the script of their digits.
    pub(super) fn key(&self) -> String {
        let mut key = number::ascii_digits(&fold(self.as_str()));
        key.retain(|c| !c.is_whitespace());
        key
    }
}

impl FromStr for Answer {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        within_limit(typed.trim().into(), "An answer").map(Self)
    }
}

fn within_limit(text: Text, what: &str) -> Result<Text, Refusal> {
    if text.as_str().chars().count() > MAX_CHARS {
        return Err(Code::OutOfRange.because(format!("{what} has at most {MAX_CHARS} characters.")));
    }
    Ok(text)
}
