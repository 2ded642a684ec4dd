//! A phone that locks, among friends.

use crate::client::*;
use crate::support::*;
use std::time::Duration;

/// With the usual heartbeat, by which seats are kept, and with game clocks that never run out.
fn unhurried() -> Parlor {
    Parlor::with(|settings| {
        settings.heartbeat = Duration::from_secs(5);
        settings.move_time = Duration::from_hours(1);
        settings.round_time = Duration::from_hours(1);
    })
}

fn paired(parlor: &Parlor, nicknames: [Option<&str>; 2]) -> [Client; 2] {
    nicknames.map(|nickname| {
        let mut player = parlor.browser(nickname);
        player.ask("pair", json!({"room": "r", "stay": true}));
        player
    })
}

/// The first of `cells` is the opener's.
fn make_moves(players: &mut [Client; 2], cells: &[i64]) {
    for (ply, &cell) in cells.iter().enumerate() {
        players[ply % 2].ask("move", move_to(cell));
    }
}

/// At table `g`, in round 1.
fn seated<const N: usize>(parlor: &Parlor) -> [Client; N] {
    let mut players = std::array::from_fn(|i| {
        let mut player = parlor.browser(Some(&format!("p{i}")));
        player.ask(if i == 0 { "create" } else { "join" }, json!({"name": "g"}));
        player
    });
    players.iter_mut().for_each(|player| drop(player.tell("ready")));
    players.iter_mut().for_each(|player| drop(player.hear("round")));
    players
}

/// The second has won by the zero rule.
fn after_a_game(parlor: &Parlor) -> [Client; 2] {
    let mut players = seated(parlor);
    players[0].pick(1, 0);
    players[1].pick(1, 1);
    players.iter_mut().for_each(|player| drop(player.hear("game_over")));
    players
}

#[test]
fn a_seat_at_tictactoe_outlasts_40_seconds_for_a_guest_too() {
    for nickname in [Some("ann"), None] {
        let parlor = unhurried();
        let mut players = paired(&parlor, [nickname, Some("ben")]);
        make_moves(&mut players, &WON[..4]);
        let [mut ann, mut ben] = players;
        let before = ann.id();
        ann.hang_up();
        assert_fits(&ben.hear("away"), &json!({"player": {"id": before}, "away": true}));
        parlor.advance_with(40, &mut [&mut ben.peer]);
        assert_fits(&ann.reconnect(&parlor), &json!({"seated": true, "player": {"id": before}}));
        assert_eq!(ann.hear("match")["symbol"], "O");
        assert_fits(&ann.hear("board"), &json!({"cells": "OO.XX....", "ms_left": 3_560_000}));
        assert_eq!(ben.hear("away")["away"], false);
        ann.ask("move", move_to(13));
        assert_eq!(ben.hear("match_over")["series"]["O"], 1);
    }
}

#[test]
fn a_seat_outlasts_40_seconds_of_silence_on_an_open_socket() {
    let parlor = unhurried();
    let [mut ann, mut ben] = seated(&parlor);
    parlor.advance_with(15, &mut [&mut ben.peer]);
    assert_eq!(ben.hear("away")["away"], true);
    parlor.advance_with(25, &mut [&mut ben.peer]);
    assert_eq!(ann.reconnect(&parlor)["seated"], true);
    ann.pick(1, 5);
}

#[test]
fn after_that_or_on_leave_the_partner_is_told_as_ever() {
    for leaves in [false, true] {
        let parlor = unhurried();
        let [mut ann, mut ben] = paired(&parlor, [None, None]);
        if leaves {
            ann.tell("leave");
        } else {
            ann.hang_up();
            ben.hear("away");
            parlor.advance_with(55, &mut [&mut ben.peer]);
        }
        assert_eq!(ben.hear("pair_over")["reason"], "partner_left");
        assert_eq!(fields(&parlor.log(), "outcome"), ["abandoned"]);
    }
}

