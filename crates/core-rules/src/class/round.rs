use super::levels::{MIDPOINT, levels};
use super::{ClassResult, MAX_NAMED_WINNERS, RoundSummary};
use crate::PlayerId;
use crate::twothirds::{Guess, Pick, Rule, Score};

/// Where a chart's axis can end. Each divides into about twenty bars of whole values.
const ZOOMS: [u8; 5] = [5, 10, 20, 40, 100];
/// A chart leaves at most one pick in this many off its end, so a joker's 100 cannot squash it.
const PICKS_PER_OUTLIER: u32 = 20;

/// A class's round, scored. Every figure that is shown or exported comes from here.
#[derive(Clone, Debug, PartialEq)]
pub struct ClosedRound {
    number: u32,
    rule: Rule,
    /// In order of player ID.
    picks: Vec<Pick>,
    /// `None` if nobody picked.
    score: Option<Score>,
    /// What level 0 picks.
    level_start: f64,
}

impl ClosedRound {
    /// Levels start from the last round's statistic, and afresh when the rule changes.
    pub fn new(previous: Option<&Self>, rule: Rule, mut picks: Vec<Pick>) -> Self {
        picks.sort_by_key(|pick| pick.player.id);
        let level_start = match previous {
            Some(last) if last.rule == rule => last.score.map_or(last.level_start, Score::basis),
            _ => MIDPOINT,
        };
        let number = previous.map_or(1, |last| last.number + 1);
        let score = Score::of(picks.iter().map(|pick| pick.guess), rule);
        Self { number, rule, picks, score, level_start }
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    pub fn guess_of(&self, student: PlayerId) -> Option<Guess> {
        let index = self.picks.binary_search_by_key(&student, |pick| pick.player.id).ok()?;
        Some(self.picks[index].guess)
    }

    /// Whether `guess`, one of this round's picks, won it.
    pub fn wins(&self, guess: Guess) -> bool {
        self.score.is_some_and(|score| score.wins(guess))
    }

    pub fn summary(&self) -> RoundSummary {
        RoundSummary {
            round: self.number,
            average: self.score.map(Score::average),
            target: self.score.map(Score::target),
            rule: self.rule,
            basis: self.score.map(Score::basis),
        }
    }

    pub fn result(&self, names_winners: bool) -> ClassResult {
        let mut histogram = vec![0; usize::from(Guess::MAX) + 1];
        for pick in &self.picks {
            histogram[usize::from(pick.guess.value())] += 1;
        }
        let count_of = |guess: Guess| histogram[usize::from(guess.value())];
        let picked: Vec<Guess> = Guess::all().filter(|&guess| count_of(guess) > 0).collect();
        let winning_picks: Vec<Guess> = picked.iter().copied().filter(|&g| self.wins(g)).collect();

        let mut places = vec![0; histogram.len()];
        for &guess in &picked {
            let distance = |guess| self.score.map(|score| score.distance(guess));
            let nearer = picked.iter().filter(|&&other| distance(other) < distance(guess));
            places[usize::from(guess.value())] = 1 + nearer.map(|&g| count_of(g)).sum::<u32>();
        }

        let winners = self.picks.iter().filter(|pick| self.wins(pick.guess));
        let named = if names_winners { MAX_NAMED_WINNERS } else { 0 };
        ClassResult {
            summary: self.summary(),
            pick_count: self.picks.len(),
            winners: winners.clone().take(named).map(|pick| pick.player.clone()).collect(),
            winner_count: winners.count(),
            levels: levels(self.level_start, self.rule.fraction, &histogram),
            zoom: self.zoom(&histogram, &winning_picks),
            winning_picks,
            places,
            histogram,
        }
    }

    /// The shortest axis that holds the round's figures, its winners and nearly all its picks.
    fn zoom(&self, histogram: &[u32], winning_picks: &[Guess]) -> u8 {
        let Some(score) = self.score else { return Guess::MAX };
        let winners = winning_picks.iter().map(|guess| f64::from(guess.value()));
        let highest =
            winners.chain([score.average(), score.basis(), score.target()]).fold(0.0, f64::max);
        let fits = |&end: &u8| {
            let beyond: u32 = histogram[usize::from(end) + 1..].iter().sum();
            highest <= f64::from(end) && beyond * PICKS_PER_OUTLIER <= self.picks.len() as u32
        };
        ZOOMS.into_iter().find(fits).unwrap_or(Guess::MAX)
    }
}
