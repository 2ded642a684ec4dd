//! Finding the way back to a server.

use super::connection::ConnectError;
use super::{Connection, Credentials, Endpoint, Welcome, discovery};
use anyhow::Result;
use core_rules::{Code, Problem, Ticket};
use std::thread;
use std::time::{Duration, Instant};

/// A class outlasts any gap, and its server may be on the host's laptop, asleep.
pub const CLASS_RETRY_TIME: Duration = Duration::from_hours(4);
const FIRST_DELAY: Duration = Duration::from_millis(200);
const LONGEST_DELAY: Duration = Duration::from_secs(4);
/// A broadcast is heard by the whole LAN, so only one attempt in this many makes any.
const ATTEMPTS_PER_SEARCH: u32 = 6;

pub struct Reconnect {
    pub endpoint: Endpoint,
    pub ticket: Ticket,
    pub is_bot: bool,
    pub until: Instant,
}

impl Reconnect {
    /// Tries until the time is up or the ticket is refused. Another server at the address is no
    /// reason to stop, since the right one may yet return, but `warn` is told of the first.
    pub fn run(&self, warn: impl FnOnce(anyhow::Error)) -> Result<(Connection, Welcome)> {
        let mut warn = Some(warn);
        let mut attempts = 0;
        loop {
            thread::sleep(delay(attempts));
            attempts += 1;
            let error = match self.attempt(attempts % ATTEMPTS_PER_SEARCH == 0) {
                Ok(signed_in) => return Ok(signed_in),
                Err(error) => error,
            };
            let code = error.downcast_ref::<Problem>().map(|problem| problem.code);
            if code == Some(Code::BadTicket) || Instant::now() >= self.until {
                return Err(error);
            }
            if matches!(error.downcast_ref(), Some(ConnectError::OtherServer(_)))
                && let Some(warn) = warn.take()
            {
                warn(error);
            }
        }
    }

    fn attempt(&self, may_search: bool) -> Result<(Connection, Welcome)> {
        let mut endpoint = self.endpoint.clone();
        if may_search && endpoint.discovered {
            let found = discovery::search().unwrap_or_default();
            if let Some(server) = found.iter().find(|server| server.id == endpoint.id) {
                endpoint.address = server.address;
            }
        }
        let mut connection = Connection::reopen(&endpoint)?;
        let welcome = connection.hello(&Credentials::Ticket(self.ticket.clone()), self.is_bot)?;
        Ok((connection, welcome))
    }
}

/// Exponential backoff. The jitter keeps a whole class from coming back in the same instant.
fn delay(attempts: u32) -> Duration {
    let longest = FIRST_DELAY.saturating_mul(2_u32.saturating_pow(attempts)).min(LONGEST_DELAY);
    longest.mul_f64(rand::random_range(0.5..1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn delays_grow_to_a_limit_and_differ_between_clients() {
        assert!(delay(0) <= FIRST_DELAY && delay(2) >= 2 * FIRST_DELAY);
        let late: HashSet<_> = (10..10_000).map(delay).collect();
        assert!(late.iter().all(|delay| (LONGEST_DELAY / 2..=LONGEST_DELAY).contains(delay)));
        assert!(late.len() > 1000);
    }
}
