//! What a class's host can do, and what a class outlives.

use crate::support::*;

fn join(answer: &str) -> Value {
    json!({"type": "join", "name": "c", "answer": answer})
}

fn say(text: &str) -> Value {
    json!({"type": "say", "text": text})
}

#[test]
fn a_silent_student_is_only_away_and_the_round_waits_for_them() {
    let parlor = Parlor::with_heartbeat();
    let (mut host, mut students) = parlor.class::<2>("c", 2);
    open_round(&mut host, &mut students, 1);
    let [awake, asleep] = &mut students;
    parlor.advance_with(120, &mut [&mut host, awake]);
    assert_eq!(asleep.find("goodbye"), None);
    awake.guess(1, 30);
    awake.expect(json!({"type": "guessed", "saved": true}));
    host.drain();
    let list =
        json!([{"presence": "here", "answered": true}, {"presence": "away", "answered": false}]);
    host.ask("students", json!({"students": list}));

    let mut back = parlor.returning(&asleep.ticket, true);
    back.expect(json!({"round": 1, "open": true, "guess": null, "players": 2}));
    back.guess(1, 60);
    assert_eq!(back.skip_to("class_result")["average"], 45.0);
}

#[test]
fn a_restart_brings_back_members_settings_the_open_round_and_its_picks() {
    let mut parlor = Parlor::new();
    let mut host = parlor.named("teacher");
    host.ask(json!({"type": "host", "name": "c", "ask": "Number"}), "table");
    let mut students = ["a", "b", "gone"].map(|name| {
        let mut student = parlor.named(name);
        student.ask(join(name), "table");
        student
    });
    open_round(&mut host, &mut students, 1);
    round(&mut students, 1, &[10, 20, 30]);
    host.send(json!([
        {"type": "remove", "players": [students[2].player["id"]]},
        {"type": "configure", "locked": true, "names": false},
        {"type": "next", "fraction": [1, 2], "statistic": "maximum"},
    ]));
    students[0].skip_to("round");
    students[0].guess(2, 80);
    students[0].expect("guessed");
    parlor.restart();
    assert!(students[..2].iter_mut().chain([&mut host]).all(|peer| peer.find("goodbye").is_none()));

    let mut host = parlor.returning(&host.ticket, true);
    host.expect(json!({
        "round": 2, "open": true, "open_ended": true, "fraction": [1, 2], "statistic": "maximum",
        "locked": true, "names": false, "chat": false, "trend": [{"average": 20.0, "fraction": [2, 3]}],
        "progress": {"answered": 1, "total": 2, "away": 2},
    }));
    parlor.returning(&students[0].ticket, true).expect(json!({"guess": 80, "guesses": [10]}));
    parlor.returning(&students[2].ticket, false).refused(join("gone"), "removed");
    parlor.named("late").refused(join("late"), "game_locked");
    let mut last = parlor.returning(&students[1].ticket, true);
    last.guess(2, 40);
    let result = json!({"basis": 80.0, "target": 40.0, "winning_picks": [40], "winners": [], "winner_count": 1});
    assert_fits(&last.skip_to("class_result"), &result);

    host.send("end");
    assert_eq!(host.skip_to("game_over")["reason"], "finished");
    assert_eq!(fields(&parlor.log(), "rules"), ["2/3:mean;1/2:maximum"]);
    assert!(parlor.report("replay 1").contains("The rule changes to 1/2 of the maximum"));
    assert!(parlor.report("export").lines().last().unwrap().ends_with(",1,2,maximum,b,0,,,0,0"));
}

#[test]
fn picks_wait_for_the_disk_without_stopping_the_table_or_each_other() {
    raise_file_limit();
    let parlor = Parlor::new();
    let (mut host, mut students) = parlor.class::<300>("c", 2);
    open_round(&mut host, &mut students, 1);
    let mut watcher = parlor.guest();
    let obstacle = parlor.block_the_disk();
    for student in &mut students[1..] {
        student.send(json!([{"type": "guess", "round": 1, "value": 7}, "leaderboard"]));
    }
    // The table takes this at once, though its answer waits behind the picks.
    watcher.send(json!({"type": "watch", "name": "c"}));
    students[0].expect_nothing();
    eventually("the picks have been given up on", || {
        parlor.advance(5.0);
        students[1..].iter().all(Peer::has_input)
    });
    for student in &mut students[1..] {
        student.expect(json!({"type": "guessed", "saved": false}));
        student.expect("leaderboard");
    }
    drop(obstacle);
    students[0].guess(1, 7);
    assert_fits(&students[0].skip_to("class_result"), &json!({"pick_count": 300, "saved": true}));
}

