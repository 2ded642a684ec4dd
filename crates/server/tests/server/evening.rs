//! Choosing whom to play, playing again, and playing the computer.

use crate::support::*;

fn room(name: &str) -> Value {
    json!({"type": "pair", "room": name, "stay": true})
}

/// Moves the clock on by the time that a computer player thinks.
fn think(parlor: &Parlor) {
    parlor.advance(0.7);
}

#[test]
fn two_who_name_a_room_play_each_other_are_watched_and_stay_connected() {
    let parlor = Parlor::new();
    let (mut stranger, mut watcher) = (parlor.guest(), parlor.guest());
    let mut peers = [parlor.guest(), parlor.guest()];
    stranger.ask("pair", "waiting");
    peers[0].ask(room("Den"), json!({"type": "waiting", "room": "Den"}));
    let listing = json!({"name": "Den", "kind": "tictactoe", "players": 1, "open": true});
    watcher.ask("lobby", json!({"games": [listing, {}]}));
    assert_fits(&json!(watcher.news), &json!([listing]));
    watcher
        .ask(json!({"type": "watch", "name": "den"}), json!({"kind": "tictactoe", "game": null}));
    peers[1].send(json!({"type": "join", "name": "DEN"}));
    expect_match(&mut peers);
    parlor.guest().refused(room("den"), "game_locked");
    watcher.expect(json!({"type": "table", "players": [peers[0].player, peers[1].player]}));
    watcher.expect("board");
    watcher.refused(move_to(11), "not_playing");

    assert_eq!(finish(&mut peers, WON)["series"], json!({"O": 1, "X": 0, "draws": 0}));
    assert_eq!(watcher.skip_to("match_over")["outcome"], "win");
    peers[0].send(json!({"type": "replay", "yes": false}));
    for peer in peers.iter_mut().chain([&mut watcher]) {
        peer.expect(json!({"type": "pair_over", "reason": "no_replay"}));
        peer.ask("lobby", json!({"games": [{"name": "default"}]}));
    }
    stranger.expect_nothing();
}

#[test]
fn a_room_cannot_take_another_games_name() {
    let parlor = Parlor::new();
    let _game = parlor.gathered::<1>("g");
    let mut guest = parlor.guest();
    guest.refused(room("G"), "name_taken");
    guest.refused(room("default"), "name_taken");
    guest.refused(room(" "), "bad_name");
}

#[test]
fn again_seats_those_who_ask_together_even_if_their_name_has_been_taken() {
    let parlor = Parlor::new();
    let mut peers = parlor.started::<2>("g");
    parlor.named("new").refused("again", "not_in_game");
    for name in ["g", "default"] {
        round(&mut peers, 1, &[0, 1]);
        all_expect(&mut peers, "game_over");
        let _squatter = (name == "default").then(|| parlor.class::<0>("g", 1));
        peers[0].ask("again", json!({"name": name, "players": [{}]}));
        peers[1].ask("again", json!({"name": name, "players": [{}, {}]}));
        peers.iter_mut().for_each(|peer| peer.send("ready"));
        peers.iter_mut().for_each(|peer| drop(peer.skip_to("round")));
    }
}

#[test]
fn a_computer_plays_tictactoe_replays_and_is_not_ranked() {
    let parlor = Parlor::new();
    let mut alice = parlor.named("alice");
    alice.refused("bot", "not_in_game");
    alice.ask("pair", "waiting");
    alice.refused(json!({"type": "bot", "count": 2}), "out_of_range");
    alice.refused(json!({"type": "bot", "strategy": "level-2"}), "out_of_range");
    alice.ask(json!({"type": "bot", "strategy": "perfect"}), json!({"partner": {"bot": true}}));
    // Always taking the first free cell loses to a perfect player.
    let over = loop {
        let message = alice.next().unwrap();
        match message["turn"].as_str() {
            Some("O") => {
                let free = message["cells"].as_str().unwrap().find('.').unwrap() as i64;
                alice.send(move_to((free / 3 + 1) * 10 + free % 3 + 1));
            }
            Some(_) => think(&parlor),
            None if message["type"] == "match_over" => break message,
            None => {}
        }
    };
    assert_eq!(over["winner"]["nickname"], "bot1");
    alice.ask("leaderboard", json!({"tictactoe": []}));
    alice.send(json!({"type": "replay", "yes": true}));
    think(&parlor);
    alice.expect("match");
    assert_eq!(parlor.census().connections, 1);
}

