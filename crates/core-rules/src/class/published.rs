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

struct Study {
    label: &'static str,
    source: &'static str,
    fraction: Fraction,
    /// By round.
    averages: &'static [f64],
    median: Option<f64>,
}

const HALF: Fraction = Fraction(1, 2);
const TWO_THIRDS: Fraction = Fraction::TWO_THIRDS;

const STUDIES: [Study; 13] = [
    first_rounds(HALF, &[27.05], 17.0),
    first_rounds(TWO_THIRDS, &[36.73], 33.0),
    first_rounds(Fraction(4, 3), &[60.12], 66.0),
    sitting("Nagel’s sitting 1", HALF, &[23.7, 10.9, 5.3, 8.1]),
    sitting("Nagel’s sitting 2", HALF, &[33.2, 12.1, 3.8, 13.0]),
    sitting("Nagel’s sitting 3", HALF, &[24.2, 10.2, 2.4, 0.4]),
    sitting("Nagel’s sitting 1", TWO_THIRDS, &[39.7, 28.6, 20.2, 16.7]),
    sitting("Nagel’s sitting 2", TWO_THIRDS, &[37.7, 20.2, 10.0, 3.2]),
    sitting("Nagel’s sitting 3", TWO_THIRDS, &[32.9, 20.3, 16.7, 8.3]),
    sitting("Nagel’s sitting 4", TWO_THIRDS, &[36.4, 26.5, 16.7, 8.7]),
    contest("Financial Times, about 1,500 readers", &[18.91]),
    contest("Spektrum der Wissenschaft, about 2,700 readers", &[22.08]),
    contest("Expansión, about 3,700 readers", &[25.47]),
];

const fn first_rounds(fraction: Fraction, averages: &'static [f64], median: f64) -> Study {
    Study {
        label: "Nagel’s first rounds", source: NAGEL, fraction, averages, median: Some(median)
    }
}

const fn sitting(label: &'static str, fraction: Fraction, averages: &'static [f64]) -> Study {
    Study { label, source: NAGEL, fraction, averages, median: None }
}

const fn contest(label: &'static str, averages: &'static [f64]) -> Study {
    Study { label, source: NEWSPAPERS, fraction: TWO_THIRDS, averages, median: None }
}

/// A published result, lined up with those rounds of a class that have its rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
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
    let compare = |study: &Study| {
        let rule = Rule { fraction: study.fraction, statistic: Statistic::Mean };
        let first =
            rounds.iter().position(|round| round.rule == rule && round.average.is_some())?;
        let run = rounds[first..].chunk_by(|a, b| a.rule == b.rule).next()?;
        Some(Comparison {
            label: study.label.into(),
            source: study.source.into(),
            rule,
            first_round: run[0].round,
            averages: study.averages.iter().copied().take(run.len()).collect(),
            is_series: study.averages.len() > 1,
            median: study.median,
        })
    };
    STUDIES.iter().filter_map(compare).collect()
}
