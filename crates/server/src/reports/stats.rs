use super::damage::Damage;
use crate::records::Reader;
use anyhow::Result;
use core_rules::{Kind, Outcome};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

const RECENT_GAMES: u32 = 10;

/// Totals, leaderboards and recent games.
pub fn stats(folder: &Path, out: &mut impl Write) -> Result<()> {
    let reader = Reader::open(folder)?;
    let mut damage = Damage::default();
    let totals = totals(&reader, &mut damage)?;
    writeln!(out, "Players with tickets: {}", reader.ticket_count()?)?;
    writeln!(out, "Games: {}", totals.values().sum::<u64>())?;
    for kind in [Kind::TicTacToe, Kind::TwoThirds, Kind::Class] {
        let of_kind = totals.iter().filter(|((of, _), _)| *of == kind);
        let total: u64 = of_kind.clone().map(|(_, count)| count).sum();
        let parts: Vec<_> =
            of_kind.map(|((_, outcome), count)| format!("{count} {outcome}")).collect();
        let parts =
            if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
        writeln!(out, "  {kind}: {total}{parts}")?;
    }

    let leaderboard = reader.leaderboard(|id| _ = damage.players.insert(id))?;
    for (title, leaders) in
        [("Tic-tac-toe", leaderboard.tictactoe), ("Guess 2/3", leaderboard.twothirds)]
    {
        writeln!(
            out,
            "\n{title} leaderboard{}",
            if leaders.is_empty() { ": no wins yet" } else { "" }
        )?;
        for (place, leader) in (1..).zip(leaders) {
            let plural = if leader.wins == 1 { "" } else { "s" };
            writeln!(out, "  {place}. {}, {} win{plural}", leader.player, leader.wins)?;
        }
    }

    let recent = reader.recent(RECENT_GAMES)?;
    let recent: Vec<_> =
        recent.filter_map(|entry| damage.unless_damaged(entry.id, entry.game)).collect();
    writeln!(out, "\nRecent games{}", if recent.is_empty() { ": none yet" } else { "" })?;
    for game in recent {
        writeln!(out, "  {}  {game}", game.started)?;
    }
    damage.report()
}

/// Counted here, since `GROUP BY` would sort every game first.
fn totals(reader: &Reader, damage: &mut Damage) -> Result<BTreeMap<(Kind, Outcome), u64>> {
    let mut totals = BTreeMap::new();
    let mut count = |totals: &mut BTreeMap<_, _>, id, outcome| {
        if let Some(kind_and_outcome) = damage.unless_damaged(id, outcome) {
            *totals.entry(kind_and_outcome).or_insert(0) += 1;
        }
    };
    if reader.for_each_outcome(|id, outcome| count(&mut totals, id, outcome)).is_err() {
        // A page of the file is damaged, and only the slow way gets past that.
        totals.clear();
        reader.for_each_game(|row| {
            count(&mut totals, row.id, row.game.map(|game| (game.kind(), game.ending.outcome)));
            Ok(())
        })?;
    }
    Ok(totals)
}
