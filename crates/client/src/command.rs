//! What a typed line means.

use core_rules::wire::MAX_CHAT_CHARS;

#[derive(Debug, PartialEq)]
pub enum Command {
    /// A move, a pick or a place in a list: whatever numbers were typed.
    Numbers(Vec<i64>),
    Answer(bool),
    Join(Option<String>),
    Create(String),
    Watch(String),
    Ready,
    Say {
        to: Option<String>,
        text: String,
    },
    List,
    Top,
    Ticket,
    Leave,
    Help,
    Quit,
    Next,
    Close,
}

#[derive(Debug, PartialEq)]
pub enum Mistake {
    Blank,
    /// Neither numbers nor a command. Holds the command that may have been meant.
    Unreadable(Option<&'static str>),
    Usage(&'static str),
}

const WORDS: [&str; 17] = [
    "join", "create", "watch", "ready", "guess", "say", "tell", "list", "top", "ticket", "leave",
    "help", "quit", "next", "close", "yes", "no",
];

pub fn parse(line: &str) -> Result<Command, Mistake> {
    let (word, rest) = split_word(line.trim().trim_start_matches('/'));
    let needs =
        |usage| if rest.is_empty() { Err(Mistake::Usage(usage)) } else { Ok(unquote(rest)) };
    let chat = |to: Option<&str>, text: &str, usage| match text.chars().count() {
        0 => Err(Mistake::Usage(usage)),
        1..=MAX_CHAT_CHARS => Ok(Command::Say { to: to.map(short), text: text.into() }),
        _ => Err(Mistake::Usage("A message has at most 500 characters.")),
    };
    match (word.to_lowercase().as_str(), rest.is_empty()) {
        ("", _) => Err(Mistake::Blank),
        ("join", is_bare) => Ok(Command::Join((!is_bare).then(|| unquote(rest)))),
        ("create", _) => needs("Give the game a name: create GAME").map(Command::Create),
        ("watch", _) => needs("Say which game: watch GAME").map(Command::Watch),
        ("guess", _) => {
            numbers(rest).ok_or(Mistake::Usage("Give a whole number from 0 to 100: guess N"))
        }
        ("say", _) => chat(None, rest, "Give the message: say TEXT"),
        ("tell", _) => {
            let (to, text) = split_word(rest);
            chat(
                Some(to.trim_end_matches([':', ','])),
                text,
                "Give the player and the message: tell PLAYER TEXT",
            )
        }
        // A sentence that starts with one of these is no command: "quit stalling" must not quit.
        ("ready", true) => Ok(Command::Ready),
        ("list", true) => Ok(Command::List),
        ("top", true) => Ok(Command::Top),
        ("ticket", true) => Ok(Command::Ticket),
        ("leave", true) => Ok(Command::Leave),
        ("help" | "?", _) => Ok(Command::Help),
        ("quit" | "exit", true) => Ok(Command::Quit),
        ("next", true) => Ok(Command::Next),
        ("close", true) => Ok(Command::Close),
        ("yes" | "y", true) => Ok(Command::Answer(true)),
        ("no" | "n", true) => Ok(Command::Answer(false)),
        (word, _) => numbers(line).ok_or_else(|| Mistake::Unreadable(nearest(word))),
    }
}

/// Whether half-typed text answers a prompt, as opposed to being a command that can wait.
pub fn is_answer(text: &str) -> bool {
    let word = split_word(text.trim().trim_start_matches('/')).0.to_lowercase();
    !word.starts_with(char::is_alphabetic)
        || ["guess", "yes", "no"].iter().any(|answer| answer.starts_with(&word))
}

fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Keeps a pasted page from making a line so long that the server would hang up. What is left is
/// still too long for a name, and is refused as that.
fn short(name: &str) -> String {
    name.chars().take(100).collect()
}

fn unquote(name: &str) -> String {
    let inner = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    short(inner.filter(|inner| !inner.contains('"')).unwrap_or(name))
}

/// Whole numbers, with spaces, commas and brackets between them, from any common keyboard.
fn numbers(text: &str) -> Option<Command> {
    const ZEROS: [char; 4] = ['０', '٠', '۰', '०'];
    let plain = |c: char| {
        let digit = ZEROS
            .iter()
            .find_map(|&zero| char::from_digit((c as u32).checked_sub(zero as u32)?, 10));
        digit.unwrap_or(if "()[],;（），،".contains(c) { ' ' } else { c })
    };
    let text: String = text.chars().map(plain).collect();
    let numbers: Vec<i64> =
        text.split_whitespace().map(|n| n.parse().ok()).collect::<Option<_>>()?;
    (!numbers.is_empty()).then_some(Command::Numbers(numbers))
}

fn nearest(word: &str) -> Option<&'static str> {
    let word = short(word);
    let distance = |known: &&str| match known.starts_with(&word) {
        true => 0,
        false => strsim::damerau_levenshtein(&word, known),
    };
    WORDS
        .into_iter()
        .min_by_key(distance)
        .filter(|known| distance(known) <= known.len().div_ceil(4))
}

#[cfg(test)]
mod tests {
    use super::*;
    use core_rules::wire::{self, ClientMessage, MAX_REQUEST_BYTES};
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for line in ["1 3", "1,3", "(1, 3)", " [1;3]\r", "１，３", "١ ٣", "guess 1 3"] {
            assert_eq!(parse(line), Ok(Command::Numbers(vec![1, 3])), "{line}");
        }
        assert_eq!(parse("/GUESS  -5"), Ok(Command::Numbers(vec![-5])));
        for line in ["3.5", "1e2", "()", "1 a", "99999999999999999999"] {
            assert_eq!(parse(line), Err(Mistake::Unreadable(None)), "{line}");
        }
    }