#[test]
fn a_client_that_says_it_is_a_bot_is_shown_as_one_and_not_ranked() {
    let parlor = Parlor::new();
    let bot = parlor.sign_in(json!({"type": "hello", "nickname": "hal", "bot": true}), false);
    let mut peers = pair([bot, parlor.guest()]);
    assert_eq!(finish(&mut peers, WON)["winner"]["bot"], true);
    peers[1].ask("leaderboard", json!({"tictactoe": []}));
}

#[test]
fn computers_play_two_thirds_come_again_and_go_when_the_last_person_does() {
    let parlor = Parlor::new();
    let [mut alice] = parlor.gathered("g");
    alice.refused(json!({"type": "bot", "count": 6}), "out_of_range");
    alice.send(json!([{"type": "bot", "count": 1}, "ready"]));
    alice.sync();
    think(&parlor);
    alice.skip_to("round");
    alice.refused("bot", "game_locked");
    alice.guess(1, 0);
    alice.expect("guessed");
    think(&parlor);
    assert_eq!(alice.skip_to("game_over")["reason"], "zero_rule");

    alice.send(json!(["again", {"type": "bot", "count": 4}]));
    alice.skip_to("round");
    alice.ask("leave", json!({"games": [{"name": "default"}]}));
    eventually("the game is logged", || {
        fields(&parlor.log(), "outcome") == ["zero_rule", "abandoned"]
    });
    assert_eq!(fields(&parlor.log(), "winner")[1], "-");
}

#[test]
fn a_host_rehearses_with_computers_who_outlast_a_restart() {
    let mut parlor = Parlor::new();
    let mut host = parlor.named("teacher");
    host.ask(json!({"type": "host", "name": "c", "ask": "Number"}), "table");
    host.send(json!([{"type": "bot", "count": 30}, "next"]));
    host.skip_to("round");
    parlor.restart();
    let mut host = parlor.returning(&host.ticket, true);
    host.expect(json!({"progress": {"total": 30, "away": 0}}));
    think(&parlor);
    assert_eq!(host.skip_to("class_result")["pick_count"], 30);
    assert_eq!(parlor.guest().player["id"], 32);
}

#[test]
fn namesakes_are_marked_while_both_are_here() {
    let parlor = Parlor::new();
    let (mut first, second, _other) =
        (parlor.named("Sila"), parlor.named("SILA"), parlor.named("Sıla"));
    let alike = |peer: &mut Peer| -> Vec<bool> {
        let lobby = peer.ask("lobby", "lobby");
        lobby["players"].as_array().unwrap().iter().map(|player| player["alike"] == true).collect()
    };
    assert_eq!(alike(&mut first), [true, true, false]);
    drop(second);
    parlor.await_connections(2);
    assert_eq!(alike(&mut first), [false, false]);
}

#[test]
fn a_refusal_repeats_the_requests_id_and_suggests_a_nickname() {
    let parlor = Parlor::new();
    let mut peer = parlor.connect();
    let hello = json!({"type": "hello", "nickname": "Ana Maria", "id": 7});
    peer.ask(hello, json!({"code": "bad_nickname", "suggestion": "AnaMaria", "id": 7}));
    peer.ask(json!({"type": "dance", "id": "x"}), json!({"code": "bad_request", "id": "x"}));
    let unknown = json!({"type": "hello", "ticket": format!("1-a-{:032}", 0), "id": [1]});
    peer.ask(unknown, json!({"code": "bad_ticket", "id": [1]}));
    assert_eq!(peer.refused("pair", "not_identified").get("id"), None);
}

#[test]
fn such_a_client_wins_two_thirds_when_it_is_the_last_one_left() {
    let parlor = Parlor::new();
    let [mut alice] = parlor.gathered("g");
    let mut bot = parlor.sign_in(json!({"type": "hello", "nickname": "hal", "bot": true}), false);
    bot.send(json!([{"type": "join", "name": "g"}, "ready"]));
    bot.sync();
    alice.send("ready");
    alice.skip_to("round");
    alice.send("leave");
    assert_eq!(bot.skip_to("game_over")["winner"], bot.player);
}
