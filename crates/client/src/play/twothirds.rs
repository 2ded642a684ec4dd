//! The six-seat game, for its players and its watchers.

use super::desk::{Desk, PICK_HINT, View, deadline, send_pick};
use crate::command::Command;
use crate::draw::{self, count, wrap};
use crate::screen::{Prompt, Tone};
use anyhow::Result;
use core_rules::twothirds::{
    Guess, RoundResult, STALEMATE_ROUNDS, STALEMATE_WARNING, STARTING_POINTS,
};
use core_rules::wire::{ClientMessage, Role, ServerMessage, Standing, TableView, TwoThirdsTable};
use core_rules::{Outcome, Player};
use std::time::Instant;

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
                desk.print(
                    Tone::Dim,
                    "Each round, pick 0 to 100. The pick nearest to 2/3 of the average wins, and",
                );
                desk.print(Tone::Dim, format!("the others lose one of their {STARTING_POINTS} points. The last player with points wins."));
            }
        }
        if let Some(result) =
            table.last_result.as_ref().filter(|result| result.round > self.shown_round)
        {
            self.show_result(result, desk);
        }
        let names = desk.names.of_all(table.players.iter().map(|standing| &standing.player));
        let describe = |(standing, name): (&Standing, String)| match table.round {
            0 if standing.ready => format!("{name} (ready)"),
            0 => name,
            _ => format!("{name} ({})", count(standing.points, "point")),
        };
        let players: Vec<_> = table.players.iter().zip(names).map(describe).collect();
        let label = if table.round == 0 {
            "Seated:".into()
        } else {
            format!("Round {} is open. Players:", table.round)
        };
        desk.screen.print_all(wrap(&label, Tone::Plain, &players, desk.columns()));
        if let Some(ms_left) = table.ms_left.filter(|_| table.round > 0 || self.deadline.is_none())
        {
            let seconds = count(ms_left.div_ceil(1000), "second");
            let text = if table.round > 0 {
                format!("The round closes in {seconds}.")
            } else {
                format!("The game starts in {seconds}, or as soon as all are ready.")
            };
            desk.print(Tone::Plain, text);
        }
        self.players =
            table.players.iter().filter(|standing| standing.points > 0).cloned().collect();
        (self.round, self.pick, self.deadline) =
            (table.round, table.guess, deadline(table.ms_left));
    }

    fn show_result(&mut self, result: &RoundResult, desk: &mut Desk) {
        let columns = desk.columns();
        desk.screen.print("");
        desk.screen.print_all(draw::round::result(result, &mut desk.names, columns));
        if result
            .players
            .iter()
            .any(|placing| placing.player.id == desk.me.id && placing.eliminated)
        {
            desk.print(Tone::Bad, "You are eliminated. You can go on watching and chatting.");
        }
        self.players.retain(|standing| !result.out.contains(&standing.player));
        (self.shown_round, self.stalled, self.deadline) = (result.round, result.stalled, None);
    }

    fn warn_of_special_rules(&self, desk: &mut Desk) {
        if self.players.len() == 2 && self.standing_of(&desk.me).is_some() {
            desk.print(
                Tone::Warning,
                "Only two are left: picking 0 loses the game if the other picks more than 0.",
            );
        }
        if self.stalled >= STALEMATE_WARNING {
            let (stalled, more) = (self.stalled, STALEMATE_ROUNDS.saturating_sub(self.stalled));
            desk.print(Tone::Warning, format!("No point lost for {stalled} rounds: after {more} more the game ends in a stalemate."));
        }
    }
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

    fn hint(&self) -> &'static str {
        if self.round == 0 { "Type ready to start, or help." } else { PICK_HINT }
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
        desk.complain("Your seat was lost while you were away.");
        self.is_over = true;
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.is_over
    }
}
