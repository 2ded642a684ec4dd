use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand, value_parser};
use core_rules::class::Answer;
use core_rules::wire::PORT;
use server::PublicUrl;
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
A duration is 15s, 500ms, 2m, or a bare number of seconds.

Examples:
  gameserver                        Serve the LAN on port 13337, and the page on 13338
  gameserver --round-time 1m        Give 2/3 players longer to pick
  gameserver stats                  Show totals, leaderboards and recent games
  gameserver replay 12              Show game 12, move by move
  gameserver export > games.csv     Save every pick and move for a spreadsheet
  gameserver backup parlor-copy.db  Copy the records
  gameserver credit canvas.csv --game 3 5 > import.csv
                                    Give credit for classes 3 and 5
  gameserver erase --answer 00123   Erase a student from every class";

/// Hosts tic-tac-toe and Guess 2/3 of the Average on a LAN.
#[derive(Parser)]
#[command(name = "gameserver", version, after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// TCP port; 0 picks a free one
    #[arg(long, default_value_t = PORT)]
    pub port: u16,

    /// TCP port of the web page [default: the port above plus one]
    #[arg(long, value_name = "PORT")]
    web_port: Option<u16>,

    /// Where a proxy or tunnel on this machine serves the page, such as https://parlor.example.org
    #[arg(long, value_name = "URL")]
    pub public_url: Option<PublicUrl>,

    /// Address to listen on [default: 0.0.0.0, every IPv4 address; with --public-url, 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,

    /// Folder for the records [default: `parlor` in your data folder]
    #[arg(long, value_name = "FOLDER", global = true)]
    data_dir: Option<PathBuf>,

    /// Threads that serve connections [default: half the cores, from 1 to 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub workers: Option<u16>,

    /// Time for a tic-tac-toe move
    #[arg(long, value_name = "DURATION", default_value = "15s", value_parser = duration)]
    pub move_time: Duration,

    /// Time for a 2/3 round
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = duration)]
    pub round_time: Duration,

    /// Time until a 2/3 game with two or more players starts by itself
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = duration)]
    pub start_wait: Duration,

    /// Time between pings; the silence limit and a seat's grace are three times this
    #[arg(long, value_name = "DURATION", default_value = "5s", value_parser = duration)]
    pub heartbeat: Duration,

    /// Most players connected at once, as far as the open-file limit allows
    #[arg(long, value_name = "N", default_value_t = 16_384)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_connections: u32,

    /// Do not report who comes and goes, or how games end
    #[arg(long)]
    pub quiet: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show totals, leaderboards and recent games
    Stats,
    /// Show one game, move by move
    Replay {
        /// The game's ID
        id: u64,
    },
    /// Write CSV to standard output, with a row for each pick or move
    Export {
        /// Only this game
        #[arg(long, value_name = "ID")]
        game: Option<u64>,
        /// Write a class's workbook into this new file instead
        #[arg(long, value_name = "FILE", requires = "game")]
        xlsx: Option<PathBuf>,
        /// Leave out nicknames, answers and reasons
        #[arg(long)]
        anonymous: bool,
    },
    /// Write a gradebook to standard output as CSV, with how many classes each student picked in
    Credit {
        /// What your gradebook exports, or your own sheet: CSV, xlsx or ods
        file: PathBuf,
        /// The classes that count
        #[arg(long, value_name = "ID", required = true, num_args = 1.., value_delimiter = ',')]
        game: Vec<u64>,
        /// The column that has the students' answers [default: the one that matches]
        #[arg(long, value_name = "HEADING or NUMBER")]
        column: Option<String>,
    },
    /// Copy the database into a new file; safe while the server runs
    Backup {
        /// Where to put the copy
        file: PathBuf,
    },
    /// Delete a class, with its students and their picks
    Delete {
        /// The class's game ID
        id: u64,
        /// Do not ask first
        #[arg(long)]
        yes: bool,
    },
    /// Erase a student's name, answer and reasons; their picks stay
    Erase {
        #[command(flatten)]
        student: Student,
        /// Only in this class
        #[arg(long, value_name = "ID")]
        game: Option<u64>,
        /// Do not ask first
        #[arg(long)]
        yes: bool,
    },
    /// Print a link that lets one teacher open classes on the running server
    Invite,
    /// Lift the running server's limit on newcomers for two minutes
    LetIn,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Student {
    /// The student's answer to the host's question
    #[arg(long, value_name = "TEXT")]
    pub answer: Option<Answer>,
    /// Their nickname
    #[arg(long, value_name = "NAME")]
    pub nickname: Option<String>,
    /// Their player ID, as in an export
    #[arg(long, value_name = "ID")]
    pub player: Option<u64>,
}

impl Options {
    /// Behind a proxy, the proxy is the only way in.
    pub fn bind(&self) -> IpAddr {
        let is_public = self.public_url.is_some();
        let usual = if is_public { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
        self.bind.unwrap_or(usual.into())
    }

    pub fn web_port(&self) -> u16 {
        let usual = if self.port == 0 { 0 } else { self.port.wrapping_add(1) };
        self.web_port.unwrap_or(usual)
    }

    pub fn data_dir(&self) -> Result<PathBuf> {
        let usual = || dirs::data_local_dir().map(|folder| folder.join("parlor"));
        self.data_dir
            .clone()
            .or_else(usual)
            .context("this user has no data folder. Give one with --data-dir.")
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_lowercase();
    let unit = if text.ends_with(|c: char| c.is_ascii_digit()) { "s" } else { "" };
    let allowed = Duration::from_millis(1)..=Duration::from_hours(24);
    let duration = humantime::parse_duration(&format!("{text}{unit}")).ok();
    duration
        .filter(|duration| allowed.contains(duration))
        .ok_or("give a duration from 1ms to 24h, such as 15s, 500ms or 2m")
}
