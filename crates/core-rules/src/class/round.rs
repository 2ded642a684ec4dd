//! A closed round, scored by group. Every figure that is shown or exported comes from here.

use super::levels::{MIDPOINT, levels};
use super::{ClassResult, GroupSummary, RoundHeader, RoundSummary};
use crate::PlayerId;
use crate::twothirds::{Guess, Rule, Score};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// Where a chart's axis can end. Each divides into about twenty bars of whole values.
const ZOOMS: [u8; 5] = [5, 10, 20, 40, 100];
/// A chart leaves at most one pick in this many off its end, so a joker's 100 cannot squash it.
const PICKS_PER_OUTLIER: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassPick {
    pub student: PlayerId,
    pub guess: Guess,
    /// `None` in a class that is one group.
    pub group: Option<u32>,
    pub is_bot: bool,
}

/// Wherever a method takes a group, `None` stands for the whole class.
#[derive(Debug)]
pub struct ClosedRound {
    number: u32,
    header: RoundHeader,
    /// In order of student.
    picks: Vec<ClassPick>,
    /// The whole class's, and that of each group in which someone picked.
    tallies: BTreeMap<Option<u32>, Tally>,
    /// What level 0 picks: the statistic of the last round under this rule in which the group picked.
    level_starts: BTreeMap<Option<u32>, f64>,
}

#[derive(Debug)]
struct Tally {
    score: Score,
    /// Nearest to the target first.
    ranking: Vec<Guess>,
    winners: Vec<PlayerId>,
    bot_count: usize,
    /// Each student asks for it, and it takes a pass over them all.
    result: OnceLock<Box<ClassResult>>,
}

