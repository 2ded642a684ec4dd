use crate::support::*;

#[test]
fn the_key_lasts_as_long_as_the_database() {
    let certificate = |parlor: &Parlor| {
        let mut peer = parlor.connect_by(Way::Tls);
        peer.ask(json!({"type": "hello", "nickname": "a"}), "welcome");
        peer.channel.certificate()
    };
    let mut parlor = Parlor::new();
    let first = certificate(&parlor);
    parlor.restart();
    assert_eq!(certificate(&parlor), first);
    assert_ne!(certificate(&Parlor::new()), first);
}

#[test]
fn tls_is_begun_once_on_plain_lines_before_hello() {
    let parlor = Parlor::new();
    for mut peer in [parlor.guest(), parlor.connect_by(Way::Tls), parlor.connect_by(Way::WebSocket)]
    {
        peer.refused("secure", "bad_request");
    }
}

#[test]
fn a_plain_line_sent_behind_secure_is_not_obeyed() {
    let parlor = Parlor::new();
    let mut peer = parlor.connect();
    peer.ask(json!(["secure", {"type": "hello", "nickname": "smuggled"}]), "secure");
    assert_eq!(peer.next(), None);
    assert!(parlor.report("stats").contains("tickets: 0"));
}

#[test]
fn many_requests_in_one_record_are_all_answered_and_a_long_one_is_refused() {
    let parlor = Parlor::new();
    let mut peer = parlor.connect_by(Way::Tls);
    peer.ask("hello", "welcome");
    peer.send(vec![json!("leaderboard"); 2000]);
    (0..2000).for_each(|_| drop(peer.expect("leaderboard")));
    peer.refused(json!({"type": "say", "text": "x".repeat(5000)}), "bad_request");
    peer.expect_goodbye("line_too_long");
}
