use crate::limits::MAX_ANSWER_CHARS;
use crate::text::fold;
use crate::{Refusal, Text, number};
use std::str::FromStr;

/// A student's answer to the host's question, such as "Student number". It is kept as it was
/// typed, but for the spaces around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Text);

impl Answer {
    pub fn accepted_earlier(answer: &str) -> Self {
        Self(answer.into())
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// Equal for answers that differ only in case, spaces, the script of their digits, a leading
    /// `#` or leading zeros. It is empty for a blank one.
    pub fn key(&self) -> String {
        let mut key = number::ascii_digits(&fold(self.as_str()));
        key.retain(|c| !c.is_whitespace());
        let digits = key.trim_start_matches('#');
        match digits.trim_start_matches('0') {
            "" if !digits.is_empty() => "0".into(),
            rest => rest.into(),
        }
    }
}

impl FromStr for Answer {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let answer = Self(typed.trim().into());
        if answer.as_str().chars().count() > MAX_ANSWER_CHARS {
            return Err(Refusal::AnswerTooLong { max: MAX_ANSWER_CHARS });
        }
        Ok(answer)
    }
}
