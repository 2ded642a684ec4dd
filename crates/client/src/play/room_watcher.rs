//! A tic-tac-toe room, for a watcher.

use super::context::{Context, deadline};
use super::view::{Flow, Help, View, WAIT_HINT};
use crate::command::Command;
use crate::draw;
use crate::screen::{Prompt, Tone};
use anyhow::Result;
use core_rules::Outcome;
use core_rules::tictactoe::Mark;
use core_rules::wire::{Series, ServerMessage, TableView, TicTacToeTable};
use std::time::Instant;

pub struct RoomWatcher {
    table: TicTacToeTable,
    turn: Option<Mark>,
    deadline: Option<Instant>,
}

impl RoomWatcher {
    pub fn new(table: TicTacToeTable, context: &mut Context) -> Self {
        context.print(Tone::Strong, format!("You are watching the room {}.", table.name));
        let watcher = Self { table, turn: None, deadline: None };
        watcher.show_players(context);
        watcher
    }

    fn name(&self, mark: Mark) -> String {
        self.table.players.get(mark.index()).map_or(mark.to_string(), draw::name)
    }

    fn show_players(&self, context: &mut Context) {
        if let Some(game) = self.table.game {
            let [o, x] = Mark::BOTH.map(|mark| self.name(mark));
            context.screen.print(format!("Game {game}: {o} is O, and {x} is X."));
        }
    }

    fn show_score(&self, series: Series, context: &mut Context) {
        let [o, x] = Mark::BOTH.map(|mark| format!("{} {}", self.name(mark), series.wins(mark)));
        context.screen.print(format!("Score: {o}, {x}, {}.", draw::count(series.draws, "draw")));
    }
}

impl View for RoomWatcher {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        match message {
            ServerMessage::Table(TableView::TicTacToe(table)) => {
                self.table = (**table).clone();
                self.show_players(context);
            }
            &ServerMessage::Board { cells, turn, ms_left, .. } => {
                context.screen.print("");
                context.screen.print_all(draw::board::board(cells, context.screen.is_terminal()));
                self.turn = turn;
                self.deadline = deadline(ms_left);
            }
            ServerMessage::MatchOver { outcome, winner, series, .. } => {
                let verdict = match winner {
                    Some(winner) => format!("{} wins.", draw::name(winner)),
                    None if *outcome == Outcome::Draw => "The game is a draw.".into(),
                    None => "Time is up. The game ends with no winner.".into(),
                };
                context.print(Tone::Strong, verdict);
                self.show_score(*series, context);
                self.turn = None;
                self.deadline = None;
            }
            ServerMessage::PairOver { .. } => {
                context.print(Tone::Strong, "The game in this room has ended.");
                return Ok(Flow::ToLobby);
            }
            _ => {}
        }
        Ok(Flow::Continue)
    }

    fn on_command(&mut self, _: &Command, _: &mut Context) -> Option<Flow> {
        None
    }

    fn prompt(&self, _: &Context) -> Prompt {
        let text = match self.turn {
            Some(mark) => format!("{} to move (say, leave): ", self.name(mark)),
            None => "Waiting for the next game (say, leave): ".into(),
        };
        Prompt::waiting(text, ("watch", 0)).until(self.deadline)
    }

    fn hint(&self, _: &Context) -> String {
        WAIT_HINT.into()
    }

    fn help(&self) -> Help {
        &[("leave", "go back to the lobby")]
    }
}
