use super::Stop;
use crate::link::Link;
use crate::settings::DISK_PATIENCE;
use core_rules::{Code, Refusal};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

/// An answer that the recorder owes this session.
pub struct Awaited<T> {
    answer: Arc<OnceLock<Result<T, Refusal>>>,
    pub give_up_at: Instant,
}

impl<T: Send + Sync + 'static> Awaited<T> {
    /// Also gives the function by which the recorder answers.
    pub fn new(
        link: &Arc<Link>,
        now: Instant,
    ) -> (Self, impl FnOnce(Result<T, Refusal>) + Send + use<T>) {
        let answer = Arc::new(OnceLock::new());
        let (slot, link) = (answer.clone(), Arc::downgrade(link));
        let reply = move |result| {
            let _ = slot.set(result);
            link.upgrade().inspect(|link| link.ring());
        };
        (Self { answer, give_up_at: now + DISK_PATIENCE }, reply)
    }

    pub(super) fn get(&self, now: Instant) -> Result<&T, Stop> {
        match self.answer.get() {
            Some(answer) => answer.as_ref().map_err(|refusal| refusal.clone().into()),
            None if now < self.give_up_at => Err(Stop::Held),
            None => Err(Code::Unavailable
                .because("The server's disk is not answering. Try again soon.")
                .into()),
        }
    }
}
