//! One sitting. The main thread seats the bots one after another, and none plays until all are
//! seated. So a seed gives the same tables every time, and the first two do not start a game
//! without the rest.

use super::bot::{Bot, Cues};
use crate::net::{Connection, Outbox};
use anyhow::{Result, anyhow};
use core_rules::wire::ClientMessage;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{process, thread};

/// A bot sleeps on its socket, so it is woken to look at its cues by the answer to this.
const NUDGE: ClientMessage = ClientMessage::Leaderboard;

#[derive(Default)]
pub struct Stage {
    outboxes: Mutex<Vec<Outbox>>,
}

impl Stage {
    /// Gives every seat up and ends the process. The lock is kept to the end, so that the main
    /// thread cannot first report the closed connections as a failure.
    pub fn quit(&self) {
        let outboxes = self.outboxes();
        outboxes.iter().for_each(|outbox| outbox.send(&ClientMessage::Bye));
        process::exit(0)
    }

    fn tell_all(&self, request: &ClientMessage) {
        self.outboxes().iter().for_each(|outbox| outbox.send(request));
    }

    /// Says whether there can be another sitting.
    pub fn sit_and_play(
        &self,
        bots: &mut [Bot],
        seat: impl Fn(&mut Bot) -> Result<Connection>,
        games: u32,
    ) -> Result<bool> {
        let cues = &Cues::default();
        thread::scope(|scope| {
            let mut threads = Vec::new();
            let seating = bots.iter_mut().try_for_each(|bot| -> Result<()> {
                let mut connection = seat(bot)?;
                self.outboxes().push(connection.outbox().clone());
                let play = move || bot.play(&mut connection, games, cues);
                threads
                    .push(thread::Builder::new().stack_size(256 * 1024).spawn_scoped(scope, play)?);
                Ok(())
            });
            cues.all_seated.store(true, SeqCst);
            self.tell_all(if seating.is_ok() { &NUDGE } else { &ClientMessage::Bye });
            let mut ends = Vec::new();
            for thread in threads {
                ends.push(thread.join().map_err(|_| anyhow!("a bot panicked")));
                if !cues.others_are_done.swap(true, SeqCst) {
                    // Only the last to be seated can have been left over.
                    self.outboxes().last().inspect(|last| last.send(&NUDGE));
                }
            }
            // If `quit` is what ended the bots, this waits for the process to end.
            self.outboxes().clear();
            seating?;
            ends.into_iter().try_fold(true, |go_on, end| Ok(go_on & end??))
        })
    }

    fn outboxes(&self) -> MutexGuard<'_, Vec<Outbox>> {
        self.outboxes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
