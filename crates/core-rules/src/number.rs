//! Numbers as people type them, on any keyboard.

use crate::text::category;
use icu_properties::props::GeneralCategory::DecimalNumber;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// `33`, and `33.0` too.
    Whole(i64),
    /// `33.3`.
    Fractional,
}

/// Reads one number, in the digits of any script and with any decimal mark.
pub fn parse(typed: &str) -> Option<Number> {
    let text = ascii_digits(typed.trim());
    let (whole, decimals) = text.split_once(['.', ',', '٫', '．', '，']).unwrap_or((&text, ""));
    if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let is_whole = decimals.bytes().all(|digit| digit == b'0');
    match whole.parse() {
        Ok(value) if is_whole => Some(Number::Whole(value)),
        Ok(_) => Some(Number::Fractional),
        Err(_) if whole.is_empty() && !is_whole => Some(Number::Fractional),
        Err(_) => None,
    }
}

/// The same text, with the digits of every script as `0` to `9`.
pub fn ascii_digits(text: &str) -> String {
    text.chars().map(|c| ascii_digit(c).unwrap_or(c)).collect()
}

/// Unicode keeps each script's digits in a run of ten from zero. Some runs touch.
fn ascii_digit(c: char) -> Option<char> {
    let run = ('\0'..=c).rev().take_while(|&c| category(c) == DecimalNumber).count();
    let value = run.checked_sub(1)? % 10;
    char::from_digit(value as u32, 10)
}
