use super::*;
use core_rules::class::DAY_MS;
use core_rules::{Code, Outcome};

#[test]
fn a_plan_is_checked() {
    for fields in [
        json!({"rounds": 0}),
        json!({"rounds": 51}),
        json!({"group_size": 1}),
        json!({"group_size": 10_001}),
        json!({"until_ms": 0}),
        json!({"until_ms": 367 * DAY_MS}),
        json!({"ask": "x".repeat(101)}),
        json!({"note": "x".repeat(201)}),
    ] {
        assert_eq!(header(fields).unwrap_err().code(), Code::OutOfRange);
    }
}

#[test]
fn a_class_takes_picks_only_from_its_students_in_its_open_round() {
    let mut class = class(json!({}), 1);
    assert_eq!(pick(&mut class, 1, 5).unwrap_err().code(), Code::WrongRound);
    assert!(class.close_round(0, &mut rng()).is_err());
    open(&mut class);
    assert!(class.open_round(Rule::CLASSIC, &mut rng()).is_err());
    for stranger in [0, 2] {
        assert_eq!(pick(&mut class, stranger, 5).unwrap_err().code(), Code::NotPlaying);
    }
    pick(&mut class, 1, 5).unwrap();
    assert_eq!(pick(&mut class, 1, 6).unwrap_err().code(), Code::AlreadyGuessed);
    assert!(class.is_complete());
    close(&mut class);
    assert_eq!(class.pick_in(1, PlayerId(1)), Some(guess(5)));
}

#[test]
fn a_round_is_complete_when_the_last_awaited_student_leaves_or_is_removed() {
    for go in [Class::leave, Class::remove] {
        let mut class = class(json!({}), 2);
        open(&mut class);
        pick(&mut class, 1, 5).unwrap();
        assert!(!class.is_complete());
        assert!(go(&mut class, PlayerId(2)) && class.is_complete());
    }
}

#[test]
fn the_last_round_can_be_reopened_after_the_end_and_then_waits_for_the_host() {
    let mut class = class(json!({"rounds": 1}), 2);
    assert_eq!(class.reopen(), Err(Refusal::RoundNotClosed));
    play(&mut class, Rule::CLASSIC, &[30]);
    assert_eq!(class.header().outcome, Outcome::Finished);
    class.reopen().unwrap();
    assert_eq!(class.take_back(), Err(Refusal::CannotTakeBack));
    assert_eq!(pick(&mut class, 1, 5), Err(Refusal::AlreadyPicked { pick: guess(30) }));
    pick(&mut class, 2, 60).unwrap();
    assert!(!class.is_complete());
    close(&mut class);
    let [summary] = class.trend(None)[..] else { panic!("not one round") };
    assert_eq!((summary.average, summary.reopened), (Some(45.0), true));
    assert_eq!(class.header().outcome, Outcome::Finished);
}

#[test]
fn a_round_that_is_taken_back_or_ended_empty_leaves_nothing() {
    let mut class = class(json!({"reasons": true}), 2);
    play(&mut class, Rule::CLASSIC, &[1, 2]);
    open(&mut class);
    pick(&mut class, 1, 5).unwrap();
    class.give_reason(PlayerId(1), 2, "why").unwrap();
    class.take_back().unwrap();
    open(&mut class);
    assert_eq!((class.open_pick_count(), class.reason(2, PlayerId(1))), (0, None));
    class.end(Outcome::Finished, 0, &mut rng());
    assert_eq!((class.header().round(), class.closed_rounds().len()), (1, 1));
}

#[test]
fn a_round_with_a_date_takes_picks_until_then_and_waits_for_the_host() {
    let mut class = class(json!({"until_ms": 100}), 1);
    class.pick(PlayerId(1), 1, guess(5), 99).unwrap();
    assert!(!class.is_complete());
    join(&mut class, 2, "").unwrap();
    assert_eq!(class.pick(PlayerId(2), 1, guess(5), 100), Err(Refusal::PicksClosed));
    assert_eq!((class.take_back(), class.trend(None)), (Err(Refusal::CannotTakeBack), vec![]));
    class.set_date(200, 150).unwrap();
    class.pick(PlayerId(2), 1, guess(5), 150).unwrap();
    close(&mut class);
    assert_eq!(class.set_date(300, 150), Err(Refusal::NoDate));
    open(&mut class);
    class.pick(PlayerId(1), 2, guess(5), 1000).unwrap();
}
