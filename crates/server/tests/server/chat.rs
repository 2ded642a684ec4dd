use crate::support::*;

fn say(text: &str) -> Value {
    json!({"type": "say", "text": text})
}

fn tell(to: &str) -> Value {
    json!({"type": "say", "text": "psst", "to": to})
}

#[test]
fn chat_goes_to_the_game_or_else_the_lobby() {
    let parlor = Parlor::new();
    let (mut pair, mut table) = (parlor.guest_pair(), parlor.gathered::<2>("g"));
    let mut lobby = [parlor.named("idle"), parlor.guest()];
    lobby[1].ask("pair", "waiting");
    for (room, text) in [(&mut pair, "one"), (&mut table, "two"), (&mut lobby, "three")] {
        room[1].send(say(text));
        let chat =
            json!({"type": "chat", "player": room[1].player, "text": text, "private": false});
        all_expect(room, chat);
    }
    [pair, table, lobby].iter_mut().flatten().for_each(Peer::expect_nothing);
}

#[test]
fn a_private_message_reaches_the_one_player_meant() {
    let parlor = Parlor::new();
    let [mut sender, mut alice] = [parlor.guest(), parlor.named("Alice")];
    let private = json!({"type": "chat", "private": true, "text": "psst"});
    sender.ask(tell("alice"), private.clone());
    alice.expect(private.clone());

    let mut twin = parlor.named("alice");
    let refusal = sender.refused(tell("alice"), "no_such_player");
    assert!(refusal["message"].as_str().unwrap().contains("Alice#2, alice#3"));
    for nobody in ["bob", "bob#3", "alice#9", "", "#"] {
        sender.refused(tell(nobody), "no_such_player");
    }
    sender.ask(tell("ALICE#3"), private.clone());
    twin.expect(private.clone());
    twin.ask(tell("guest#1"), private.clone());
    sender.expect(private.clone());
    alice.ask(tell("#2"), private);
    alice.expect_nothing();
}

#[test]
fn chat_is_text_of_up_to_five_hundred_characters() {
    let parlor = Parlor::new();
    let mut peer = parlor.guest();
    peer.ask(say("a\x1b[2J\nb\u{202E}c\u{9b}"), json!({"text": "a[2J bc"}));
    peer.ask(say(&"語".repeat(500)), "chat");
    peer.refused(say(&"x".repeat(501)), "out_of_range");
    peer.refused(say(" \x07 "), "bad_request");
}

#[test]
fn a_player_gets_a_burst_of_ten_then_two_a_second() {
    let parlor = Parlor::new();
    let mut peer = parlor.guest();
    for allowed in [10, 2] {
        (0..allowed).for_each(|_| drop(peer.ask(say("hi"), "chat")));
        peer.refused(say("hi"), "rate_limited");
        peer.refused(tell("#1"), "rate_limited");
        parlor.advance(1.0);
    }
}

#[test]
fn a_room_gets_twenty_a_second() {
    let parlor = Parlor::new();
    let mut peers: Vec<_> = (0..8).map(|_| parlor.guest()).collect();
    for _ in 0..2 {
        for peer in &mut peers {
            peer.send(vec![say("hi"); 4]);
            peer.sync();
        }
        assert_eq!(peers[0].drain().len(), 20);
        parlor.advance(1.0);
    }
}

#[test]
fn a_large_lobby_all_hear_in_the_same_order() {
    raise_file_limit();
    let parlor = Parlor::new();
    let mut peers: Vec<_> = (0..150).map(|_| parlor.guest()).collect();
    peers[..10].iter_mut().for_each(|peer| peer.send(say("hi")));
    (0..10).for_each(|_| drop(all_expect(&mut peers, "chat")));
}

#[test]
fn reconnecting_gives_no_new_burst() {
    let parlor = Parlor::new();
    let mut peer = parlor.named("a");
    (0..10).for_each(|_| drop(peer.ask(tell("a"), "chat")));
    peer.send("bye");
    assert_eq!(peer.next(), None);
    parlor.returning(&peer.ticket, false).refused(tell("a"), "rate_limited");
}
