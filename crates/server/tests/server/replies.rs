//! A request with an `id` gets exactly one reply that repeats it. [`Client`] fails on a second.

use crate::client::*;
use crate::support::*;

/// Each request, with the type of its reply.
#[track_caller]
fn assert_replies(client: &mut Client, cases: &[(&str, Value, &str)]) {
    for (kind, fields, reply) in cases {
        let got = client.send(request(kind, fields.clone()));
        assert_eq!(got["type"], *reply, "{kind}: {got}");
    }
    client.events();
}

#[test]
fn an_id_of_any_type_comes_back_even_from_a_request_that_cannot_be_read() {
    let parlor = Parlor::new();
    let mut peer = parlor.guest();
    for id in [json!(0), json!(-1.5), json!("a\"b"), json!(false), json!([1]), json!({"a": null})] {
        assert_eq!(peer.ask(json!({"type": "lobby", "id": id}), "lobby")["id"], id);
        assert_eq!(peer.refused(json!({"type": "dance", "id": id}), "bad_request")["id"], id);
        assert_eq!(
            peer.refused(json!({"type": "move", "row": "1", "id": id}), "bad_request")["id"],
            id
        );
    }
    assert_eq!(peer.ask(json!({"type": "lobby", "id": null}), "lobby").get("id"), None);
    peer.send(json!([{"type": "pong", "id": 1}, {"type": "bye", "id": 2}]));
    assert_eq!(peer.next(), None);
}

#[test]
fn every_request_at_a_table_has_its_reply() {
    let parlor = Parlor::new();
    let none = json!({});
    assert_replies(
        &mut parlor.connect().into(),
        &[
            ("about", json!({"name": "default"}), "about"),
            ("enter", none.clone(), "place"),
            ("lobby", none.clone(), "lobby"),
            ("ready", none.clone(), "error"),
            ("hello", json!({"nickname": "a b"}), "error"),
            ("hello", json!({"nickname": "ann"}), "welcome"),
            ("say", json!({"text": "hi"}), "chat"),
            ("say", json!({"text": "hi", "to": "ann"}), "chat"),
            ("pair", json!({"room": "r"}), "waiting"),
            ("links", none.clone(), "links"),
            ("bot", none.clone(), "match"),
            ("move", json!({"row": 1, "col": 1}), "board"),
            ("leave", none.clone(), "lobby"),
            ("create", json!({"name": "g"}), "table"),
            ("bot", none.clone(), "joined"),
            ("ready", none.clone(), "table"),
            ("leave", none.clone(), "lobby"),
        ],
    );
}

#[test]
fn a_request_that_causes_nothing_for_its_sender_is_done() {
    let parlor = Parlor::new();
    let mut peers = parlor.guest_pair();
    finish(&mut peers, WON);
    peers[0].ask(json!({"type": "replay", "yes": true, "id": 1}), json!({"type": "done", "id": 1}));
    peers[1].send(json!({"type": "replay", "yes": true, "id": 2}));
    assert_eq!(peers.each_mut().map(|peer| peer.skip_to("match")["id"].as_u64()), [None, Some(2)]);
}

#[test]
fn every_request_in_a_class_has_its_reply() {
    let parlor = Parlor::new();
    let (mut host, mut student) = (parlor.terminal("teacher"), parlor.terminal("ann"));
    let (none, game) = (json!({}), json!({"game": 1}));
    let (round, players) = (json!({"game": 1, "round": 1}), json!({"players": [student.id()]}));
    assert_replies(
        &mut host,
        &[
            ("host", json!({"name": "c", "ask": "Number", "reasons": true}), "table"),
            ("configure", json!({"chat": true}), "configured"),
            ("next", none.clone(), "round"),
        ],
    );
    assert_replies(
        &mut student,
        &[
            ("join", json!({"name": "c"}), "error"),
            ("join", json!({"name": "c", "answer": "1"}), "table"),
            ("answer", json!({"text": "2"}), "table"),
            ("attend", game.clone(), "table"),
            ("guess", json!({"round": 1, "text": "5"}), "guessed"),
            ("reason", json!({"round": 1, "text": "why"}), "reasoned"),
            ("say", json!({"text": "hi"}), "chat"),
            ("classes", json!({"joined": true}), "classes"),
        ],
    );
    assert_replies(
        &mut host,
        &[
            ("close", none.clone(), "class_result"),
            (
                "quote",
                json!({"round": 1, "player": student.id(), "text": "why", "shown": true}),
                "table",
            ),
            ("reopen", none.clone(), "round"),
            ("close", none.clone(), "class_result"),
            ("next", none.clone(), "round"),
            ("take_back", none.clone(), "table"),
            ("students", none.clone(), "students"),
            ("remove", players.clone(), "left"),
            ("invite", game.clone(), "invitation"),
            ("debrief", game.clone(), "debrief"),
            ("picks", round.clone(), "picks"),
            ("reasons", round, "reasons"),
            ("export", json!({"game": 1, "format": "xlsx"}), "export"),
            ("upload", json!({"offset": 0, "data": "YQ=="}), "done"),
            ("only_classes", json!({"on": false}), "only_classes"),
            ("let_in", none.clone(), "done"),
            ("restore", players.clone(), "students"),
            ("end", none, "game_over"),
            ("erase", players, "erased"),
            ("delete", game, "deleted"),
        ],
    );
}

#[test]
fn nobody_elses_chat_settles_my_say() {
    let parlor = Parlor::new();
    let (mut ann, mut ben) = (parlor.named("ann"), parlor.named("ben"));
    ann.ask(json!({"type": "say", "text": "hi", "id": 1}), json!({"type": "chat", "id": 1}));
    assert_eq!(ben.expect("chat").get("id"), None);
}

#[test]
fn replies_keep_their_order_when_some_wait_for_the_disk_and_some_for_a_reader() {
    let parlor = Parlor::new();
    let mut peer = parlor.connect();
    let requests = [
        request("hello", json!({"nickname": "teacher"})),
        request("host", json!({"name": "c"})),
        request("bot", json!({})),
        request("classes", json!({})),
        request("next", json!({})),
        request("next", json!({})),
        request("debrief", json!({"game": 1})),
        request("about", json!({"name": "c"})),
        request("close", json!({})),
        request("export", json!({"game": 1, "format": "xlsx"})),
        request("leaderboard", json!({})),
    ];
    let numbered = requests.iter().cloned().enumerate().map(|(id, mut request)| {
        request["id"] = json!(id);
        request
    });
    peer.send(Value::from_iter(numbered));
    let replies = std::iter::from_fn(|| peer.next()).filter(|it| it.get("id").is_some());
    for (id, reply) in replies.take(requests.len()).enumerate() {
        assert_eq!((&reply["id"], reply["type"] == "error"), (&json!(id), id == 5), "{reply}");
    }
}
