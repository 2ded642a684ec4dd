//! Who belongs to a class, who attends it, and what a host can do about either.

use crate::client::*;
use crate::support::*;

fn asking(parlor: &Parlor) -> Client {
    parlor.teacher(json!({"ask": "Number"}))
}

fn enter(client: &mut Client, fields: Value) -> (Value, Value) {
    client.events();
    client.ask("enter", fields);
    let events = client.events();
    let last = |kind: &str| events.iter().rfind(|it| it["type"] == kind).cloned();
    (last("table").unwrap_or_default(), last("place").unwrap())
}

#[test]
fn a_ticket_belongs_to_several_classes_and_attends_one() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let [mut student] = parlor.students();
    host.ask("host", json!({"name": "d"}));
    student.ask("join", json!({"name": "d"}));
    host.attend(1);
    assert_eq!(host.listed("presence"), json!(["away"]));
    host.tell("next");
    assert_eq!(student.last("round"), Value::Null);
    assert_fits(&student.attend(1), &json!({"name": "c", "round": 1, "open": true}));
    student.attend(2);
    parlor.terminal("stranger").refused("attend", json!({"game": 1}), "not_playing");
    student.refused("attend", json!({"game": 3}), "no_such_game");

    parlor.restart();
    assert_eq!(student.reconnect(&parlor)["seated"], true);
    assert_eq!(student.hear("table")["name"], "d");
    let classes = student.ask("classes", json!({"joined": true}));
    assert_fits(&classes, &json!({"total": 2, "classes": [{"name": "d"}, {"name": "c"}]}));
}

#[test]
fn an_ended_classs_link_gives_its_results_and_enrols_nobody_in_a_new_one() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"ask": "Number", "rounds": 1}));
    let mut students = [parlor.browser(Some("ann"))];
    students[0].join("007");
    play_round(&mut host, &mut students, &[30]);
    let [mut ann] = students;
    host.ask("host", json!({"name": "c", "ask": "Number"}));
    parlor.restart();

    assert_eq!(ann.reconnect(&parlor)["seated"], false);
    assert_eq!(ann.events().len(), 1, "a browser's welcome comes alone");
    let (table, place) = enter(&mut ann, json!({"name": "C"}));
    assert_fits(&table, &json!({"game": 1, "outcome": "finished", "guesses": [30]}));
    assert_fits(
        &place,
        &json!({"attending": 1, "answer": "007", "about": {"game": 2, "players": 0}}),
    );
    ann.refused("join", json!({"name": "c", "game": 1, "answer": "007"}), "no_such_game");
    ann.ask("join", json!({"name": "c", "game": 2, "answer": "007"}));
    assert_eq!(enter(&mut ann, json!({"name": "c"})).0["game"], 2);
    assert_eq!(enter(&mut ann, json!({"game": 1})).0["game"], 1);
    let (table, place) = enter(&mut parlor.browser(Some("stranger")), json!({"game": 1}));
    assert!(table.is_null() && place["attending"].is_null() && place["answer"].is_null());
}

#[test]
fn an_answer_is_offered_again_only_for_the_same_hosts_question() {
    let parlor = Parlor::new();
    let mut host = asking(&parlor);
    let mut ann = parlor.browser(Some("ann"));
    ann.join("007");
    host.ask("host", json!({"name": "other question", "ask": "Shoe size"}));
    let _other = parlor.teacher(json!({"name": "other host", "ask": "Number"}));
    for name in ["other question", "other host"] {
        assert_eq!(enter(&mut ann, json!({"name": name})).1["answer"], Value::Null, "{name}");
    }
}

#[test]
fn a_wall_shows_the_last_result_after_the_end_and_then_the_new_class() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"rounds": 1}));
    play_round(&mut host, &mut parlor.students::<1>(), &[30]);
    let (mut wall, address) = (parlor.browser(None), json!({"name": "c", "watch": true}));
    let shown = json!({"role": "watcher", "game": 1, "last_result": {"average": 30.0}});
    assert_fits(&enter(&mut wall, address.clone()).0, &shown);
    host.ask("host", json!({"name": "c"}));
    assert_eq!(enter(&mut wall, address).0["game"], 2);
}

