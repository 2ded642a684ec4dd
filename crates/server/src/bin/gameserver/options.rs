use anyhow::{Context, Result};
use clap::{Parser, Subcommand, value_parser};
use core_rules::wire::PORT;
use server::PublicUrl;
use std::net::IpAddr;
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
  gameserver backup parlor-copy.db  Copy the records";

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

    /// Address to listen on; 0.0.0.0 is every IPv4 address
    #[arg(long, value_name = "ADDRESS", default_value = "0.0.0.0")]
    pub bind: IpAddr,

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
    },
    /// Copy the database into a new file; safe while the server runs
    Backup {
        /// Where to put the copy
        file: PathBuf,
    },
}

impl Options {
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
    let allowed = Duration::from_millis(1)..=Duration::from_secs(24 * 60 * 60);
    let duration = humantime::parse_duration(&format!("{text}{unit}")).ok();
    duration
        .filter(|duration| allowed.contains(duration))
        .ok_or("give a duration from 1ms to 24h, such as 15s, 500ms or 2m")
}
