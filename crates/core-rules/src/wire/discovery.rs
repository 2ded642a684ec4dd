//! The two UDP datagrams by which a client finds a server.

use crate::Text;
use serde::{Deserialize, Serialize};

/// A probe is padded to this size and no answer is longer than its probe, so a forged sender
/// address cannot make a server amplify traffic.
pub const PROBE_BYTES: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Datagram {
    Discover,
    Here { server: Text, name: Text, port: u16 },
}

pub fn probe() -> Vec<u8> {
    let mut probe = serde_json::to_vec(&Datagram::Discover).expect("a probe has no fields");
    probe.resize(PROBE_BYTES, b' ');
    probe
}
