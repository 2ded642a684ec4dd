//! Runs the server as a process: its settings, its start-up lines and its end.

use crate::options::Options;
use crate::signals;
use anyhow::{Context, Result};
use core_rules::wire::PORT;
use server::{Console, Server, Settings, Time, discovery};
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroUsize;
use std::time::Duration;
use std::{io, panic, thread};

/// Files kept back from connections, for the database, the log and the like. Each worker needs
/// two more.
const RESERVED_FILES: usize = 24;
const CONSOLE_PATIENCE: Duration = Duration::from_millis(150);

pub fn serve(options: &Options) -> Result<()> {
    let console = Console::start(options.quiet, io::stdout(), io::stderr())?;
    // The usual hook would block the thread that panicked, under its game's lock, on a stalled
    // console.
    panic::set_hook(Box::new({
        let console = console.clone();
        move |panic| console.warn(format_args!("A bug in Parlor: {panic}"))
    }));
    let signalled = signals::watch().context("cannot handle signals")?;

    let settings = settings(options)?;
    let (log, max_connections) = (server::log_path(&settings.data_dir), settings.max_connections);
    let listener = server::listen(SocketAddr::new(options.bind, options.port))?;
    let server = Server::start(listener, settings, console.clone())?;
    let discovery = discovery::start(PORT, server.address(), server.id());

    let mut lines = vec!["Game server started. Waiting for players.".to_string()];
    lines.extend(addresses(server.address()).iter().map(|address| format!("Connect to {address}")));
    lines.push(format!("Log: {}", log.display()));
    if max_connections < options.max_connections as usize {
        lines.push(format!("The open-file limit allows {max_connections} connections."));
    }
    console.say(lines.join("\n"));
    if let Err(error) = discovery {
        console.drain(CONSOLE_PATIENCE);
        console.warn(format_args!(
            "Discovery is off (UDP port {PORT}: {error}). Players need --server and an address above."
        ));
    }

    signalled.recv()?;
    let stopped = server.stop();
    console.say("Game server stopped.");
    console.drain(CONSOLE_PATIENCE);
    stopped
}

fn settings(options: &Options) -> Result<Settings> {
    // The other cores are left to the recorder, the kernel's network stack and local clients.
    let usual = || thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).min(8));
    let workers = options.workers.map_or_else(usual, usize::from);
    let workers = NonZeroUsize::new(workers).unwrap_or(NonZeroUsize::MIN);
    let reserved = RESERVED_FILES + 2 * workers.get();
    let wanted = options.max_connections as usize;
    let files = rlimit::increase_nofile_limit((wanted + reserved) as u64)
        .context("cannot read the open-file limit")?;
    Ok(Settings {
        data_dir: options.data_dir()?,
        workers,
        move_time: options.move_time,
        round_time: options.round_time,
        start_wait: options.start_wait,
        heartbeat: options.heartbeat,
        max_connections: wanted.min((files as usize).saturating_sub(reserved).max(1)),
        time: Time::Real,
    })
}

/// Where players can reach a server that listens on `bound`, with loopback last.
fn addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    let interfaces = if bound.ip().is_unspecified() {
        if_addrs::get_if_addrs().unwrap_or_default()
    } else {
        Vec::new()
    };
    let mut ips: Vec<IpAddr> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    ips.retain(|ip| ip.is_ipv4() || bound.is_ipv6());
    ips.sort_by_key(IpAddr::is_loopback);
    if ips.is_empty() {
        ips.push(bound.ip());
    }
    ips.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect()
}
