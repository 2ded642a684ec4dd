//! The six-seat game, for its players and its watchers.

use super::desk::{Desk, PICK_HINT, View, WAIT_HINT, deadline, send_pick};
use crate::command::Command;
use crate::draw::{self, count, wrap};
use crate::screen::{Prompt, Tone};
use anyhow::Result;
use core_rules::twothirds::{Guess, RoundResult, STALEMATE_ROUNDS, STALEMATE_WARNING};
use core_rules::wire::{ClientMessage, Role, ServerMessage, Standing, TableView, TwoThirdsTable};
use core_rules::{Outcome, Player};
use std::time::Instant;

const RULES: [&str; 2] = [
    "Each round, pick 0 to 100. The pick nearest to 2/3 of the average wins, and",
    "the others lose one of their 5 points. The last player with points wins.",
];

#[derive(Default)]
pub struct TwoThirds {
    /// Whether the table has been shown at all.
    arrived: bool,
    /// Before the start, everyone seated. After it, those who are still in.
    players: Vec<Standing>,
    /// 0 before the start.
    round: u32,
    pick: Option<Guess>,
    deadline: Option<Instant>,
    shown_round: u32,
    stalled: u32,
    is_over: bool,
}

impl TwoThirds {
    fn standing_of(&self, player: &Player) -> Option<&Standing> {
        self.players.iter().find(|standing| standing.player.id == player.id)
    }

    fn show_table(&mut self, table: &TwoThirdsTable, desk: &mut Desk) {
        if !std::mem::replace(&mut self.arrived, true) {
            let how = if table.role == Role::Watcher { "watching" } else { "in" };
            desk.print(Tone::Strong, format!("You are {how} the game {}.", table.name));
            if table.round == 0 {
                desk.screen.print_all(RULES.map(|line| Tone::Dim.line(line)));
            }
        }
        if let Some(result) =
            table.last_result.as_ref().filter(|last| last.round > self.shown_round)
        {
            self.show_result(result, desk);
        }
        let was_counting_down = self.deadline.is_some();
        let before = std::mem::replace(&mut self.players, table.players.clone());
        self.players.retain(|standing| standing.points > 0);
        (self.round, self.pick, self.deadline) =
            (table.round, table.guess, deadline(table.ms_left));
        let seconds = count(table.ms_left.unwrap_or(0).div_ceil(1000), "second");
        if table.round > 0 {
            show_players(table, desk);
            desk.print(
                Tone::Plain,
                format!("Round {} is open, and closes in {seconds}.", table.round),
            );
            return self.warn_of_special_rules(desk);
        }
        // Later changes are told one by one, as a list of six each time would bury the chat.
        if before.is_empty() {
            show_players(table, desk);
        } else {
            for standing in table.players.iter().filter(|now| now.ready && !before.contains(now)) {
                desk.screen.print(format!("{} is ready.", desk.names.of(&standing.player)));
            }
        }
        if self.deadline.is_some() && !was_counting_down {
            desk.print(
                Tone::Plain,
                format!("The game starts in {seconds}, or as soon as all are ready."),
            );
        }
    }

    fn show_result(&mut self, result: &RoundResult, desk: &mut Desk) {
        let columns = desk.columns();
        desk.screen.print("");
        desk.screen.print_all(draw::round::result(result, &mut desk.names, columns));
        self.players.retain(|standing| !result.out.contains(&standing.player));
        if result.players.iter().any(|placing| placing.player == desk.me && placing.eliminated) {
            let more =
                if self.players.len() > 1 { " You can go on watching and chatting." } else { "" };
            desk.print(Tone::Bad, format!("You are eliminated.{more}"));
        }
        (self.shown_round, self.stalled, self.deadline) = (result.round, result.stalled, None);
    }

    fn warn_of_special_rules(&self, desk: &mut Desk) {
        if self.players.len() == 2 && self.standing_of(&desk.me).is_some() {
            desk.print(
                Tone::Warning,
                "Zero rule: with only two left, 0 loses the game if the other picks more.",
            );
        }
        if self.stalled >= STALEMATE_WARNING {
            let (stalled, more) = (self.stalled, STALEMATE_ROUNDS.saturating_sub(self.stalled));
            let end = format!("after {more} more the game ends in a stalemate");
            desk.print(Tone::Warning, format!("No point lost for {stalled} rounds: {end}."));
        }
    }
}

