use crate::{Player, Refusal, number};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

const PLACES: usize = 6;
/// A pick is kept in millionths, so that scoring is exact.
pub(crate) const UNIT: u32 = 10_u32.pow(PLACES as u32);

/// A number from 0 to 100, to six places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "f64")]
pub struct Guess(u32);

impl Guess {
    pub const MAX: u8 = 100;

    /// A whole one.
    pub fn new(value: i64) -> Result<Self, Refusal> {
        match u8::try_from(value) {
            Ok(value @ ..=Self::MAX) => Ok(Self(u32::from(value) * UNIT)),
            _ => Err(Refusal::NotWholePick),
        }
    }

    /// Reads a pick as a person typed it. Decimals, if they are allowed, are rounded to six places.
    pub fn read(typed: &str, allows_decimals: bool) -> Result<Self, Refusal> {
        let no_pick = if allows_decimals { Refusal::NotPick } else { Refusal::NotWholePick };
        let Some(number) = number::parse(typed) else { return Err(no_pick) };
        // A pick is final, so `1,000` must not become 1.
        let is_unclear = number.looks_like_thousands() && (number.has_comma || !allows_decimals);
        let Some(whole) = Self::new(number.whole).ok().filter(|_| !is_unclear) else {
            return Err(no_pick);
        };
        if number.as_whole().is_some() {
            return Ok(whole);
        }
        if !allows_decimals {
            return Err(Refusal::DecimalsOff);
        }
        if number.is_negative || number.whole == i64::from(Self::MAX) {
            return Err(no_pick);
        }
        let digits = number.decimals.bytes().chain([b'0'; PLACES]).take(PLACES + 1);
        let with_one_more = digits.fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
        Ok(Self(whole.0 + (with_one_more + 5) / 10))
    }

    /// The pick in a `guess` request.
    pub fn from_request(
        value: Option<&serde_json::Number>,
        text: Option<&str>,
        allows_decimals: bool,
    ) -> Result<Self, Refusal> {
        match (value.and_then(serde_json::Number::as_f64), text) {
            // An `f64` is printed with no exponent, and with the fewest digits that give it back.
            (Some(value), _) => Self::read(&value.to_string(), allows_decimals),
            (None, Some(text)) => Self::read(text, allows_decimals),
            (None, None) => Err(Refusal::NoValue),
        }
    }

    /// For records. Like [`Nickname::accepted_earlier`](crate::Nickname), it may only be loosened.
    pub fn from_millionths(millionths: u32) -> Option<Self> {
        (millionths <= 100 * UNIT).then_some(Self(millionths))
    }

    pub fn millionths(self) -> u32 {
        self.0
    }

    /// The nearest whole one.
    pub fn nearest(value: f64) -> Self {
        Self(u32::from((value.round() as u8).min(Self::MAX)) * UNIT)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(UNIT)
    }

    /// A half goes up.
    pub fn rounded(self) -> u8 {
        ((self.0 + UNIT / 2) / UNIT) as u8
    }

    pub fn as_whole(self) -> Option<u8> {
        self.0.is_multiple_of(UNIT).then(|| self.rounded())
    }
}

/// A whole pick is written as an integer.
impl Serialize for Guess {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_whole() {
            Some(whole) => serializer.serialize_u8(whole),
            None => serializer.serialize_f64(self.value()),
        }
    }
}

impl TryFrom<f64> for Guess {
    type Error = Refusal;

    fn try_from(value: f64) -> Result<Self, Refusal> {
        Self::read(&value.to_string(), true)
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.as_whole() {
            Some(whole) => whole.fmt(f),
            None => self.value().fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pick {
    pub player: Player,
    pub guess: Guess,
}
