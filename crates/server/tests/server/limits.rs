use crate::support::*;
use std::io::Write;

#[test]
fn blank_lines_crs_and_unknown_fields_are_ignored() {
    let parlor = Parlor::new();
    let mut peer = parlor.connect();
    peer.send_bytes(b"\r\n\n {\"type\":\"hello\",\"colour\":[1]}\r\n");
    peer.expect("welcome");
}

#[test]
fn a_line_may_have_four_kib_and_no_more() {
    let parlor = Parlor::new();
    let mut peer = parlor.guest();
    peer.send_bytes(format!("{:4096}\r\n", r#"{"type":"lobby"}"#).as_bytes());
    peer.expect("lobby");
    peer.send_bytes(&[b'x'; 100_000]);
    peer.expect("error");
    peer.expect_goodbye("line_too_long");
}

#[test]
fn http_and_tls_get_errors_and_harm_nobody() {
    let parlor = Parlor::new();
    let mut peers = parlor.guest_pair();
    for noise in [&b"GET / HTTP/1.1\r\n"[..], b"\x16\x03\x01\x02\x00\x01\x00\xfc\x03\x03\xff\n"] {
        let mut stranger = parlor.connect();
        stranger.send_bytes(noise);
        stranger.expect(json!({"type": "error", "code": "bad_request"}));
    }
    finish(&mut peers, WON);
}

#[test]
fn a_byte_at_a_time_holds_nobody_up() {
    let parlor = Parlor::with(|settings| settings.workers = 1.try_into().unwrap());
    let (mut slow, mut other) = (parlor.guest(), parlor.guest());
    for &byte in "{\"type\":\"say\",\"text\":\"é\"}".as_bytes() {
        slow.send_bytes(&[byte]);
        other.expect_nothing();
    }
    slow.send_bytes(b"\n");
    other.expect(json!({"text": "é"}));
}

#[test]
fn a_client_that_floods_and_never_reads_is_dropped_while_others_play() {
    let parlor = Parlor::with(|settings| settings.workers = 1.try_into().unwrap());
    let [flooder, mut partner] = parlor.guest_pair();
    let mut others = parlor.guest_pair();
    std::thread::scope(|scope| {
        let flood = "{\"type\":\"lobby\"}\n".repeat(1000);
        let flooding = scope.spawn(move || {
            (0..20_000).any(|_| flooder.socket().write_all(flood.as_bytes()).is_err())
        });
        finish(&mut others, DRAWN);
        partner.expect_goodbye("partner_left");
        assert!(flooding.join().unwrap(), "the flooder's connection stayed open");
    });
}

#[test]
fn a_long_run_of_requests_is_answered_in_order() {
    let parlor = Parlor::new();
    let mut peer = parlor.connect();
    let mut requests = vec![json!({"type": "hello", "nickname": "a"})];
    requests.extend(
        (0..200).flat_map(|i| [json!({"type": "create", "name": format!("g{i}")}), json!("leave")]),
    );
    peer.send(requests);
    peer.socket().shutdown(std::net::Shutdown::Write).unwrap();
    peer.skip_to("lobby");
    for i in 0..200 {
        peer.expect(json!({"type": "table", "name": format!("g{i}")}));
        peer.expect("lobby");
    }
    assert_eq!(peer.next(), None);
}

#[test]
fn a_full_server_says_so_and_admits_again_when_there_is_room() {
    let parlor = Parlor::with(|settings| settings.max_connections = 2);
    let (first, _second) = (parlor.guest(), parlor.guest());
    let mut late = Peer::connect(parlor.address()).unwrap();
    late.expect_goodbye("full");
    // A closed socket would answer the first with a reset, and so fail the second.
    (0..2).for_each(|_| late.socket().write_all(b"{\"type\":\"hello\"}\n").unwrap());
    drop(first);
    parlor.await_connections(1);
    parlor.guest();
}

#[test]
fn joining_and_leaving_in_a_loop_cannot_flood_a_table() {
    let parlor = Parlor::new();
    let _owner: [Peer; 1] = parlor.gathered("g");
    let (mut pest, join) = (parlor.named("pest"), json!({"type": "join", "name": "g"}));
    for allowed in [100, 5] {
        for _ in 0..allowed {
            pest.ask(join.clone(), "table");
            pest.ask("leave", "lobby");
        }
        pest.refused(join.clone(), "rate_limited");
        parlor.advance(1.0);
    }
}