#[test]
fn a_new_phone_takes_an_absent_students_place_and_the_old_one_can_take_it_back() {
    let parlor = Parlor::new();
    let mut host = asking(&parlor);
    let mut students = [parlor.student("maria", "00123"), parlor.student("ben", "2")];
    play_round(&mut host, &mut students, &[11, 22]);
    let [mut old, mut ben] = students;
    host.tell("next");
    old.pick(2, 77);
    let mut new = parlor.browser(Some("maria2"));
    let refusal = new.refused("join", json!({"name": "c", "answer": "#123"}), "answer_taken");
    assert!(!mentions(&[refusal], "maria"));

    old.hang_up();
    let unseen = json!({"guess": null, "guesses": [null], "picked_elsewhere": true, "players": 2});
    assert_fits(&new.join("#123"), &unseen);
    let refusal = new.refused("guess", json!({"round": 2, "value": 1}), "already_guessed");
    assert!(!mentions(&[refusal], "77"));
    assert_eq!(new.ask("debrief", json!({"game": 1}))["guesses"], json!([null]));
    assert_eq!(host.listed("presence"), json!(["replaced", "here", "here"]));
    assert_eq!(host.listed("changed_hands")[2], true);
    ben.pick(2, 33);
    assert_eq!(host.hear("class_result")["pick_count"], 2);

    assert_eq!(old.reconnect(&parlor)["seated"], false);
    assert_eq!(old.ask("join", json!({"name": "c"}))["guesses"], json!([11, 77]));
    assert_eq!(new.hear("removed")["why"], "replaced");
    assert_eq!(enter(&mut new, json!({"name": "c"})).1["standing"], "replaced");
    let credit = host.sheet(1, "Students");
    assert_eq!(credit.column("answer"), ["00123", "2"]);
    assert_eq!(credit.column("rounds_answered"), ["2", "2"]);
    assert_eq!(host.tell("classes")["classes"][0]["student_count"], 2);
}

#[test]
fn a_place_that_changed_hands_does_not_hold_the_round_open() {
    let parlor = Parlor::new();
    let mut host = asking(&parlor);
    parlor.student("old", "1").hang_up();
    host.tell("next");
    parlor.student("new", "1").pick(1, 5);
    assert_eq!(host.hear("class_result")["pick_count"], 1);
}

#[test]
fn removing_one_who_picked_under_my_answer_lets_me_pick() {
    let parlor = Parlor::new();
    let mut host = asking(&parlor);
    let (mut heckler, _other) = (parlor.student("heckler", "1"), parlor.student("other", "2"));
    host.tell("next");
    heckler.pick(1, 100);
    heckler.hang_up();
    let mut ann = parlor.student("ann", "1");
    assert_eq!(ann.last("table")["picked_elsewhere"], true);
    host.ask("remove", json!({"players": [heckler.id()]}));
    assert_eq!(ann.hear("table").get("picked_elsewhere"), None);
    ann.pick(1, 5);
}

#[test]
fn one_who_had_left_gets_no_round_when_the_class_is_reopened_after_its_end() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"rounds": 1}));
    let [ann, mut ben] = parlor.students();
    ben.tell("leave");
    play_round(&mut host, &mut [ann], &[5]);
    ben.attend(1);
    host.attend(1);
    host.tell("reopen");
    assert_eq!(ben.last("round"), Value::Null);
    assert_eq!(ben.join("")["open"], true);
}

#[test]
fn a_mistyped_answer_is_mended_by_joining_again_or_after_the_end() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"ask": "Number", "rounds": 1}));
    let mut students = [parlor.student("ann", "12354")];
    assert_eq!(students[0].join("12344")["answer"], "12344");
    play_round(&mut host, &mut students, &[5]);
    parlor.restart();
    let [mut ann] = students;
    ann.reconnect(&parlor);
    assert_eq!(ann.attend(1)["answer"], "12344");
    assert_eq!(ann.ask("answer", json!({"text": "12345"}))["answer"], "12345");
    assert_eq!(Sheet::of_csv(parlor.report("export").as_bytes()).column("answer"), ["12345"]);
    assert_eq!(parlor.log().lines().count(), 1);
}

#[test]
fn the_round_closes_when_the_last_awaited_student_leaves_or_is_removed() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let [mut a, mut b, c] = parlor.students();
    host.tell("next");
    a.pick(1, 5);
    b.pick(1, 5);
    host.ask("remove", json!({"players": [c.id()]}));
    assert_eq!(a.hear("class_result")["round"], 1);
    host.tell("next");
    a.pick(2, 5);
    b.tell("leave");
    assert_eq!(a.hear("class_result")["round"], 2);
}

#[test]
fn a_lock_keeps_out_those_who_left_and_the_list_has_all_who_ever_joined() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let [mut stays, mut heckler] = parlor.students();
    heckler.tell("leave");
    host.ask("configure", json!({"locked": true}));
    parlor.restart();
    for client in [&mut host, &mut heckler] {
        client.reconnect(&parlor);
    }
    heckler.refused("join", json!({"name": "c"}), "game_locked");
    host.tell("next");
    heckler.send(request("attend", json!({"game": 1})));
    assert_eq!(heckler.send(request("guess", json!({"round": 1, "value": 100})))["type"], "error");
    assert_eq!(enter(&mut heckler, json!({"name": "c"})).1["standing"], "left");
    assert_eq!(host.listed("presence"), json!(["away", "left"]));
    stays.reconnect(&parlor);
    stays.join("");
}

#[test]
fn the_host_finds_a_student_by_their_answer_or_nickname() {
    let parlor = Parlor::new();
    let mut host = asking(&parlor);
    let [zoe, ben] = [parlor.student("Zoë", "00123"), parlor.student("ben", "456")];
    for (search, found) in [("#123", &zoe), ("00123", &zoe), ("ZOË", &zoe), ("45", &ben)] {
        let list = host.ask("students", json!({"search": search}));
        assert_fits(&list, &json!({"total": 1, "students": [{"player": found.peer.player}]}));
    }
    assert_eq!(host.ask("students", json!({"search": "nobody"}))["total"], 0);
}

