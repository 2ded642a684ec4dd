//! Reading a class's record, which needs no attendance.

use super::{Classroom, Visitor};
use crate::context::Context;
use core_rules::class::{Class, ClassPick};
use core_rules::twothirds::{Guess, Pick};
use core_rules::wire::{Page, ReasonRow, ServerMessage};
use core_rules::{Refusal, Role};
use std::sync::Arc;

/// As many as are sure to fit into half a message.
const PICKS_PER_PAGE: usize = 1000;
const REASONS_PER_PAGE: usize = 100;

impl Classroom {
    pub fn debrief(
        self: &Arc<Self>,
        reader: &Visitor,
        context: &mut Context,
    ) -> Result<ServerMessage, Refusal> {
        self.lock(context, |room| {
            let role = reader.role_in(room.class()).ok_or(Refusal::NotInClass)?;
            let student = (role == Role::Player).then_some(reader.player.id);
            Ok(ServerMessage::Debrief(Box::new(room.class().debrief(student))))
        })
    }

    pub fn picks(
        self: &Arc<Self>,
        host: &Visitor,
        round: i64,
        offset: Option<usize>,
        context: &mut Context,
    ) -> Result<ServerMessage, Refusal> {
        self.as_host(host, context, |room| {
            let (class, round) = (room.class(), room.class().closed_round(round)?);
            let (page, picks) = Page::of(round.picks().to_vec(), offset, PICKS_PER_PAGE);
            let named = |it: ClassPick| {
                Some(Pick { player: class.member(it.student)?.player.clone(), guess: it.guess })
            };
            let picks = picks.into_iter().filter_map(named).collect();
            Ok(ServerMessage::Picks { game: self.id, round: round.number(), page, picks })
        })
    }

    /// For the picks whose nearest whole numbers are from the first of `bars` to the second.
    pub fn reasons(
        self: &Arc<Self>,
        host: &Visitor,
        round: i64,
        bars: (Option<u8>, Option<u8>),
        offset: Option<usize>,
        context: &mut Context,
    ) -> Result<ServerMessage, Refusal> {
        let bars = bars.0.unwrap_or(0)..=bars.1.unwrap_or(Guess::MAX);
        self.as_host(host, context, |room| {
            let (class, round) = (room.class(), room.class().closed_round(round)?);
            let row = |&ClassPick { student, guess, .. }| {
                class
                    .member(student)
                    .filter(|it| !it.is_excluded() && bars.contains(&guess.rounded()))?;
                let reason = class.reason(round.number(), student)?;
                Some(ReasonRow {
                    player: student,
                    guess,
                    text: reason.text.clone(),
                    shown: reason.shown,
                })
            };
            let mut rows: Vec<_> = round.picks().iter().filter_map(row).collect();
            rows.sort_by_key(|row| row.guess);
            let (page, reasons) = Page::of(rows, offset, REASONS_PER_PAGE);
            Ok(ServerMessage::Reasons { game: self.id, round: round.number(), page, reasons })
        })
    }

    /// A copy, of which to make a file without holding the lock.
    pub fn copy_for(
        self: &Arc<Self>,
        host: &Visitor,
        context: &mut Context,
    ) -> Result<Class, Refusal> {
        self.as_host(host, context, |room| Ok(room.class().clone()))
    }
}
