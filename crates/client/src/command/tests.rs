use super::*;
use core_rules::limits::MAX_REQUEST_BYTES;
use core_rules::wire::{self, ClientMessage};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use std::assert_matches;

#[test]
fn numbers_are_read_as_people_type_them() {
    for line in ["1 3", "1,3", "(1, 3)", " [1;3]\r", "１，３", "١ ٣", "১ ৩", "guess 1 3"] {
        let Ok(Command::Numbers(typed)) = parse(line) else { panic!("{line}") };
        assert_eq!(whole_numbers(&typed), Some(vec![1, 3]), "{line}");
    }
    assert_eq!(parse("/GUESS  33.0"), Ok(Command::Numbers("33.0".into())));
    for line in ["1e2", "()", "1 a"] {
        assert_eq!(parse(line), Err(Mistake::Unreadable(None)), "{line}");
    }
}

#[test]
fn a_hosts_commands_take_their_words_in_any_order() {
    let fraction = Some("1/2".parse().unwrap());
    for line in ["next 1/2 median", "NEXT Median 0.5", "next 1/2 of the median"] {
        assert_eq!(parse(line), Ok(Command::Next { fraction, statistic: Some(Statistic::Median) }));
    }
    for line in ["next 3", "next 1/2 1/3", "next mode", "remove", "names", "bot 1 2"] {
        assert_matches!(parse(line), Err(Mistake::Usage(_)), "{line}");
    }
    assert_eq!(parse("remove Address 2"), Ok(Command::Remove(Selection::Address(2))));
    let names = vec!["address".into(), "#7".into(), "al#9".into()];
    assert_eq!(parse("remove address #7,al#9"), Ok(Command::Remove(Selection::Named(names))));
    assert_eq!(
        parse("bot level-2 30"),
        Ok(Command::Bot { count: Some(30), strategy: Some("level-2".into()) })
    );
}

#[test]
fn commands_take_any_case_and_keep_their_texts() {
    assert_eq!(parse("/JOIN"), Ok(Command::Join(None)));
    assert_eq!(parse("Create  \"Econ 101\" "), Ok(Command::Create("Econ 101".into())));
    assert_eq!(
        parse("tell Bob#2: Hi  There"),
        Ok(Command::Say { to: Some("Bob#2".into()), text: "Hi  There".into() })
    );
    assert_eq!((parse("Y"), parse("No")), (Ok(Command::YesNo(true)), Ok(Command::YesNo(false))));
    assert_matches!(parse("tell bob"), Err(Mistake::Usage(_)));
    assert_matches!(parse("quit stalling"), Err(Mistake::Unreadable(_)));
}

#[test]
fn a_mistyped_command_suggests_the_right_one() {
    for (typed, meant) in
        [("jion", Some("join")), ("redy", Some("ready")), ("lis", Some("list")), ("banana", None)]
    {
        assert_eq!(parse(typed), Err(Mistake::Unreadable(meant)));
    }
}

#[test]
fn no_line_panics_and_case_slash_and_spaces_never_matter() {
    let mut rng = SmallRng::seed_from_u64(3);
    let long = "𐐀".repeat(499);
    let pieces =
        [" ", "\t", ",", "(", "\"", "/", "-", "7", "13", "é", "İ", "\x1b", "\u{202E}", "٣", &long];
    for _ in 0..20_000 {
        let word = *WORDS.choose(&mut rng).unwrap();
        let rest: String =
            (0..rng.random_range(0..6)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        let _ = (parse(&rest), is_for_prompt(&rest));
        let command = parse(&format!("{word} {rest}"));
        assert_eq!(command, parse(&format!("  /{}  {rest} \r", word.to_uppercase())));
        let request = match command {
            Ok(Command::Say { to, text }) => ClientMessage::Say { text, to },
            Ok(Command::Create(name) | Command::Watch(name)) => ClientMessage::Create { name },
            Ok(Command::Reason(text) | Command::Answer(Some(text))) => {
                ClientMessage::Reason { round: 1, text }
            }
            _ => continue,
        };
        assert!(wire::encode(&request).len() <= MAX_REQUEST_BYTES);
    }
}
