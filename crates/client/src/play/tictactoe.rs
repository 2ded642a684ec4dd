//! Tic-tac-toe, for one of the pair.

use super::context::{Context, deadline};
use super::view::{Flow, Help, View, WAIT_HINT};
use crate::command::{self, Command};
use crate::draw::{self, invitation};
use crate::net::farewell;
use crate::screen::{Line, Prompt, Tone};
use anyhow::{Result, bail};
use core_rules::tictactoe::{Board, Cell, Mark};
use core_rules::wire::{ClientMessage, Series, ServerMessage};
use core_rules::{GameId, GameName, Outcome, Player, Problem, Refusal};
use std::time::{Duration, Instant};

const MOVE_HINT: &str = "Type a row and a column from 1 to 3, such as 1 3.";
const OTHER_GAME: &str =
    "This is tic-tac-toe. For Guess 2/3 of the Average, run: gameclient twothirds";

pub struct TicTacToe {
    /// The end of the pair leads back to the lobby, and not out of the program.
    is_from_lobby: bool,
    /// Whether the player has been told their ID.
    is_greeted: bool,
    /// Someone who named no game may have come for the other. It is offered until the first move.
    offers_other_game: bool,
    game: Option<Match>,
    deadline: Option<Instant>,
}

struct Match {
    id: GameId,
    symbol: Mark,
    partner: Player,
    board: Board,
    turn: Option<Mark>,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Playing,
    AskedToReplay,
    Decided,
}

impl TicTacToe {
    pub fn pair(room: Option<GameName>, context: &mut Context) -> Self {
        let offers_other_game = room.is_none() && context.me.is_guest();
        let room = room.map(|room| room.to_string());
        context.send(ClientMessage::Pair { room, stay: None, new: None });
        Self {
            is_from_lobby: false,
            is_greeted: false,
            offers_other_game,
            game: None,
            deadline: None,
        }
    }

    pub fn from_lobby() -> Self {
        Self {
            is_from_lobby: true,
            is_greeted: true,
            offers_other_game: false,
            game: None,
            deadline: None,
        }
    }

    fn print_after_greeting(&mut self, text: &str, context: &mut Context) {
        if self.is_greeted {
            return context.screen.print(text);
        }
        self.is_greeted = true;
        let id = context.me.id;
        let greeting = format!("Connected to the game server. Your player ID is {id}. {text}");
        context.screen.print(Line::from(greeting).unbroken());
    }
}

impl Match {
    fn show_board(&self, board: Board, context: &mut Context) {
        let is_partners = |&cell: &Cell| board.at(cell) == Some(self.symbol.other());
        if let Some(cell) = self.board.free_cells().find(is_partners) {
            context.screen.print(format!("Your partner played ({}, {}).", cell.row(), cell.col()));
        }
        context.screen.print_all(draw::board::board(board, context.screen.is_terminal()));
        if board.ply() == 0 && (!self.partner.is_guest() || self.partner.bot) {
            context.screen.print(format!("You are playing {}.", draw::name(&self.partner)));
        }
    }

    fn verdict(&self, outcome: Outcome, winner: Option<&Player>) -> (Tone, &'static str) {
        match winner {
            Some(winner) if *winner == self.partner => {
                (Tone::Bad, "You lose: your partner has three in a row.")
            }
            Some(_) => (Tone::Good, "You win!"),
            None if outcome == Outcome::Draw => (Tone::Strong, "The game is a draw."),
            None if self.turn == Some(self.symbol) => (
                Tone::Warning,
                "Time is up: you did not move in time. The game ends with no winner.",
            ),
            None => (
                Tone::Warning,
                "Time is up: your partner did not move in time. The game ends with no winner.",
            ),
        }
    }

    fn score(&self, series: Series) -> String {
        let ours = series.wins(self.symbol);
        let theirs = series.wins(self.symbol.other());
        let draws = draw::count(series.draws, "draw");
        format!("Game ID: {}. Score: you {ours}, your partner {theirs}, {draws}.", self.id)
    }

    fn prompt(&self) -> Prompt {
        let moves = ("move", self.id.0);
        let replay = ("replay", self.id.0);
        match self.phase {
            Phase::AskedToReplay => Prompt::asking("Do you want to replay? (YES/NO): ", replay),
            Phase::Decided => Prompt::waiting("Waiting for your partner's answer: ", replay),
            Phase::Playing if self.turn == Some(self.symbol) => {
                Prompt::asking("Enter (ROW, COL) for placing your mark: ", moves)
            }
            Phase::Playing => Prompt::waiting("Waiting for your partner's move: ", moves),
        }
    }

    fn send_move(&self, typed: &str, context: &mut Context) {
        let (row, col) = match command::whole_numbers(typed).unwrap_or_default()[..] {
            [row, col] => (row, col),
            [both @ 10..=99] => (both / 10, both % 10),
            _ => return context.complain(format!("That is not a move. {MOVE_HINT}")),
        };
        context.send(ClientMessage::Move { row, col, ply: Some(self.board.ply().into()) });
    }
}

