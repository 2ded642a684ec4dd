//! The command line: arguments in, one line and an exit status out.

use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::process::ExitCode;
use std::time::Duration;

use lexopt::prelude::*;

const BAD_HOSTNAME: &str = "Bad hostname";
const VERSION: &str = concat!("yapp ", env!("CARGO_PKG_VERSION"));
const HELP: &str = "\
Send one ICMP echo request and print one line of answer.

Usage: yapp [-W SECONDS] X.X.X.X

Options:
  -W SECONDS     Time to wait for the reply; may be a fraction [default: 3]
  -h, --help     Print help
  -V, --version  Print version

Examples:
  yapp 127.0.0.1             Ping this machine
  yapp -W 0.2 192.168.1.20   Give up after 200 ms

Exit status: 0 for a reply, 1 for none, 2 if the request could not be made.";

fn main() -> ExitCode {
    let Ok((line, status)) = run().map_err(complain) else { return ExitCode::from(2) };
    // If nobody reads the line, the status still carries the answer.
    let _ = writeln!(io::stdout(), "{line}");
    ExitCode::from(status)
}

fn complain(error: lexopt::Error) {
    let _ = writeln!(io::stderr(), "yapp: {error}");
}

/// The text for standard output, and the exit status.
fn run() -> Result<(String, u8), lexopt::Error> {
    let (mut target, mut wait) = (None, Duration::from_secs(3));
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('W') => wait = parser.value()?.parse_with(seconds)?,
            Short('h') | Long("help") => return Ok((HELP.into(), 0)),
            Short('V') | Long("version") => return Ok((VERSION.into(), 0)),
            Value(text) if target.is_none() => target = Some(text.parse().ok()),
            Value(_) => return Err("expected one address; try 'yapp --help'".into()),
            // An unknown option cannot be told from a bad address such as `-1.2.3.4`.
            _ => {
                complain(argument.unexpected());
                return Ok((BAD_HOSTNAME.into(), 2));
            }
        }
    }
    let target = match target.ok_or("expected an address; try 'yapp --help'")? {
        // The kernel takes 0.0.0.0 to mean this machine, and the reply comes from 127.0.0.1.
        Some(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST,
        Some(target) => target,
        None => return Ok((BAD_HOSTNAME.into(), 2)),
    };
    Ok(match yapp::ping::ping(target, wait)? {
        Some(rtt) => (format!("Reply from {target}. RTT = {:.3} ms", rtt.as_secs_f64() * 1e3), 0),
        // Scripts match on this spelling.
        None => ("Request timed out or host unreacheable".into(), 1),
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let wait = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    wait.filter(|wait| !wait.is_zero()).ok_or("-W takes a positive number of seconds")
}
