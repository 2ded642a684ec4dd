use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueEnum, value_parser};
use client::ServerOption;
use client::bots::{self, Game, Settings};
use core_rules::GameName;
use core_rules::bot::Strategy;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Strategies:
  tictactoe: casual (the default; can be beaten), perfect (never loses), random
  twothirds: adaptive (the default; reacts to the last round), level-K, random

Examples:
  gamebot --games 5                           Be your tic-tac-toe partner
  gamebot twothirds --count 3                 Join you in the default 2/3 game
  gamebot twothirds --count 30 --join econ    Fill a class";

/// Computer players for a Parlor server.
#[derive(Parser)]
#[command(name = "gamebot", version, after_help = EXAMPLES)]
struct Options {
    /// The game to play [default: tictactoe, or twothirds with --join]
    #[arg(ignore_case = true)]
    game: Option<Kind>,

    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    count: u16,

    /// How many games each plays
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    games: u32,

    /// The 2/3 game or class to join [default: the fullest open default game]
    #[arg(long, value_name = "GAME")]
    join: Option<GameName>,

    /// The tic-tac-toe room to play in [default: with whoever comes]
    #[arg(long)]
    room: Option<GameName>,

    /// How they play; see below
    #[arg(long, value_name = "S")]
    strategy: Option<Strategy>,

    /// Makes their choices the same every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    server: ServerOption,
}

#[derive(Clone, ValueEnum)]
enum Kind {
    Tictactoe,
    Twothirds,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let game = match (options.game, options.join, options.room) {
        (None | Some(Kind::Tictactoe), None, room) => Game::TicTacToe(room),
        (None | Some(Kind::Twothirds), name, None) => Game::TwoThirds(name),
        _ => misuse("--join is for twothirds, and --room is for tictactoe"),
    };
    let suits = |strategy: Strategy| match game {
        Game::TicTacToe(_) => strategy.plays_tictactoe(),
        Game::TwoThirds(_) => strategy.plays_twothirds(),
    };
    if !options.strategy.is_none_or(suits) {
        misuse("that strategy is for the other game");
    }
    let settings = Settings {
        game,
        count: options.count.into(),
        games: options.games,
        strategy: options.strategy,
        seed: options.seed.unwrap_or_else(rand::random),
    };
    client::exit_code("gamebot", bots::run(&settings, &options.server))
}

fn misuse(why: &str) -> ! {
    Options::command().error(ErrorKind::ArgumentConflict, why).exit()
}
