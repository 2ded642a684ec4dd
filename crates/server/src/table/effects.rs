//! Gives a locked table's game its input, and carries out the effects.

use super::Locked;
use crate::games::{Audience, Effect, Input};
use crate::records::Change;
use core_rules::wire::{Reason, ServerMessage};
use core_rules::{Outcome, PlayerId, Refusal};
use std::panic::{AssertUnwindSafe, catch_unwind};

impl Locked<'_, '_> {
    pub(super) fn input(&mut self, input: Input) -> Result<(), Refusal> {
        let Some(game) = &mut self.state.game else { return Ok(()) };
        let effects = game.handle(input, self.context.now)?;
        self.carry_out(effects);
        Ok(())
    }

    /// For an input that no game refuses.
    pub(super) fn notify(&mut self, input: Input) {
        self.input(input).expect("a game refuses only joins and requests");
    }

    pub(super) fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Send(audience, message) => self.send(audience, message),
                Effect::Save(change) => self.save(change),
                Effect::Unseat(id) => self.unseat(id),
                Effect::Dismiss(id, reason) => {
                    if let Some(link) = self.state.seats.get(id).and_then(|seat| seat.link()) {
                        self.state.output.close(link, reason, self.context.writer);
                    }
                    self.unseat(id);
                }
                Effect::End => self.close(),
            }
        }
    }

    pub(super) fn apply_deadlines(&mut self) {
        let now = self.context.now;
        if self.state.output.give_up(now, self.context.writer) {
            self.context.shared.console.warn("The disk is slow: a result is not saved yet.");
        }
        self.dismiss_lonely_bots();
        self.let_bots_act();
        while let Some(game) = &self.state.game
            && game.deadline().is_some_and(|deadline| deadline <= now)
        {
            // No game starts with someone whose connection has ended unnoticed so far.
            let gone = if game.is_gathering() { self.state.seats.first_gone() } else { None };
            match gone {
                Some(id) => self.leave(id),
                None => self.notify(Input::Deadline),
            }
            self.dismiss_lonely_bots();
        }
    }

    /// Takes a seat away, and tells the game.
    pub(super) fn leave(&mut self, id: PlayerId) {
        let Some(seat) = self.state.seats.get(id) else { return };
        let (player, role) = (seat.player.clone(), seat.role);
        self.unseat(id);
        self.notify(Input::Leave(&player, role));
    }

    /// Records the game as cut short, and sends everyone away.
    pub(super) fn abort(&mut self, outcome: Outcome, reason: Reason) {
        let (game, now) = (&self.state.game, self.context.now);
        // A game that has panicked once may do so again.
        let record = catch_unwind(AssertUnwindSafe(|| game.as_ref()?.record(outcome, now)));
        if let Ok(Some(record)) = record {
            self.context.shared.recorder.save(Change::game(record), drop);
        }
        self.disconnect_all(Some(reason));
    }

    pub(super) fn disconnect_all(&mut self, goodbye: Option<Reason>) {
        self.state.output.give_up_all(self.context.writer);
        for link in self.state.seats.links(Audience::All) {
            self.context.writer.close(link, goodbye);
        }
        self.close();
    }

    /// Messages that wait for the disk still go out afterwards.
    pub(super) fn close(&mut self) {
        self.state.game = None;
        self.state.bots_act_at = None;
        let mut lobby = self.context.shared.lobby.lock();
        for seat in std::mem::take(&mut self.state.seats).iter() {
            lobby.roster.unseat(seat.player.id);
        }
        lobby.remove(self.table);
    }

    pub(super) fn unseat(&mut self, id: PlayerId) {
        let seat = self.state.seats.remove(id);
        if seat.is_some_and(|seat| !seat.is_bot()) {
            self.context.shared.lobby.lock().roster.unseat(id);
        }
    }

    fn send(&mut self, audience: Audience, mut message: ServerMessage) {
        self.tell_bots(audience, &message);
        self.context.shared.namesakes.mark(&mut message);
        self.state.output.send(self.state.seats.links(audience), message, self.context.writer);
    }

    fn save(&mut self, change: Change) {
        let number = self.state.output.begin_save(self.context.now);
        let (shared, table) = (self.context.shared.clone(), self.table.clone());
        // This runs later, on the recorder's thread.
        let release = move |saved| {
            shared.run(|context| {
                table.lock(context, |table| {
                    table.state.output.end_save(number, saved, table.context.writer);
                });
            });
        };
        self.context.shared.recorder.save(change, release);
    }
}
