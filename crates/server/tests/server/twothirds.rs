use crate::support::*;

#[test]
fn newcomers_see_who_is_there_and_those_there_are_told() {
    let parlor = Parlor::new();
    let [mut a] = parlor.gathered("g");
    let mut b = parlor.named("bob");
    let players = json!([{"player": a.player, "points": 5, "ready": false}, {"player": b.player}]);
    let table = json!({"type": "table", "name": "g", "kind": "twothirds", "role": "player", "players": players,
        "round": 0, "ms_left": 60_000, "guess": null, "last_result": null});
    b.ask(json!({"type": "join", "name": " G "}), table.clone());
    a.expect(json!({"type": "joined", "player": b.player}));
    a.expect(table);
    b.ask("leave", "lobby");
    a.expect(json!({"type": "left", "player": b.player}));
    a.expect(json!({"type": "table", "players": [{}], "ms_left": null}));
}

#[test]
fn a_game_starts_when_two_or_more_are_all_ready() {
    let parlor = Parlor::new();
    let [mut alone] = parlor.gathered("alone");
    alone.ask("ready", json!({"players": [{"ready": true}]}));
    alone.refused(json!({"type": "guess", "round": 1, "value": 1}), "wrong_round");

    let [mut a, mut b, mut slow] = parlor.gathered("g");
    a.ask("ready", "table");
    b.send("ready");
    assert!(b.drain().iter().all(|message| message["round"] == 0));
    slow.send("leave");
    assert_fits(
        &a.skip_to("round"),
        &json!({"type": "round", "game": 1, "round": 1, "ms_left": 30_000}),
    );
}

#[test]
fn the_sixth_player_starts_the_game_and_locks_it() {
    let parlor = Parlor::new();
    let _five: [Peer; 5] = parlor.gathered("g");
    let (mut sixth, mut late) = (parlor.named("six"), parlor.named("late"));
    late.refused(json!({"type": "watch", "name": "g"}), "not_started");
    sixth.ask(json!({"type": "join", "name": "g"}), "table");
    sixth.expect(json!({"type": "round", "round": 1}));
    late.refused(json!({"type": "join", "name": "g"}), "game_locked");
    late.ask(
        json!({"type": "watch", "name": "g"}),
        json!({"type": "table", "role": "watcher", "round": 1}),
    );
    late.refused(json!({"type": "guess", "round": 1, "value": 1}), "not_playing");
}

#[test]
fn a_game_starts_once_it_has_had_two_for_a_minute() {
    let parlor = Parlor::new();
    let join = json!({"type": "join", "name": "g"});
    let [mut a, mut b] = parlor.gathered("g");
    parlor.advance(59.0);
    b.ask("leave", "lobby");
    parlor.advance(100.0);
    b.ask(join.clone(), json!({"round": 0, "ms_left": 60_000}));
    parlor.advance(59.0);
    let mut c = parlor.named("c");
    c.ask(join, json!({"round": 0, "ms_left": 1000}));
    parlor.advance(1.0);
    a.skip_to("round");
}

#[test]
fn everyone_is_shown_each_round() {
    let parlor = Parlor::new();
    let mut peers = Vec::from(parlor.started::<4>("g"));
    peers.push(parlor.guest());
    peers[4].ask(json!({"type": "watch", "name": "g"}), "table");
    let result = round(&mut peers, 1, &[0, 50, 67, 100]);
    let loser =
        |guess| json!({"guess": guess, "points": 4, "outcome": "loser", "eliminated": false});
    let winner = json!({"player": peers[1].player, "guess": 50, "points": 5, "outcome": "winner"});
    let players = [loser(0), winner, loser(67), loser(100)];
    assert_fits(
        &result,
        &json!({"type": "round_result", "average": 54.25, "players": players, "out": [], "stalled": 0}),
    );
    assert_eq!(format!("{:.4}", result["target"].as_f64().unwrap()), "36.1667");
    all_expect(&mut peers, json!({"type": "round", "round": 2, "ms_left": 30_000}));
}

