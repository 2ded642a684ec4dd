//! How many may be connected. A full server makes room at the cost of the address that holds the
//! most, so a flood from one address shuts out nobody, not even others behind the same router.

use crate::transport::Peer;
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Weak};

/// An address with no more than this many loses none.
const FAIR_SHARE: usize = 8;

pub struct ConnectionLimit {
    max: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    count: usize,
    last_serial: u64,
    /// The connections that may be dropped, in that order. Loopback's are not among them.
    by_address: HashMap<IpAddr, BTreeMap<(Priority, u64), Weak<Peer>>>,
}

/// What a connection has to lose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Idle,
    Playing,
    /// A host or a student, who is never dropped to make room.
    InClass,
}

/// The right to one connection, given back on drop.
pub struct Permit {
    limit: Arc<ConnectionLimit>,
    address: IpAddr,
    serial: u64,
    priority: Option<Priority>,
}

impl ConnectionLimit {
    pub fn new(max: usize) -> Arc<Self> {
        Arc::new(Self { max, state: Mutex::default() })
    }

    pub fn count(&self) -> usize {
        self.state.lock().count
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Permit> {
        let mut state = self.state.lock();
        if state.count >= self.max {
            let most = state.by_address.values_mut().max_by_key(|connections| connections.len());
            let (_, victim) =
                most.filter(|connections| connections.len() > FAIR_SHARE)?.pop_first()?;
            victim.upgrade().inspect(|peer| peer.evict());
        }
        state.count += 1;
        state.last_serial += 1;
        Some(Permit { limit: self.clone(), address, serial: state.last_serial, priority: None })
    }
}

impl Permit {
    pub fn set_priority(&mut self, priority: Priority, peer: &Arc<Peer>) {
        if self.priority == Some(priority) || self.address.is_loopback() {
            return;
        }
        let mut state = self.limit.state.lock();
        self.unlist(&mut state);
        self.priority = Some(priority);
        if priority != Priority::InClass {
            let connections = state.by_address.entry(self.address).or_default();
            connections.insert((priority, self.serial), Arc::downgrade(peer));
        }
    }

    fn unlist(&self, state: &mut State) {
        let (Some(priority), Some(listed)) =
            (self.priority, state.by_address.get_mut(&self.address))
        else {
            return;
        };
        listed.remove(&(priority, self.serial));
        if listed.is_empty() {
            state.by_address.remove(&self.address);
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut state = self.limit.state.lock();
        state.count -= 1;
        self.unlist(&mut state);
    }
}
