//! Computer players. A bot is told what a person in its seat would be told, and makes the same
//! requests, whether it runs in `gamebot` or in the server.

mod strategy;

pub use strategy::{Dice, Situation, Strategy};

use crate::tictactoe::{self, Mark};
use crate::wire::{ClientMessage, ServerMessage, TableView};
use crate::{PlayerId, Role};

/// One bot at one table.
#[derive(Clone, Debug)]
pub struct Bot {
    id: PlayerId,
    /// `None` is the default for whichever game it is in.
    strategy: Option<Strategy>,
    dice: Dice,
    symbol: Option<Mark>,
    table: Option<TableView>,
    /// Taken when it is done, so a bot never acts twice on one state.
    duty: Option<Duty>,
}

#[derive(Clone, Copy, Debug)]
enum Duty {
    Move(tictactoe::Game),
    Replay,
    Ready,
    Pick,
}

impl Bot {
    pub fn new(id: PlayerId, strategy: Option<Strategy>, dice: Dice) -> Self {
        Self { id, strategy, dice, symbol: None, table: None, duty: None }
    }

    /// The 2/3 game or class that it sits in, as it stands.
    pub fn table(&self) -> Option<&TableView> {
        self.table.as_ref()
    }

    pub fn observe(&mut self, message: &ServerMessage) {
        if let Some(table) = &mut self.table {
            table.apply(message);
        }
        match *message {
            ServerMessage::Match { symbol, .. } => self.symbol = Some(symbol),
            ServerMessage::Board { cells, turn, .. } => {
                let own_turn = turn.filter(|_| turn == self.symbol);
                self.duty =
                    own_turn.map(|mark| Duty::Move(tictactoe::Game::from_position(cells, mark)));
            }
            ServerMessage::MatchOver { .. } => self.duty = Some(Duty::Replay),
            ServerMessage::Table(ref table) => {
                let is_new = self.table.replace(table.clone()).is_none();
                match table {
                    TableView::TwoThirds(table) if table.round == 0 && is_new => {
                        self.duty = Some(Duty::Ready);
                    }
                    _ if self.situation().is_some() => self.duty = Some(Duty::Pick),
                    _ => {}
                }
            }
            ServerMessage::Round { .. } => self.duty = Some(Duty::Pick),
            ServerMessage::GameOver { .. } => {
                self.table = None;
                self.duty = None;
            }
            _ => {}
        }
    }

    /// Whether [`Bot::act`] may have a request.
    pub fn wants_to_act(&self) -> bool {
        self.duty.is_some()
    }

    /// Its response to what it has observed. It always agrees to a replay.
    pub fn act(&mut self) -> Option<ClientMessage> {
        match self.duty.take()? {
            Duty::Ready => Some(ClientMessage::Ready),
            Duty::Replay => Some(ClientMessage::Replay { yes: true }),
            Duty::Move(game) => {
                let strategy = self.strategy.unwrap_or(Strategy::Casual);
                let cell = strategy.choose_move(game, &mut self.dice)?;
                let ply = Some(game.board().ply().into());
                Some(ClientMessage::Move { row: cell.row().into(), col: cell.col().into(), ply })
            }
            Duty::Pick => {
                let (round, situation) = self.situation()?;
                let strategy = self.strategy.unwrap_or(Strategy::Adaptive);
                let pick = strategy.choose_pick(situation, &mut self.dice);
                Some(ClientMessage::guess(round, pick))
            }
        }
    }

    /// The round in which this bot has yet to pick, if there is one.
    fn situation(&self) -> Option<(u32, Situation)> {
        match self.table.as_ref()? {
            TableView::TwoThirds(table) if table.awaits(self.id) => {
                let situation = Situation {
                    fraction: crate::twothirds::Fraction::TWO_THIRDS,
                    last_target: table.last_result.as_ref().and_then(|result| result.target),
                    zero_rule: table.warnings.zero_rule,
                };
                Some((table.round, situation))
            }
            TableView::Class(table) if table.role == Role::Player && table.takes_a_pick() => {
                Some((table.round, Situation::in_class(table.rule, table.trend.last())))
            }
            _ => None,
        }
    }
}
