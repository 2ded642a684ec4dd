//! The leaderboards and the lobby.

use super::{Names, count, wrap};
use crate::screen::{Line, Tone, width};
use core_rules::Kind;
use core_rules::twothirds::MAX_PLAYERS;
use core_rules::wire::{Leader, Listing, LobbyView};

pub fn leaderboard(title: &str, leaders: &[Leader], names: &mut Names) -> Vec<Line> {
    let note = if leaders.is_empty() { ": no wins yet" } else { "" };
    let mut lines = vec![Tone::Strong.line(format!("{title} leaderboard")).and(Tone::Plain, note)];
    let names = names.of_all(leaders.iter().map(|leader| &leader.player));
    let name_columns = names.iter().map(|name| width(name)).max().unwrap_or(0);
    for ((place, leader), name) in (1..).zip(leaders).zip(names) {
        let mut line = Line::from(format!("  {place}. {name}"));
        line.put(name_columns + 5, Tone::Plain, format!("  won {}", count(leader.wins, "game")));
        lines.push(line);
    }
    lines
}

pub fn lobby(lobby: &LobbyView, names: &mut Names, columns: usize) -> Vec<Line> {
    let shown = |listed: usize, all: usize| {
        if listed < all { format!("{listed} of {all}") } else { all.to_string() }
    };
    let mut lines =
        vec![Tone::Strong.line(format!("Games ({})", shown(lobby.games.len(), lobby.game_count)))];
    let name_columns = lobby.games.iter().map(|game| width(game.name.as_str())).max().unwrap_or(0);
    for (number, game) in (1..).zip(&lobby.games) {
        let mut line = Line::from(format!("{number:>3}. {}", game.name));
        line.put(
            name_columns.min(40) + 5,
            if game.open { Tone::Plain } else { Tone::Dim },
            format!("  {}", state(game)),
        );
        lines.push(line);
    }
    let label = format!("Players online ({}):", shown(lobby.players.len(), lobby.player_count));
    lines.extend(wrap(&label, Tone::Plain, &names.of_all(&lobby.players), columns));
    lines
}

/// Starts with a word, which keeps a name in a right-to-left script from pulling the digits over.
fn state(game: &Listing) -> String {
    match (game.kind, game.open) {
        (Kind::Class, true) => format!("class, {}", count(game.players, "student")),
        (Kind::Class, false) => "class, full".into(),
        (_, true) => format!("open, {} of {MAX_PLAYERS} seats taken", game.players),
        (_, false) => format!("running, {}", count(game.players, "player")),
    }
}