fn show_players(table: &TwoThirdsTable, desk: &mut Desk) {
    let names = desk.names.of_all(table.players.iter().map(|standing| &standing.player));
    let describe = |(standing, name): (&Standing, String)| match table.round {
        0 if standing.ready => format!("{name} (ready)"),
        0 => name,
        _ => format!("{name} ({})", count(standing.points, "point")),
    };
    let players: Vec<_> = table.players.iter().zip(names).map(describe).collect();
    desk.screen.print_all(wrap("Seated:", Tone::Plain, &players, desk.columns()));
}

fn ending(reason: Outcome) -> &'static str {
    match reason {
        Outcome::ZeroRule => "Game over by the zero rule.",
        Outcome::Stalemate => "Game over: a stalemate, so the points decide.",
        Outcome::Abandoned => "Game over: the other players left.",
        Outcome::AllOut => "Game over: the last players went out together.",
        _ => "Game over.",
    }
}

impl View for TwoThirds {
    fn hear(&mut self, message: &ServerMessage, desk: &mut Desk) -> Result<()> {
        match message {
            ServerMessage::Table(TableView::TwoThirds(table)) => self.show_table(table, desk),
            ServerMessage::Joined { player } => {
                desk.screen.print(format!("{} joined.", desk.names.of(player)))
            }
            ServerMessage::Left { player } => {
                desk.screen.print(format!("{} left.", desk.names.of(player)));
                self.players.retain(|standing| standing.player.id != player.id);
            }
            &ServerMessage::Round { game, round, ms_left } => {
                if self.round == 0 {
                    desk.print(Tone::Strong, format!("The game starts. Game ID: {game}"));
                }
                (self.round, self.pick, self.deadline) = (round, None, deadline(ms_left));
                self.warn_of_special_rules(desk);
            }
            &ServerMessage::Guessed { value, .. } => {
                self.pick = Some(value);
                desk.print(Tone::Dim, format!("You picked {value}."));
            }
            ServerMessage::RoundResult(result) => self.show_result(result, desk),
            ServerMessage::GameOver { winner, reason, saved, .. } => {
                let (tone, who) = match winner {
                    Some(winner) if winner.id == desk.me.id => (Tone::Good, "You win!".into()),
                    Some(winner) => (Tone::Good, format!("{} wins.", desk.names.of(winner))),
                    None => (Tone::Strong, "Nobody wins.".into()),
                };
                desk.screen
                    .print(Tone::Strong.line(format!("{} ", ending(*reason))).and(tone, who));
                desk.warn_unless_saved(*saved);
                self.is_over = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, desk: &mut Desk) -> Result<bool> {
        match command {
            Command::Ready => desk.send(&ClientMessage::Ready),
            Command::Numbers(numbers) => send_pick(numbers, self.round, desk),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn prompt(&self, desk: &mut Desk) -> Prompt {
        let (round, topic) = (self.round, ("round", self.round.into()));
        match (self.standing_of(&desk.me), self.pick) {
            (Some(me), _) if round == 0 && !me.ready => {
                Prompt::asking("Type ready when you want to start: ", topic)
            }
            _ if round == 0 && self.players.len() < 2 => {
                Prompt::waiting("Waiting for a second player: ", topic)
            }
            _ if round == 0 => Prompt::waiting("Waiting for the others to be ready: ", topic),
            (None, _) => Prompt::waiting(format!("Watching round {round} (say, leave): "), topic),
            (Some(_), None) => {
                Prompt::asking(format!("Round {round}. Your pick (0 to 100): "), topic)
            }
            (Some(_), Some(pick)) => {
                Prompt::waiting(format!("You picked {pick}. Waiting for the others: "), topic)
            }
        }
        .until(self.deadline)
    }

    fn hint(&self, desk: &Desk) -> String {
        match self.standing_of(&desk.me) {
            Some(me) if self.round == 0 && !me.ready => "Type ready to start, or help.",
            Some(_) if self.round > 0 && self.pick.is_none() => PICK_HINT,
            _ => WAIT_HINT,
        }
        .into()
    }

    fn help(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("ready", "the game starts when all are ready"),
            ("N, guess N", "pick 0 to 100; nearest to 2/3 of the average wins"),
            ("list", "show the games and the players"),
            ("leave", "go back to the lobby"),
        ]
    }

    fn lost_seat(&mut self, desk: &mut Desk) -> Result<()> {
        desk.complain("Your seat was lost, or the game ended, while you were away.");
        self.is_over = true;
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.is_over
    }
}
