//! Decimals, groups, reasons and steps back: on the screens, through a restart and in the data.

use crate::client::*;
use crate::support::*;
use std::collections::BTreeMap;

fn restart(parlor: &mut Parlor, host: &mut Client, students: &mut [Client]) {
    parlor.restart();
    for client in [host].into_iter().chain(students) {
        client.reconnect(parlor);
        client.attend(1);
        client.events();
    }
}

/// A column of class 1, which must be the same in the host's two files and in `export`.
#[track_caller]
fn column(parlor: &Parlor, host: &mut Client, heading: &str) -> Vec<String> {
    let exported = Sheet::of_csv(parlor.report("export --game 1").as_bytes());
    assert_eq!(host.csv(1).column(heading), exported.column(heading));
    assert_eq!(host.sheet(1, "Picks").column(heading), exported.column(heading));
    exported.column(heading).into_iter().map(String::from).collect()
}

#[test]
fn decimals_are_kept_to_six_places_and_the_student_is_told_what_was_taken() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"decimals": true, "rounds": 1, "note": "A prize of €10"}));
    let mut students = parlor.students::<4>();
    host.tell("next");
    students[0].refused("guess", json!({"round": 1, "text": "1,000"}), "out_of_range");
    students[0].refused("guess", json!({"round": 1, "value": 100.5}), "out_of_range");
    assert_eq!(students[0].ask("guess", json!({"round": 1, "text": "22,2"}))["value"], 22.2);
    assert_eq!(students[1].ask("guess", json!({"round": 1, "text": ".5"}))["value"], 0.5);
    assert_eq!(students[2].pick(1, 400.0 / 27.0)["value"], 14.814815);

    restart(&mut parlor, &mut host, &mut students);
    let table = json!({"decimals": true, "guess": 14.814815, "note": "A prize of €10"});
    assert_fits(&students[2].attend(1), &table);
    students[3].pick(1, 50);
    let result = json!({"winning_picks": [14.814815], "place": 2, "pick_count": 4});
    assert_fits(&students[0].hear("class_result"), &result);
    assert_eq!(column(&parlor, &mut host, "guess"), ["22.2", "0.5", "14.814815", "50"]);
    assert_eq!(fields(&parlor.log(), "picks"), ["#2:22.2,#3:0.5,#4:14.814815,#5:50"]);
    assert!(parlor.report("replay 1").contains("14.814815  s3#4: winner"));
}

#[test]
fn a_plain_class_and_the_six_seat_game_take_only_whole_picks() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let [student] = parlor.students();
    host.tell("next");
    let [seated, _other] = parlor.started("g");
    for mut player in [student, seated.into()] {
        player.refused("guess", json!({"round": 1, "value": 22.2}), "out_of_range");
        player.refused("guess", json!({"round": 1, "text": "22,2"}), "out_of_range");
        assert_eq!(player.pick(1, 22.0)["value"], 22);
    }
}

#[test]
fn each_group_has_its_own_target_and_a_phone_is_sent_only_its_own() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"group_size": 7}));
    let mut students = Vec::from(parlor.students::<23>());
    host.tell("next");
    let told: Vec<_> = students.iter_mut().map(|it| it.last("table")["group"].clone()).collect();
    restart(&mut parlor, &mut host, &mut students);
    students.push(parlor.student("late", ""));

    let groups: Vec<_> = students.iter_mut().map(|it| it.attend(1)["group"].clone()).collect();
    assert_eq!(groups[..23], told);
    let mut picks: BTreeMap<_, Vec<u32>> = BTreeMap::new();
    for ((pick, student), group) in (0..).zip(&mut students).zip(&groups) {
        student.pick(1, pick);
        picks.entry(group.as_u64().unwrap()).or_default().push(pick);
    }
    assert_eq!(Vec::from_iter(picks.values().map(Vec::len)), [8, 8, 8]);
    let average =
        |group: &Value| f64::from(picks[&group.as_u64().unwrap()].iter().sum::<u32>()) / 8.0;
    for (student, group) in students.iter_mut().zip(&groups) {
        let result = student.hear("class_result");
        assert_fits(&result, &json!({"group": group, "pick_count": 8, "average": average(group)}));
        assert_eq!(result.get("groups"), None);
        assert_eq!(student.attend(1)["trend"][0]["average"], average(group));
    }
    let all = [1, 2, 3].map(|group| json!({"group": group, "average": average(&json!(group))}));
    assert_fits(&host.hear("class_result"), &json!({"pick_count": 24, "groups": all}));

    assert_eq!(
        column(&parlor, &mut host, "group"),
        Vec::from_iter(groups.iter().map(Value::to_string))
    );
    let exported = host.csv(1);
    let averages = exported.column("average").into_iter().map(|cell| cell.parse::<f64>().unwrap());
    assert!(averages.eq(groups.iter().map(average)));
    assert_eq!(host.sheet(1, "Rounds").column("group"), ["1", "2", "3"]);
    assert!(parlor.report("replay 1").to_lowercase().contains("group 3"));
}

