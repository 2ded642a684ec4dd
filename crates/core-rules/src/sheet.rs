//! The CSV columns that a host's file and the server's export have in common.

use crate::twothirds::{Fraction, Guess, Pick, Score};
use crate::{GameId, GameName, Kind, Nickname, Player, PlayerId};
use serde::Serialize;

/// Goes before the header. Without it Excel reads UTF-8 as a legacy code page and garbles names;
/// pandas and R skip it.
pub const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// The names of [`Row`]'s fields. A sheet with no rows has a header too.
pub const COLUMNS: [&str; 10] =
    ["name", "game", "kind", "round", "player", "nickname", "guess", "average", "target", "won"];

/// One pick or move.
#[derive(Debug, Serialize)]
pub struct Row<'a> {
    name: Option<&'a str>,
    game: GameId,
    kind: Kind,
    round: u32,
    player: PlayerId,
    /// Letters and digits only, so never a formula.
    nickname: Option<&'a Nickname>,
    pub guess: Option<Guess>,
    pub average: Option<f64>,
    pub target: Option<f64>,
    /// 1 or 0, which every statistics package reads as a number.
    pub won: Option<u8>,
}

/// The rows of one game.
#[derive(Debug)]
pub struct Sheet {
    name: Option<String>,
    game: GameId,
    kind: Kind,
}

impl Sheet {
    pub fn new(game: GameId, kind: Kind, name: Option<&GameName>) -> Self {
        Self { name: name.map(|name| inert(name.as_str())), game, kind }
    }

    /// A row that says who and when, for the caller to fill in.
    pub fn row<'a>(&'a self, round: u32, player: &'a Player) -> Row<'a> {
        Row {
            name: self.name.as_deref(),
            game: self.game,
            kind: self.kind,
            round,
            player: player.id,
            nickname: player.nickname.as_ref(),
            guess: None,
            average: None,
            target: None,
            won: None,
        }
    }

    pub fn class_round<'a>(
        &'a self,
        round: u32,
        fraction: Fraction,
        picks: &'a [Pick],
    ) -> impl Iterator<Item = Row<'a>> {
        let score = Score::of(picks.iter().map(|pick| pick.guess), fraction);
        picks.iter().map(move |pick| Row {
            guess: Some(pick.guess),
            average: score.map(Score::average),
            target: score.map(Score::target),
            won: score.map(|score| score.wins(pick.guess).into()),
            ..self.row(round, &pick.player)
        })
    }
}

/// Puts an apostrophe before whatever a spreadsheet would take for the start of a formula: at the
/// start of the cell, and after a `;`, where a spreadsheet that splits on those starts another.
fn inert(text: &str) -> String {
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = |part: &str| {
        let runs = part.trim_start_matches([' ', '"']).starts_with(SIGNS);
        format!("{}{part}", if runs { "'" } else { "" })
    };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}
