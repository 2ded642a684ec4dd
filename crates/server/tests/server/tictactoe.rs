use crate::support::*;

fn replay(yes: bool) -> Value {
    json!({"type": "replay", "yes": yes})
}

#[test]
fn players_pair_in_order_of_arrival_and_the_earlier_is_o() {
    let parlor = Parlor::new();
    let [mut a, mut b, mut c] = [parlor.guest(), parlor.guest(), parlor.guest()];
    assert_eq!(a.player, json!({"id": 1, "nickname": null}));
    b.ask("pair", "waiting");
    a.ask("pair", json!({"type": "match", "game": 1, "partner": {"id": 2}, "symbol": "X"}));
    b.expect(json!({"type": "match", "game": 1, "partner": {"id": 1}, "symbol": "O"}));
    let board =
        json!({"type": "board", "cells": ".........", "turn": "O", "ply": 0, "ms_left": 15_000});
    assert_eq!(all_expect(&mut [a, b], "board"), board);
    c.ask("pair", "waiting");
    c.refused("pair", "already_in_game");
    c.refused(move_to(11), "not_in_game");
}

#[test]
fn a_waiting_player_who_leaves_is_never_paired() {
    let parlor = Parlor::new();
    let mut leaver = parlor.guest();
    leaver.ask("pair", "waiting");
    leaver.ask("leave", "lobby");
    let (mut vanisher, mut next) = (parlor.guest(), parlor.guest());
    vanisher.ask("pair", "waiting");
    drop(vanisher);
    next.ask("pair", "waiting");
    leaver.ask("pair", json!({"type": "match", "game": 1, "partner": next.player}));
}

#[test]
fn a_refused_move_changes_nothing_and_does_not_reset_the_clock() {
    let parlor = Parlor::new();
    let mut peers = parlor.guest_pair();
    play(&mut peers, &[13]);
    parlor.advance(14.999);
    let [o, x] = &mut peers;
    o.refused(move_to(22), "not_your_turn");
    x.refused(move_to(13), "cell_taken");
    x.refused(move_to(41), "out_of_range");
    x.refused(json!({"type": "move", "row": "a", "col": 1}), "bad_request");
    x.refused(json!({"type": "move", "row": 1, "col": 1, "ply": 0}), "not_your_turn");
    x.refused(replay(true), "not_your_turn");
    x.refused("ready", "not_in_game");
    o.expect_nothing();
    parlor.advance(0.001);
    all_expect(
        &mut peers,
        json!({"type": "match_over", "outcome": "timeout", "winner": null, "saved": true}),
    );
    assert_eq!(fields(&parlor.log(), "moves"), ["O(1,3)"]);
}

#[test]
fn each_move_gets_a_new_fifteen_seconds() {
    let parlor = Parlor::new();
    let mut peers = parlor.guest_pair();
    for (turn, &cell) in WON[..4].iter().enumerate() {
        parlor.advance(14.0);
        peers[turn % 2].send(move_to(cell));
        all_expect(&mut peers, json!({"type": "board", "ply": turn + 1, "ms_left": 15_000}));
    }
    parlor.advance(15.0);
    all_expect(&mut peers, json!({"outcome": "timeout"}));
}

#[test]
fn three_in_a_row_wins_and_a_full_board_draws() {
    let parlor = Parlor::new();
    let mut peers = parlor.guest_pair();
    play(&mut peers, &WON[..4]);
    peers[0].send(move_to(13));
    all_expect(&mut peers, json!({"type": "board", "cells": "OOOXX....", "turn": null, "ply": 5}));
    let won = json!({"type": "match_over", "game": 1, "outcome": "win", "winner": {"id": 1}, "saved": true, "ms_left": 30_000});
    all_expect(&mut peers, won);
    peers[1].refused(move_to(33), "not_your_turn");
    let drawn = finish(&mut parlor.guest_pair(), DRAWN);
    assert_fits(&drawn, &json!({"game": 2, "outcome": "draw", "winner": null}));
}

#[test]
fn a_replay_has_a_new_id_the_same_symbols_and_the_other_opener() {
    let parlor = Parlor::new();
    let mut peers = parlor.guest_pair();
    for (game, symbols) in [(2, ["X", "O"]), (3, ["O", "X"])] {
        finish(&mut peers, DRAWN);
        peers[0].send(replay(true));
        peers[0].expect_nothing();
        peers[1].send(replay(true));
        peers.reverse();
        for (peer, symbol) in peers.iter_mut().zip(symbols) {
            peer.expect(json!({"type": "match", "game": game, "symbol": symbol}));
            peer.expect(json!({"type": "board", "ply": 0, "turn": symbols[0]}));
        }
    }
}

#[test]
fn one_no_or_thirty_seconds_disconnects_both() {
    let parlor = Parlor::new();
    let (mut declined, mut silent) = (parlor.guest_pair(), parlor.guest_pair());
    finish(&mut declined, WON);
    finish(&mut silent, WON);
    declined[1].send(replay(false));
    declined.iter_mut().for_each(|peer| peer.expect_goodbye("no_replay"));
    parlor.advance(29.9);
    silent[0].send(replay(true));
    silent[0].expect_nothing();
    parlor.advance(0.1);
    silent.iter_mut().for_each(|peer| peer.expect_goodbye("no_replay"));
}

#[test]
fn a_partner_who_goes_in_any_way_ends_the_game_for_nobody() {
    let parlor = Parlor::new();
    for way in ["bye", "leave", "vanish"] {
        let mut peers = pair([parlor.named("a"), parlor.named("b")]);
        play(&mut peers, &[22]);
        let [mut stayer, mut leaver] = peers;
        match way {
            "bye" => assert_eq!((leaver.send(way), leaver.next()), ((), None)),
            "leave" => drop(leaver.ask(way, "lobby")),
            _ => drop(leaver),
        }
        stayer.expect_goodbye("partner_left");
    }
    assert_eq!(fields(&parlor.log(), "outcome"), ["abandoned"; 3]);
    parlor.guest().ask("leaderboard", json!({"tictactoe": []}));
}

#[test]
fn a_partner_who_goes_at_the_replay_question_leaves_the_result_standing() {
    let parlor = Parlor::new();
    let mut peers = parlor.guest_pair();
    finish(&mut peers, WON);
    let [mut stayer, leaver] = peers;
    drop(leaver);
    stayer.expect_goodbye("partner_left");
    assert_eq!(fields(&parlor.log(), "outcome"), ["win"]);
}

#[test]
fn fifty_games_progress_at_once_on_one_worker() {
    raise_file_limit();
    let parlor = Parlor::with(|settings| settings.workers = 1.try_into().unwrap());
    let mut games: Vec<_> = (0..50).map(|_| parlor.guest_pair()).collect();
    for (turn, &cell) in DRAWN.iter().enumerate() {
        games.iter_mut().for_each(|peers| peers[turn % 2].send(move_to(cell)));
        games.iter_mut().for_each(|peers| drop(all_expect(peers, json!({"ply": turn + 1}))));
    }
    for (id, peers) in (1..).zip(&mut games) {
        all_expect(peers, json!({"game": id, "outcome": "draw"}));
    }
}