    #[test]
    fn commands_take_any_case_and_keep_their_texts() {
        assert_eq!(parse("/JOIN"), Ok(Command::Join(None)));
        assert_eq!(parse("Create  \"Econ 101\" "), Ok(Command::Create("Econ 101".into())));
        assert_eq!(
            parse("tell Bob#2: Hi  There"),
            Ok(Command::Say { to: Some("Bob#2".into()), text: "Hi  There".into() })
        );
        assert_eq!(
            (parse("Y"), parse("No")),
            (Ok(Command::Answer(true)), Ok(Command::Answer(false)))
        );
        assert!(matches!(parse("tell bob"), Err(Mistake::Usage(_))));
        assert!(matches!(parse("quit stalling"), Err(Mistake::Unreadable(_))));
    }

    #[test]
    fn a_mistyped_command_suggests_the_right_one() {
        for (typed, meant) in [
            ("jion", Some("join")),
            ("redy", Some("ready")),
            ("lis", Some("list")),
            ("banana", None),
        ] {
            assert_eq!(parse(typed), Err(Mistake::Unreadable(meant)));
        }
    }

    #[test]
    fn no_line_panics_and_case_slash_and_spaces_never_matter() {
        let mut rng = SmallRng::seed_from_u64(3);
        let long = "𐐀".repeat(499);
        let pieces = [
            " ", "\t", ",", "(", "\"", "/", "-", "7", "13", "é", "İ", "\x1b", "\u{202E}", "٣",
            &long,
        ];
        for _ in 0..20_000 {
            let word = *WORDS.choose(&mut rng).unwrap();
            let rest: String =
                (0..rng.random_range(0..6)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
            let _ = (parse(&rest), is_answer(&rest));
            let command = parse(&format!("{word} {rest}"));
            assert_eq!(command, parse(&format!("  /{}  {rest} \r", word.to_uppercase())));
            let request = match command {
                Ok(Command::Say { to, text }) => ClientMessage::Say { text, to },
                Ok(Command::Create(name) | Command::Watch(name)) => ClientMessage::Create { name },
                _ => continue,
            };
            assert!(wire::encode(&request).len() <= MAX_REQUEST_BYTES);
        }
    }
}
