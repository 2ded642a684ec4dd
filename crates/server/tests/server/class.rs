use crate::support::*;

fn picks(round: u32) -> Value {
    json!({"type": "picks", "game": 1, "round": round})
}

#[test]
fn a_class_plays_its_rounds_and_the_host_gets_the_picks() {
    let parlor = Parlor::new();
    let (mut host, mut students) = parlor.class::<3>("Econ 101", 2);
    parlor.guest().ask(
        "lobby",
        json!({"games": [{"name": "Econ 101", "kind": "class", "players": 3, "open": true}, {}]}),
    );
    open_round(&mut host, &mut students, 1);
    let result = round(&mut students, 1, &[30, 60, 90]);
    let winners = [&students[0].player];
    assert_fits(
        &result,
        &json!({"type": "class_result", "average": 60.0, "target": 40.0, "winners": winners, "winner_count": 1}),
    );
    assert_eq!(
        (result["histogram"].as_array().unwrap().len(), &result["histogram"][60]),
        (101, &json!(1))
    );
    assert_eq!(host.skip_to("class_result"), result);

    open_round(&mut host, &mut students, 2);
    round(&mut students, 2, &[0, 0, 9]);
    let rounds = json!([{"round": 1, "average": 60.0, "target": 40.0}, {"round": 2, "average": 3.0, "target": 2.0}]);
    all_expect(
        &mut students,
        json!({"type": "game_over", "winner": null, "reason": "finished", "rounds": rounds}),
    );
    host.skip_to("game_over");
    host.ask(picks(2), json!({"round": 2, "picks": [{"player": students[0].player, "guess": 0}, {}, {"guess": 9}]}));
    host.refused(picks(3), "wrong_round");
    host.ask("leaderboard", json!({"twothirds": []}));
    assert_eq!(fields(&parlor.log(), "picks"), ["#2:30,#3:60,#4:90;#2:0,#3:0,#4:9"]);
}

#[test]
fn rounds_and_fraction_have_bounds_and_the_fraction_sets_the_target() {
    let parlor = Parlor::new();
    let mut host = parlor.named("t");
    let request = |rounds, fraction: [i64; 2]| json!({"type": "host", "name": "c", "rounds": rounds, "fraction": fraction});
    for (rounds, fraction) in [
        (0, [2, 3]),
        (51, [2, 3]),
        (5, [0, 3]),
        (5, [1, 0]),
        (5, [7, 3]),
        (5, [-1, -2]),
        (5, [1, i64::MAX]),
    ] {
        host.refused(request(rounds, fraction), "out_of_range");
    }
    let table = json!({"kind": "class", "role": "host", "players": 0, "rounds": 50, "fraction": [2, 1], "open": false, "ms_left": null});
    host.ask(request(50, [2, 1]), table);
    host.ask("next", "round");
    let mut late = [parlor.named("late")];
    late[0].ask(
        json!({"type": "join", "name": "c"}),
        json!({"role": "player", "round": 1, "open": true}),
    );
    late[0].ask(json!({"type": "guess", "round": 1, "text": "৮০.0"}), json!({"value": 80}));
    late[0].expect_nothing();
    host.send("close");
    assert_eq!(late[0].expect("class_result")["target"], 160.0);
}

#[test]
fn only_the_host_runs_rounds_or_sees_picks_and_only_students_pick() {
    let parlor = Parlor::new();
    let (mut host, [mut student, _other]) = parlor.class("c", 3);
    host.refused("close", "wrong_round");
    student.refused(json!({"type": "guess", "round": 1, "value": 5}), "wrong_round");
    student.refused("next", "not_playing");
    host.ask("next", "round");
    student.expect("round");
    student.ask(json!({"type": "guess", "round": 1, "value": 5}), "guessed");
    student.refused("close", "not_playing");
    host.refused("next", "wrong_round");
    host.refused(picks(1), "wrong_round");
    host.refused(json!({"type": "guess", "round": 1, "value": 5}), "not_playing");
    host.send(json!(["close", picks(1), "next", "close"]));
    host.expect(json!({"type": "class_result", "average": 5.0}));
    host.expect(json!({"picks": [{"guess": 5}]}));
    assert_fits(
        &host.skip_to("class_result"),
        &json!({"round": 2, "average": null, "winners": []}),
    );
    student.drain();
    student.refused(picks(1), "not_playing");
}

