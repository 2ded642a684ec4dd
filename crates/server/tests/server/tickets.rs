use crate::support::*;

#[test]
fn a_ticket_comes_with_the_leaderboard_and_the_lobby() {
    let parlor = Parlor::new();
    let mut peer = parlor.connect();
    peer.ask(
        json!({"type": "hello", "nickname": " Zoë "}),
        json!({"player": {"id": 1, "nickname": "Zoë"}}),
    );
    peer.expect(json!({"type": "leaderboard", "twothirds": [], "tictactoe": []}));
    peer.expect(json!({"type": "lobby", "games": [{"name": "default"}], "players": [peer.player], "player_count": 1}));
    let secret = peer.ticket.as_str().unwrap().strip_prefix("1-Zoë-").unwrap();
    assert!(secret.len() == 32 && u128::from_str_radix(secret, 16).is_ok());
    assert_ne!(parlor.named("Zoë").ticket.as_str().unwrap()[7..], *secret);
}

#[test]
fn a_refused_hello_may_be_tried_again() {
    let parlor = Parlor::new();
    let ticket = parlor.named("alice").ticket.as_str().unwrap().to_string();
    let mut peer = parlor.connect();
    peer.refused("pair", "not_identified");
    peer.ask("lobby", "lobby");
    peer.refused(json!({"type": "hello", "nickname": "a b"}), "bad_nickname");
    peer.refused(json!({"type": "hello", "nickname": "a", "ticket": ticket}), "bad_request");
    let forged = [
        format!("1-alice-{}", "0".repeat(32)),
        ticket.replace("alice", "bob"),
        format!("{}{}", u64::MAX, &ticket[1..]),
    ];
    for bad in forged.iter().map(String::as_str).chain(["", "alice"]) {
        peer.refused(json!({"type": "hello", "ticket": bad}), "bad_ticket");
    }
    peer.ask("hello", json!({"player": {"id": 2}}));
    peer.refused("hello", "bad_request");
}

#[test]
fn tickets_wins_and_ids_survive_a_restart() {
    let mut parlor = Parlor::new();
    let server_id = |parlor: &Parlor| {
        Peer::connect(parlor.address()).unwrap().expect("greeting")["server"].clone()
    };
    let first_id = server_id(&parlor);
    let mut peers = pair([parlor.named("alice"), parlor.guest()]);
    finish(&mut peers, WON);
    parlor.restart();
    assert_eq!(server_id(&parlor), first_id);
    assert_ne!(server_id(&Parlor::new()), first_id);
    let mut alice = parlor.returning(&peers[0].ticket, false);
    assert_eq!((&alice.player, &alice.ticket), (&peers[0].player, &peers[0].ticket));
    alice.ask("leaderboard", json!({"tictactoe": [{"player": alice.player, "wins": 1}]}));
    let mut peers = pair([alice, parlor.guest()]);
    assert_eq!(peers[1].player["id"], 3);
    assert_eq!(finish(&mut peers, WON)["game"], 2);
}

#[test]
fn no_secret_is_stored() {
    let folder = tempfile::tempdir().unwrap();
    let parlor = Process::start(folder.path(), "");
    let mut peers = pair([parlor.named("alice"), parlor.guest()]);
    finish(&mut peers, WON);
    let secret = peers[0].ticket.as_str().unwrap().rsplit('-').next().unwrap();
    let raw = u128::from_str_radix(secret, 16).unwrap().to_be_bytes();
    drop(parlor);
    let files = folder.path().read_dir().unwrap().map(|file| file.unwrap().path());
    let stored: Vec<u8> = files.flat_map(|file| std::fs::read(file).unwrap()).collect();
    let holds = |needle: &[u8]| stored.windows(needle.len()).any(|window| window == needle);
    assert!(holds(b"alice") && !holds(secret.as_bytes()) && !holds(&raw));
}

#[test]
fn the_leaderboard_is_the_top_five_with_the_earliest_first_on_a_tie() {
    let parlor = Parlor::new();
    let tickets: Vec<_> = (0..6).map(|i| parlor.named(&format!("p{i}")).ticket.clone()).collect();
    for winner in [5, 4, 3, 2, 1, 0, 2, 4] {
        finish(&mut pair([parlor.returning(&tickets[winner], false), parlor.guest()]), WON);
    }
    finish(&mut parlor.guest_pair(), WON);
    let top = [("p2", 2), ("p4", 2), ("p5", 1), ("p3", 1), ("p1", 1)];
    let top = top.map(|(name, wins)| json!({"player": {"nickname": name}, "wins": wins}));
    parlor.guest().ask("leaderboard", json!({"tictactoe": top, "twothirds": []}));
}

#[test]
fn a_second_connection_takes_over_the_seat_and_the_old_one_closing_does_not_unseat_it() {
    let parlor = Parlor::new();
    let [mut old, other] = parlor.gathered("g");
    let mut new = parlor.returning(&old.ticket, true);
    new.expect(json!({"type": "table", "name": "g", "players": [{}, {}]}));
    old.expect_goodbye("replaced");
    old.send("leave");
    drop(old);
    parlor.await_connections(2);
    let mut peers = [new, other];
    peers[0].send("ready");
    all_expect(
        &mut peers,
        json!({"type": "table", "players": [{"ready": true}, {"ready": false}]}),
    );
}

#[test]
fn a_takeover_in_tictactoe_counts_as_quitting() {
    let parlor = Parlor::new();
    let [mut old, mut partner] = pair([parlor.named("a"), parlor.guest()]);
    let mut new = parlor.returning(&old.ticket, false);
    old.expect_goodbye("replaced");
    partner.expect_goodbye("partner_left");
    new.ask("pair", "waiting");
}
