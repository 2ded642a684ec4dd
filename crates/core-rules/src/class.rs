//! Class games: the 2/3 game's scoring, for a whole class, with nobody eliminated.

use crate::twothirds::{Fraction, Guess, Pick, Score};
use crate::{Code, Player, PlayerId, Refusal};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::iter::repeat_n;

pub const MAX_ROUNDS: u32 = 50;
pub const MAX_STUDENTS: usize = 1000;
/// A result names no more winners than this, so that it does not grow with the class.
pub const MAX_NAMED_WINNERS: usize = 20;

#[derive(Clone, Debug)]
pub struct Game {
    rounds: u32,
    /// The open round or the last closed one; 0 before the first.
    round: u32,
    /// `Some` while a round is open.
    picks: Option<BTreeMap<PlayerId, Pick>>,
}

impl Game {
    pub fn new(rounds: i64) -> Result<Self, Refusal> {
        match u32::try_from(rounds) {
            Ok(rounds @ 1..=MAX_ROUNDS) => Ok(Self { rounds, round: 0, picks: None }),
            _ => Err(Code::OutOfRange.because(format!("A class has 1 to {MAX_ROUNDS} rounds."))),
        }
    }

    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn is_open(&self) -> bool {
        self.picks.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.round == self.rounds && !self.is_open()
    }

    pub fn answered(&self) -> usize {
        self.picks.as_ref().map_or(0, BTreeMap::len)
    }

    /// A student's pick in the open round.
    pub fn guess_of(&self, student: PlayerId) -> Option<Guess> {
        Some(self.picks.as_ref()?.get(&student)?.guess)
    }

    pub fn open_round(&mut self) -> Result<(), Refusal> {
        if self.is_open() {
            return Err(Code::WrongRound.because(format!("Round {} is still open.", self.round)));
        }
        if self.is_over() {
            return Err(Code::WrongRound.because("The class has played all its rounds."));
        }
        self.round += 1;
        self.picks = Some(BTreeMap::new());
        Ok(())
    }

    /// A refused pick changes nothing.
    pub fn pick(&mut self, student: &Player, round: i64, guess: Guess) -> Result<(), Refusal> {
        let Some(picks) = self.picks.as_mut().filter(|_| round == i64::from(self.round)) else {
            return Err(Code::WrongRound.because(format!("Round {round} is not open.")));
        };
        if let Some(earlier) = picks.get(&student.id) {
            return Err(earlier.guess.is_final());
        }
        picks.insert(student.id, Pick { player: student.clone(), guess });
        Ok(())
    }

    /// Gives the round's picks, in order of player ID.
    pub fn close_round(&mut self) -> Result<Vec<Pick>, Refusal> {
        let picks =
            self.picks.take().ok_or_else(|| Code::WrongRound.because("No round is open."))?;
        Ok(picks.into_values().collect())
    }
}

/// What everyone is shown of a closed round. It names nobody but winners.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassResult {
    #[serde(flatten)]
    pub summary: RoundSummary,
    /// How many picked each of 0 to 100.
    pub histogram: Vec<u32>,
    pub winners: Vec<Player>,
    pub winner_count: usize,
}

/// The average and target are `None` if nobody picked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundSummary {
    pub round: u32,
    pub average: Option<f64>,
    pub target: Option<f64>,
}

impl ClassResult {
    pub fn new(round: u32, fraction: Fraction, picks: &[Pick]) -> Self {
        let score = Score::of(picks.iter().map(|pick| pick.guess), fraction);
        let winners = picks.iter().filter(|pick| score.is_some_and(|score| score.wins(pick.guess)));
        let mut histogram = vec![0; usize::from(Guess::MAX) + 1];
        for pick in picks {
            histogram[usize::from(pick.guess.value())] += 1;
        }
        let (average, target) = (score.map(Score::average), score.map(Score::target));
        Self {
            summary: RoundSummary { round, average, target },
            histogram,
            winner_count: winners.clone().count(),
            winners: winners.take(MAX_NAMED_WINNERS).map(|pick| pick.player.clone()).collect(),
        }
    }

    /// The value that won, or the two that tied on either side of the target.
    pub fn winning_picks(&self, fraction: Fraction) -> Vec<Guess> {
        let counts = (0..).map_while(|value| Guess::new(value).ok()).zip(&self.histogram);
        let picked = counts.filter(|(_, count)| **count > 0);
        // The bound is for a histogram that no honest server would send.
        let all = picked
            .clone()
            .flat_map(|(guess, &count)| repeat_n(guess, MAX_STUDENTS.min(count as usize)));
        let score = Score::of(all, fraction);
        picked
            .map(|(guess, _)| guess)
            .filter(|&guess| score.is_some_and(|s| s.wins(guess)))
            .collect()
    }
}
