//! How many may be connected, in all and from one address.

use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

pub struct ConnectionLimit {
    in_all: usize,
    /// Loopback is exempt, so that one machine can run any number of bots.
    per_address: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's place, given back on drop.
pub struct Permit {
    limit: Arc<ConnectionLimit>,
    pub address: IpAddr,
}

impl ConnectionLimit {
    pub fn new(in_all: usize, per_address: usize) -> Arc<Self> {
        Arc::new(Self { in_all, per_address, counts: Mutex::default() })
    }

    pub fn count(&self) -> usize {
        self.counts.lock().total
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Permit> {
        let mut counts = self.counts.lock();
        let is_crowded = counts.by_address.get(&address) == Some(&self.per_address);
        if counts.total >= self.in_all || is_crowded && !address.is_loopback() {
            return None;
        }
        counts.total += 1;
        *counts.by_address.entry(address).or_default() += 1;
        Some(Permit { limit: self.clone(), address })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.limit.counts.lock();
        counts.total -= 1;
        if let Some(count @ 2..) = counts.by_address.remove(&self.address) {
            counts.by_address.insert(self.address, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_gets_its_share_and_loopback_any_number() {
        let limit = ConnectionLimit::new(100, 10);
        let admit = |address: &str| -> Vec<_> {
            (0..12).filter_map(|_| limit.admit(address.parse().unwrap())).collect()
        };
        let (first, second, local) = (admit("192.0.2.1"), admit("192.0.2.2"), admit("127.0.0.1"));
        assert_eq!((first.len(), second.len(), local.len()), (10, 10, 12));
        drop((first, second, local));
        assert_eq!((limit.count(), limit.counts.lock().by_address.len()), (0, 0));
    }
}
