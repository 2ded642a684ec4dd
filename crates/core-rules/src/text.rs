//! Text that is safe to show.

use serde::{Deserialize, Serialize};
use std::fmt;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// One line of text with nothing in it that could steer a terminal, break a line or reorder what
/// follows. Making one, by deserializing too, turns tabs and line breaks into spaces and drops
/// the other controls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Text(String);

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Text {
    fn from(raw: &str) -> Self {
        let kept =
            |c: char| if is_printable(c) { Some(c) } else { c.is_whitespace().then_some(' ') };
        Self(raw.chars().filter_map(kept).collect())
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

/// Persian spelling and emoji sequences need these two format characters.
pub(crate) fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200C}' | '\u{200D}')
}

pub(crate) fn is_printable(c: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
    matches!(c, ' '..='~')
        || is_joiner(c)
        || !matches!(c.general_category(), Control | Format | LineSeparator | ParagraphSeparator)
}