#[test]
fn a_reason_holds_up_nothing_and_is_seen_only_by_hosts_until_one_quotes_it() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"reasons": true, "rounds": 1}));
    let mut students = parlor.students::<3>();
    let mut wall = parlor.wall();
    host.tell("next");
    students[0].refused("reason", json!({"round": 1, "text": "early"}), "wrong_round");
    students[0].pick(1, 50);
    students[0].ask("reason", json!({"round": 1, "text": "the middle"}));
    students[1].pick(1, 22);
    students[2].pick(1, 0);
    students[1].hear("game_over");
    students[1].refused("reason", json!({"round": 1, "text": "x".repeat(281)}), "out_of_range");
    students[1].ask("reason", json!({"round": 1, "text": "=two steps"}));
    students[2].ask("debrief", json!({"game": 1}));
    for screen in [&mut students[2], &mut wall, &mut host] {
        let events = screen.events();
        assert!(!mentions(&events, "the middle") && !mentions(&events, "two steps"));
    }

    restart(&mut parlor, &mut host, &mut students);
    assert_eq!(students[0].attend(1)["reason"], "the middle");
    let in_order = json!({"reasons": [{"guess": 22, "text": "=two steps"}, {"guess": 50}]});
    assert_fits(&host.ask("reasons", json!({"game": 1, "round": 1})), &in_order);
    let bar = host.ask("reasons", json!({"game": 1, "round": 1, "from": 50, "to": 54}));
    assert_fits(&bar, &json!({"total": 1, "reasons": [{"player": students[0].id()}]}));
    assert_eq!(host.csv(1).column("reason"), ["the middle", "'=two steps", ""]);
    assert_eq!(host.sheet(1, "Picks").column("reason"), ["the middle", "=two steps", ""]);
    assert!(parlor.report("replay 1").contains("the middle"));
}

#[test]
fn a_quote_has_no_name_outlasts_a_restart_and_goes_when_its_text_changes() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"reasons": true}));
    let mut students = parlor.students::<2>();
    play_round(&mut host, &mut students, &[50, 22]);
    students[0].ask("reason", json!({"round": 1, "text": "polite"}));
    let quote = json!({"round": 1, "player": students[0].id(), "text": "polite", "shown": true});
    host.ask("quote", quote.clone());

    restart(&mut parlor, &mut host, &mut students);
    let mut wall = parlor.wall();
    assert_eq!(wall.last("table")["quotes"], json!([{"round": 1, "guess": 50, "text": "polite"}]));
    assert!(!mentions(&[students[1].attend(1)], "polite"));
    students[0].ask("reason", json!({"round": 1, "text": "rude"}));
    assert_fits(&wall.last("table"), &json!({"round": 1}));
    host.refused("quote", quote, "wrong_round");
    assert_eq!(parlor.wall().last("table").get("quotes"), None);
}

#[test]
fn a_reopened_round_keeps_its_picks_and_says_so_in_the_data() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let mut students = Vec::from(parlor.students::<1>());
    host.refused("reopen", json!({}), "wrong_round");
    play_round(&mut host, &mut students, &[30]);
    students.push(parlor.student("late", ""));
    host.tell("reopen");
    assert_eq!(students[1].hear("round")["round"], 1);
    assert_fits(
        &students[0].last("table"),
        &json!({"open": true, "guess": 30, "guesses": [], "trend": []}),
    );

    restart(&mut parlor, &mut host, &mut students);
    students[0].refused("guess", json!({"round": 1, "value": 1}), "already_guessed");
    students[1].pick(1, 60);
    assert_eq!(host.attend(1)["open"], true, "more may be on their way");
    assert_fits(&host.tell("close"), &json!({"round": 1, "average": 45.0, "reopened": true}));
    play_round(&mut host, &mut students, &[1, 2]);
    assert_eq!(column(&parlor, &mut host, "reopened"), ["1", "1", "0", "0"]);
    assert_eq!(parlor.report("replay 1").matches("reopened").count(), 1);
}

