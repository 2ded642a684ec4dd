//! A pick on its way to the server. It is kept until it is confirmed, so that a broken connection
//! cannot lose it unnoticed.

use super::context::Context;
use crate::screen::{Prompt, Tone, Topic};
use core_rules::twothirds::Guess;
use core_rules::wire::ClientMessage;
use core_rules::{Code, Problem, Refusal};
use std::fmt::Display;

pub fn hint(allows_decimals: bool) -> &'static str {
    if allows_decimals {
        "Type one number from 0 to 100."
    } else {
        "Type one whole number from 0 to 100."
    }
}

#[derive(Default)]
pub struct PendingPick(Option<(u32, Guess)>);

impl PendingPick {
    pub fn value(&self) -> Option<Guess> {
        self.0.map(|(_, pick)| pick)
    }

    /// For a player in an open round. `confirmed` is any pick that the round already has.
    pub fn prompt(&self, round: impl Display, confirmed: Option<Guess>, topic: Topic) -> Prompt {
        match (confirmed, self.value()) {
            (Some(pick), _) => {
                Prompt::waiting(format!("You picked {pick}. Waiting for the others: "), topic)
            }
            (_, Some(pick)) => Prompt::waiting(format!("Sending {pick} . . . "), topic),
            _ => Prompt::asking(format!("Round {round}. Your pick (0 to 100): "), topic),
        }
    }

    /// `confirmed` is any pick that this round already has.
    pub fn send(
        &mut self,
        typed: &str,
        allows_decimals: bool,
        round: u32,
        confirmed: Option<Guess>,
        context: &mut Context,
    ) {
        if let Some(pick) = confirmed.or(self.value()) {
            return context.complain(Refusal::AlreadyPicked { pick }.to_string());
        }
        let pick = match Guess::read(typed, allows_decimals) {
            Ok(pick) => pick,
            Err(refusal) => return context.complain(refusal.to_string()),
        };
        self.0 = Some((round, pick));
        context.send_if_connected(ClientMessage::guess(round, pick));
        if !context.transport.is_connected() {
            context
                .print(Tone::Warning, format!("{pick} will be sent when the connection is back."));
        }
    }

    pub fn confirm(&mut self, pick: Guess, context: &mut Context) {
        self.0 = None;
        context.print(Tone::Dim, format!("You picked {pick}."));
    }

    /// With a new table. `counted` gives the pick that it has for a round.
    pub fn settle(
        &mut self,
        open_round: Option<u32>,
        counted: impl FnOnce(u32) -> Option<Guess>,
        context: &mut Context,
    ) {
        let Some((round, pick)) = self.0 else { return };
        if context.transport.awaits_reply_to(&ClientMessage::guess(round, pick)) {
            return;
        }
        match counted(round) {
            Some(counted) => self.confirm(counted, context),
            None if open_round == Some(round) => {
                context.send_if_connected(ClientMessage::guess(round, pick));
            }
            None => self.expire(context),
        }
    }

    /// Its round has closed without it.
    pub fn expire(&mut self, context: &mut Context) {
        if let Some((round, pick)) = self.0.take() {
            context.complain(format!("Your pick, {pick}, came too late for round {round}."));
        }
    }

    /// Whether it counted cannot be learnt.
    pub fn abandon(&mut self, context: &mut Context) {
        if let Some((round, pick)) = self.0.take() {
            context.complain(format!("Your pick in round {round}, {pick}, was never confirmed."));
        }
    }

    /// A refusal for a pick that has been settled is old news.
    pub fn refuse(&mut self, round: i64, problem: &Problem, context: &mut Context) {
        if self.0.is_none_or(|(pending, _)| i64::from(pending) != round) {
            return;
        }
        if problem.code == Code::WrongRound {
            return self.expire(context);
        }
        self.0 = None;
        context.complain(problem.to_string());
    }
}
