//! Text that is safe to show, and the key by which two spellings count as one.

use crate::Refusal;
use caseless::Caseless;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};
use serde::{Deserialize, Serialize};
use std::fmt;
use unicode_normalization::UnicodeNormalization;

/// One line of text with nothing in it that could steer a terminal, break a line or reorder what
/// follows. Making one, by deserializing too, turns tabs and line breaks into spaces and drops
/// the other controls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(from = "String")]
pub struct Text(Box<str>);

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// With single spaces between its words, and none around them.
    pub fn squeezed(raw: &str) -> Self {
        let text = Self::from(raw);
        let words: Vec<&str> = text.0.split_whitespace().collect();
        Self(words.join(" ").into())
    }

    /// The same, for a field that is optional: `None` if it is blank.
    pub fn optional(
        typed: &str,
        max_chars: usize,
        too_long: fn(usize) -> Refusal,
    ) -> Result<Option<Self>, Refusal> {
        let text = Self::squeezed(typed);
        if text.0.chars().count() > max_chars {
            return Err(too_long(max_chars));
        }
        Ok(if text.is_blank() { None } else { Some(text) })
    }

    pub fn is_blank(&self) -> bool {
        self.0.chars().all(|c| c.is_whitespace() || is_invisible(c))
    }
}

impl From<&str> for Text {
    fn from(raw: &str) -> Self {
        let mut text = String::with_capacity(raw.len());
        for c in raw.chars() {
            if is_printable(c) {
                text.push(c);
            } else if c.is_whitespace() {
                text.push(' ');
            }
        }
        Self(text.into())
    }
}

impl From<String> for Text {
    fn from(raw: String) -> Self {
        raw.as_str().into()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Equal for texts that differ only in case, in width or in characters that draw nothing.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let visible = text.chars().filter(|&c| !is_invisible(c));
    let folded: String = visible.nfkd().default_case_fold().nfkd().collect();
    // Turkish `İ` folds to `i` and a second dot. Its lower case is the plain `i`.
    folded.replace("i\u{307}", "i")
}

pub(crate) fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

pub(crate) fn is_invisible(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// Persian and Indic spelling, and emoji sequences, need these two format characters.
pub(crate) fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200C}' | '\u{200D}')
}

pub(crate) fn is_printable(c: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
    matches!(c, ' '..='~')
        || is_joiner(c)
        || !matches!(category(c), Control | Format | LineSeparator | ParagraphSeparator)
}