#[test]
fn a_class_that_is_reopened_after_its_end_is_in_the_log_once() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"rounds": 1}));
    let mut students = parlor.students::<1>();
    play_round(&mut host, &mut students, &[30]);
    host.hear("game_over");
    finish(&mut parlor.guest_pair(), WON);
    host.attend(1);
    host.tell("reopen");
    let mut late = parlor.student("late", "");

    restart(&mut parlor, &mut host, std::slice::from_mut(&mut late));
    late.pick(1, 60);
    host.tell("close");
    host.hear("game_over");
    for _ in 0..2 {
        let log = parlor.log();
        assert_eq!(fields(&log, "game"), ["2", "1"]);
        assert!(log.contains(&format!("#2:30,#{}:60 ", late.id())), "{log}");
        parlor.restart();
    }
    assert!(parlor.report("stats").contains("Games: 2\n"));
}

#[test]
fn an_ended_class_cannot_be_reopened_under_a_name_that_is_in_use() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({"rounds": 1}));
    play_round(&mut host, &mut parlor.students::<1>(), &[30]);
    host.ask("host", json!({"name": "c"}));
    host.attend(1);
    host.refused("reopen", json!({}), "name_taken");
    assert_eq!(host.attend(1)["outcome"], "finished");
    assert_eq!(parlor.student("new", "").hear("table")["game"], 2);
}

#[test]
fn a_round_that_is_taken_back_or_ended_empty_is_not_in_the_data() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let mut students = parlor.students::<2>();
    play_round(&mut host, &mut students, &[10, 20]);
    host.refused("take_back", json!({}), "wrong_round");
    host.tell("next");
    students[0].pick(2, 99);
    host.tell("take_back");
    assert_fits(&students[0].last("table"), &json!({"round": 1, "open": false, "guess": null}));

    restart(&mut parlor, &mut host, &mut students);
    assert_eq!(play_round(&mut host, &mut students, &[3, 4])["round"], 2);
    host.tell("next");
    host.tell("end");
    assert_fits(&students[0].hear("game_over"), &json!({"rounds": [{}, {}]}));
    assert_eq!(column(&parlor, &mut host, "guess"), ["10", "20", "3", "4"]);
    assert_eq!(host.sheet(1, "Rounds").column("round"), ["1", "2"]);
    assert!(!parlor.report("replay 1").contains("Round 3"));
}

#[test]
fn the_server_keeps_the_next_rule_and_the_hosts_message_for_every_screen() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let mut students = parlor.students::<1>();
    let mut wall = parlor.wall();
    play_round(&mut host, &mut students, &[30]);
    let rule = json!({"fraction": [1, 2], "statistic": "median"});
    host.ask("configure", rule.clone());
    assert_eq!(students[0].last("configured")["next"], rule);
    host.ask("say", json!({"text": "Phones up"}));
    assert!(
        mentions(&wall.events(), "Phones up"),
        "chat is off, and the wall gets it all the same"
    );

    restart(&mut parlor, &mut host, &mut students);
    let kept = json!({"next": rule, "message": "Phones up", "fraction": [2, 3]});
    assert_fits(&students[0].attend(1), &kept);
    assert_fits(&parlor.wall().last("table"), &kept);
    assert_fits(&play_round(&mut host, &mut students, &[30]), &rule);
    assert_eq!(host.ask("configure", json!({"message": ""}))["message"], Value::Null);
    assert_eq!(column(&parlor, &mut host, "statistic"), ["mean", "median"]);
}

#[test]
fn the_levels_wait_for_the_debrief_or_for_the_host() {
    let parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    let mut students = parlor.students::<1>();
    let mut wall = parlor.wall();
    let debrief = json!({"game": 1});
    let has_levels = |messages: &[Value]| mentions(messages, "\"level\":");
    assert!(!has_levels(&[play_round(&mut host, &mut students, &[30])]));
    let early = students[0].ask("debrief", debrief.clone());
    assert_fits(&early, &json!({"equilibria": [], "published": []}));
    students[0].attend(1);
    assert!(!has_levels(&students[0].events()) && !has_levels(&wall.events()));
    assert!(has_levels(&[host.ask("debrief", debrief.clone())]));

    host.ask("configure", json!({"levels": true}));
    assert!(has_levels(&students[0].events()) && has_levels(&wall.events()));
    host.ask("configure", json!({"levels": false}));
    host.tell("end");
    assert!(has_levels(&[students[0].ask("debrief", debrief)]));
}

#[test]
fn a_computer_student_keeps_its_strategy_through_a_restart() {
    let mut parlor = Parlor::new();
    let mut host = parlor.teacher(json!({}));
    for strategy in ["level-0", "level-3"] {
        host.ask("bot", json!({"strategy": strategy}));
    }
    host.tell("next");
    restart(&mut parlor, &mut host, &mut []);
    parlor.advance(5.0);
    eventually("they have picked", || parlor.report("export").lines().count() == 3);
    assert_eq!(column(&parlor, &mut host, "guess"), ["50", "15"]);
}
