use crate::class::{ClosedRound, Member, Snapshot, Status};
use crate::twothirds::{Guess, Rule};
use crate::{GameId, GameName, Kind, Player};

pub const PICK_COLUMNS: [&str; 10] =
    ["name", "game", "kind", "round", "player", "nickname", "guess", "average", "target", "won"];
/// The fraction is two columns, since a spreadsheet reads `2/3` as a date.
pub const RULE_COLUMNS: [&str; 4] = ["numerator", "denominator", "statistic", "answer"];
pub(super) const ROUND_COLUMNS: [&str; 15] = [
    "round",
    "numerator",
    "denominator",
    "statistic",
    "picks",
    "average",
    "statistic_value",
    "target",
    "winning_pick",
    "tied_pick",
    "winners",
    "nearest_level_0",
    "nearest_level_1",
    "nearest_level_2",
    "nearest_level_3",
];
pub(super) const STUDENT_COLUMNS: [&str; 7] =
    ["player", "nickname", "answer", "rounds_answered", "rounds_won", "removed", "bot"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Whole(u64),
    Decimal(f64),
    /// Stays text, whatever it looks like.
    Text(&'a str),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Cell<'_> {
    fn from(number: u64) -> Self {
        Self::Whole(number)
    }
}

impl From<usize> for Cell<'_> {
    fn from(count: usize) -> Self {
        Self::Whole(count as u64)
    }
}

impl From<u32> for Cell<'_> {
    fn from(number: u32) -> Self {
        Self::Whole(number.into())
    }
}

impl From<u8> for Cell<'_> {
    fn from(number: u8) -> Self {
        Self::Whole(number.into())
    }
}

impl From<Guess> for Cell<'_> {
    fn from(guess: Guess) -> Self {
        guess.value().into()
    }
}

/// 1 or 0, which every statistics package reads as a number.
impl From<bool> for Cell<'_> {
    fn from(yes: bool) -> Self {
        Self::Whole(yes.into())
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self::Decimal(number)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// What a pick or a move came to. Whatever does not apply stays `None`.
#[derive(Default)]
pub struct PickFigures {
    pub guess: Option<Guess>,
    pub average: Option<f64>,
    pub target: Option<f64>,
    pub won: Option<bool>,
}

/// Makes the cells that the rows of every kind of game have.
#[derive(Clone, Copy)]
pub struct GameRows<'a> {
    pub game: GameId,
    pub kind: Kind,
    pub name: Option<&'a GameName>,
}

impl<'a> GameRows<'a> {
    /// The cells under [`PICK_COLUMNS`].
    pub fn pick(self, round: u32, player: &'a Player, figures: PickFigures) -> [Cell<'a>; 10] {
        [
            self.name.map(GameName::as_str).into(),
            self.game.0.into(),
            self.kind.name().into(),
            round.into(),
            player.id.0.into(),
            nickname(player),
            figures.guess.into(),
            figures.average.into(),
            figures.target.into(),
            figures.won.into(),
        ]
    }

    /// The cells under [`RULE_COLUMNS`].
    pub fn rule(rule: Rule, student: Option<&'a Member>) -> [Cell<'a>; 4] {
        [
            rule.fraction.0.into(),
            rule.fraction.1.into(),
            rule.statistic.name().into(),
            student.map(answer).into(),
        ]
    }
}

/// The rows of a class's closed rounds.
pub struct ClassRows<'a> {
    game: GameRows<'a>,
    class: &'a Snapshot,
}

impl<'a> ClassRows<'a> {
    pub fn new(game: GameId, name: &'a GameName, class: &'a Snapshot) -> Self {
        Self { game: GameRows { game, kind: Kind::Class, name: Some(name) }, class }
    }

    pub fn picks(&self) -> impl Iterator<Item = ([Cell<'a>; 10], [Cell<'a>; 4])> {
        let Self { game, class } = *self;
        class.closed.iter().flat_map(move |round| {
            let summary = round.summary();
            round.picks().iter().map(move |pick| {
                let figures = PickFigures {
                    guess: Some(pick.guess),
                    average: summary.average,
                    target: summary.target,
                    won: Some(round.wins(pick.guess)),
                };
                let rule = GameRows::rule(summary.rule, class.member(pick.player.id));
                (game.pick(summary.round, &pick.player, figures), rule)
            })
        })
    }

    pub(super) fn rounds(&self) -> impl Iterator<Item = Vec<Cell<'a>>> {
        self.class.closed.iter().map(|round| round_row(round))
    }

    pub(super) fn students(&self) -> impl Iterator<Item = [Cell<'a>; 7]> {
        self.class.members.iter().map(|member| {
            let rounds = self.class.closed.iter();
            let wins =
                rounds.filter_map(|round| Some(round.wins(round.guess_of(member.player.id)?)));
            [
                member.player.id.0.into(),
                nickname(&member.player),
                answer(member),
                wins.clone().count().into(),
                wins.filter(|&won| won).count().into(),
                (member.status == Status::Removed).into(),
                member.player.bot.into(),
            ]
        })
    }
}

fn round_row<'a>(round: &ClosedRound) -> Vec<Cell<'a>> {
    let result = round.result(false);
    let [numerator, denominator, statistic, _] = GameRows::rule(round.rule(), None);
    let mut row = vec![
        round.number().into(),
        numerator,
        denominator,
        statistic,
        result.pick_count.into(),
        result.summary.average.into(),
        result.summary.basis.into(),
        result.summary.target.into(),
        result.winning_picks.first().copied().into(),
        result.winning_picks.get(1).copied().into(),
        result.winner_count.into(),
    ];
    row.extend(result.levels.iter().map(|level| Cell::from(level.count)));
    row
}

fn nickname(player: &Player) -> Cell<'_> {
    player.nickname.as_ref().map(|nickname| nickname.as_str()).into()
}

fn answer(member: &Member) -> Cell<'_> {
    member.answer.as_ref().map(|answer| answer.as_str()).into()
}
