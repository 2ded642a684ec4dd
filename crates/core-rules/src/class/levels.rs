//! Levels of reasoning (Nagel, 1995). Level 0 picks a starting point, and each further level picks
//! the best response to a class made of the level below.

use crate::twothirds::{Fraction, Guess};
use serde::{Deserialize, Serialize};

/// Where level 0 stands when there is no earlier round to go by.
pub const MIDPOINT: f64 = 50.0;
const DEEPEST: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Level {
    pub level: u8,
    /// What this level picks, to two decimals.
    pub value: f64,
    /// How many picks are nearest to it. One that lies between two goes to the lower level.
    pub count: u32,
    /// The same as a whole percentage of the round's picks.
    pub percent: u8,
}

/// Levels 0 to 3.
pub fn levels(start: f64, fraction: Fraction, picks: &[Guess]) -> Vec<Level> {
    let values: Vec<f64> = (0..=DEEPEST).map(|level| fraction.level(start, level)).collect();
    let mut counts = vec![0; values.len()];
    for pick in picks {
        let distance = |level: usize| (values[level] - pick.value()).abs();
        let nearest = (0..values.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        counts[nearest.unwrap_or(0)] += 1;
    }
    let total = f64::from(counts.iter().sum::<u32>().max(1));
    let level = |level: u8| {
        let count = counts[usize::from(level)];
        let value = to_two_places(values[usize::from(level)]);
        Level { level, value, count, percent: (f64::from(count) * 100.0 / total).round() as u8 }
    };
    (0..=DEEPEST).map(level).collect()
}

/// Rounds a half up as it is written in decimal, as the page does. In binary 20.275 is a little less.
fn to_two_places(value: f64) -> f64 {
    let billionths = (value * 1e9).round();
    (billionths / 1e7).round() / 100.0
}
