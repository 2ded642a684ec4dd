use super::*;
use core_rules::limits::{MAX_EVER_JOINED, MAX_STUDENTS};
use core_rules::{Code, Outcome};

fn asking(size: u64) -> Class {
    class(json!({"ask": "Number"}), size)
}

#[test]
fn an_answer_changes_hands_only_while_its_holder_is_away_and_keeps_its_one_pick() {
    let mut class = asking(1);
    open(&mut class);
    pick(&mut class, 1, 5).unwrap();
    let while_here = class.join(&player(2), Some("1".parse().unwrap()), None, |_| true);
    assert_eq!(while_here.unwrap_err().code(), Code::AnswerTaken);
    assert_eq!(join(&mut class, 2, "#001"), Ok(Some(1)));
    assert_eq!(pick(&mut class, 2, 6), Err(Refusal::PickedElsewhere));
    assert_eq!((class.size(), class.people().count(), class.is_complete()), (1, 1, true));
    assert_eq!(class.join(&player(1), None, None, |_| true), Ok(Some(PlayerId(2))));
}

#[test]
fn one_who_has_picked_and_left_has_used_their_answers_pick() {
    let mut class = asking(1);
    open(&mut class);
    pick(&mut class, 1, 5).unwrap();
    class.leave(PlayerId(1));
    assert_eq!(join(&mut class, 2, "1"), Ok(None));
    assert_eq!(pick(&mut class, 2, 6), Err(Refusal::PickedElsewhere));
    join(&mut class, 1, "7").unwrap();
    assert_eq!(pick(&mut class, 2, 6), Ok(()), "the first pick has gone to another answer");
}

#[test]
fn two_who_picked_in_one_round_cannot_come_to_share_an_answer() {
    let mut class = asking(2);
    play(&mut class, Rule::CLASSIC, &[1, 2]);
    assert_eq!(join(&mut class, 2, "1").unwrap_err().code(), Code::AnswerTaken);
    class.remove(PlayerId(1));
    join(&mut class, 2, "1").unwrap();
    class.restore(PlayerId(1));
    assert_eq!(join(&mut class, 1, "").unwrap_err().code(), Code::AnswerRequired);
    assert_eq!(join(&mut class, 1, "1").unwrap_err().code(), Code::AnswerTaken);
    join(&mut class, 1, "3").unwrap();
}

#[test]
fn a_lock_keeps_out_newcomers_and_those_who_left_but_not_a_new_device() {
    let mut class = asking(3);
    class.leave(PlayerId(1));
    lock(&mut class);
    assert_eq!(join(&mut class, 1, "1"), Err(Refusal::ClassLocked));
    assert_eq!(join(&mut class, 4, "4"), Err(Refusal::ClassLocked));
    assert_eq!(join(&mut class, 4, "2"), Ok(Some(2)));
    assert_eq!(join(&mut class, 3, "33"), Ok(None));
}

#[test]
fn taking_a_place_over_and_changing_its_answer_is_no_way_round_a_lock() {
    let mut class = asking(1);
    lock(&mut class);
    open(&mut class);
    pick(&mut class, 1, 100).unwrap();
    join(&mut class, 2, "1").unwrap();
    assert_eq!(join(&mut class, 2, "2"), Err(Refusal::ClassLocked));
    assert_eq!(pick(&mut class, 2, 100), Err(Refusal::PickedElsewhere));
    assert_eq!(join(&mut class, 1, "1"), Ok(Some(2)));
}

#[test]
fn an_answer_corrected_after_the_end_brings_no_network_back() {
    let mut class = asking(1);
    class.end(Outcome::Finished, 0, &mut rng());
    class.join(&player(1), Some("2".parse().unwrap()), Some(7), |_| false).unwrap();
    assert_eq!(class.member(PlayerId(1)).unwrap().network, None);
}

#[test]
fn after_the_end_one_who_had_left_can_correct_their_answer_and_nobody_can_join() {
    let mut class = asking(1);
    class.leave(PlayerId(1));
    class.end(Outcome::Finished, 0, &mut rng());
    assert_eq!(join(&mut class, 1, "2"), Ok(None));
    assert_eq!(join(&mut class, 2, "3"), Err(Refusal::ClassHasEnded));
}

#[test]
fn a_host_is_no_student() {
    let mut class = asking(1);
    assert_eq!(join(&mut class, 0, "1"), Err(Refusal::OnlyStudents));
    assert_eq!(class.add_host(player(1)), Err(Refusal::AlreadyInGame));
    assert!(!class.remove(PlayerId(0)));
}

#[test]
fn a_list_admits_only_its_answers_even_when_all_of_them_have_been_erased() {
    let mut class = asking(0);
    class.set_list(&["00123".parse().unwrap()]).unwrap();
    assert_eq!(join(&mut class, 1, "124").unwrap_err().code(), Code::NotOnList);
    join(&mut class, 1, "#123").unwrap();
    class.erase(&[PlayerId(1)]);
    assert!(!class.list().contains("123"));
    assert_eq!(join(&mut class, 2, "124").unwrap_err().code(), Code::NotOnList);
    class.set_list(&[]).unwrap();
    join(&mut class, 2, "124").unwrap();
}

#[test]
fn a_class_has_a_limit_on_its_students_and_another_on_all_who_have_been_in_it() {
    let mut class = class(json!({}), MAX_STUDENTS as u64);
    let full = Err(Refusal::ClassFull { max: MAX_STUDENTS });
    assert_eq!(join(&mut class, 99_999, ""), full);
    class.leave(PlayerId(1));
    // The host is one of them.
    for id in MAX_STUDENTS as u64 + 1..MAX_EVER_JOINED as u64 {
        join(&mut class, id, "").unwrap();
        class.leave(PlayerId(id));
    }
    assert_eq!(join(&mut class, 99_999, ""), full);
    assert_eq!(join(&mut class, 1, ""), Ok(None));
}
