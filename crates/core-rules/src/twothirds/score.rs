use super::guess::UNIT;
use super::{Guess, Rule, Statistic};

/// The target of one round's picks, and who is nearest. Winners are found in integers; the
/// floating-point figures are only for showing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    average: Ratio,
    /// The rule's statistic of the picks.
    basis: Ratio,
    target: Ratio,
    least_distance: u128,
}

/// Of millionths.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Ratio {
    numerator: u128,
    denominator: u128,
}

impl Ratio {
    fn to_f64(self) -> f64 {
        self.numerator as f64 / (self.denominator * u128::from(UNIT)) as f64
    }

    /// The distance from a pick, times the denominator to make it whole.
    fn distance(self, pick: u128) -> u128 {
        (pick * self.denominator).abs_diff(self.numerator)
    }
}

impl Score {
    /// `None` if nobody picked.
    pub fn of(guesses: impl IntoIterator<Item = Guess>, rule: Rule) -> Option<Self> {
        let mut picks: Vec<u128> =
            guesses.into_iter().map(|guess| guess.millionths().into()).collect();
        picks.sort_unstable();
        let highest = *picks.last()?;
        let count = picks.len();
        let average = Ratio { numerator: picks.iter().sum(), denominator: count as u128 };
        let basis = match rule.statistic {
            Statistic::Mean => average,
            Statistic::Median => {
                Ratio { numerator: picks[(count - 1) / 2] + picks[count / 2], denominator: 2 }
            }
            Statistic::Maximum => Ratio { numerator: highest, denominator: 1 },
        };
        let target = Ratio {
            numerator: basis.numerator * u128::from(rule.fraction.0),
            denominator: basis.denominator * u128::from(rule.fraction.1),
        };
        let least_distance = picks.iter().map(|&pick| target.distance(pick)).min()?;
        Some(Self { average, basis, target, least_distance })
    }

    pub fn average(self) -> f64 {
        self.average.to_f64()
    }

    /// The average, median or maximum, whichever the target is a fraction of.
    pub fn basis(self) -> f64 {
        self.basis.to_f64()
    }

    pub fn target(self) -> f64 {
        self.target.to_f64()
    }

    /// Whether `guess`, one of the round's picks, is at the least distance from the target.
    pub fn wins(self, guess: Guess) -> bool {
        self.distance(guess) == self.least_distance
    }

    /// In units that mean something only beside another pick of the same round.
    pub(crate) fn distance(self, guess: Guess) -> u128 {
        self.target.distance(guess.millionths().into())
    }
}
