//! The six-seat game, for its players and its watchers.

use super::context::{Context, deadline};
use super::pick::{self, PendingPick};
use super::view::{Flow, Help, SEAT_LOST, View, WAIT_HINT};
use crate::command::Command;
use crate::draw::{self, count, name};
use crate::screen::{Prompt, Tone};
use anyhow::Result;
use core_rules::twothirds::{Guess, RoundResult};
use core_rules::wire::{ClientMessage, ServerMessage, Standing, TableView, TwoThirdsTable};
use core_rules::{Outcome, Player, Problem, Role};
use std::time::Instant;

const RULES: [&str; 2] = [
    "Each round, pick 0 to 100. The pick nearest to 2/3 of the average wins, and",
    "the others lose one of their 5 points. The last player with points wins.",
];

pub struct TwoThirds {
    table: TwoThirdsTable,
    pending: PendingPick,
    deadline: Option<Instant>,
    shown_round: u32,
}

impl TwoThirds {
    pub fn new(table: TwoThirdsTable, context: &mut Context) -> Self {
        let how = if table.role == Role::Watcher { "watching" } else { "in" };
        context.print(Tone::Strong, format!("You are {how} the game {}.", table.name));
        let mut view =
            Self { table, pending: PendingPick::default(), deadline: None, shown_round: 0 };
        if view.table.round == 0 {
            context.screen.print_all(RULES.map(|line| Tone::Dim.line(line)));
            view.show_players(context);
        }
        view.show_table(context);
        view
    }

    /// This player's seat, while they are still in.
    fn standing(&self, context: &Context) -> Option<&Standing> {
        self.table.standing_of(context.me.id).filter(|standing| standing.points > 0)
    }

    fn replace_table(&mut self, table: TwoThirdsTable, context: &mut Context) {
        // Changes are told one by one, as a list of six each time would bury the chat.
        for now in table.players.iter().filter(|now| now.ready && table.round == 0) {
            if self.table.standing_of(now.player.id).is_none_or(|before| !before.ready) {
                context.screen.print(format!("{} is ready.", name(&now.player)));
            }
        }
        let me = context.me.clone();
        self.pending.settle(Some(table.round), |round| pick_in(&table, round, &me), context);
        self.table = table;
        self.show_table(context);
    }

    fn show_table(&mut self, context: &mut Context) {
        let missed = self.table.last_result.clone().filter(|last| last.round > self.shown_round);
        if let Some(result) = missed {
            self.show_result(&result, context);
        }
        let was_counting_down = self.deadline.is_some();
        self.deadline = deadline(self.table.ms_left);
        let seconds = count(self.table.ms_left.unwrap_or(0).div_ceil(1000), "second");
        let round = self.table.round;
        if round > 0 {
            self.show_players(context);
            context.screen.print(format!("Round {round} is open, and closes in {seconds}."));
            self.show_warnings(context);
        } else if self.deadline.is_some() && !was_counting_down {
            let text = format!("The game starts in {seconds}, or as soon as all are ready.");
            context.screen.print(text);
        }
    }

    fn show_players(&self, context: &mut Context) {
        let describe = |standing: &Standing| {
            let name = name(&standing.player);
            match self.table.round {
                0 if standing.ready => format!("{name} (ready)"),
                0 => name,
                _ if standing.points == 0 => format!("{name} (out)"),
                _ => format!("{name} ({})", count(standing.points, "point")),
            }
        };
        let players: Vec<_> = self.table.players.iter().map(describe).collect();
        context.screen.print_all(draw::list("Seated:", Tone::Plain, &players, context.columns()));
    }

    fn show_result(&mut self, result: &RoundResult, context: &mut Context) {
        context.screen.print("");
        context.screen.print_all(draw::round::result(result, context.columns()));
        let own = result.players.iter().find(|placing| placing.player == context.me);
        if own.is_some_and(|own| own.guess.is_none()) {
            let text = format!("Time is up: round {} closed with no pick from you.", result.round);
            context.print(Tone::Warning, text);
        }
        if own.is_some_and(|own| own.eliminated) {
            let still_in = result.players.iter().filter(|placing| !placing.eliminated).count();
            let more = if still_in > 1 { " You can go on watching and chatting." } else { "" };
            context.complain(format!("You are eliminated.{more}"));
        }
        self.shown_round = result.round;
    }

    fn show_warnings(&self, context: &mut Context) {
        let warnings = self.table.warnings;
        if warnings.zero_rule && self.standing(context).is_some() {
            let text = "Zero rule: with only two left, 0 loses the game if the other picks more.";
            context.print(Tone::Warning, text);
        }
        if let Some((more, last)) = warnings.stalemate_in.zip(self.table.last_result.as_ref()) {
            let end = format!("after {more} more the game ends in a stalemate");
            context
                .print(Tone::Warning, format!("No point lost for {} rounds: {end}.", last.stalled));
        }
    }