#[test]
fn ending_a_class_closes_its_open_round() {
    let parlor = Parlor::new();
    let (mut host, mut students) = parlor.class::<2>("c", 3);
    open_round(&mut host, &mut students, 1);
    students[0].guess(1, 12);
    students[0].expect("guessed");
    host.drain();
    host.ask("leave", "lobby");
    assert_eq!(fields(&parlor.log(), "picks"), ["#2:12"]);
    all_expect(&mut students, json!({"type": "class_result", "average": 12.0}));
    all_expect(&mut students, json!({"type": "game_over", "reason": "abandoned"}));
}

#[test]
fn a_class_that_never_had_a_student_survives_a_restart_and_then_leaves_no_record() {
    let mut parlor = Parlor::new();
    drop(parlor.class::<0>("c", 3));
    parlor.restart();
    let mut guest = parlor.guest();
    guest.ask(json!({"type": "watch", "name": "c"}), "table");
    parlor.advance(600.0);
    guest.expect("game_over");
    assert!(parlor.log().is_empty() && parlor.report("stats").contains("Games: 0"));
}

#[test]
fn a_stuffed_class_is_cleaned_in_one_step() {
    let parlor = Parlor::behind_proxy();
    let (mut host, [mut honest, _idle]) = parlor.class("c", 2);
    host.ask("next", "round");
    let mut stuffers: Vec<_> = (0..5).map(|_| parlor.named_from("192.0.2.7", "x")).collect();
    for stuffer in &mut stuffers {
        stuffer.ask(join(""), "table");
        stuffer.ask(json!({"type": "guess", "round": 1, "value": 100}), "guessed");
    }
    stuffers[0].ask("leave", "lobby");
    honest.guess(1, 30);
    honest.skip_to("guessed");
    host.send("students");
    let list = host.skip_to("students");
    let group = list["students"].as_array().unwrap().iter().filter(|student| student["group"] == 1);
    let ids: Vec<_> = group.map(|student| &student["player"]["id"]).collect();
    assert!(ids.len() == 5 && !list.to_string().contains("192.0"));

    let remove = json!({"type": "remove", "players": ids});
    honest.refused(remove.clone(), "not_playing");
    host.send(json!([remove, "close"]));
    assert_eq!(host.skip_to("class_result")["average"], 30.0);
    all_expect(&mut stuffers[1..], json!({"type": "removed", "game": 1}));
    for stuffer in &mut stuffers {
        stuffer.refused(join(""), "removed");
    }
    host.refused(remove, "no_such_player");
}

#[test]
fn a_locked_class_takes_nobody_who_is_not_in_it() {
    let parlor = Parlor::new();
    let (mut host, [mut student]) = parlor.class("c", 2);
    let configured = json!({"type": "configured", "locked": true, "chat": false, "names": true});
    host.ask(json!({"type": "configure", "locked": true}), configured.clone());
    student.expect(configured);
    student.refused(json!({"type": "configure", "locked": false}), "not_playing");
    parlor.named("late").refused(join(""), "game_locked");
    student.ask("leave", json!({"games": [{"name": "c", "open": false}, {}]}));
    student.refused(json!({"type": "join", "name": "c", "game": 2}), "no_such_game");
    student.refused(json!({"type": "join", "name": "c", "game": 1}), "game_locked");
}

