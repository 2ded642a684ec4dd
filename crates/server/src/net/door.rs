//! The limits on how many may be connected.

use crate::settings::MAX_CONNECTIONS_PER_ADDRESS;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

pub struct Door {
    limit: usize,
    inside: Mutex<Inside>,
}

#[derive(Default)]
struct Inside {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's place, given back on drop.
pub struct Permit {
    door: Arc<Door>,
    pub address: IpAddr,
}

impl Door {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, inside: Mutex::default() })
    }

    pub fn count(&self) -> usize {
        self.inside.lock().total
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Option<Permit> {
        let mut inside = self.inside.lock();
        let crowded = inside.by_address.get(&address) == Some(&MAX_CONNECTIONS_PER_ADDRESS);
        if inside.total >= self.limit || crowded && !address.is_loopback() {
            return None;
        }
        inside.total += 1;
        *inside.by_address.entry(address).or_default() += 1;
        Some(Permit { door: self.clone(), address })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut inside = self.door.inside.lock();
        inside.total -= 1;
        if let Some(count @ 2..) = inside.by_address.remove(&self.address) {
            inside.by_address.insert(self.address, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_gets_1024_places_and_loopback_any_number() {
        let door = Door::new(16_384);
        let admit = |address: &str| -> Vec<_> {
            (0..1100).filter_map(|_| door.admit(address.parse().unwrap())).collect()
        };
        let (first, second, local) = (admit("192.0.2.1"), admit("192.0.2.2"), admit("127.0.0.1"));
        assert_eq!((first.len(), second.len(), local.len()), (1024, 1024, 1100));
        drop((first, second, local));
        assert_eq!((door.count(), door.inside.lock().by_address.len()), (0, 0));
    }
}
