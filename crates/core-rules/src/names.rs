//! The names that players choose.
//!
//! `accepted_earlier` takes every name that any release has accepted, and is for records, tickets
//! and messages. It may only ever be loosened. A tighter rule for what people type goes in `parse`.

use crate::Refusal;
use crate::limits::{MAX_GAME_NAME_CHARS, MAX_NICKNAME_CHARS};
use crate::text::{fold, is_invisible, is_joiner, is_printable};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MIN_SURNAME_CHARS: usize = 6;

/// 1 to 20 letters or digits of any script, with the marks and joiners that the script spells with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct Nickname(Arc<str>);

impl Nickname {
    pub fn accepted_earlier(name: &str) -> Result<Self, Refusal> {
        let length = name.chars().count();
        if (1..=MAX_NICKNAME_CHARS).contains(&length) && name.chars().all(is_name_part) {
            return Ok(Self(name.into()));
        }
        Err(Refusal::BadNickname { max: MAX_NICKNAME_CHARS, suggestion: None })
    }

    /// The nearest nickname to a name that is not one: `AnaMaria` for `Ana Maria`. A long name
    /// loses its middle words first, and keeps at least part of its last.
    fn suggest(typed: &str) -> Option<Self> {
        let letters_of = |word: &str| word.chars().filter(|&c| is_name_part(c)).collect();
        let mut words: Vec<Vec<char>> = typed.split_whitespace().map(letters_of).collect();
        words.retain(|word| !word.is_empty());
        while words.len() > 2 && words.iter().flatten().count() > MAX_NICKNAME_CHARS {
            words.remove(words.len() - 2);
        }
        if let [first, last] = &mut words[..] {
            first.truncate(MAX_NICKNAME_CHARS - last.len().min(MIN_SURNAME_CHARS));
        }
        let name: String = words.into_iter().flatten().collect();
        let letters = name.chars().skip_while(|&c| is_combining_mark(c));
        let name: String = letters.nfc().take(MAX_NICKNAME_CHARS).collect();
        Self::accepted_earlier(&without_hidden_characters(&name)).ok()
    }
}

impl FromStr for Nickname {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let name = without_hidden_characters(typed.trim());
        let starts_with_mark = name.starts_with(is_combining_mark);
        let checked = Self::accepted_earlier(if starts_with_mark { "" } else { &name });
        checked.map_err(|_| Refusal::BadNickname {
            max: MAX_NICKNAME_CHARS,
            suggestion: Self::suggest(&name),
        })
    }
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || is_joiner(c)
}

/// In form NFC, and without what draws nothing. A joiner or a Mongolian variation selector stays
/// where it shapes a letter: after one from the Arabic block on. Controls stay, to be refused.
fn without_hidden_characters(typed: &str) -> String {
    let mut name = String::new();
    for c in typed.chars() {
        let last = name.chars().next_back().filter(|&last| !is_invisible(last));
        let shapes_a_letter = match c {
            '\u{180B}'..='\u{180D}' | '\u{180F}' => matches!(last, Some('\u{1820}'..='\u{18AA}')),
            _ => is_joiner(c) && matches!(last, Some('\u{620}'..='\u{1DBF}')),
        };
        if shapes_a_letter || !is_invisible(c) || !is_printable(c) {
            name.push(c);
        }
    }
    name.nfc().collect()
}

/// 1 to 32 printable characters, at least one of them visible.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct GameName(Arc<str>);

impl GameName {
    pub fn accepted_earlier(name: &str) -> Result<Self, Refusal> {
        let length = name.chars().count();
        if (1..=MAX_GAME_NAME_CHARS).contains(&length) && name.chars().all(is_printable) {
            return Ok(Self(name.into()));
        }
        Err(Refusal::BadName { max: MAX_GAME_NAME_CHARS })
    }
}

impl FromStr for GameName {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        // A no-break or full-width space looks like a plain one, so it is the same name.
        let plain = |c: char| if c.is_whitespace() && is_printable(c) { ' ' } else { c };
        let name: String = typed.trim().nfc().map(plain).collect();
        if name == "." || name == ".." {
            return Err(Refusal::NameOfDots);
        }
        let is_visible = |c: char| c != ' ' && !is_invisible(c) && !is_combining_mark(c);
        Self::accepted_earlier(if name.chars().any(is_visible) { &name } else { "" })
    }
}

macro_rules! name_methods {
    ($($name:ty),*) => {$(
        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }

            /// Equal for names that people take for the same.
            pub fn key(&self) -> String {
                fold(&self.0)
            }
        }

        impl TryFrom<String> for $name {
            type Error = Refusal;

            fn try_from(name: String) -> Result<Self, Refusal> {
                Self::accepted_earlier(&name)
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