#[test]
fn chat_is_off_until_the_host_turns_it_on_and_nothing_private_reaches_the_wall() {
    let parlor = Parlor::new();
    let (mut host, [mut student]) = parlor.class("c", 2);
    let (mut watcher, mut outsider) = (parlor.named("screen"), parlor.guest());
    watcher.ask(json!({"type": "watch", "name": "c"}), "table");
    student.refused(say("hi"), "chat_off");
    for sender in [&mut outsider, &mut host] {
        sender.refused(json!({"type": "say", "to": "s0", "text": "pick 0"}), "chat_off");
    }
    host.ask(say("quiet"), json!({"type": "chat", "host": true}));
    host.ask(json!({"type": "configure", "chat": true}), "configured");
    student.drain();
    assert_eq!(student.ask(say("hi"), "chat").get("host"), None);
    watcher.drain();
    watcher.refused(say("boo"), "chat_off");
    for (sender, to) in [(&mut student, "teacher"), (&mut outsider, "screen")] {
        let refusal = sender.refused(json!({"type": "say", "to": to, "text": "psst"}), "chat_off");
        assert!(refusal["message"].as_str().unwrap().contains("wall"));
    }
    assert!(!json!([host.drain(), watcher.drain()]).to_string().contains("psst"));
}

#[test]
fn one_answer_has_one_seat_and_reaches_no_other_screen() {
    let parlor = Parlor::new();
    let mut host = parlor.named("teacher");
    host.ask(json!({"type": "host", "name": "c", "ask": " Student  number "}), "table");
    let about = json!({"kind": "class", "open": true, "ask": "Student number"});
    parlor.connect().ask(json!({"type": "about", "name": "C"}), about);
    let (mut first, mut second) = (parlor.named("maria"), parlor.named("other"));
    for request in [json!({"type": "join", "name": "c"}), join(" \u{200D} ")] {
        assert_eq!(first.refused(request, "answer_required")["question"], "Student number");
    }
    first.refused(join(&"9".repeat(101)), "out_of_range");
    first.ask(join("AB 00123"), "table");
    let refusal = second.refused(join("ab００123 "), "answer_taken");
    assert!(!refusal.to_string().contains("maria"));
    host.send(json!(["students", {"type": "remove", "players": [2]}]));
    first.expect("removed");
    second.ask(join("ab00123"), "table");
    assert!(!json!(host.drain()).to_string().contains("00123"));
}

#[test]
fn a_student_corrects_an_answer_and_keeps_seat_and_pick_either_way() {
    let mut parlor = Parlor::new();
    let mut host = parlor.named("teacher");
    host.ask(json!({"type": "host", "name": "c", "ask": "Number"}), "table");
    let (mut ann, mut ben) = (parlor.named("ann"), parlor.named("ben"));
    ann.ask(join("A100"), json!({"ask": "Number", "answer": "A100"}));
    ben.ask(join("B200"), "table");
    host.send(json!("next"));
    ann.expect("round");
    ann.guess(1, 7);
    ann.expect("guessed");

    let answer = |text| json!({"type": "answer", "text": text});
    ann.refused(answer("b200"), "answer_taken");
    ann.refused(answer(" "), "answer_required");
    ann.ask(answer(" A101 "), json!({"type": "table", "answer": "A101", "guess": 7}));
    parlor.named("cy").ask(join("A100"), "table");
    assert!(!json!([host.drain(), ben.drain()]).to_string().contains("A10"));
    host.refused(answer("H"), "not_playing");

    parlor.restart();
    parlor.returning(&ann.ticket, true).expect(json!({"answer": "A101", "guess": 7}));
}

#[test]
fn a_class_with_no_set_rounds_stops_at_fifty() {
    let parlor = Parlor::new();
    let mut host = parlor.named("teacher");
    host.ask(json!({"type": "host", "name": "c"}), json!({"rounds": 50, "open_ended": true}));
    host.refused(json!({"type": "next", "statistic": "mode"}), "out_of_range");
    (0..50).for_each(|_| host.send(json!(["next", "close"])));
    assert_eq!(host.skip_to("game_over")["rounds"].as_array().unwrap().len(), 50);
}

#[test]
fn classes_come_first_in_the_lobby() {
    let parlor = Parlor::new();
    let _game = parlor.gathered::<1>("older");
    let _classes = ["c", "newer"].map(|name| parlor.class::<0>(name, 1));
    let games = json!([{"name": "newer"}, {"name": "c"}, {"name": "older"}, {"name": "default"}]);
    parlor.guest().ask("lobby", json!({"games": games}));
}
