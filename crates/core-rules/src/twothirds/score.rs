use super::{Fraction, Guess};

/// The target of one round's picks, and who is nearest. Winners are found in integers; the
/// floating-point figures are only for showing.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    sum: u64,
    count: u64,
    fraction: Fraction,
    least_distance: u64,
}

impl Score {
    /// `None` if nobody picked.
    pub fn of(
        guesses: impl IntoIterator<Item = Guess, IntoIter: Clone>,
        fraction: Fraction,
    ) -> Option<Self> {
        let guesses = guesses.into_iter();
        let sum = guesses.clone().map(|guess| u64::from(guess.value())).sum();
        let count = guesses.clone().count() as u64;
        let score = Self { sum, count, fraction, least_distance: 0 };
        Some(Self { least_distance: guesses.map(|guess| score.distance(guess)).min()?, ..score })
    }

    pub fn average(self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    pub fn target(self) -> f64 {
        let Fraction(above, below) = self.fraction;
        (self.sum * u64::from(above)) as f64 / (self.count * u64::from(below)) as f64
    }

    /// Whether `guess`, one of the round's picks, is at the least distance from the target.
    pub fn wins(self, guess: Guess) -> bool {
        self.distance(guess) == self.least_distance
    }

    /// The distance from the target, times the count and the denominator to make it whole.
    fn distance(self, guess: Guess) -> u64 {
        let Fraction(above, below) = self.fraction;
        let scaled = u64::from(guess.value()) * self.count * u64::from(below);
        scaled.abs_diff(self.sum * u64::from(above))
    }
}
