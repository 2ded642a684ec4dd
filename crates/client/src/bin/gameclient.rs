use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand, value_parser};
use client::ServerOption;
use client::play::{self, Identity, Plan};
use core_rules::class::MAX_ROUNDS;
use core_rules::twothirds::Fraction;
use core_rules::{GameName, Nickname, Ticket};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  gameclient                          Find the server and play tic-tac-toe
  gameclient --name alice             The same, with wins on the leaderboard
  gameclient twothirds                Play Guess 2/3 of the Average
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
    #[arg(long, value_name = "NICKNAME", global = true)]
    name: Option<Nickname>,

    /// Play with this ticket
    #[arg(long, global = true, conflicts_with = "name")]
    ticket: Option<Ticket>,
}

#[derive(Subcommand)]
enum Game {
    /// Play tic-tac-toe (the default)
    Tictactoe,
    /// Play Guess 2/3 of the Average, in a small game or a class
    Twothirds,
    /// Open a class game, and keep its CSV in this folder
    Host {
        /// The name that students will join
        game: GameName,
        /// How many rounds, from 1 to 50
        #[arg(long, value_name = "N", default_value_t = 5)]
        #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_ROUNDS)))]
        rounds: u32,
        /// The share of the average to aim at, above 0 and up to 2
        #[arg(long, default_value = "2/3")]
        fraction: Fraction,
    },
}

fn main() -> ExitCode {
    let options = Options::parse();
    if let Some(why) = options.host.as_deref().and_then(|word| not_a_host(word, &options.game)) {
        Options::command().error(ErrorKind::InvalidValue, why).exit();
    }
    let server = ServerOption { server: options.host.or(options.server.server) };
    let identity = options.ticket.map(Identity::Ticket).or(options.name.map(Identity::Nickname));
    let plan = match options.game {
        None | Some(Game::Tictactoe) => Plan::TicTacToe,
        Some(Game::Twothirds) => Plan::TwoThirds,
        Some(Game::Host { game, rounds, fraction }) => Plan::Host { name: game, rounds, fraction },
    };
    client::exit_code("gameclient", play::run(&server, &plan, identity))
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
