//! One bot: what it makes of each message, and when it acts.

use super::strategy::{Dice, Situation, Strategy};
use crate::net::{Connection, farewell};
use anyhow::{Context, Result, bail};
use core_rules::tictactoe::{Game, Mark};
use core_rules::twothirds::Fraction;
use core_rules::wire::{ClientMessage, ServerMessage, TableView};
use core_rules::{GameId, Outcome, Player, PlayerId, Refusal, Ticket};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// How long a bot waits for a partner or a second player before it gives up.
const LONELY_TIME: Duration = Duration::from_secs(10 * 60);

pub struct Bot {
    nickname: String,
    strategy: Strategy,
    dice: Dice,
    ticket: Option<Ticket>,
    id: PlayerId,
    seat: Seat,
}

#[derive(Default)]
pub struct Cues {
    pub all_seated: AtomicBool,
    pub others_are_done: AtomicBool,
}

/// What a bot knows of the table that it sits at.
struct Seat {
    symbol: Option<Mark>,
    situation: Situation,
    /// Those still in a six-seat game.
    players: Vec<PlayerId>,
    /// Taken when it is done, so a bot never acts twice on one state.
    duty: Option<Duty>,
    /// Until a game starts.
    gives_up_at: Option<Instant>,
}

enum Duty {
    Move(Game),
    Ready,
    Pick(u32),
}

impl Seat {
    fn new() -> Self {
        let situation = Situation {
            fraction: Fraction::TWO_THIRDS,
            last_target: None,
            zero_rule_applies: false,
        };
        let gives_up_at = Some(Instant::now() + LONELY_TIME);
        Self { symbol: None, situation, players: Vec::new(), duty: None, gives_up_at }
    }
}

impl Bot {
    pub fn new(nickname: String, strategy: Strategy, dice: Dice) -> Self {
        Self { nickname, strategy, dice, ticket: None, id: PlayerId(0), seat: Seat::new() }
    }

    /// A bot's ticket lasts for its run, and is not saved.
    pub fn sign_in(&mut self, connection: &mut Connection, needs_ticket: bool) -> Result<()> {
        let nickname = (needs_ticket && self.ticket.is_none()).then_some(self.nickname.as_str());
        let welcome = connection.hello(nickname, self.ticket.as_ref())??;
        (self.id, self.ticket) = (welcome.player.id, welcome.ticket);
        Ok(())
    }

    pub fn sit(
        &mut self,
        connection: &mut Connection,
        request: &ClientMessage,
    ) -> Result<Result<(), Refusal>> {
        self.seat = Seat::new();
        match connection.ask(request)? {
            ServerMessage::Error(refusal) => return Ok(Err(refusal)),
            answer => self.learn(&answer),
        }
        Ok(Ok(()))
    }

    /// Plays at this table. Says whether there can be another.
    pub fn play(
        &mut self,
        connection: &mut Connection,
        mut games: u32,
        cues: &Cues,
    ) -> Result<bool> {
        loop {
            let message =
                connection.receive_or_ping().context("lost the connection to the game server")?;
            self.learn(&message);
            match message {
                ServerMessage::MatchOver { game, outcome, winner, .. } => {
                    self.report(game, outcome, winner);
                    games = games.saturating_sub(1);
                    connection.outbox().send(&ClientMessage::Replay { yes: games > 0 });
                }
                ServerMessage::GameOver { game, reason, winner, rounds, .. } => {
                    self.report(game, reason, winner);
                    connection.outbox().send(&ClientMessage::Bye);
                    // Only a host can open the next class.
                    return Ok(rounds.is_none());
                }
                ServerMessage::Goodbye { reason } => {
                    let why = farewell(reason)?;
                    if games > 0 {
                        self.say(why);
                    }
                    return Ok(false);
                }
                ServerMessage::Leaderboard(_)
                    if self.seat.gives_up_at.is_some() && self.seat.players.len() < 2 =>
                {
                    if cues.others_are_done.load(SeqCst) {
                        self.say("left over, with nobody to play");
                        connection.outbox().send(&ClientMessage::Bye);
                        return Ok(true);
                    }
                    self.say("waiting for someone to play with");
                }
                _ if self.seat.gives_up_at.is_some_and(|at| at <= Instant::now()) => {
                    bail!("nobody came to play with {} for 10 minutes.", self.nickname)
                }
                _ => {}
            }
            if let Some(request) = cues.all_seated.load(SeqCst).then(|| self.act()).flatten() {
                connection.outbox().send(&request);
            }
        }
    }

    fn learn(&mut self, message: &ServerMessage) {
        let seat = &mut self.seat;
        match message {
            &ServerMessage::Match { symbol, .. } => {
                (seat.symbol, seat.gives_up_at) = (Some(symbol), None)
            }
            &ServerMessage::Board { cells, turn, .. } => {
                let mine = turn.filter(|_| turn == seat.symbol);
                seat.duty = mine.map(|mark| Duty::Move(Game::from_position(cells, mark)));
            }
            ServerMessage::Table(TableView::TwoThirds(table)) => {
                if seat.players.is_empty() {
                    seat.duty = Some(Duty::Ready);
                }
                seat.players = table.players.iter().map(|standing| standing.player.id).collect();
            }
            ServerMessage::Table(TableView::Class(table)) => {
                seat.situation.fraction = table.fraction;
                seat.situation.last_target = table.trend.last().and_then(|round| round.target);
                (seat.players, seat.gives_up_at) = (vec![self.id], None);
                seat.duty = table.open.then_some(Duty::Pick(table.round));
            }
            ServerMessage::Left { player } => seat.players.retain(|&id| id != player.id),
            &ServerMessage::Round { round, .. } => {
                (seat.situation.zero_rule_applies, seat.gives_up_at) =
                    (seat.players.len() == 2, None);
                seat.duty = seat.players.contains(&self.id).then_some(Duty::Pick(round));
            }
            ServerMessage::RoundResult(result) => {
                seat.players.retain(|&id| result.out.iter().all(|out| out.id != id));
                seat.situation.last_target = result.target;
            }
            ServerMessage::ClassResult { result, .. } => {
                seat.situation.last_target = result.summary.target
            }
            _ => {}
        }
    }

    fn act(&mut self) -> Option<ClientMessage> {
        Some(match self.seat.duty.take()? {
            Duty::Ready => ClientMessage::Ready,
            Duty::Move(game) => {
                let cell = self.strategy.choose_move(game, &mut self.dice)?;
                ClientMessage::Move {
                    row: cell.row().into(),
                    col: cell.col().into(),
                    ply: Some(game.board().ply().into()),
                }
            }
            Duty::Pick(round) => {
                let pick = self.strategy.choose_pick(self.seat.situation, &mut self.dice);
                ClientMessage::Guess { round: round.into(), value: pick.value().into() }
            }
        })
    }

    fn report(&self, game: GameId, outcome: Outcome, winner: Option<Player>) {
        let how = winner.map_or(outcome.to_string(), |winner| {
            if winner.id == self.id { "won" } else { "lost" }.into()
        });
        self.say(&format!("game {game}, {how}"));
    }

    /// A closed standard output stops no bot.
    fn say(&self, text: &str) {
        let _ = writeln!(io::stdout(), "{}: {text}", self.nickname);
    }
}
