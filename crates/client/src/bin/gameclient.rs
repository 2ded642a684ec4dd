use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use client::ServerOption;
use client::play::{self, ClassPlan, Identity, Plan};
use core_rules::limits::{MAX_QUESTION_CHARS, MAX_ROUNDS};
use core_rules::twothirds::{Fraction, Rule, Statistic};
use core_rules::{GameName, Nickname, Refusal, Text, Ticket};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  gameclient                          Find the server and play tic-tac-toe
  gameclient --name alice             The same, with wins on the leaderboard
  gameclient tictactoe --room den     Play the friend who names the same room
  gameclient twothirds                Play Guess 2/3 of the Average
  gameclient twothirds --join econ    Take part in a class
  gameclient host econ --rounds 3     Run the 2/3 game with a class
  gameclient --server 192.168.1.20    Use this server";

/// Plays tic-tac-toe and Guess 2/3 of the Average on a Parlor server.
#[derive(Parser)]
#[command(name = "gameclient", version, after_help = EXAMPLES)]
struct Options {
    #[command(subcommand)]
    game: Option<Game>,

    /// The same as --server
    #[arg(value_name = "HOST[:PORT]", global = true)]
    host: Option<String>,

    #[command(flatten)]
    server: ServerOption,

    /// Play under this nickname, with its saved ticket if there is one
    #[arg(long, value_name = "NICKNAME", global = true, value_parser = nickname)]
    name: Option<Nickname>,

    /// Play with this ticket
    #[arg(long, global = true, conflicts_with = "name")]
    ticket: Option<Ticket>,

    /// Short for tictactoe --room
    #[arg(long, conflicts_with = "join")]
    room: Option<GameName>,

    /// Short for twothirds --join
    #[arg(long, value_name = "GAME")]
    join: Option<GameName>,
}

#[derive(Subcommand)]
enum Game {
    /// Play tic-tac-toe (the default)
    Tictactoe {
        /// Play whoever names the same room
        #[arg(long)]
        room: Option<GameName>,
    },
    /// Play Guess 2/3 of the Average, in a small game or a class
    Twothirds {
        /// Go straight into this game or class
        #[arg(long, value_name = "GAME")]
        join: Option<GameName>,
    },
    /// Open a class game, and keep its CSV and workbook in this folder
    Host {
        /// The name that students will join
        game: GameName,
        /// How many rounds, from 1 to 50, or `open` to go on until you end the class
        #[arg(long, value_name = "N", default_value = "5", value_parser = rounds)]
        rounds: Rounds,
        /// The share of the statistic to aim at, above 0 and up to 2
        #[arg(long, default_value = "2/3")]
        fraction: Fraction,
        /// What the target is a share of: mean, median or maximum
        #[arg(long, default_value = "mean")]
        statistic: Statistic,
        /// What each student must answer to join, such as "Student number"
        #[arg(long, value_name = "QUESTION", value_parser = question)]
        ask: Option<Text>,
    },
}

/// `None` is open.
#[derive(Clone)]
struct Rounds(Option<u32>);

fn main() -> ExitCode {
    let options = Options::parse();
    if let Some(why) = options.host.as_deref().and_then(|word| not_a_host(word, &options.game)) {
        misuse(&why);
    }
    let server = ServerOption { server: options.host.or(options.server.server) };
    let identity = options.ticket.map(Identity::Ticket).or(options.name.map(Identity::Nickname));
    let plan = match options.game {
        None if options.join.is_some() => Plan::TwoThirds { join: options.join },
        None => Plan::TicTacToe { room: options.room },
        Some(_) if options.room.is_some() || options.join.is_some() => {
            misuse("put --room after tictactoe, and --join after twothirds")
        }
        Some(Game::Tictactoe { room }) => Plan::TicTacToe { room },
        Some(Game::Twothirds { join }) => Plan::TwoThirds { join },
        Some(Game::Host { game, rounds, fraction, statistic, ask }) => {
            let rule = Rule { fraction, statistic };
            Plan::Host(ClassPlan { name: game, rounds: rounds.0, rule, ask })
        }
    };
    client::exit_code("gameclient", play::run(&server, plan, identity))
}

fn misuse(why: &str) -> ! {
    Options::command().error(ErrorKind::InvalidValue, why).exit()
}

fn nickname(typed: &str) -> Result<Nickname, String> {
    typed.parse().map_err(|refusal: Refusal| match &refusal {
        Refusal::BadNickname { suggestion: Some(name), .. } => {
            format!("{refusal} Try --name {name}")
        }
        _ => refusal.to_string(),
    })
}

fn rounds(typed: &str) -> Result<Rounds, String> {
    match typed.parse() {
        Ok(count @ 1..=MAX_ROUNDS) => Ok(Rounds(Some(count))),
        _ if typed.eq_ignore_ascii_case("open") => Ok(Rounds(None)),
        _ => Err(format!("give a number from 1 to {MAX_ROUNDS}, or open")),
    }
}

fn question(typed: &str) -> Result<Text, String> {
    let question =
        Text::optional(typed, MAX_QUESTION_CHARS, |max| Refusal::QuestionTooLong { max });
    question.map_err(|refusal| refusal.to_string())?.ok_or_else(|| "the question is blank".into())
}

/// Any stray word on the command line lands in the place of the host's name.
fn not_a_host(word: &str, game: &Option<Game>) -> Option<String> {
    if let Some(Game::Host { game, .. }) = game {
        return Some(format!(
            "put a name with spaces in quotes, as in \"{game} {word}\"; give a server with --server"
        ));
    }
    let is_near = |game: &&str| strsim::damerau_levenshtein(&word.to_lowercase(), game) <= 2;
    let meant = if word == "2/3" {
        "twothirds"
    } else {
        ["twothirds", "tictactoe"].into_iter().find(is_near)?
    };
    Some(format!("there is no game '{word}'. Did you mean {meant}?"))
}
