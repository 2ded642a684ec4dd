mod banner;
mod commands;
mod host_link;
mod operator;
mod options;
mod serve;
mod signals;
#[cfg(windows)]
mod windows;

use anyhow::Result;
use clap::Parser;
use options::Options;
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
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    let done = commands::run(command, options, &mut out);
    out.flush()?;
    done
}

/// The reader of `gameserver export | head` has had all it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