impl View for TicTacToe {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        match (message, &mut self.game) {
            (ServerMessage::Waiting { room }, _) => {
                self.print_after_greeting("Waiting for a partner to join . . .", context);
                if let Some(room) = room {
                    let option = invitation::option("--room", room);
                    context
                        .screen
                        .print(format!("Your partner runs: gameclient tictactoe {option}"));
                    context.print(Tone::Dim, "For a partner with a phone, type link.");
                }
            }
            (&ServerMessage::Match { game: id, ref partner, symbol, .. }, _) => {
                let text =
                    format!("Your partner's ID is {}. Your symbol is '{symbol}'.", partner.id);
                self.print_after_greeting(&text, context);
                if self.game.is_some() {
                    context.print(Tone::Dim, format!("The new game's ID is {id}."));
                }
                context.screen.print("Starting the game ...");
                self.game = Some(Match {
                    id,
                    symbol,
                    partner: partner.clone(),
                    board: Board::default(),
                    turn: None,
                    phase: Phase::Playing,
                });
            }
            (&ServerMessage::Board { cells, turn, ms_left, .. }, Some(game)) => {
                game.show_board(cells, context);
                game.board = cells;
                game.turn = turn;
                self.offers_other_game &= cells.ply() == 0;
                self.deadline = deadline(ms_left);
            }
            (ServerMessage::MatchOver { outcome, winner, ms_left, series, .. }, Some(game)) => {
                let (tone, verdict) = game.verdict(*outcome, winner.as_ref());
                context.print(tone, verdict);
                context.screen.print(game.score(*series));
                game.phase = Phase::AskedToReplay;
                self.deadline = deadline(Some(*ms_left));
            }
            (ServerMessage::PairOver { reason }, _) => {
                let why = farewell(*reason).unwrap_or("The game could not go on.");
                context.print(Tone::Strong, why);
                return Ok(Flow::ToLobby);
            }
            _ => {}
        }
        Ok(Flow::Continue)
    }

    fn on_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        match (command, &mut self.game) {
            (Command::Leave, _) if !self.is_from_lobby => return Some(Flow::Exit),
            (Command::Numbers(_), None) => {
                context.complain("There is no game yet: you are waiting for a partner.");
            }
            (Command::Numbers(typed), Some(game)) if game.phase == Phase::Playing => {
                game.send_move(typed, context);
            }
            (Command::Numbers(_), Some(_)) => context.complain(self.hint(context)),
            (&Command::YesNo(yes), Some(game)) if game.phase != Phase::Playing => {
                game.phase = Phase::Decided;
                context.send(ClientMessage::Replay { yes });
            }
            _ => return None,
        }
        Some(Flow::Continue)
    }

    fn on_refusal(
        &mut self,
        request: &ClientMessage,
        problem: &Problem,
        context: &mut Context,
    ) -> Result<Flow> {
        if matches!(request, ClientMessage::Pair { .. }) {
            let is_for_classes = problem.refusal == Some(Refusal::GamesOff);
            let advice =
                if is_for_classes { " For a class, run: gameclient --join CLASS" } else { "" };
            bail!("cannot start a game: {problem}{advice}");
        }
        context.complain(problem.to_string());
        Ok(Flow::Continue)
    }

    fn prompt(&self, _: &Context) -> Prompt {
        let mut prompt = match &self.game {
            Some(game) => game.prompt().until(self.deadline),
            None => {
                Prompt::waiting("Waiting for a partner (type bot to play one now): ", ("pair", 0))
            }
        };
        if self.offers_other_game && !prompt.asks {
            prompt.status.push(Tone::Dim.line(OTHER_GAME));
        }
        prompt
    }

    fn hint(&self, _: &Context) -> String {
        let hint = match &self.game {
            None => "Wait for a partner, or type bot to play the computer.",
            Some(game) if game.phase == Phase::AskedToReplay => "Please answer YES or NO.",
            Some(game) if game.phase == Phase::Playing && game.turn == Some(game.symbol) => {
                MOVE_HINT
            }
            Some(_) => WAIT_HINT,
        };
        hint.into()
    }

    fn help(&self) -> Help {
        &[
            ("ROW COL", "place your mark: 1 3 is the top right cell"),
            ("YES, NO", "after a game: whether to replay"),
            ("bot [STRATEGY]", "play the computer: casual, perfect or random"),
            ("link", "show a room's link and QR code"),
            ("list", "show the games and the players"),
            ("leave", "give the game up"),
        ]
    }

    /// The server keeps no terminal's seat in tic-tac-toe, so there is only the lobby to come
    /// back to.
    fn retry_time(&self, context: &Context) -> Option<Duration> {
        self.is_from_lobby.then(|| context.transport.seat_grace())
    }
}
