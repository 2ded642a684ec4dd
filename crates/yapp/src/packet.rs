//! Builds an echo request (RFC 792) and decides what a received packet says about it.

use std::net::Ipv4Addr;
use std::ops::Range;

const ECHO_REPLY: u8 = 0;
const UNREACHABLE: u8 = 3;
const ECHO_REQUEST: u8 = 8;
const TIME_EXCEEDED: u8 = 11;
const PARAMETER_PROBLEM: u8 = 12;

// An ICMP message: type, code, checksum, identifier, sequence number, payload.
const CHECKSUM: Range<usize> = 2..4;
const IDENTIFIER: Range<usize> = 4..6;
const HEADER_LEN: usize = 8;

/// Bytes that tell one request from all others: identifier, sequence number and 16 of payload.
pub const NONCE_LEN: usize = 20;

/// The Internet checksum of RFC 1071. A message that includes its own checksum gives zero.
///
/// ```
/// let example = [0x00, 0x01, 0xf2, 0x03, 0xf4, 0xf5, 0xf6, 0xf7];
/// assert_eq!(yapp::packet::checksum(&example), 0x220d);
/// ```
pub fn checksum(bytes: &[u8]) -> u16 {
    let words = bytes.chunks(2).map(|w| u16::from_be_bytes([w[0], *w.get(1).unwrap_or(&0)]));
    !words.fold(0u16, |sum, word| {
        let (sum, carry) = sum.overflowing_add(word);
        sum + u16::from(carry)
    })
}

/// How a socket presents what it receives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// Linux's datagram socket: no IP header, and the kernel picks and checks the identifier.
    Bare,
    /// Every other socket: an IP header, our own identifier, and other programs' packets too.
    Ip,
}

/// What became of a request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Echoed,
    Discarded,
}

/// An echo request and the host that must answer it.
pub struct Request {
    target: Ipv4Addr,
    framing: Framing,
    bytes: Vec<u8>,
}

impl Request {
    pub fn new(target: Ipv4Addr, framing: Framing, nonce: [u8; NONCE_LEN]) -> Self {
        let mut bytes = [&[ECHO_REQUEST, 0, 0, 0][..], &nonce].concat();
        let sum = checksum(&bytes);
        bytes[CHECKSUM].copy_from_slice(&sum.to_be_bytes());
        Self { target, framing, bytes }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// `None` for a packet that is damaged, is about something else, or settles nothing.
    pub fn answer(&self, source: Ipv4Addr, packet: &[u8]) -> Option<Answer> {
        let message = match self.framing {
            Framing::Bare => packet,
            Framing::Ip => strip_ip_header(packet)?.1,
        };
        // A raw socket is handed packets before the kernel has verified them. macOS swaps the
        // bytes of the length that an error quotes, so there its checksum no longer holds.
        let is_rewritten = cfg!(target_os = "macos") && message.first() != Some(&ECHO_REPLY);
        if message.len() < HEADER_LEN || checksum(message) != 0 && !is_rewritten {
            return None;
        }
        if message[0] == ECHO_REPLY {
            let whole = message.len() == self.bytes.len();
            return (source == self.target && whole && self.has_our_nonce(message))
                .then_some(Answer::Echoed);
        }
        let (destination, quote) = strip_ip_header(&message[HEADER_LEN..])?;
        self.answer_in_error(message[0], destination, quote)
    }

    /// Judges an ICMP error that quotes a message sent to `destination`. A redirect or a source
    /// quench settles nothing: the request may still arrive.
    pub fn answer_in_error(&self, kind: u8, destination: Ipv4Addr, quote: &[u8]) -> Option<Answer> {
        let fatal = matches!(kind, UNREACHABLE | TIME_EXCEEDED | PARAMETER_PROBLEM);
        let ours = quote.first() == Some(&ECHO_REQUEST) && self.has_our_nonce(quote);
        (fatal && ours && destination == self.target).then_some(Answer::Discarded)
    }

    /// Compares as much payload as there is, since a router need only quote the header.
    fn has_our_nonce(&self, message: &[u8]) -> bool {
        let start = if self.framing == Framing::Bare { IDENTIFIER.end } else { IDENTIFIER.start };
        message.len() >= HEADER_LEN
            && message.iter().zip(&self.bytes).skip(start).all(|(a, b)| a == b)
    }
}

/// The destination and contents of an IPv4 packet that carries ICMP. The total length is not
/// read: macOS rewrites it, and a quoted packet is shorter than it says.
fn strip_ip_header(packet: &[u8]) -> Option<(Ipv4Addr, &[u8])> {
    let fixed: &[u8; 20] = packet.first_chunk()?;
    let (version, length, protocol) = (fixed[0] >> 4, usize::from(fixed[0] & 0xf) * 4, fixed[9]);
    if version != 4 || length < fixed.len() || i32::from(protocol) != libc::IPPROTO_ICMP {
        return None;
    }
    Some((Ipv4Addr::from(*fixed.last_chunk::<4>()?), packet.get(length..)?))
}
