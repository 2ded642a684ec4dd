//! What a typed line means.

use core_rules::limits::{MAX_CHAT_CHARS, MAX_REASON_CHARS};
use core_rules::twothirds::{Fraction, Statistic};
use core_rules::{Refusal, number};

#[derive(Debug, PartialEq)]
pub enum Command {
    /// A move, a pick or a place in a list, as it was typed. Only the view knows if `1,3` is two
    /// numbers or one.
    Numbers(String),
    YesNo(bool),
    Join(Option<String>),
    Create(String),
    Watch(String),
    TicTacToe(Option<String>),
    Ready,
    Again,
    Bot {
        count: Option<i64>,
        strategy: Option<String>,
    },
    Say {
        to: Option<String>,
        text: String,
    },
    /// Which of the table's links, from 1.
    Link(usize),
    List,
    Top,
    Ticket,
    Leave,
    Help,
    Quit,

    Reason(String),
    /// With no text, shows the answer that was given.
    Answer(Option<String>),

    Next {
        fraction: Option<Fraction>,
        statistic: Option<Statistic>,
    },
    Close,
    End,
    Show,
    Missing,
    Remove(Selection),
    Lock(bool),
    /// With neither `on` nor `off`, shows the latest chat.
    Chat(Option<bool>),
    Names(bool),
}

/// Students, as a host names them.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// Each is `alice`, `alice#7` or `#7`.
    Named(Vec<String>),
    /// Those who joined from one address, by its number in the host's list.
    Address(u32),
}

