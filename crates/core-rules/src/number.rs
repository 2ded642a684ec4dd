//! Numbers as people type them, on any keyboard.

use crate::text::category;
use icu_properties::props::GeneralCategory::DecimalNumber;

const POINTS: [char; 4] = ['.', '٫', '．', '。'];
const COMMAS: [char; 2] = [',', '，'];

/// A number as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    pub whole: i64,
    /// The digits after the mark. The number is below `whole` if it is negative.
    pub decimals: String,
    pub is_negative: bool,
    pub has_comma: bool,
}

impl Number {
    /// `33` is whole, and so is `33.0`.
    pub fn as_whole(&self) -> Option<i64> {
        self.decimals.bytes().all(|digit| digit == b'0').then_some(self.whole)
    }

    /// Whether the mark could be one that separates thousands, as in `1,000`.
    pub fn looks_like_thousands(&self) -> bool {
        self.whole != 0 && self.decimals == "000"
    }
}

/// Reads one number, in the digits of any script and with any decimal mark.
pub fn parse(typed: &str) -> Option<Number> {
    let text = ascii_digits(typed.trim());
    let is_mark = |c| POINTS.contains(&c) || COMMAS.contains(&c);
    let (whole, decimals) = text.split_once(is_mark).unwrap_or((&text, ""));
    if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(Number {
        whole: if whole.is_empty() && !decimals.is_empty() { 0 } else { whole.parse().ok()? },
        decimals: decimals.into(),
        is_negative: whole.starts_with('-'),
        has_comma: text.contains(COMMAS),
    })
}

/// The same text, with the digits of every script as `0` to `9`.
pub fn ascii_digits(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    text.chars().map(|c| ascii_digit(c).unwrap_or(c)).collect()
}

/// Unicode keeps each script's digits in a run of ten from zero. Some runs touch.
fn ascii_digit(c: char) -> Option<char> {
    let run = ('\0'..=c).rev().take_while(|&c| category(c) == DecimalNumber).count();
    let value = run.checked_sub(1)? % 10;
    char::from_digit(value as u32, 10)
}
