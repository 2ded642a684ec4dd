//! The names that players choose. Both kinds are trimmed and kept in Unicode form NFC, so that
//! an accent typed in two ways is one name.

use crate::text::{is_joiner, is_printable};
use crate::{Code, Refusal};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// 1 to 20 letters or digits of any script, with the marks that the script puts on them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Nickname(Arc<str>);

impl FromStr for Nickname {
    type Err = Refusal;

    fn from_str(raw: &str) -> Result<Self, Refusal> {
        let name: String = raw.trim().nfc().collect();
        let allowed = |c: char| (c.is_alphanumeric() || is_combining_mark(c)) && !is_blank(c);
        if name.starts_with(|c| !is_combining_mark(c))
            && name.chars().count() <= 20
            && name.chars().all(allowed)
        {
            return Ok(Self(name.into()));
        }
        Err(Code::BadNickname.because("A nickname is 1 to 20 letters or digits, with no spaces."))
    }
}

/// 1 to 32 printable characters, at least one of them visible.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GameName(Arc<str>);

impl FromStr for GameName {
    type Err = Refusal;

    fn from_str(raw: &str) -> Result<Self, Refusal> {
        // A no-break or full-width space looks like a plain one, so it is the same name.
        let plain = |c: char| if c.is_whitespace() && is_printable(c) { ' ' } else { c };
        let name: String = raw.trim().nfc().map(plain).collect();
        if name.chars().any(|c| !is_blank(c) && !is_combining_mark(c))
            && name.chars().count() <= 32
            && name.chars().all(is_printable)
        {
            return Ok(Self(name.into()));
        }
        Err(Code::BadName.because("A game's name is 1 to 32 printable characters."))
    }
}

/// Characters that draw nothing. Unicode files the Hangul fillers under letters, and the
/// variation selectors under marks.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || is_joiner(c)
        || matches!(c, '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' | '\u{034F}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}')
}

macro_rules! name_methods {
    ($($name:ty),*) => {$(
        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }

            /// Equal for names that differ only in case. Going by way of upper case also
            /// joins `ß` with `SS` and the two Greek sigmas.
            pub fn key(&self) -> String {
                self.0.to_uppercase().to_lowercase()
            }
        }

        impl TryFrom<String> for $name {
            type Error = Refusal;

            fn try_from(raw: String) -> Result<Self, Refusal> {
                raw.parse()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
name_methods!(Nickname, GameName);