#[test]
fn another_tab_does_not_get_a_guests_seat() {
    let parlor = unhurried();
    let [mut ann, _ben] = paired(&parlor, [None, None]);
    ann.hang_up();
    assert_eq!(parlor.browser(None).hear("welcome")["seated"], false);
    parlor.connect().refused(json!({"type": "hello", "tab": ""}), "bad_request");
}

#[test]
fn the_clock_runs_on_and_who_comes_back_sees_the_result_and_can_play_again() {
    let parlor = Parlor::new();
    let [mut ann, mut ben] = paired(&parlor, [None, None]);
    ann.hang_up();
    ben.hear("away");
    parlor.advance(15.0);
    assert_eq!(ben.hear("match_over")["outcome"], "timeout");
    ben.ask("replay", json!({"yes": true}));
    ann.reconnect(&parlor);
    assert_eq!(ann.hear("match_over")["outcome"], "timeout");
    assert_eq!(ann.hear("replaying")["player"]["id"], ben.id());
    ann.ask("replay", json!({"yes": true}));
    assert_eq!(ben.hear("match")["game"], 2);
}

#[test]
fn a_table_or_a_room_waits_five_minutes_and_starts_only_with_two_present() {
    let parlor = unhurried();
    let (mut ann, mut cy) = (parlor.browser(Some("ann")), parlor.browser(None));
    ann.ask("create", json!({"name": "g"}));
    cy.ask("pair", json!({"room": "r", "stay": true}));
    for client in [&mut ann, &mut cy] {
        client.hang_up();
    }
    parlor.advance(200.0);
    let (mut ben, mut dee) = (parlor.browser(Some("ben")), parlor.browser(None));
    ben.ask("join", json!({"name": "g"}));
    assert_eq!(ben.hear("away")["player"]["id"], ann.id());
    ben.tell("ready");
    dee.ask("join", json!({"name": "r"}));
    parlor.advance_with(95, &mut [&mut ben.peer, &mut dee.peer]);
    assert_eq!([ben.last("round"), dee.last("board")], [Value::Null, Value::Null]);

    for player in [&mut ann, &mut cy] {
        assert_eq!(player.reconnect(&parlor)["seated"], true);
    }
    assert_eq!(dee.hear("board")["ply"], 0);
    ann.send("ready");
    assert_eq!(ben.hear("round")["round"], 1);
}

#[test]
fn a_table_whose_people_never_come_back_goes() {
    let parlor = unhurried();
    let mut ann = parlor.browser(Some("ann"));
    ann.ask("create", json!({"name": "g"}));
    ann.hang_up();
    eventually("its name is free", || {
        parlor.advance(301.0);
        parlor.connect().ask(request("about", json!({"name": "g"})), json!({}))["type"] == "error"
    });
    assert_eq!(ann.reconnect(&parlor)["seated"], false);
}

#[test]
fn a_phone_that_wakes_on_a_good_socket_is_told_the_true_clock() {
    let parlor = Parlor::new();
    let [mut ann, _ben] = paired(&parlor, [None, None]);
    parlor.advance(8.0);
    ann.ask("enter", json!({"name": "r"}));
    assert_eq!(ann.last("board")["ms_left"], 7000);
}

#[test]
fn waking_never_takes_a_ticket_from_a_newer_tab() {
    let parlor = Parlor::new();
    let mut old = parlor.browser(Some("ann"));
    let hello = |tab: &Option<String>, resume| json!({"ticket": old.peer.ticket, "tab": tab, "resume": resume});
    let new_tab = Some(random_key());
    let (arrive, wake, wake_old) =
        (hello(&new_tab, false), hello(&new_tab, true), hello(&old.tab, true));
    let mut new = Client::from(parlor.connect());
    new.ask("hello", arrive);
    assert_eq!(old.hear("goodbye")["reason"], "replaced");
    Client::from(parlor.connect()).refused("hello", wake_old, "replaced");
    new.tell("lobby");
    Client::from(parlor.connect()).ask("hello", wake);
}

