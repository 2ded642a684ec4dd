//! Each limit on what one address or one crowd can do to others, reached.

use crate::support::*;

fn longest_chat(to: Option<&str>) -> Value {
    json!({"type": "say", "to": to, "text": "𐐀".repeat(500)})
}

/// How many times `attempt` succeeds before it is refused as too much.
fn count_until_limited(most: usize, mut attempt: impl FnMut() -> Value) -> usize {
    (0..most).take_while(|_| attempt()["code"] != "rate_limited").count()
}

#[test]
fn private_messages_from_any_number_of_guests_cost_a_player_little() {
    let parlor = Parlor::new();
    let mut peers = pair([parlor.named("victim"), parlor.guest()]);
    let tell =
        |_: &usize| parlor.guest().ask(longest_chat(Some("victim")), json!({}))["type"] == "chat";
    assert_eq!((0..200).filter(tell).count(), 15, "32 KiB of them");
    assert_eq!(peers[0].drain().len(), 15);
    assert_eq!(finish(&mut peers, WON)["outcome"], "win");
}

#[test]
fn chat_that_a_slow_client_cannot_take_is_skipped_and_their_game_goes_on() {
    let parlor = Parlor::with(|settings| settings.move_time = std::time::Duration::MAX / u32::MAX);
    let mut peers = pair([parlor.named("slow"), parlor.guest()]);
    let mut said = 0;
    while parlor.census().unsent_bytes == 0 {
        parlor.advance(1.0);
        peers[1].ask(longest_chat(None), "chat");
        said += 1;
    }
    for _ in 0..300 {
        parlor.advance(1.0);
        peers[1].ask(longest_chat(None), "chat");
    }
    assert!(parlor.census().unsent_bytes < 8192);
    assert!(peers[0].drain().len() < said + 10);
    assert_eq!(finish(&mut peers, WON)["outcome"], "win");
}

#[test]
fn lobby_chat_is_limited_by_the_bytes_that_it_makes_for_everyone() {
    raise_file_limit();
    let parlor = Parlor::with(|settings| settings.max_connections = 3000);
    let mut crowd: Vec<_> = (0..2000).map(|_| parlor.guest()).collect();
    let mut speakers = crowd.iter_mut();
    let said = count_until_limited(20, || {
        let speaker = speakers.next().unwrap();
        speaker.send(longest_chat(None));
        speaker.drain().pop().unwrap()
    });
    assert_eq!(said, 8, "40 MB of 2.3 KB to each of 2,000");
}

#[test]
fn one_address_gets_3000_tickets_at_once_and_then_one_in_two_seconds() {
    let parlor = Parlor::behind_proxy();
    let hello = |address| {
        let mut peer = parlor.connect_from(address);
        peer.ask(json!({"type": "hello", "nickname": "a"}), json!({}))
    };
    assert_eq!(count_until_limited(4000, || hello("192.0.2.1")), 3000);
    assert_eq!(hello("192.0.2.2")["type"], "welcome");
    parlor.advance(4.0);
    assert_eq!(count_until_limited(10, || hello("192.0.2.1")), 2);
}

#[test]
fn computer_players_are_limited_by_address() {
    let parlor = Parlor::behind_proxy();
    let (local, []) = parlor.class("first", 1);
    let mut host = parlor.connect_from("192.0.2.1");
    host.send(json!({"type": "hello", "ticket": local.ticket}));
    host.skip_to("lobby");
    let thousand = json!([{"type": "host", "name": "c"}, {"type": "bot", "count": 1000}, "end"]);
    let added = count_until_limited(12, || {
        host.send(thousand.clone());
        host.drain().into_iter().find(|message| message["type"] == "error").unwrap_or_default()
    });
    assert_eq!(added, 10);
}

#[test]
fn a_pair_and_leave_loop_is_stopped_and_played_games_do_not_count() {
    let parlor = Parlor::with_games_behind_proxy();
    let mut pest = parlor.named_from("192.0.2.1", "pest");
    let mut played = pair([parlor.named_from("192.0.2.1", "honest"), parlor.guest()]);
    finish(&mut played, WON);
    played[0].ask("leave", "lobby");
    played[0].send(json!([{"type": "pair", "room": "r"}]));
    played[0].expect("waiting");
    let pairings = count_until_limited(3000, || {
        let refused_move = json!({"type": "move", "row": 1, "col": 1});
        pest.send(json!(["pair", refused_move, refused_move, "leave"]));
        pest.drain().remove(0)
    });
    assert_eq!(pairings, 2001, "the last counts only once it is over");
    parlor.guest().ask("pair", "waiting");
}

#[test]
fn a_full_server_drops_the_idle_connections_of_the_greediest_address_and_no_student() {
    let parlor = Parlor::with(|settings| {
        settings.max_connections = 40;
        settings.public_url = Some("https://parlor.example.org".parse().unwrap());
    });
    let (_host, []) = parlor.class("c", 1);
    let join = json!({"type": "join", "name": "c"});
    let (mut student, mut other) =
        (parlor.named_from("192.0.2.1", "s"), parlor.connect_from("192.0.2.2"));
    student.ask(join.clone(), "table");
    let mut idle: Vec<_> = (0..100).map(|_| parlor.connect_from("192.0.2.1")).collect();
    idle[0].expect_goodbye("full");
    student.expect_nothing();
    other.ask("lobby", "lobby");
    parlor.named_from("192.0.2.1", "late").ask(join, "table");
}

#[test]
fn links_debriefs_and_files_count_against_one_limit_for_a_player() {
    let parlor = Parlor::new();
    let (mut host, []) = parlor.class("c", 1);
    let export = json!({"type": "export", "game": 1, "format": "csv"});
    let requests = [
        json!("links"),
        json!("configure"),
        json!("classes"),
        json!({"type": "debrief", "game": 1}),
        export,
    ];
    let mut requests = requests.iter().cycle();
    let mut ask = || host.ask(requests.next().unwrap().clone(), json!({}));
    assert_eq!(count_until_limited(200, &mut ask), 100);
    parlor.advance(1.0);
    assert_eq!(count_until_limited(200, &mut ask), 5);
}

/// Joins and leaves, and gives the answer to the join.
fn visit(peer: &mut Peer, name: &str) -> Value {
    peer.send(json!([{"type": "join", "name": name}, "leave"]));
    peer.drain().remove(0)
}

#[test]
fn neither_reconnecting_nor_more_tickets_let_anyone_flood_a_table() {
    let parlor = Parlor::new();
    let _victim = parlor.gathered::<1>("g");
    let ticket = parlor.named("pest").ticket.clone();
    assert_eq!(count_until_limited(200, || visit(&mut parlor.returning(&ticket, false), "g")), 100);
    assert_eq!(count_until_limited(200, || visit(&mut parlor.named("other"), "g")), 19);
}
