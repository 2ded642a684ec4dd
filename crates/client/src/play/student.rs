//! A class, for a student or a watcher.

use super::desk::{Desk, PICK_HINT, View, WAIT_HINT, send_pick};
use crate::command::Command;
use crate::draw::{class, count};
use crate::screen::{Prompt, Tone};
use anyhow::Result;
use core_rules::class::ClassResult;
use core_rules::twothirds::Guess;
use core_rules::wire::{ClassTable, ClientMessage, HOST_GRACE, Role, ServerMessage, TableView};
use core_rules::{Code, Outcome};
use std::time::Duration;

#[derive(Default)]
pub struct Student {
    /// Kept up to date as rounds open and close.
    table: Option<ClassTable>,
    /// This student's latest pick, and its round.
    pick: Option<(u32, Guess)>,
    shown_round: u32,
    /// The seat was lost, and has been asked for again.
    rejoining: bool,
}

impl Student {
    fn pick_in(&self, round: u32) -> Option<Guess> {
        self.pick.filter(|pick| pick.0 == round).map(|pick| pick.1)
    }

    fn show_result(&mut self, result: &ClassResult, desk: &mut Desk) {
        let Some(table) = &self.table else { return };
        self.shown_round = result.summary.round;
        let own = self.pick_in(self.shown_round);
        // The verdict and the prompt follow, and at the end the trend and the way back.
        let is_last = self.shown_round == table.rounds;
        desk.show_histogram(
            table,
            result,
            own,
            if is_last { table.rounds as usize + 6 } else { 3 },
        );
        match own {
            Some(own) if result.winning_picks(table.fraction).contains(&own) => {
                desk.print(Tone::Good, format!("Your pick, {own}, wins this round!"))
            }
            Some(own) => desk.print(Tone::Plain, format!("Your pick was {own}.")),
            None => {}
        }
    }
}

impl View for Student {
    fn hear(&mut self, message: &ServerMessage, desk: &mut Desk) -> Result<()> {
        match (message, &mut self.table) {
            (ServerMessage::Table(TableView::Class(table)), known) => {
                if known.replace(table.clone()).is_none_or(|known| known.game != table.game) {
                    (self.pick, self.shown_round) = (None, 0);
                    desk.print(
                        Tone::Strong,
                        format!(
                            "You are in the class {}: {}.",
                            table.name,
                            count(table.rounds, "round")
                        ),
                    );
                    desk.print(Tone::Dim, class::aim(table.fraction));
                }
                if let Some(result) =
                    table.last_result.as_ref().filter(|last| last.summary.round > self.shown_round)
                {
                    self.show_result(result, desk);
                }
                self.pick = table.guess.map(|guess| (table.round, guess)).or(self.pick);
                self.rejoining = false;
            }
            (&ServerMessage::Round { round, .. }, Some(table)) => {
                (table.round, table.open) = (round, true)
            }
            (&ServerMessage::Guessed { round, value }, _) => {
                self.pick = Some((round, value));
                desk.print(Tone::Dim, format!("You picked {value}."));
            }
            (ServerMessage::ClassResult { result, saved }, Some(table)) => {
                table.open = false;
                self.show_result(result, desk);
                desk.warn_unless_saved(*saved);
            }
            (ServerMessage::GameOver { reason, rounds, .. }, _) => {
                desk.screen
                    .print_all(class::trend(rounds.as_deref().unwrap_or_default(), desk.columns()));
                let why = if *reason == Outcome::Abandoned { ": the host has left" } else { "" };
                desk.print(Tone::Strong, format!("The class is over{why}."));
                self.table = None;
            }
            (ServerMessage::Error(refusal), _) if self.rejoining => {
                if refusal.code == Code::NoSuchGame {
                    desk.print(Tone::Strong, "The class ended while you were away.");
                }
                self.table = None;
            }
            _ => {}
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, desk: &mut Desk) -> Result<bool> {
        let (Command::Numbers(numbers), Some(table)) = (command, &self.table) else {
            return Ok(false);
        };
        if table.open {
            send_pick(numbers, table.round, desk);
        } else {
            desk.complain("No round is open. Wait for the host to open one.");
        }
        Ok(true)
    }

    fn prompt(&self, _: &mut Desk) -> Prompt {
        let Some(ClassTable { round, rounds, open, role, .. }) = self.table else {
            return Prompt::default();
        };
        let topic = (if open { "round" } else { "pause" }, round.into());
        match self.pick_in(round) {
            _ if !open => Prompt::waiting(
                format!("Waiting for the host to open round {}: ", round.saturating_add(1)),
                topic,
            ),
            _ if role == Role::Watcher => {
                Prompt::waiting(format!("Watching round {round} (say, leave): "), topic)
            }
            Some(pick) => {
                Prompt::waiting(format!("You picked {pick}. Waiting for the others: "), topic)
            }
            None => {
                Prompt::asking(format!("Round {round} of {rounds}. Your pick (0 to 100): "), topic)
            }
        }
    }

    fn hint(&self, _: &Desk) -> String {
        let is_asked = |table: &ClassTable| {
            table.open && table.role == Role::Player && self.pick_in(table.round).is_none()
        };
        if self.table.as_ref().is_some_and(is_asked) { PICK_HINT } else { WAIT_HINT }.into()
    }

    fn help(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("N, guess N", "pick 0 to 100, once the host has opened a round"),
            ("leave", "go back to the lobby"),
        ]
    }

    /// The server may be on the host's laptop, asleep.
    fn patience(&self, _: Duration) -> Option<Duration> {
        Some(HOST_GRACE)
    }

    /// A class can be joined at any time, so a lost seat is just asked for again.
    fn lost_seat(&mut self, desk: &mut Desk) -> Result<()> {
        let Some(table) = &self.table else { return Ok(()) };
        desk.print(Tone::Plain, "Your seat was lost. Joining the class again . . .");
        let name = table.name.to_string();
        desk.send(&match table.role {
            Role::Watcher => ClientMessage::Watch { name },
            _ => ClientMessage::Join { name: Some(name) },
        });
        self.rejoining = true;
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.table.is_none()
    }
}