    fn show_ending(&self, reason: Outcome, winner: Option<&Player>, context: &mut Context) {
        let ending = match reason {
            Outcome::ZeroRule => "Game over by the zero rule. ",
            Outcome::Stalemate => "Game over: a stalemate, so the points decide. ",
            Outcome::Abandoned => "Game over: the other players left. ",
            Outcome::AllOut => "Game over: the last players went out together. ",
            _ => "Game over. ",
        };
        let (tone, who) = match winner {
            Some(winner) if *winner == context.me => (Tone::Good, "You win!".into()),
            Some(winner) => (Tone::Good, format!("{} wins.", name(winner))),
            None => (Tone::Strong, "Nobody wins.".into()),
        };
        context.screen.print(Tone::Strong.line(ending).and(tone, who));
        if self.table.role == Role::Player {
            context.print(Tone::Dim, "Type again to play again with the same people.");
        }
    }
}

/// A player's own pick in the open round or the one before.
fn pick_in(table: &TwoThirdsTable, round: u32, player: &Player) -> Option<Guess> {
    if round == table.round {
        return table.guess;
    }
    let result = table.last_result.as_ref().filter(|result| result.round == round)?;
    result.players.iter().find(|placing| placing.player == *player)?.guess
}

impl View for TwoThirds {
    fn on_message(&mut self, message: &ServerMessage, context: &mut Context) -> Result<Flow> {
        let had_started = self.table.round > 0;
        self.table.apply(message);
        match message {
            ServerMessage::Table(TableView::TwoThirds(table)) => {
                self.replace_table((**table).clone(), context);
            }
            ServerMessage::Joined { player } => {
                context.screen.print(format!("{} joined.", name(player)));
            }
            ServerMessage::Left { player } => {
                context.screen.print(format!("{} left.", name(player)))
            }
            &ServerMessage::Round { game, ms_left, .. } => {
                if !had_started {
                    context.print(Tone::Strong, format!("The game starts. Game ID: {game}"));
                }
                self.deadline = deadline(ms_left);
                self.show_warnings(context);
            }
            &ServerMessage::Guessed { value, .. } => self.pending.confirm(value, context),
            ServerMessage::RoundResult(result) => {
                self.deadline = None;
                self.pending.expire(context);
                self.show_result(result, context);
            }
            ServerMessage::GameOver { winner, reason, .. } => {
                self.show_ending(*reason, winner.as_ref(), context);
                return Ok(Flow::ToLobby);
            }
            _ => {}
        }
        Ok(Flow::Continue)
    }

    fn on_command(&mut self, command: &Command, context: &mut Context) -> Option<Flow> {
        match command {
            Command::Ready => _ = context.send(ClientMessage::Ready),
            Command::Numbers(_) if self.table.round == 0 => {
                context.complain("The game has not started yet.");
            }
            Command::Numbers(_) if self.standing(context).is_none() => {
                context.complain("You are only watching this game.");
            }
            Command::Numbers(typed) => {
                self.pending.send(typed, false, self.table.round, self.table.guess, context);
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
        match request {
            ClientMessage::Guess { round, .. } => self.pending.refuse(*round, problem, context),
            _ => context.complain(problem.to_string()),
        }
        Ok(Flow::Continue)
    }

    fn on_unseated(&mut self, context: &mut Context) -> Flow {
        self.pending.abandon(context);
        context.complain(SEAT_LOST);
        Flow::ToLobby
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let round = self.table.round;
        let topic = ("round", round.into());
        let is_alone = self.table.players.len() < 2;
        let prompt = match self.standing(context) {
            Some(me) if round == 0 && !me.ready => {
                Prompt::asking("Type ready when you want to start: ", topic)
            }
            _ if round == 0 && is_alone => {
                Prompt::waiting("Waiting for a second player (type bot to add one): ", topic)
            }
            _ if round == 0 => Prompt::waiting("Waiting for the others to be ready: ", topic),
            None => Prompt::waiting(format!("Watching round {round} (say, leave): "), topic),
            Some(_) => self.pending.prompt(round, self.table.guess, topic),
        };
        prompt.until(self.deadline)
    }

    fn hint(&self, context: &Context) -> String {
        let hint = match self.standing(context) {
            Some(me) if self.table.round == 0 && !me.ready => "Type ready to start, or help.",
            _ if self.table.awaits(context.me.id) => pick::hint(false),
            _ => WAIT_HINT,
        };
        hint.into()
    }

    fn help(&self) -> Help {
        &[
            ("ready", "the game starts when all are ready"),
            ("bot [N]", "before the start: seat computer players"),
            ("N, guess N", "pick 0 to 100; nearest to 2/3 of the average wins"),
            ("link", "show this game's link and QR code"),
            ("list", "show the games and the players"),
            ("leave", "go back to the lobby"),
        ]
    }
}
