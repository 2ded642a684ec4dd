use super::Fraction;
use crate::Refusal;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// What a round's target is: a fraction of a statistic of its picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rule {
    pub fraction: Fraction,
    pub statistic: Statistic,
}

impl Rule {
    pub const CLASSIC: Self = Self { fraction: Fraction::TWO_THIRDS, statistic: Statistic::Mean };

    /// With whichever parts a request gives.
    pub fn changed(
        self,
        fraction: Option<(i64, i64)>,
        statistic: Option<&str>,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            fraction: fraction.map_or(Ok(self.fraction), Fraction::try_from)?,
            statistic: statistic.map_or(Ok(self.statistic), str::parse)?,
        })
    }
}

/// `2/3 of the average`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of the {}", self.fraction, self.statistic.noun())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Statistic {
    Mean,
    Median,
    Maximum,
}

impl Statistic {
    /// As the wire, the log and the CSV spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::Median => "median",
            Self::Maximum => "maximum",
        }
    }

    /// As players are told it.
    pub fn noun(self) -> &'static str {
        if self == Self::Mean { "average" } else { self.name() }
    }
}

impl FromStr for Statistic {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        match typed.trim().to_lowercase().as_str() {
            "mean" | "average" => Ok(Self::Mean),
            "median" => Ok(Self::Median),
            "maximum" | "max" => Ok(Self::Maximum),
            _ => Err(Refusal::BadStatistic),
        }
    }
}