impl ClosedRound {
    pub fn new(previous: Option<&Self>, header: RoundHeader, picks: Vec<ClassPick>) -> Self {
        let mut by_group: BTreeMap<_, Vec<ClassPick>> = BTreeMap::new();
        for pick in picks.iter().filter(|pick| pick.group.is_some()) {
            by_group.entry(pick.group).or_default().push(*pick);
        }
        let groups = by_group.iter().map(|(&group, picks)| (group, picks));
        let tallies = groups
            .chain([(None, &picks)])
            .filter_map(|(group, picks)| Some((group, Tally::new(picks, header.rule)?)));
        let last = previous.filter(|last| last.header.rule == header.rule);
        let level_starts = last.map_or_default(Self::next_level_starts);
        let number = previous.map_or(1, |last| last.number + 1);
        let mut round = Self { number, header, tallies: tallies.collect(), picks, level_starts };
        if !by_group.is_empty() {
            let winners = round.picks.iter().filter(|pick| round.wins(pick));
            let winners = winners.map(|pick| pick.student).collect();
            round.tallies.entry(None).and_modify(|class| class.winners = winners);
        }
        round
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn rule(&self) -> Rule {
        self.header.rule
    }

    pub fn picks(&self) -> &[ClassPick] {
        &self.picks
    }

    pub fn pick_of(&self, student: PlayerId) -> Option<&ClassPick> {
        Some(&self.picks[self.picks.binary_search_by_key(&student, |pick| pick.student).ok()?])
    }

    /// Whether one of this round's picks won in its group.
    pub fn wins(&self, pick: &ClassPick) -> bool {
        self.tallies.get(&pick.group).is_some_and(|tally| tally.score.wins(pick.guess))
    }

    pub fn summary(&self, group: Option<u32>) -> RoundSummary {
        let score = self.tallies.get(&group).map(|tally| tally.score);
        RoundSummary {
            round: self.number,
            average: score.map(Score::average),
            target: score.map(Score::target),
            rule: self.header.rule,
            basis: score.map(Score::basis),
            reopened: self.header.reopened,
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = GroupSummary> {
        self.tallies.iter().filter_map(|(&group, tally)| {
            let (average, target) = (tally.score.average(), tally.score.target());
            Some(GroupSummary { group: group?, pick_count: tally.ranking.len(), average, target })
        })
    }

    /// With levels and places, and with nobody named.
    pub fn result(&self, group: Option<u32>) -> ClassResult {
        match self.tallies.get(&group) {
            Some(tally) => *tally.result.get_or_init(|| self.work_out(group).into()).clone(),
            None => self.work_out(group),
        }
    }

    pub(super) fn winners(&self, group: Option<u32>) -> &[PlayerId] {
        self.tallies.get(&group).map_or(&[], |tally| &tally.winners)
    }

    pub(super) fn place_of(&self, student: PlayerId) -> Option<u32> {
        let pick = self.pick_of(student)?;
        Some(self.tallies.get(&pick.group)?.place(pick.guess))
    }

    fn next_level_starts(&self) -> BTreeMap<Option<u32>, f64> {
        let mut starts = self.level_starts.clone();
        starts.extend(self.tallies.iter().map(|(&group, tally)| (group, tally.score.basis())));
        starts
    }

    fn work_out(&self, group: Option<u32>) -> ClassResult {
        let tally = self.tallies.get(&group);
        let picks: &[Guess] = tally.map_or(&[], |tally| &tally.ranking);
        let mut histogram = vec![0; usize::from(Guess::MAX) + 1];
        for pick in picks {
            histogram[usize::from(pick.rounded())] += 1;
        }
        // Several groups together have no one target to be near to.
        let contest = tally.filter(|_| group.is_some() || self.groups().nth(1).is_none());
        let place = |(value, &count): (u8, &u32)| match contest {
            Some(tally) if count > 0 => tally.place(Guess::nearest(value.into())),
            _ => 0,
        };
        let level_start = self.level_starts.get(&group).copied().unwrap_or(MIDPOINT);
        ClassResult {
            summary: self.summary(group),
            pick_count: picks.len(),
            bot_count: tally.map_or(0, |tally| tally.bot_count),
            winners: Vec::new(),
            winner_count: self.winners(group).len(),
            winning_picks: contest.map_or_default(Tally::winning_picks),
            places: (0..=Guess::MAX).zip(&histogram).map(place).collect(),
            place: None,
            levels: levels(level_start, self.header.rule.fraction, picks),
            zoom: tally.map_or(Guess::MAX, Tally::zoom),
            group,
            groups: Vec::new(),
            histogram,
        }
    }
}

impl Tally {
    /// `None` if nobody picked.
    fn new(picks: &[ClassPick], rule: Rule) -> Option<Self> {
        let mut ranking: Vec<Guess> = picks.iter().map(|pick| pick.guess).collect();
        let score = Score::of(ranking.iter().copied(), rule)?;
        ranking.sort_unstable_by_key(|&guess| (score.distance(guess), guess));
        let winners = picks.iter().filter(|pick| score.wins(pick.guess));
        Some(Self {
            score,
            ranking,
            winners: winners.map(|pick| pick.student).collect(),
            bot_count: picks.iter().filter(|pick| pick.is_bot).count(),
            result: OnceLock::new(),
        })
    }

    /// One more than how many came nearer.
    fn place(&self, guess: Guess) -> u32 {
        let distance = self.score.distance(guess);
        1 + self.ranking.partition_point(|&other| self.score.distance(other) < distance) as u32
    }

    fn winning_picks(&self) -> Vec<Guess> {
        let winning = self.ranking.iter().copied().take_while(|&guess| self.score.wins(guess));
        let mut picks: Vec<_> = winning.collect();
        picks.dedup();
        picks
    }

    /// The shortest axis that holds the figures, the winners and nearly all the picks.
    fn zoom(&self) -> u8 {
        let figures = [self.score.average(), self.score.basis(), self.score.target()];
        let winners = self.winning_picks().into_iter().map(Guess::value);
        let highest = winners.chain(figures).fold(0.0, f64::max);
        let fits = |&end: &u8| {
            let beyond = self.ranking.iter().filter(|guess| guess.rounded() > end).count();
            highest <= f64::from(end) && beyond * PICKS_PER_OUTLIER <= self.ranking.len()
        };
        ZOOMS.into_iter().find(fits).unwrap_or(Guess::MAX)
    }
}
