//! The leaderboards and the lobby.

use super::{count, list, name};
use crate::screen::{Line, Tone, width};
use core_rules::limits::MAX_PLAYERS;
use core_rules::wire::{Leader, Listing, LobbyView};
use core_rules::{Kind, Refusal};

pub fn leaderboard(title: &str, leaders: &[Leader]) -> Vec<Line> {
    let note = if leaders.is_empty() { ": no wins yet" } else { "" };
    let mut lines = vec![Tone::Strong.line(format!("{title} leaderboard")).and(Tone::Plain, note)];
    let name_columns = leaders.iter().map(|leader| width(&name(&leader.player))).max().unwrap_or(0);
    for (place, leader) in (1..).zip(leaders) {
        let mut line = Line::from(format!("  {place}. {}", name(&leader.player)));
        line.put(name_columns + 5, Tone::Plain, format!("  won {}", count(leader.wins, "game")));
        lines.push(line);
    }
    lines
}

pub fn lobby(lobby: &LobbyView, columns: usize) -> Vec<Line> {
    let shown = |listed: usize, all: usize| {
        if listed < all { format!("{listed} of {all}") } else { all.to_string() }
    };
    let mut lines =
        vec![Tone::Strong.line(format!("Games ({})", shown(lobby.games.len(), lobby.game_count)))];
    let name_columns = lobby.games.iter().map(|game| width(game.name.as_str())).max().unwrap_or(0);
    for (number, game) in (1..).zip(&lobby.games) {
        let mut line = Line::from(format!("{number:>3}. {}", game.name));
        let tone = if game.open { Tone::Plain } else { Tone::Dim };
        line.put(name_columns.min(columns / 3) + 5, tone, format!("  {}", state(game)));
        lines.push(line);
    }
    if lobby.only_classes {
        lines.push(Refusal::GamesOff.to_string().into());
        return lines;
    }
    let label = format!("Players online ({}):", shown(lobby.players.len(), lobby.player_count));
    let names: Vec<_> = lobby.players.iter().map(name).collect();
    lines.extend(list(&label, Tone::Plain, &names, columns));
    lines
}

pub fn opened(game: &Listing) -> Line {
    let what = match game.kind {
        Kind::Class => "A class",
        Kind::TwoThirds => "A 2/3 game",
        Kind::TicTacToe => "A tic-tac-toe room",
    };
    Tone::Dim.line(format!("{what} has opened. To take part, type: join {}", game.name))
}

/// Starts with a word, which keeps a name in a right-to-left script from pulling the digits over.
fn state(game: &Listing) -> String {
    match (game.kind, game.open) {
        (Kind::Class, true) => format!("class, {}", count(game.players, "student")),
        (Kind::Class, false) => format!("class, {}, closed", count(game.players, "student")),
        (Kind::TicTacToe, true) => "tic-tac-toe, waiting for a partner".into(),
        (Kind::TicTacToe, false) => "tic-tac-toe, running".into(),
        (Kind::TwoThirds, true) => format!("open, {} of {MAX_PLAYERS} seats taken", game.players),
        (Kind::TwoThirds, false) => format!("running, {}", count(game.players, "player")),
    }
}
