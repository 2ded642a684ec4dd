use super::Cell;
use crate::class::{Class, ClosedRound, Member, Status};
use crate::twothirds::{Guess, Rule};
use crate::{GameId, GameName, Kind, Player};

pub const PICK_COLUMNS: [&str; 10] =
    ["name", "game", "kind", "round", "player", "nickname", "guess", "average", "target", "won"];
/// The fraction is two columns, since a spreadsheet reads `2/3` as a date.
pub const DETAIL_COLUMNS: [&str; 9] = [
    "numerator",
    "denominator",
    "statistic",
    "answer",
    "reopened",
    "group",
    "reason",
    "bot",
    "removed",
];
pub(super) const ROUND_COLUMNS: [&str; 18] = [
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
    "group",
    "reopened",
    "bots",
];
pub(super) const STUDENT_COLUMNS: [&str; 8] =
    ["player", "nickname", "answer", "rounds_answered", "rounds_won", "removed", "bot", "group"];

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

    /// The cells under [`DETAIL_COLUMNS`], for a game at a table.
    pub fn details(rule: Option<Rule>, player: &Player) -> [Cell<'a>; 9] {
        let [numerator, denominator, statistic] = rule.map_or([Cell::Empty; 3], rule_cells);
        let (none, bot) = (Cell::Empty, player.bot.into());
        [numerator, denominator, statistic, none, none, none, none, bot, none]
    }
}

/// The rows of a class's closed rounds.
pub struct ClassRows<'a> {
    game: GameRows<'a>,
    class: &'a Class,
}

impl<'a> ClassRows<'a> {
    pub fn new(class: &'a Class) -> Self {
        let header = class.header();
        Self {
            game: GameRows { game: header.id, kind: Kind::Class, name: Some(&header.name) },
            class,
        }
    }

    /// A pick has the figures of its group.
    pub fn picks(&self) -> impl Iterator<Item = ([Cell<'a>; 10], [Cell<'a>; 9])> + use<'a> {
        let Self { game, class } = *self;
        let rounds = class.closed_rounds().iter();
        let picks = rounds.flat_map(|round| round.picks().iter().map(move |pick| (round, pick)));
        picks.filter_map(move |(round, pick)| {
            let member = class.member(pick.student)?;
            let summary = round.summary(pick.group);
            let figures = PickFigures {
                guess: Some(pick.guess),
                average: summary.average,
                target: summary.target,
                won: Some(round.wins(pick)),
            };
            let [numerator, denominator, statistic] = rule_cells(summary.rule);
            let details = [
                numerator,
                denominator,
                statistic,
                answer(member),
                summary.reopened.into(),
                pick.group.into(),
                class.reason(summary.round, pick.student).map(|it| it.text.as_str()).into(),
                member.player.bot.into(),
                (member.status == Status::Removed).into(),
            ];
            Some((game.pick(summary.round, &member.player, figures), details))
        })
    }

    /// One for each round and group.
    pub(super) fn rounds(&self) -> impl Iterator<Item = Vec<Cell<'a>>> {
        self.class.closed_rounds().iter().flat_map(|round| {
            let groups: Vec<_> = round.groups().map(|summary| Some(summary.group)).collect();
            let groups = if groups.is_empty() { vec![None] } else { groups };
            groups.into_iter().map(|group| round_row(round, group))
        })
    }

    /// One for each person, under the last ticket that they used.
    pub(super) fn students(&self) -> impl Iterator<Item = [Cell<'a>; 8]> {
        let class = self.class;
        class.people().map(move |member| {
            let mut wins = Vec::new();
            for device in class.devices_of(member) {
                let rounds = class.closed_rounds().iter();
                wins.extend(rounds.filter_map(|it| Some(it.wins(it.pick_of(device.player.id)?))));
            }
            [
                member.player.id.0.into(),
                nickname(&member.player),
                answer(member),
                wins.len().into(),
                wins.iter().filter(|&&won| won).count().into(),
                (member.status == Status::Removed).into(),
                member.player.bot.into(),
                member.group.into(),
            ]
        })
    }
}

fn round_row<'a>(round: &ClosedRound, group: Option<u32>) -> Vec<Cell<'a>> {
    let result = round.result(group);
    let mut row = vec![round.number().into()];
    row.extend(rule_cells(round.rule()));
    row.extend::<[Cell; 7]>([
        result.pick_count.into(),
        result.summary.average.into(),
        result.summary.basis.into(),
        result.summary.target.into(),
        result.winning_picks.first().copied().into(),
        result.winning_picks.get(1).copied().into(),
        result.winner_count.into(),
    ]);
    row.extend(result.levels.iter().map(|level| Cell::from(level.count)));
    row.extend::<[Cell; 3]>([
        group.into(),
        result.summary.reopened.into(),
        result.bot_count.into(),
    ]);
    row
}

fn rule_cells<'a>(rule: Rule) -> [Cell<'a>; 3] {
    [rule.fraction.0.into(), rule.fraction.1.into(), rule.statistic.name().into()]
}

fn nickname(player: &Player) -> Cell<'_> {
    player.nickname.as_ref().map(|nickname| nickname.as_str()).into()
}

fn answer(member: &Member) -> Cell<'_> {
    member.answer.as_ref().map(|answer| answer.as_str()).into()
}