#[test]
fn a_removed_winner_is_on_no_screen_even_after_the_end_until_restored() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"rounds": 1}));
    let mut students = ["Rude", "ann"].map(|name| parlor.browser(Some(name)));
    students.iter_mut().for_each(|student| drop(student.join("")));
    let mut wall = parlor.wall();
    host.ask("configure", json!({"chat": true}));
    students[0].ask("say", json!({"text": "boo"}));
    assert_eq!(play_round(&mut host, &mut students, &[10, 90])["winners"][0]["nickname"], "Rude");
    let [mut rude, mut ann] = students;
    for client in [&mut ann, &mut wall] {
        client.events();
    }

    host.attend(1);
    host.ask("remove", json!({"players": [rude.id()]}));
    assert_eq!(rude.hear("removed")["why"], "removed");
    for screen in [&mut ann, &mut wall] {
        let events = screen.events();
        let last = |kind: &str| events.iter().rfind(|event| event["type"] == kind).expect(kind);
        assert_eq!(last("retract")["players"], json!([rude.id()]));
        assert_fits(last("table"), &json!({"last_result": {"winners": [], "average": 50.0}}));
    }
    let debrief = json!({"game": 1});
    assert!(!mentions(
        &[ann.ask("debrief", debrief.clone()), host.ask("debrief", debrief.clone())],
        "Rude"
    ));
    assert_eq!(rude.send(request("debrief", debrief.clone()))["type"], "error");
    assert_eq!(host.csv(1).column("removed"), ["1", "0"]);

    host.ask("restore", json!({"players": [rude.id()]}));
    assert!(mentions(&[ann.ask("debrief", debrief)], "Rude"));
    assert_eq!(rude.attend(1)["guesses"], json!([10]));
}

#[test]
fn one_removed_while_away_is_told_and_a_restored_one_keeps_their_pick() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let (mut ann, mut ben) = (parlor.browser(Some("ann")), parlor.student("ben", ""));
    ann.join("");
    host.tell("next");
    ann.pick(1, 10);
    ann.hang_up();
    host.ask("remove", json!({"players": [ann.id()]}));
    ann.reconnect(&parlor);
    let (table, place) = enter(&mut ann, json!({"name": "c"}));
    assert_eq!((table, &place["standing"]), (Value::Null, &json!("removed")));
    ann.refused("join", json!({"name": "c"}), "removed");
    ann.refused("attend", json!({"game": 1}), "removed");

    host.ask("restore", json!({"players": [ann.id()]}));
    assert_eq!(enter(&mut ann, json!({"name": "c"})).0["guess"], 10);
    ben.pick(1, 30);
    assert_eq!(host.hear("class_result")["average"], 20.0);
}

#[test]
fn computer_students_are_marked_and_go_in_one_request() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let mut students = parlor.students::<1>();
    host.ask("bot", json!({"count": 2, "strategy": "level-1"}));
    host.tell("next");
    students[0].pick(1, 0);
    parlor.advance(5.0);
    assert_fits(&host.hear("class_result"), &json!({"pick_count": 3, "bot_count": 2}));
    host.ask("remove", json!({"bots": true}));
    assert_fits(&play_round(&mut host, &mut students, &[9]), &json!({"average": 9.0}));
    let exported = Sheet::of_csv(parlor.report("export").as_bytes());
    for sheet in [host.csv(1), host.sheet(1, "Picks"), exported] {
        assert_eq!(sheet.column("bot"), ["0", "1", "1", "0"]);
    }
}

#[test]
fn a_class_can_open_with_names_hidden_and_they_return_to_its_result() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"names": false}));
    let mut wall = parlor.wall();
    let mut students = [parlor.student("Shy", "")];
    parlor.advance(1.0);
    play_round(&mut host, &mut students, &[5]);
    assert!(!mentions(&wall.events(), "Shy"));
    host.ask("configure", json!({"names": true}));
    assert_eq!(wall.last("table")["last_result"]["winners"][0]["nickname"], "Shy");
}

#[test]
fn a_terminal_comes_back_to_a_class_that_was_reopened_after_its_end() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"rounds": 1, "reasons": true}));
    let mut students: [_; 1] = parlor.students();
    play_round(&mut host, &mut students, &[10]);
    host.tell("reopen");
    students[0].hang_up();
    assert_eq!(students[0].reconnect(&parlor)["seated"], true);
}

#[test]
fn after_a_restart_a_terminal_comes_back_to_the_class_that_it_has_not_left() {
    let mut parlor = Parlor::new();
    let _hosts = [parlor.teacher(json!({})), parlor.teacher(json!({"name": "other"}))];
    let mut student = parlor.terminal("ana");
    student.ask("join", json!({"name": "other"}));
    student.tell("leave");
    student.join("");
    parlor.restart();
    assert_eq!(student.reconnect(&parlor)["seated"], true);
    assert_eq!(student.hear("table")["name"], "c");
}
