use super::Quit;
use super::desk::{Desk, View, WAIT_HINT, deadline};
use crate::command::Command;
use crate::draw;
use crate::screen::{Prompt, Tone};
use anyhow::{Result, bail};
use core_rules::tictactoe::{Board, Cell, Mark};
use core_rules::wire::{ClientMessage, ServerMessage};
use core_rules::{GameId, Outcome, Player};
use std::time::{Duration, Instant};

const MOVE_HINT: &str = "Type a row and a column from 1 to 3, such as 1 3.";

#[derive(Default)]
pub struct TicTacToe {
    /// Whether the first line, with the player's ID, has been shown.
    greeted: bool,
    game: Option<Match>,
    deadline: Option<Instant>,
}

struct Match {
    id: GameId,
    symbol: Mark,
    partner: Player,
    board: Board,
    turn: Option<Mark>,
    /// Once the game is over: whether this player has said YES to a replay.
    agreed: Option<bool>,
}

impl TicTacToe {
    pub fn join(desk: &mut Desk) -> Self {
        desk.send(&ClientMessage::Pair);
        Self::default()
    }

    fn greeting(&mut self, desk: &Desk) -> String {
        match std::mem::replace(&mut self.greeted, true) {
            false => format!("Connected to the game server. Your player ID is {}. ", desk.me.id),
            true => String::new(),
        }
    }

    fn is_asked(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.agreed.is_some())
    }
}

impl View for TicTacToe {
    fn hear(&mut self, message: &ServerMessage, desk: &mut Desk) -> Result<()> {
        match (message, &mut self.game) {
            (ServerMessage::Waiting, _) => {
                let greeting = self.greeting(desk);
                desk.print(Tone::Plain, format!("{greeting}Waiting for a partner to join . . ."));
            }
            (&ServerMessage::Match { game: id, ref partner, symbol }, _) => {
                let greeting = self.greeting(desk);
                desk.print(
                    Tone::Plain,
                    format!(
                        "{greeting}Your partner's ID is {}. Your symbol is '{symbol}'.",
                        partner.id
                    ),
                );
                desk.print(Tone::Plain, "Starting the game ...");
                self.game = Some(Match {
                    id,
                    symbol,
                    partner: partner.clone(),
                    board: Board::default(),
                    turn: None,
                    agreed: None,
                });
            }
            (&ServerMessage::Board { cells, turn, ply, ms_left }, Some(game)) => {
                let partners = |&cell: &Cell| cells.at(cell) == Some(game.symbol.other());
                if let Some(cell) = game.board.free_cells().find(partners) {
                    desk.print(
                        Tone::Plain,
                        format!("Your partner played ({}, {}).", cell.row(), cell.col()),
                    );
                }
                desk.screen.print_all(draw::board::board(cells, desk.screen.is_terminal()));
                if ply == 0 {
                    desk.print(Tone::Dim, format!("Game ID: {}", game.id));
                    if !game.partner.is_guest() {
                        desk.screen
                            .print(format!("You are playing {}.", desk.names.of(&game.partner)));
                    }
                }
                (game.board, game.turn, self.deadline) = (cells, turn, deadline(ms_left));
            }
            (&ServerMessage::MatchOver { outcome, ref winner, saved, ms_left, .. }, Some(game)) => {
                let (tone, text) = match winner {
                    Some(winner) if winner.id == desk.me.id => (Tone::Good, "You win!"),
                    Some(_) => (Tone::Bad, "You lose: your partner has three in a row."),
                    None if outcome == Outcome::Draw => (Tone::Strong, "The game is a draw."),
                    None if game.turn == Some(game.symbol) => (
                        Tone::Warning,
                        "Time is up: you did not move in time. The game ends with no winner.",
                    ),
                    None => (
                        Tone::Warning,
                        "Time is up: your partner did not move in time. The game ends with no winner.",
                    ),
                };
                desk.print(tone, text);
                desk.warn_unless_saved(saved);
                (game.agreed, self.deadline) = (Some(false), deadline(Some(ms_left)));
            }
            _ => {}
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, desk: &mut Desk) -> Result<bool> {
        let is_asked = self.is_asked();
        match (command, &mut self.game) {
            (Command::Leave, _) => bail!(Quit),
            (Command::Numbers(_), None) => {
                desk.complain("There is no game yet: you are waiting for a partner.")
            }
            (Command::Numbers(_), Some(_)) if is_asked => desk.complain(self.hint(desk)),
            (Command::Numbers(numbers), Some(game)) => {
                let ply = Some(game.board.ply().into());
                match numbers[..] {
                    [row, col] => desk.send(&ClientMessage::Move { row, col, ply }),
                    [both @ 10..=99] => {
                        desk.send(&ClientMessage::Move { row: both / 10, col: both % 10, ply })
                    }
                    _ => desk.complain(format!("That is not a move. {MOVE_HINT}")),
                }
            }
            (&Command::Answer(yes), Some(game)) if is_asked => {
                game.agreed = Some(true);
                desk.send(&ClientMessage::Replay { yes });
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn prompt(&self, _: &mut Desk) -> Prompt {
        let Some(game) = &self.game else {
            return Prompt::waiting("Waiting for a partner (say, help, quit): ", ("pair", 0));
        };
        let (moves, replay) = (("move", game.id.0), ("replay", game.id.0));
        match game.agreed {
            Some(false) => Prompt::asking("Do you want to replay? (YES/NO): ", replay),
            Some(true) => Prompt::waiting("Waiting for your partner's answer: ", replay),
            None if game.turn == Some(game.symbol) => {
                Prompt::asking("Enter (ROW, COL) for placing your mark: ", moves)
            }
            None => Prompt::waiting("Waiting for your partner's move: ", moves),
        }
        .until(self.deadline)
    }

    fn hint(&self, _: &Desk) -> String {
        match &self.game {
            Some(Match { agreed: Some(false), .. }) => "Please answer YES or NO.",
            Some(game) if game.turn == Some(game.symbol) && game.agreed.is_none() => MOVE_HINT,
            _ => WAIT_HINT,
        }
        .into()
    }

    fn help(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("ROW COL", "place your mark: 1 3 is the top right cell"),
            ("YES, NO", "after a game: whether to replay"),
        ]
    }

    /// The server keeps no seat in tic-tac-toe.
    fn patience(&self, _: Duration) -> Option<Duration> {
        None
    }
}
