mod banner;
mod options;
mod serve;
mod signals;
#[cfg(windows)]
mod windows;

use anyhow::Result;
use clap::Parser;
use core_rules::GameId;
use options::{Command, Options};
use server::reports;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Err(error) if !is_closed_pipe(&error) => {
            let _ = writeln!(io::stderr(), "gameserver: {error:#}");
            #[cfg(windows)]
            windows::keep_console_open();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(options: &Options) -> Result<()> {
    let Some(command) = &options.command else { return serve::serve(options) };
    let folder = options.data_dir()?;
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    let done = match command {
        Command::Stats => reports::stats(&folder, &mut out),
        Command::Replay { id } => reports::transcript(&folder, GameId(*id), &mut out),
        Command::Export { game: Some(game), xlsx: Some(file) } => {
            reports::export_workbook(&folder, GameId(*game), file)
        }
        Command::Export { game, .. } => reports::export(&folder, game.map(GameId), &mut out),
        Command::Backup { file } => server::backup(&folder, file)
            .and_then(|()| Ok(writeln!(out, "The records are copied into {}.", file.display())?)),
    };
    out.flush()?;
    done
}

/// The reader of `gameserver export | head` has had all it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
