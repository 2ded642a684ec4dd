//! A class whose first round is open until a date.

use crate::client::*;
use crate::support::*;

fn due_in(seconds: f64) -> Value {
    json!({"until_ms": ms_from_now(seconds)})
}

/// What a result would give away.
fn shows_a_result(messages: &[Value]) -> bool {
    mentions(messages, "\"average\"")
}

#[test]
fn students_come_pick_and_go_with_no_host_and_see_nothing_until_the_reveal() {
    let mut parlor = Parlor::new();
    let plan = due_in(7.0 * DAY);
    let mut host = parlor.teacher(plan.clone());
    host.peer.send("bye");
    host.hang_up();
    let [mut ann, mut ben, mut late] = parlor.students();
    assert_fits(
        &ann.hear("table"),
        &json!({"round": 1, "open": true, "until_ms": plan["until_ms"]}),
    );
    assert_eq!(ann.ask("about", json!({"name": "c"}))["until_ms"], plan["until_ms"]);
    ann.pick(1, 30);
    ann.tell("leave");
    ben.pick(1, 60);
    ben.peer.send("bye");
    ben.hang_up();

    parlor.restart();
    parlor.advance(6.0 * DAY);
    assert_eq!(ann.reconnect(&parlor)["seated"], false);
    assert_fits(&ann.attend(1), &json!({"open": true, "guess": 30, "players": 3}));
    let mut wall = parlor.wall();
    parlor.advance(1.1 * DAY);
    let sealed = json!({"open": false, "sealed": true, "outcome": "running"});
    ann.events();
    assert_fits(&ann.attend(1), &sealed);
    late.reconnect(&parlor);
    late.attend(1);
    late.refused("guess", json!({"round": 1, "value": 30}), "wrong_round");
    ann.ask("debrief", json!({"game": 1}));
    assert!(!shows_a_result(&ann.events()) && !shows_a_result(&wall.events()));

    host.reconnect(&parlor);
    assert_fits(&host.attend(1), &sealed);
    host.refused("next", json!({}), "wrong_round");
    assert_fits(&host.tell("close"), &json!({"average": 45.0, "pick_count": 2}));
    assert_eq!([&mut ann, &mut wall].map(|it| it.hear("class_result")["round"].clone()), [1, 1]);
    host.tell("next");
    late.pick(2, 5);
}

#[test]
fn those_who_attend_are_told_when_the_date_comes_and_the_last_pick_closes_nothing() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(due_in(3600.0));
    let [mut ann] = parlor.students();
    ann.pick(1, 30);
    assert!(!shows_a_result(&host.events()));
    ann.events();
    parlor.advance(3700.0);
    assert_fits(&ann.hear("table"), &json!({"sealed": true, "guess": 30, "last_result": null}));
}

#[test]
fn the_host_can_stop_picks_early_or_give_more_time() {
    let parlor = Parlor::new();
    let mut host = parlor.terminal("teacher");
    for seconds in [-3600.0, 400.0 * DAY] {
        host.refused(
            "host",
            json!({"name": "c", "until_ms": ms_from_now(seconds)}),
            "out_of_range",
        );
    }
    host.ask("host", json!({"name": "c", "until_ms": ms_from_now(DAY)}));
    let [mut ann] = parlor.students();
    host.ask("configure", json!({"until_ms": 0}));
    assert_eq!(ann.last("table")["sealed"], true);
    ann.refused("guess", json!({"round": 1, "value": 1}), "wrong_round");
    host.ask("configure", due_in(DAY));
    assert_eq!(ann.last("table")["open"], true);
    ann.pick(1, 1);
}

#[test]
fn a_server_that_is_down_at_the_date_takes_no_later_pick() {
    let folder = tempfile::tempdir().unwrap();
    let server = Process::start(folder.path(), "");
    let mut host = server.teacher(due_in(DAY));
    let [mut ann, mut ben] = server.students();
    ann.pick(1, 30);
    let date = ms_from_now(0.5);
    host.ask("configure", json!({"until_ms": date}));
    assert_eq!(ann.ask("about", json!({"name": "c"}))["until_ms"], date);
    drop(server);
    eventually("the date has passed", || ms_from_now(0.0) > date);

    let server = Process::start(folder.path(), "");
    ben.reconnect(&server);
    assert_fits(&ben.attend(1), &json!({"sealed": true, "last_result": null}));
    ben.refused("guess", json!({"round": 1, "value": 1}), "wrong_round");
    host.reconnect(&server);
    host.attend(1);
    assert_eq!(host.tell("close")["average"], 30.0);
}

#[test]
fn one_that_is_never_revealed_ends_after_30_days_with_its_data() {
    for is_restarted in [false, true] {
        let mut parlor = Parlor::new();
        let (mut host, [mut ann]) = (parlor.teacher(due_in(DAY)), parlor.students());
        ann.pick(1, 30);
        for client in [&mut host, &mut ann] {
            client.hang_up();
        }
        if is_restarted {
            parlor.restart();
        }
        parlor.advance(30.9 * DAY);
        assert_eq!(
            parlor.connect().ask(request("about", json!({"name": "c"})), "about")["game"],
            1
        );
        parlor.advance(0.2 * DAY);
        eventually("it has ended", || parlor.log().lines().count() == 1);
        host.reconnect(&parlor);
        assert_eq!(host.csv(1).column("guess"), ["30"]);
        assert_eq!(host.ask("host", json!({"name": "c"}))["game"], 2);
    }
}

#[test]
fn a_host_has_many_classes_listed_with_the_running_ones_first() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"name": "Übung", "until_ms": ms_from_now(DAY)}));
    for week in 1..=105 {
        parlor.advance(10.0);
        host.ask("host", json!({"name": format!("week {week}")}));
        host.tell("bot");
        host.tell("end");
    }
    let first = host.tell("classes");
    assert_fits(&first["classes"][0], &json!({"name": "Übung", "outcome": "running"}));
    assert_eq!((&first["total"], &first["classes"][1]["name"]), (&json!(106), &json!("week 105")));
    assert_eq!(host.ask("classes", json!({"offset": 100}))["classes"][5]["name"], "week 1");
    for (search, total) in [("WEEK 10", 7), ("übung", 1), ("%", 0)] {
        assert_eq!(host.ask("classes", json!({"search": search}))["total"], total, "{search}");
    }
}

#[test]
fn a_class_takes_ten_thousand_students() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"until_ms": ms_from_now(DAY), "group_size": 16}));
    let [mut ann] = parlor.students();
    for count in [1000; 9].into_iter().chain([999]) {
        host.ask("bot", json!({"count": count, "strategy": "random"}));
    }
    parlor.terminal("late").refused("join", json!({"name": "c"}), "game_locked");
    ann.pick(1, 30);
    parlor.advance(5.0);
    while host.hear("progress")["answered"] != 10_000 {
        parlor.advance(1.0);
    }

    parlor.restart();
    host.reconnect(&parlor);
    assert_eq!(host.attend(1)["players"], 10_000);
    assert_eq!(host.tell("close")["pick_count"], 10_000);
    let last = host.ask("students", json!({"offset": 9500}));
    assert_eq!((&last["total"], last["students"].as_array().unwrap().len()), (&json!(10_000), 500));
    assert_eq!(host.ask("debrief", json!({"game": 1}))["student_count"], 10_000);
    assert_eq!(host.csv(1).column("guess").len(), 10_000);
    host.ask("remove", json!({"bots": true}));
    assert_eq!(host.attend(1)["players"], 1);
    ann.reconnect(&parlor);
    assert_eq!(ann.attend(1)["last_result"]["pick_count"], 16);
}
