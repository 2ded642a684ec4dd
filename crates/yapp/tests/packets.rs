//! What each packet means, on fixtures in which 192.0.2.1 pings 192.0.2.2. Nothing is sent.

use std::net::Ipv4Addr;

use rand::{RngExt, SeedableRng, rngs::StdRng};
use yapp::packet::{Answer, Framing, Request, checksum};

const TARGET: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 2);
const ROUTER: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 254);

const REQUEST: &str = "\
    0800601c 12345678 30313233 34353637 38396162 63646566";
const REPLY: &str = "\
    4500002c 00000000 4001f6cd c0000202 c0000201 0000681c 12345678 30313233 34353637 \
    38396162 63646566";
const REPLY_WITH_IP_OPTIONS: &str = "\
    46000030 00000000 4001f3c8 c0000202 c0000201 01010100 0000681c 12345678 30313233 \
    34353637 38396162 63646566";
const BARE_REPLY: &str = "\
    0000bb60 beef5678 30313233 34353637 38396162 63646566";
const HOST_UNREACHABLE: &str = "\
    45000048 00000000 4001f5b5 c00002fe c0000201 0301fcfe 00000000 4500002c 00000000 \
    4001f6cd c0000201 c0000202 0800601c 12345678 30313233 34353637 38396162 63646566";
const TIME_EXCEEDED_SHORT_QUOTE: &str = "\
    4500003c 00000000 4001f5c1 c00002fe c0000201 0b002437 00000000 46000030 00000000 \
    4001f3c8 c0000201 c0000202 01010100 0800601c 12345678";
const REDIRECT: &str = "\
    45000048 00000000 4001f5b5 c00002fe c0000201 05013801 c00002fd 4500002c 00000000 \
    4001f6cd c0000201 c0000202 0800601c 12345678 30313233 34353637 38396162 63646566";

/// Where the ICMP message starts in a fixture without IP options.
const ICMP: usize = 20;

fn hex(text: &str) -> Vec<u8> {
    let digits = text.replace(' ', "");
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

fn request(framing: Framing) -> Request {
    Request::new(TARGET, framing, *b"\x12\x34\x56\x780123456789abcdef")
}

fn answer(source: Ipv4Addr, packet: &[u8]) -> Option<Answer> {
    request(Framing::Ip).answer(source, packet)
}

/// Repairs the ICMP checksum, so that an altered packet is judged on its alteration.
fn resealed(mut packet: Vec<u8>) -> Vec<u8> {
    if let Some(message @ [_, _, _, _, ..]) = packet.get_mut(ICMP..) {
        message[2..4].fill(0);
        let sum = checksum(message);
        message[2..4].copy_from_slice(&sum.to_be_bytes());
    }
    packet
}

fn altered(fixture: &str, at: usize) -> Vec<u8> {
    let mut packet = hex(fixture);
    packet[at] ^= 1;
    resealed(packet)
}

#[test]
fn checksum_matches_known_sums() {
    for (bytes, sum) in [
        ("0001f203 f4f5f6f7", 0x220d),
        ("0001f203 f4f5f6f7 220d", 0),
        ("0001f203 f4f5f6", 0x2304),
        ("ab", 0x54ff),
        ("ffffffff 0001", 0xfffe),
        ("", 0xffff),
    ] {
        assert_eq!(checksum(&hex(bytes)), sum, "{bytes}");
    }
}

#[test]
fn request_carries_its_nonce_and_checksum() {
    assert_eq!(request(Framing::Ip).bytes(), hex(REQUEST));
}

#[test]
fn reply_counts_behind_a_header_of_any_length() {
    assert_eq!(answer(TARGET, &hex(REPLY)), Some(Answer::Echoed));
    assert_eq!(answer(TARGET, &hex(REPLY_WITH_IP_OPTIONS)), Some(Answer::Echoed));
}

#[test]
fn bare_reply_counts_with_a_rewritten_identifier() {
    assert_eq!(request(Framing::Bare).answer(TARGET, &hex(BARE_REPLY)), Some(Answer::Echoed));
}

#[test]
fn reply_from_another_host_is_ignored() {
    assert_eq!(answer(ROUTER, &hex(REPLY)), None);
    assert_eq!(request(Framing::Bare).answer(ROUTER, &hex(BARE_REPLY)), None);
}

#[test]
fn reply_with_another_identifier_sequence_or_payload_is_ignored() {
    for at in ICMP + 4..hex(REPLY).len() {
        assert_eq!(answer(TARGET, &altered(REPLY, at)), None, "byte {at}");
    }
    assert_eq!(answer(TARGET, &resealed([hex(REPLY), vec![0]].concat())), None);
}

#[test]
fn reply_with_a_bad_checksum_is_ignored() {
    let mut packet = hex(REPLY);
    packet[ICMP + 2] ^= 1;
    assert_eq!(answer(TARGET, &packet), None);
}

#[test]
fn own_request_is_not_a_reply() {
    assert_eq!(answer(TARGET, &[&hex(REPLY)[..ICMP], &hex(REQUEST)].concat()), None);
}

#[test]
fn truncated_packets_are_ignored() {
    for fixture in [REPLY, TIME_EXCEEDED_SHORT_QUOTE] {
        let packet = hex(fixture);
        for length in 0..packet.len() {
            assert_eq!(answer(TARGET, &resealed(packet[..length].to_vec())), None, "{length}");
        }
    }
}

#[test]
fn error_about_our_request_settles_it() {
    assert_eq!(answer(ROUTER, &hex(HOST_UNREACHABLE)), Some(Answer::Discarded));
    assert_eq!(answer(ROUTER, &hex(TIME_EXCEEDED_SHORT_QUOTE)), Some(Answer::Discarded));
}

#[test]
fn error_about_another_packet_is_ignored() {
    let quote = ICMP + 8;
    for (field, at) in [
        ("protocol", 9),
        ("destination", 19),
        ("type", 20),
        ("identifier", 24),
        ("sequence", 26),
        ("payload", 28),
    ] {
        assert_eq!(answer(ROUTER, &altered(HOST_UNREACHABLE, quote + at)), None, "{field}");
    }
}

#[test]
fn redirect_settles_nothing() {
    assert_eq!(answer(ROUTER, &hex(REDIRECT)), None);
}

/// Noise alone would rarely get past the checksum, so fixtures are overwritten, from not at all
/// to nearly everywhere, then cut and resealed.
#[test]
fn no_bytes_panic_or_pass_for_a_reply_without_the_nonce() {
    let fixtures = [REPLY, REPLY_WITH_IP_OPTIONS, BARE_REPLY, HOST_UNREACHABLE].map(hex);
    let sequence_and_payload = &hex(REQUEST)[6..];
    let mut rng = StdRng::seed_from_u64(792);
    let mut replies = 0;
    for fixture in fixtures.iter().cycle().take(100_000) {
        let mut packet = fixture.clone();
        for _ in 0..(1 << rng.random_range(0..8)) - 1 {
            packet[rng.random_range(0..fixture.len())] = rng.random();
        }
        packet.truncate(rng.random_range(0..2 * fixture.len()));
        let packet = resealed(packet);
        for framing in [Framing::Bare, Framing::Ip] {
            if request(framing).answer(TARGET, &packet) == Some(Answer::Echoed) {
                assert!(packet.ends_with(sequence_and_payload), "{packet:02x?}");
                replies += 1;
            }
        }
    }
    assert!(replies > 0, "no case got through the whole parser");
}
