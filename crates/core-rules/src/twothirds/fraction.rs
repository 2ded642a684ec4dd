use super::Guess;
use crate::Refusal;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// The share of a statistic that is the target: above 0 and up to 2. On the wire, `[2,3]`.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "(i64, i64)")]
pub struct Fraction(pub(crate) u32, pub(crate) u32);

impl Fraction {
    pub const TWO_THIRDS: Self = Self(2, 3);

    pub fn new(numerator: i64, denominator: i64) -> Result<Self, Refusal> {
        match (u32::try_from(numerator), u32::try_from(denominator)) {
            (Ok(above @ 1..), Ok(below)) if numerator <= 2 * i64::from(below) => {
                Ok(Self(above, below))
            }
            _ => Err(Refusal::BadFraction),
        }
    }

    /// For records, which a tighter rule in [`Fraction::new`] must not make unreadable.
    pub fn accepted_earlier(numerator: u32, denominator: u32) -> Option<Self> {
        (denominator > 0).then_some(Self(numerator, denominator))
    }

    pub fn parts(self) -> (u32, u32) {
        (self.0, self.1)
    }

    pub fn of(self, value: f64) -> f64 {
        value * f64::from(self.0) / f64::from(self.1)
    }

    /// The pick of a level-`k` reasoner. Level 0 picks `start`, and each answers the one below.
    pub fn level(self, start: f64, k: u8) -> f64 {
        (0..k).fold(start, |pick, _| self.of(pick).min(Guess::MAX.into()))
    }

    /// Where the levels lead. Under a fraction of 1 they stay wherever they start.
    pub fn equilibrium(self) -> Option<Guess> {
        match self.0.cmp(&self.1) {
            Ordering::Less => Some(Guess::nearest(0.0)),
            Ordering::Equal => None,
            Ordering::Greater => Some(Guess::nearest(Guess::MAX.into())),
        }
    }
}

/// By value, so that 4/6 is no change from 2/3.
impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        u64::from(self.0) * u64::from(other.1) == u64::from(other.0) * u64::from(self.1)
    }
}

/// Reads `2/3`, `1`, `0.5` or `0,5`, exactly. A decimal comes out in lowest terms.
impl FromStr for Fraction {
    type Err = Refusal;

    fn from_str(raw: &str) -> Result<Self, Refusal> {
        let raw = &crate::number::ascii_digits(raw);
        let number = |digits: &str| digits.trim().parse::<i64>().map_err(|_| Refusal::BadFraction);
        if let Some((above, below)) = raw.split_once('/') {
            return Self::new(number(above)?, number(below)?);
        }
        let (whole, decimals) = raw.trim().split_once(['.', ',']).unwrap_or((raw, ""));
        let below = 10_i64.checked_pow(decimals.len() as u32).ok_or(Refusal::BadFraction)?;
        let above = number(&format!("{whole}{decimals}"))?;
        let Self(mut above, mut below) = Self::new(above, below)?;
        for factor in [2, 5] {
            while above % factor == 0 && below % factor == 0 {
                above /= factor;
                below /= factor;
            }
        }
        Ok(Self(above, below))
    }
}

impl TryFrom<(i64, i64)> for Fraction {
    type Error = Refusal;

    fn try_from((numerator, denominator): (i64, i64)) -> Result<Self, Refusal> {
        Self::new(numerator, denominator)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.0, self.1)
    }
}