#[test]
fn the_first_valid_pick_is_final_and_secret() {
    let parlor = Parlor::new();
    let [mut a, mut b] = parlor.started("g");
    let guess = |round, value| json!({"type": "guess", "round": round, "value": value});
    a.refused(guess(1, 101), "out_of_range");
    a.refused(guess(1, -1), "out_of_range");
    a.refused(guess(2, 5), "wrong_round");
    a.ask(guess(1, 77), "guessed");
    a.refused(guess(1, 5), "already_guessed");
    b.expect_nothing();
    let watched = parlor.guest().ask(json!({"type": "watch", "name": "g"}), "table");
    let resumed = parlor.returning(&b.ticket, true).expect("table");
    assert!(!format!("{watched}{resumed}").contains("77"));
    parlor.returning(&a.ticket, true).expect(json!({"type": "table", "guess": 77}));
}

#[test]
fn a_player_who_does_not_pick_loses_the_round_and_a_late_pick_lands_nowhere() {
    let parlor = Parlor::new();
    let mut peers: [Peer; 2] = parlor.started("g");
    peers[0].guess(1, 90);
    peers[0].expect("guessed");
    parlor.advance(30.0);
    peers[1].guess(1, 10);
    let players =
        json!([{"guess": 90, "points": 5}, {"guess": null, "points": 4, "outcome": "loser"}]);
    all_expect(&mut peers, json!({"average": 90.0, "players": players}));
    all_expect(&mut peers, "round");
    peers[1].expect(json!({"code": "wrong_round"}));
    parlor.advance(30.0);
    all_expect(&mut peers, json!({"round": 2, "average": null, "target": null}));
}

#[test]
fn the_eliminated_watch_and_chat_until_the_last_player_wins() {
    let parlor = Parlor::new();
    let mut peers: [Peer; 3] = parlor.started("g");
    for number in 1..=5 {
        let result = round(&mut peers, number, &[10, 10, 90]);
        assert_eq!(result["players"][2]["eliminated"], number == 5);
        all_expect(&mut peers, "round");
    }
    peers[2].refused(json!({"type": "guess", "round": 6, "value": 1}), "not_playing");
    peers[2].send(json!({"type": "say", "text": "go on"}));
    all_expect(&mut peers, "chat");
    for number in 6..10 {
        assert_eq!(round(&mut peers, number, &[10, 20])["out"], json!([peers[2].player]));
        all_expect(&mut peers, "round");
    }
    round(&mut peers, 10, &[10, 20]);
    let winner = peers[0].player.clone();
    all_expect(
        &mut peers,
        json!({"type": "game_over", "game": 1, "winner": winner, "reason": "win", "saved": true}),
    );
    peers[2].ask(json!({"type": "create", "name": "g"}), "table");
    peers[1]
        .ask("leaderboard", json!({"twothirds": [{"player": winner, "wins": 1}], "tictactoe": []}));
}

#[test]
fn the_zero_rule_ends_the_game() {
    let parlor = Parlor::new();
    let mut peers: [Peer; 2] = parlor.started("g");
    assert_fits(
        &round(&mut peers, 1, &[0, 100]),
        &json!({"players": [{"points": 0}, {"points": 5}]}),
    );
    all_expect(
        &mut peers,
        json!({"type": "game_over", "winner": {"id": 2}, "reason": "zero_rule"}),
    );
}

#[test]
fn ten_rounds_without_a_lost_point_end_the_game() {
    let parlor = Parlor::new();
    let mut peers: [Peer; 2] = parlor.started("g");
    for number in 1..=10 {
        assert_eq!(round(&mut peers, number, &[1, 1])["stalled"], number);
        let over = json!({"type": "game_over", "winner": null, "reason": "stalemate"});
        all_expect(&mut peers, if number < 10 { "round".into() } else { over });
    }
}

#[test]
fn leaving_discards_a_pick_and_may_close_the_round_or_leave_a_winner() {
    let parlor = Parlor::new();
    let [mut a, mut b, mut picked, mut idle] = parlor.started("g");
    for (peer, value) in [(&mut a, 0), (&mut b, 30), (&mut picked, 100)] {
        peer.guess(1, value);
        peer.expect("guessed");
    }
    picked.ask("leave", "lobby");
    idle.send("bye");
    assert_fits(
        &a.skip_to("round_result"),
        &json!({"average": 15.0, "players": [{"points": 5}, {"points": 4}]}),
    );
    a.send("bye");
    assert_fits(&b.skip_to("game_over"), &json!({"winner": b.player, "reason": "abandoned"}));
    assert_eq!(fields(&parlor.log(), "picks"), ["#1:0,#2:30,#3:left,#4:left;#1:left"]);
}
