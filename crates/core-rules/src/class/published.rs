//! Published results of the game, to set beside a class. All aim at a fraction of the mean, and
//! most of their players could pick decimals.

use super::RoundSummary;
use crate::Text;
use crate::twothirds::{Fraction, Rule, Statistic};
use serde::{Deserialize, Serialize};

const NAGEL: &str = "Nagel (1995), “Unraveling in Guessing Games”, American Economic Review 85(5); \
                     15 to 18 players in each sitting";
const NEWSPAPERS: &str = "Bosch-Domènech, Montalvo, Nagel and Satorra (2002), \
                          American Economic Review 92(5); as quoted by others";

/// Which result it is, for a client that words it in another language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "study", rename_all = "snake_case")]
pub enum Study {
    NagelFirstRounds,
    NagelSitting { sitting: u8 },
    Contest { paper: Text, readers: u32 },
}

struct Published {
    study: Study,
    fraction: Fraction,
    /// By round.
    averages: &'static [f64],
    median: Option<f64>,
}

const HALF: Fraction = Fraction(1, 2);
const TWO_THIRDS: Fraction = Fraction::TWO_THIRDS;

fn all() -> [Published; 13] {
    let first_rounds = |fraction, averages, median| Published {
        study: Study::NagelFirstRounds,
        fraction,
        averages,
        median: Some(median),
    };
    let sitting = |sitting, fraction, averages| Published {
        study: Study::NagelSitting { sitting },
        fraction,
        averages,
        median: None,
    };
    let contest = |paper: &str, readers, averages| Published {
        study: Study::Contest { paper: paper.into(), readers },
        fraction: TWO_THIRDS,
        averages,
        median: None,
    };
    [
        first_rounds(HALF, &[27.05], 17.0),
        first_rounds(TWO_THIRDS, &[36.73], 33.0),
        first_rounds(Fraction(4, 3), &[60.12], 66.0),
        sitting(1, HALF, &[23.7, 10.9, 5.3, 8.1]),
        sitting(2, HALF, &[33.2, 12.1, 3.8, 13.0]),
        sitting(3, HALF, &[24.2, 10.2, 2.4, 0.4]),
        sitting(1, TWO_THIRDS, &[39.7, 28.6, 20.2, 16.7]),
        sitting(2, TWO_THIRDS, &[37.7, 20.2, 10.0, 3.2]),
        sitting(3, TWO_THIRDS, &[32.9, 20.3, 16.7, 8.3]),
        sitting(4, TWO_THIRDS, &[36.4, 26.5, 16.7, 8.7]),
        contest("Financial Times", 1500, &[18.91]),
        contest("Spektrum der Wissenschaft", 2700, &[22.08]),
        contest("Expansión", 3700, &[25.47]),
    ]
}

impl Study {
    fn label(&self) -> String {
        match self {
            Self::NagelFirstRounds => "Nagel’s first rounds".into(),
            Self::NagelSitting { sitting } => format!("Nagel’s sitting {sitting}"),
            Self::Contest { paper, readers } => {
                format!("{paper}, about {},{:03} readers", readers / 1000, readers % 1000)
            }
        }
    }

    fn source(&self) -> &'static str {
        if matches!(self, Self::Contest { .. }) { NEWSPAPERS } else { NAGEL }
    }
}

/// A published result, lined up with those rounds of a class that have its rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
    #[serde(flatten)]
    pub study: Study,
    /// In English.
    pub label: Text,
    pub source: Text,
    #[serde(flatten)]
    pub rule: Rule,
    /// The class's round that the first of `averages` belongs beside.
    pub first_round: u32,
    pub averages: Vec<f64>,
    /// Whether it followed one group over several rounds, as opposed to giving a first round only.
    pub is_series: bool,
    /// Of the first round, where it was published.
    pub median: Option<f64>,
}

/// Each study is set beside the first run of rounds that has its rule, and cut to that run. A run
/// starts with a round in which someone picked.
pub fn comparisons(rounds: &[RoundSummary]) -> Vec<Comparison> {
    let compare = |result: Published| {
        let rule = Rule { fraction: result.fraction, statistic: Statistic::Mean };
        let first =
            rounds.iter().position(|round| round.rule == rule && round.average.is_some())?;
        let run = rounds[first..].chunk_by(|a, b| a.rule == b.rule).next()?;
        Some(Comparison {
            label: result.study.label().into(),
            source: result.study.source().into(),
            study: result.study,
            rule,
            first_round: run[0].round,
            averages: result.averages.iter().copied().take(run.len()).collect(),
            is_series: result.averages.len() > 1,
            median: result.median,
        })
    };
    all().into_iter().filter_map(compare).collect()
}
