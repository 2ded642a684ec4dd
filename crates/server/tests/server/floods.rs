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
fn classes_rounds_and_computer_players_are_limited_by_address_but_not_for_loopback() {
    let parlor = Parlor::behind_proxy();
    let mut host = parlor.named_from("192.0.2.1", "h");
    let open = json!({"type": "host", "name": "c"});
    let last_of = |host: &mut Peer, requests: Value| {
        host.send(requests);
        let heard = host.drain();
        heard.iter().find(|message| message["type"] == "error").cloned().unwrap_or_default()
    };
    let bots = json!([open, {"type": "bot", "count": 1000}, "end"]);
    assert_eq!(count_until_limited(5, || last_of(&mut host, bots.clone())), 3);
    let mut lesson = vec![open.clone()];
    (0..50).for_each(|_| lesson.extend([json!("next"), json!("close")]));
    assert_eq!(count_until_limited(30, || last_of(&mut host, json!(lesson))), 20);
    last_of(&mut host, json!("end"));
    assert_eq!(count_until_limited(200, || last_of(&mut host, json!([open, "end"]))), 100 - 4 - 21);

    let mut local = parlor.named("local");
    assert_eq!(count_until_limited(120, || last_of(&mut local, json!([open, "end"]))), 120);
}

#[test]
fn a_pair_and_leave_loop_is_stopped_and_played_games_do_not_count() {
    let parlor = Parlor::behind_proxy();
    let mut pest = parlor.named_from("192.0.2.1", "pest");
    let mut played = pair([parlor.named_from("192.0.2.1", "honest"), parlor.guest()]);
    finish(&mut played, WON);
    played[0].ask("leave", "lobby");
    played[0].send(json!([{"type": "pair", "room": "r"}]));
    played[0].expect("waiting");
    let pairings = count_until_limited(3000, || {
        pest.send(json!(["pair", "leave"]));
        pest.drain().remove(0)
    });
    assert_eq!(pairings, 2000);
    parlor.guest().ask("pair", "waiting");
}

#[test]
fn one_address_gets_2048_players() {
    raise_file_limit();
    let parlor = Parlor::with(|settings| {
        settings.max_connections = 3000;
        settings.public_url = Some("https://parlor.example.org".parse().unwrap());
    });
    let _hall: Vec<_> = (0..2048).map(|_| parlor.connect_from("192.0.2.1")).collect();
    Peer::over_websocket(parlor.web_address(), Some("192.0.2.1")).expect_goodbye("full");
    parlor.connect_from("192.0.2.2");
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

#[test]
fn one_address_takes_4000_seats_at_once() {
    let parlor = Parlor::behind_proxy();
    let mut pest = parlor.named_from("192.0.2.1", "pest");
    assert_eq!(count_until_limited(5000, || visit(&mut pest, "default")), 4000);
}

#[test]
fn again_brings_computer_players_only_within_their_quota() {
    let parlor = Parlor::behind_proxy();
    let mut pest = parlor.named_from("192.0.2.1", "pest");
    pest.send(json!(["join", {"type": "bot", "count": 5}, "leave"]));
    for _ in 0..700 {
        pest.send(json!(["again", "leave"]));
        pest.drain();
    }
    eventually("they are logged", || parlor.log().lines().count() >= 600);
    assert_eq!(parlor.log().lines().count(), 600);
}

#[test]
fn an_address_that_tries_many_answers_is_no_longer_told_whose_they_are() {
    let parlor = Parlor::behind_proxy();
    let (mut host, mut maria) = (parlor.named("teacher"), parlor.named("maria"));
    host.ask(json!({"type": "host", "name": "c", "ask": "Number"}), "table");
    let join = json!({"type": "join", "name": "c", "answer": "1"});
    maria.ask(join.clone(), "table");
    let mut snoop = parlor.named_from("192.0.2.1", "snoop");
    let names_her =
        |_: &usize| snoop.refused(join.clone(), "answer_taken").to_string().contains("maria");
    assert_eq!((0..60).filter(names_her).count(), 50);
    snoop.ask(json!({"type": "join", "name": "c", "answer": "2"}), "table");
    let refusal = snoop.refused(json!({"type": "answer", "text": "1"}), "answer_taken");
    assert!(!refusal.to_string().contains("maria"));
}