#[test]
fn a_missed_end_is_shown_and_its_player_can_play_again() {
    let parlor = unhurried();
    let [mut ann, mut ben] = seated(&parlor);
    ann.pick(1, 0);
    ann.hang_up();
    ben.pick(1, 1);
    ben.hear("game_over");
    assert_eq!(ann.reconnect(&parlor)["seated"], true);
    let over = json!({"game": 1, "winner": {"id": ben.id()}, "reason": "zero_rule"});
    assert_fits(&ann.hear("table"), &json!({"over": over, "last_result": {"round": 1}}));
    for player in [&mut ann, &mut ben] {
        player.tell("again");
    }
    for player in [&mut ann, &mut ben] {
        player.send("ready");
    }
    assert_eq!(ann.hear("round")["game"], 2);
}

#[test]
fn chat_on_the_end_screen_is_the_tables_and_each_sees_who_is_deciding() {
    let parlor = unhurried();
    let [mut ann, mut ben] = after_a_game(&parlor);
    let mut in_lobby = parlor.terminal("other");
    ann.tell("again");
    assert_fits(&ben.last("table"), &json!({"deciding": [{"id": ben.id()}]}));
    ben.ask("say", json!({"text": "one moment"}));
    assert_eq!(ann.hear("chat")["text"], "one moment");
    assert_eq!(in_lobby.last("chat"), Value::Null);
    ben.tell("leave");
    assert!(ann.last("table")["deciding"].as_array().is_none_or(Vec::is_empty));
}

#[test]
fn the_next_game_waits_20_seconds_for_those_who_are_deciding() {
    let parlor = unhurried();
    let [mut ann, mut ben] = after_a_game(&parlor);
    ann.tell("again");
    ann.tell("bot");
    ann.send("ready");
    // The computer player takes a moment to be ready.
    parlor.advance(1.0);
    ann.tell("ready");
    parlor.advance_with(19, &mut [&mut ann.peer, &mut ben.peer]);
    assert_eq!(ann.last("round"), Value::Null);
    parlor.advance(2.0);
    assert_eq!(ann.hear("round")["game"], 2);
    assert_eq!(ben.last("table")["role"], "watcher");
}

#[test]
fn rounds_among_computer_players_alone_can_be_followed_or_skipped() {
    let parlor = Parlor::new();
    let mut ann = parlor.browser(Some("ann"));
    ann.ask("create", json!({"name": "g"}));
    for strategy in ["level-2", "level-2", "level-2"] {
        ann.ask("bot", json!({"strategy": strategy}));
    }
    ann.tell("ready");
    parlor.advance(2.0);
    ann.hear("round");
    ann.refused("skip", json!({}), "not_your_turn");
    for round in 1..=5 {
        ann.pick(round, 100);
        parlor.advance(2.0);
        assert_eq!(ann.hear("round_result")["round"], round);
    }
    parlor.advance(1.5);
    assert_eq!(ann.last("round_result"), Value::Null, "there is time to read a result");
    ann.tell("skip");
    assert_eq!(ann.hear("game_over")["game"], 1);
}

#[test]
fn a_rooms_watcher_follows_a_rematch_and_its_name_is_not_opened_twice() {
    let parlor = unhurried();
    let mut first = parlor.browser(None);
    first.ask("pair", json!({"room": "mine", "new": true}));
    parlor.browser(None).refused("pair", json!({"room": "MINE", "new": true}), "name_taken");

    let mut players = paired(&parlor, [None, None]);
    let mut watcher = parlor.browser(None);
    watcher.ask("watch", json!({"name": "r"}));
    make_moves(&mut players, WON);
    watcher.hear("match_over");
    for player in &mut players {
        player.ask("replay", json!({"yes": true}));
    }
    assert_eq!(watcher.hear("table")["game"], 2);
    assert_eq!(watcher.hear("board")["ply"], 0);
}

#[test]
fn a_private_message_can_be_answered_in_a_game() {
    let parlor = unhurried();
    let [mut ann, mut ben] = seated(&parlor);
    let mut friend = parlor.terminal("friend");
    ann.ask("say", json!({"text": "soon", "to": "friend"}));
    assert_eq!(friend.hear("chat")["private"], true);
    assert_eq!(ben.last("chat"), Value::Null);
}
