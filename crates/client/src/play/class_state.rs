//! A class's table, and how much of it is on the screen. The server may send the table again at
//! any time, so what to show comes from comparing the two, and not from the message.

use crate::draw::class;
use crate::screen::{Line, Tone};
use core_rules::Outcome;
use core_rules::class::ClassResult;
use core_rules::wire::{ClassTable, ClientMessage, Presence, Removal, ServerMessage, TableView};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub struct ClassState {
    pub table: ClassTable,
    shown_result: Option<ClassResult>,
    shown_round: Option<OpenRound>,
}

/// A round that has yet to be closed.
#[derive(Clone, Copy, PartialEq)]
struct OpenRound {
    number: u32,
    sealed: bool,
    until_ms: Option<i64>,
}

impl ClassState {
    pub fn new(table: ClassTable) -> Self {
        Self { table, shown_result: None, shown_round: None }
    }

    pub fn update(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::Table(TableView::Class(table)) => self.table = (**table).clone(),
            // It has been reopened, and the table that follows has its picks.
            ServerMessage::Round { round, .. } if self.is_closed(*round) => {}
            event => self.table.apply(event),
        }
    }

    /// The request that brings the table after a gap. Unlike `attend`, it takes no place back from
    /// another device.
    pub fn return_request(&self) -> ClientMessage {
        ClientMessage::Enter { name: None, game: Some(self.table.game), watch: None }
    }

    /// Why the receiver attends the class no more, if the message says so.
    pub fn removal(&self, message: &ServerMessage) -> Option<String> {
        let why = match message {
            ServerMessage::Removed { why, .. } => *why,
            ServerMessage::Place(place) if place.attending.is_none() => match place.standing {
                None => Removal::Deleted,
                Some(Presence::Replaced) => Removal::Replaced,
                Some(Presence::Left) => return Some("You have left this class.".into()),
                Some(_) => Removal::Removed,
            },
            _ => return None,
        };
        Some(class::removal(why, &self.table.name))
    }

    pub fn is_running(&self) -> bool {
        self.table.outcome == Outcome::Running
    }

    /// When the open round stops taking picks, if it is one that has a date.
    pub fn due_ms(&self) -> Option<i64> {
        let table = &self.table;
        table.until_ms.filter(|_| table.open && table.round == 1 && !table.reopened)
    }

    /// The last result, once, and again whenever it changes. After a round has been reopened, the
    /// one before it is no news.
    pub fn take_new_result(&mut self) -> Option<ClassResult> {
        if self.table.last_result == self.shown_result {
            return None;
        }
        let shown = std::mem::replace(&mut self.shown_result, self.table.last_result.clone());
        let result = self.table.last_result.clone()?;
        if shown.is_some_and(|shown| shown.summary.round > result.summary.round) {
            return None;
        }
        self.announce_again();
        Some(result)
    }

    /// For when a picture has pushed the open round's announcement off the screen.
    pub fn announce_again(&mut self) {
        self.shown_round = None;
    }

    /// Says once that a round has been opened, sealed or taken back.
    pub fn take_round_news(&mut self) -> Vec<Line> {
        let table = &self.table;
        let round =
            OpenRound { number: table.round, sealed: table.sealed, until_ms: self.due_ms() };
        let round = (table.open || table.sealed).then_some(round);
        let shown = std::mem::replace(&mut self.shown_round, round);
        let text = match (shown, round) {
            _ if shown == round => return Vec::new(),
            (_, Some(OpenRound { sealed: true, number, .. })) => {
                format!("Round {number} takes no more picks. Its result waits for the host.")
            }
            (_, Some(round)) => {
                let deadline = round.until_ms.map(|until| class::deadline(time_to(until)));
                return [class::announcement(table)].into_iter().chain(deadline).collect();
            }
            (Some(OpenRound { number, .. }), _) if self.is_running() && !self.is_closed(number) => {
                format!("The host has taken round {number} back. Its picks do not count.")
            }
            _ => return Vec::new(),
        };
        vec![Tone::Warning.line(text)]
    }

    fn is_closed(&self, round: u32) -> bool {
        round as usize <= self.table.trend.len()
    }
}

/// By this machine's clock.
fn time_to(until_ms: i64) -> Duration {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Duration::from_millis(until_ms.try_into().unwrap_or(0)).saturating_sub(now)
}