#[test]
fn progress_comes_at_most_four_times_a_second() {
    let parlor = Parlor::new();
    let (mut host, mut students) = parlor.class::<4>("c", 1);
    open_round(&mut host, &mut students, 1);
    for student in &mut students[..3] {
        student.guess(1, 1);
        student.expect("guessed");
    }
    parlor.advance(0.249);
    host.expect_nothing();
    parlor.advance(0.001);
    host.expect(json!({"type": "progress", "answered": 3, "total": 4}));
    students[3].expect_nothing();
}

#[test]
fn a_pick_stands_when_its_student_leaves_and_is_final_when_they_return() {
    let parlor = Parlor::new();
    let (mut host, mut students) = parlor.class::<2>("c", 2);
    open_round(&mut host, &mut students, 1);
    let [flighty, idle] = &mut students;
    flighty.guess(1, 12);
    flighty.send(json!(["leave", {"type": "join", "name": "c"}]));
    assert_fits(&flighty.skip_to("table"), &json!({"guess": 12, "players": 2}));
    flighty.refused(json!({"type": "guess", "round": 1, "value": 5}), "already_guessed");
    flighty.ask("leave", "lobby");
    idle.guess(1, 20);
    assert_eq!(host.skip_to("class_result")["average"], 16.0);
}

#[test]
fn a_host_whose_laptop_sleeps_gets_no_goodbye_and_carries_on() {
    let parlor = Parlor::with_heartbeat();
    let (mut host, mut students) = parlor.class::<1>("c", 2);
    open_round(&mut host, &mut students, 1);
    parlor.advance_with(15, &mut [&mut students[0]]);
    assert_eq!(host.find("goodbye"), None);
    round(&mut students, 1, &[30]);
    parlor.advance_with(595, &mut [&mut students[0]]);
    let mut host = parlor.returning(&host.ticket, true);
    host.expect(json!({"role": "host", "round": 1, "open": false, "students": [students[0].player], "trend": [{"average": 30.0}]}));
    host.ask(picks(1), json!({"picks": [{"guess": 30}]}));
    open_round(&mut host, &mut students, 2);
}

#[test]
fn a_class_ends_when_its_host_leaves_or_is_away_for_four_hours() {
    let parlor = Parlor::new();
    for leaves in [true, false] {
        let (mut host, mut students) = parlor.class::<1>("c", 5);
        open_round(&mut host, &mut students, 1);
        round(&mut students, 1, &[30]);
        if leaves {
            host.send("leave");
        } else {
            drop(host);
            parlor.await_connections(1);
            parlor.advance(4.0 * 3600.0 - 1.0);
            students[0].expect_nothing();
            parlor.advance(1.0);
        }
        students[0].expect(json!({"type": "game_over", "reason": "abandoned", "saved": true, "rounds": [{"round": 1}]}));
    }
    assert_eq!(fields(&parlor.log(), "outcome"), ["abandoned"; 2]);
}

#[test]
fn the_messages_of_a_thousand_students_stay_small() {
    raise_file_limit();
    let parlor = Parlor::new();
    let (mut host, []) = parlor.class("c", 1);
    let join = json!({"type": "join", "name": "c"});
    let mut students: Vec<_> = (0..1000).map(|_| parlor.connect()).collect();
    students
        .iter_mut()
        .for_each(|peer| peer.send(json!([{"type": "hello", "nickname": "𐐀".repeat(20)}, join])));
    assert!(students.iter_mut().all(|peer| peer.skip_to("table").to_string().len() < 600));
    open_round(&mut host, &mut students, 1);
    let result = round(&mut students, 1, &[7; 1000]);
    assert_eq!(
        (result["winners"].as_array().unwrap().len(), &result["winner_count"]),
        (20, &json!(1000))
    );
    host.send(picks(1));
    assert_eq!(host.skip_to("picks")["picks"].as_array().unwrap().len(), 1000);
}
