//! Why a request changed nothing. Each cause has a code for programs, figures for any language,
//! and a sentence in English.

use crate::twothirds::Guess;
use crate::wire::Column;
use crate::{GameName, Nickname, Text};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Makes [`Code`] and [`Refusal`] of one table, so that no cause can lack a code or a sentence.
macro_rules! refusals {
    ($($code:ident { $($cause:ident $({ $($figure:ident: $type:ty),* })? => $english:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "snake_case")]
        pub enum Code {
            $($code,)*
            /// A code from a later server. Its message can still be shown.
            #[serde(other)]
            Unknown,
        }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "cause", rename_all = "snake_case")]
        pub enum Refusal {
            $($($cause $({ $($figure: $type),* })?,)*)*
        }

        impl Refusal {
            pub fn code(&self) -> Code {
                match self {
                    $($(Self::$cause { .. } => Code::$code,)*)*
                }
            }
        }

        impl fmt::Display for Refusal {
            #[allow(unused_variables, reason = "some figures are for programs alone")]
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    $($(Self::$cause $({ $($figure),* })? => write!(f, $english),)*)*
                }
            }
        }
    };
}

refusals! {
    BadRequest {
        NotJson => "A message is one JSON object on one line, in UTF-8.",
        Unreadable { detail: Text } => "Unreadable message: {detail}.",
        RequestTooLong { max: usize } => "A message has at most {max} bytes.",
        TlsTooLate => "TLS is begun once, on plain lines, before hello.",
        SecondHello => "You have already said hello.",
        NicknameAndTicket => "Send a nickname or a ticket, not both.",
        NothingToSay => "There is nothing to say in that message.",
        NoValue => "A guess needs a value.",
    }
    NotIdentified {
        NotIdentified => "Send hello first.",
    }
    BadNickname {
        BadNickname { max: usize, suggestion: Option<Nickname> } =>
            "A nickname is 1 to {max} letters or digits, with no spaces.",
    }
    BadTicket {
        PartOfTicket => "That is not a whole ticket. One reads ID-NICKNAME-SECRET.",
        UnknownTicket => "This server does not know that ticket.",
    }
    Replaced {
        Replaced => "Another connection has taken over.",
    }
    TicketRequired {
        TicketRequired => "This game is for players with a nickname.",
    }
    NotAllowed {
        MayNotHost => "A class can be opened only on the server's own machine, with a ticket that \
                       has hosted before, or after an invitation from whoever runs the server.",
        OnlyOperator => "Only whoever runs the server can do that.",
        BadKey => "That link has been used, or is too old. Ask for a new one.",
        GamesOff => "This server is only for classes. Its games and chat are off.",
    }
    AlreadyInGame {
        AlreadyInGame => "You are already in a game. Leave it first.",
    }
    NotInGame {
        NotInGame => "You are not in a game.",
        OtherKindOfGame => "That is for another kind of game than the one you are in.",
        NoPartnerYet => "You are still waiting for a partner.",
        NothingToPlayAgain => "There is no 2/3 game to play again.",
        ClassHasEnded => "The class has ended.",
    }
    NoSuchGame {
        NoSuchGame => "There is no game of that name.",
        NoSuchClass => "There is no record of that class.",
    }
    BadName {
        BadName { max: usize } => "A game's name is 1 to {max} printable characters.",
        NameOfDots => "A browser would drop that name from its link.",
    }
    NameTaken {
        NameTaken { name: GameName } => "There is already a game called {name}.",
        NameReserved { name: GameName } => "The name {name} is reserved for the default games.",
    }
    GameLocked {
        RoomFull => "That room has its two players, so it can be watched but not joined.",
        TooLateToJoin { name: GameName } => "{name} has started, so it can be watched but not joined.",
        AlreadyStarted => "The game has already started.",
        NobodyWaiting => "A computer can only join one who is waiting.",
        ClassLocked => "The host has locked the class.",
        ClassFull { max: usize } => "The class is full: it takes {max} students.",
    }
    NotStarted {
        TooEarlyToWatch { name: GameName } =>
            "{name} has not started, so it can be joined but not watched.",
    }
    OutOfRange {
        OffTheBoard => "That is off the board: rows and columns are 1 to 3.",
        NotWholePick => "Pick a whole number from 0 to 100.",
        NotPick => "Pick a number from 0 to 100.",
        DecimalsOff => "Picks are whole numbers, from 0 to 100.",
        BadFraction => "The fraction must be above 0 and up to 2, such as 2/3 or 0.5.",
        BadStatistic => "The statistic is mean, median or maximum.",
        BadRounds { max: u32 } => "A class has 1 to {max} rounds.",
        BadGroupSize { max: usize } => "A group has 2 to {max} students.",
        BadDate { days: i64 } => "The date must be in the future, and within {days} days.",
        BadStrategy => "The strategies are casual, perfect and random for tic-tac-toe, and adaptive, \
                        random and level-K, such as level-2, for Guess 2/3.",
        OtherGamesStrategy => "That strategy is for the other game.",
        BadBotCount { max: usize } => "Ask for 1 to {max} computer players.",
        NoRoomForBots { free: usize } => "There is room for {free} more.",
        ChatTooLong { max: usize } => "A message has at most {max} characters.",
        QuestionTooLong { max: usize } => "A question has at most {max} characters.",
        AnswerTooLong { max: usize } => "An answer has at most {max} characters.",
        NoteTooLong { max: usize } => "The line for the instructions has at most {max} characters.",
        ReasonTooLong { max: usize } => "A reason has at most {max} characters.",
        TooManyQuotes { max: usize } => "The wall takes {max} reasons. Take one off first.",
        BadOffset => "Start at offset 0, and go on part by part.",
    }
    NotYourTurn {
        NotYourTurn => "It is not your turn.",
        GameIsOver => "The game is over.",
        GameIsNotOver => "The game is not over yet.",
        OtherBoard => "That move was meant for another board.",
        PeopleStillIn => "Rounds can be skipped only when nobody but the computer is left in.",
    }
    CellTaken {
        CellTaken => "That cell is taken.",
    }
    WrongRound {
        NotStartedYet => "The game has not started yet.",
        RoundNotOpen { round: i64 } => "Round {round} is not open.",
        RoundStillOpen { round: u32 } => "Round {round} is still open.",
        RoundNotClosed => "That round has not been closed.",
        NoOpenRound => "No round is open.",
        CannotTakeBack => "Only a round that was just opened can be taken back.",
        PicksClosed => "The time for picks is over.",
        NoDate => "This class is not waiting for a date.",
        PickFirst => "A reason comes after a pick.",
        ReasonChanged => "The student has changed that reason. Read it again.",
    }
    AlreadyGuessed {
        AlreadyPicked { pick: Guess } => "You have picked {pick}, and a pick is final.",
        PickedElsewhere => "You have picked in this round on another device, and a pick is final.",
    }
    NotPlaying {
        OnlyWatching => "You are only watching this game.",
        OnlyStudents => "Only students pick and answer.",
        OnlyHost => "Only the host can do that.",
        OnlyOwner => "Only the host who opened the class can do that.",
        NotInClass => "You were not in that class.",
        ReasonsOff => "This class does not ask for reasons.",
    }
    NoSuchPlayer {
        NobodyOfThatName => "Nobody of that name is connected.",
        SeveralOfThatName { names: Text } => "Several players have that name. Say which: {names}.",
        NoneInClass => "None of those is in the class.",
    }
    AnswerRequired {
        AnswerRequired { question: Text } => "The host asks: {question}",
    }
    AnswerTaken {
        AnswerTaken { question: Text } =>
            "Someone is in the class with that answer. If that is you on another device, close the \
             page there and try again.",
    }
    NotOnList {
        NotOnList { question: Text } =>
            "That is not on the host's list. Check it for a typing mistake, or ask the host.",
    }
    Removed {
        Removed => "The host has removed you from this class.",
    }
    ChatOff {
        ChatOff => "Chat is off in the class, unless the host turns it on.",
        WatchersCannotChat => "Those who watch a class cannot chat.",
        NoPrivateChat => "Nobody in a class has private messages: their screen may be on the wall.",
    }
    BadFile {
        NoFile => "Send the file first.",
        FileTooLarge { megabytes: usize } => "A file has at most {megabytes} MB.",
        NoQuestion => "That needs a class whose students answer a question, such as their number.",
        UnreadableFile => "That file cannot be read. Save it as CSV or xlsx, with no password.",
        EmptyFile => "There are no students in that file.",
        WorkbookTooLarge { megabytes: usize } => "A workbook has at most {megabytes} MB, unpacked.",
        TooManyRows { max: usize } => "A file has at most {max} rows.",
        TooManyCells { max: usize } => "A file has at most {max} cells. Leave out some columns.",
        WhichColumn { columns: Vec<Column> } =>
            "It is unclear which column has what the students answer. Choose one.",
        RoundedNumber { row: usize, value: Text } =>
            "Row {row} has {value}: a spreadsheet has cut that number short. Export the list again, \
             and do not save it from the spreadsheet.",
    }
    RateLimited {
        TooFast => "That is too many, too fast. Wait a moment.",
        RecipientFlooded => "They are being sent more than they can take. Wait a moment.",
        TooManyTickets => "Too many new tickets from your address. Wait a minute.",
        TooManyBots => "Too many computer players from your address. Wait a minute.",
        TooManyPairings => "Too many pairings that were not played from your address. Wait a minute.",
    }
    Unavailable {
        CannotSaveTickets =>
            "The server cannot save new tickets just now. Saved tickets and guests can still play.",
        CannotRead => "The server cannot read its records just now.",
        DiskTooSlow => "The server's disk is not answering. Try again soon.",
        CannotMakeFile { detail: Text } => "The server cannot make that file: {detail}.",
        Fault => "A fault has ended that game.",
    }
}

impl std::error::Error for Refusal {}

/// A refusal as it is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "{ code: Code, message: Text } & Refusal"))]
pub struct Problem {
    pub code: Code,
    pub message: Text,
    /// `None` for a cause from a later server.
    #[serde(flatten)]
    pub refusal: Option<Refusal>,
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self { code: refusal.code(), message: refusal.to_string().into(), refusal: Some(refusal) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Problem {}