#[derive(Debug, PartialEq)]
pub enum Mistake {
    Blank,
    /// Neither numbers nor a command. Holds the command that may have been meant.
    Unreadable(Option<&'static str>),
    Usage(&'static str),
    TooLong(Refusal),
}

#[rustfmt::skip]
const WORDS: [&str; 31] = [
    "join", "create", "watch", "ready", "guess", "say", "tell", "list", "top", "ticket", "leave",
    "help", "quit", "next", "close", "yes", "no", "tictactoe", "again", "bot", "link", "end",
    "show", "missing", "remove", "lock", "unlock", "chat", "names", "reason", "answer",
];

pub fn parse(line: &str) -> Result<Command, Mistake> {
    let (word, rest) = split_word(line.trim().trim_start_matches('/'));
    let word = word.to_lowercase();
    let name = if rest.is_empty() { None } else { Some(unquote(rest)) };
    match word.as_str() {
        "" => Err(Mistake::Blank),
        "help" | "?" => Ok(Command::Help),
        "join" => Ok(Command::Join(name)),
        "tictactoe" | "tic-tac-toe" => Ok(Command::TicTacToe(name)),
        "create" => {
            name.map(Command::Create).ok_or(Mistake::Usage("Give the game a name: create GAME"))
        }
        "watch" => name.map(Command::Watch).ok_or(Mistake::Usage("Say which game: watch GAME")),
        "guess" if is_numeric(rest) => Ok(Command::Numbers(rest.into())),
        "guess" => Err(Mistake::Usage("Give a number from 0 to 100: guess N")),
        "say" => say(None, rest, "Give the message: say TEXT"),
        "tell" => {
            let (to, text) = split_word(rest);
            let to = short(to.trim_end_matches([':', ',']));
            say(Some(to), text, "Give the player and the message: tell PLAYER TEXT")
        }
        "reason" if rest.chars().count() > MAX_REASON_CHARS => {
            Err(Mistake::TooLong(Refusal::ReasonTooLong { max: MAX_REASON_CHARS }))
        }
        "reason" if rest.is_empty() => Err(Mistake::Usage("Say why you picked that: reason TEXT")),
        "reason" => Ok(Command::Reason(rest.into())),
        "answer" => Ok(Command::Answer((!rest.is_empty()).then(|| short(rest)))),
        "bot" | "bots" => bot(rest),
        "link" if rest.is_empty() => Ok(Command::Link(1)),
        "link" => position(rest).map(Command::Link).ok_or(Mistake::Usage("Type link, or link N.")),
        "next" => next(rest),
        "remove" => remove(rest).map(Command::Remove),
        "chat" if rest.is_empty() => Ok(Command::Chat(None)),
        "chat" => switch(rest)
            .map(|on| Command::Chat(Some(on)))
            .ok_or(Mistake::Usage("To chat, type say TEXT. A host can type chat on, or chat off.")),
        "names" => {
            switch(rest).map(Command::Names).ok_or(Mistake::Usage("Type names on, or names off."))
        }
        _ if is_numeric(line) => Ok(Command::Numbers(line.trim().into())),
        // A sentence that starts with a command is none: "quit stalling" must not quit.
        _ => single_word(&word)
            .filter(|_| rest.is_empty())
            .ok_or_else(|| Mistake::Unreadable(nearest(&word))),
    }
}

/// Whether half-typed text is meant for the prompt, as opposed to being a command that can wait.
pub fn is_for_prompt(text: &str) -> bool {
    let word = split_word(text.trim().trim_start_matches('/')).0.to_lowercase();
    !word.starts_with(char::is_alphabetic)
        || ["guess", "yes", "no"].iter().any(|known| known.starts_with(&word))
}

/// Whole numbers, with spaces, commas and brackets between them, from any keyboard.
pub fn whole_numbers(text: &str) -> Option<Vec<i64>> {
    let text = number::ascii_digits(text).replace(|c| "()[],;（），،".contains(c), " ");
    text.split_whitespace().map(|word| word.parse().ok()).collect()
}

/// A place in a list, from 1.
pub fn position(text: &str) -> Option<usize> {
    match whole_numbers(text)?[..] {
        [number] if number > 0 => number.try_into().ok(),
        _ => None,
    }
}

fn single_word(word: &str) -> Option<Command> {
    Some(match word {
        "ready" => Command::Ready,
        "again" => Command::Again,
        "list" => Command::List,
        "top" => Command::Top,
        "ticket" => Command::Ticket,
        "leave" => Command::Leave,
        "quit" | "exit" => Command::Quit,
        "close" => Command::Close,
        "end" => Command::End,
        "show" => Command::Show,
        "missing" => Command::Missing,
        "lock" => Command::Lock(true),
        "unlock" => Command::Lock(false),
        "yes" | "y" => Command::YesNo(true),
        "no" | "n" => Command::YesNo(false),
        _ => return None,
    })
}

fn say(to: Option<String>, text: &str, usage: &'static str) -> Result<Command, Mistake> {
    match text.chars().count() {
        0 => Err(Mistake::Usage(usage)),
        1..=MAX_CHAT_CHARS => Ok(Command::Say { to, text: text.into() }),
        _ => Err(Mistake::TooLong(Refusal::ChatTooLong { max: MAX_CHAT_CHARS })),
    }
}

fn bot(words: &str) -> Result<Command, Mistake> {
    let mut count = None;
    let mut strategy = None;
    for word in words.split_whitespace() {
        match whole_numbers(word).as_deref() {
            Some(&[number]) if count.is_none() => count = Some(number),
            None if strategy.is_none() => strategy = Some(short(word)),
            _ => return Err(Mistake::Usage("Type bot, with a count or a strategy if you like.")),
        }
    }
    Ok(Command::Bot { count, strategy })
}

fn next(words: &str) -> Result<Command, Mistake> {
    const USAGE: &str = "After next can come a fraction above 0 and up to 2, and mean, median or \
                         maximum. For example: next 1/2 median";
    let mut fraction = None;
    let mut statistic = None;
    for word in words.to_lowercase().split_whitespace() {
        match (word.parse(), word.parse()) {
            (Ok(typed), _) if fraction.is_none() => fraction = Some(typed),
            (_, Ok(typed)) if statistic.is_none() => statistic = Some(typed),
            _ if word == "of" || word == "the" => {}
            _ => return Err(Mistake::Usage(USAGE)),
        }
    }
    Ok(Command::Next { fraction, statistic })
}

fn remove(words: &str) -> Result<Selection, Mistake> {
    let (first, rest) = split_word(words);
    if first.eq_ignore_ascii_case("address")
        && let Some(number) = position(rest).and_then(|number| number.try_into().ok())
    {
        return Ok(Selection::Address(number));
    }
    let names: Vec<_> = words.replace(',', " ").split_whitespace().map(short).collect();
    if names.is_empty() {
        return Err(Mistake::Usage("Say whom: remove alice #12, or remove address 1. See list."));
    }
    Ok(Selection::Named(names))
}

fn switch(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "on" => Some(true),
        "off" => Some(false),
        _ => None,
    }
}

fn is_numeric(text: &str) -> bool {
    text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)
}

fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Keeps a pasted page from making a line so long that the server would hang up. What is left is
/// still too long for a name or an answer, and is refused as that.
pub fn short(text: &str) -> String {
    text.chars().take(150).collect()
}

fn unquote(name: &str) -> String {
    let inner = name.strip_circumfix('"', '"');
    short(inner.filter(|inner| !inner.contains('"')).unwrap_or(name))
}

fn nearest(word: &str) -> Option<&'static str> {
    let word = short(word);
    let distance = |known: &&str| {
        if known.starts_with(&word) { 0 } else { strsim::damerau_levenshtein(&word, known) }
    };
    let nearest = WORDS.into_iter().min_by_key(distance)?;
    (distance(&nearest) <= nearest.len().div_ceil(4)).then_some(nearest)
}

#[cfg(test)]
mod tests;
