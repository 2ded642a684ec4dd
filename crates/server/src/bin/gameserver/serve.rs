//! Runs the server as a process: its settings, its ports and its end.

use crate::host_link::{self, HostLink};
use crate::options::Options;
use crate::{banner, operator, signals};
use anyhow::{Context, Result, anyhow};
use core_rules::wire::PORT;
use server::{
    Console, HOST_LINK_FILE, Listeners, OPERATOR_FILE, Server, Settings, Time, discovery,
};
use std::io::{self, ErrorKind, Write};
use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;
use std::{fs, panic, thread};

/// Files kept back from connections: for the database, the log, those who are being turned away
/// and the like. Each worker needs two more.
const RESERVED_FILES: usize = 56;
/// Enough for a class of 1,000 to load the page at the same moment.
const PAGE_CONNECTIONS: usize = 8192;
const CONSOLE_PATIENCE: Duration = Duration::from_millis(150);

pub fn serve(options: &Options) -> Result<()> {
    let (folder, was_double_clicked) = (options.data_dir()?, host_link::was_double_clicked());
    if was_double_clicked && server::is_in_use(&folder) {
        return host_link::open_in_browser(&folder);
    }
    let console = Console::start(options.quiet, io::stdout(), io::stderr())?;
    // The usual hook would block the thread that panicked, under its game's lock, on a stalled
    // console.
    panic::set_hook(Box::new({
        let console = console.clone();
        move |panic| console.warn(format_args!("A bug in Parlor: {panic}"))
    }));
    let signalled = signals::watch().context("cannot handle signals")?;

    // Warnings wait behind this lock, so that the start-up lines come first.
    let stderr = io::stderr().lock();
    let settings = settings(options)?;
    let game = listen(SocketAddr::new(options.bind(), options.port), "--port")?;
    let (web, web_failure) =
        match listen(SocketAddr::new(options.bind(), options.web_port()), "--web-port") {
            Ok(web) => (Some(web), None),
            Err(error) => (None, Some(error)),
        };
    let server = Server::start(Listeners { game, web }, settings.clone(), console.clone())?;
    let discovery = discovery::start(PORT, server.address(), server.id());
    let link = HostLink::of(&server);
    let written = write_keys(&folder, &server, link.as_ref());

    let wanted = options.max_connections as usize;
    console.say(banner::lines(&server, &settings, link.as_ref(), wanted).join("\n"));
    console.drain_output(CONSOLE_PATIENCE);
    drop(stderr);
    if let Err(error) = discovery {
        console.warn(format_args!(
            "Discovery is off (UDP port {PORT}: {error}). Players need --server and an address above."
        ));
    }
    if let Some(error) = web_failure {
        console.warn(format_args!("The web page is off: {error}"));
    }
    if let Err(error) = written {
        console.warn(format_args!("The operator's key is not in {}: {error}", folder.display()));
    } else if was_double_clicked {
        let (console, folder) = (console.clone(), folder.clone());
        // Starting a browser can take as long as that browser runs.
        thread::spawn(move || {
            host_link::open_in_browser(&folder).map_err(|it| console.warn(format_args!("{it:#}")))
        });
    }

    signalled.recv()?;
    remove_keys(&folder);
    let stopped = server.stop();
    console.say("Game server stopped.");
    console.drain(CONSOLE_PATIENCE);
    stopped
}

fn write_keys(folder: &Path, server: &Server, link: Option<&HostLink>) -> io::Result<()> {
    let write =
        |name, text: String| server::create_private(&folder.join(name))?.write_all(text.as_bytes());
    remove_keys(folder);
    write(OPERATOR_FILE, operator::access_line(server))?;
    link.map_or(Ok(()), |link| write(HOST_LINK_FILE, link.page()))
}

/// One that stays behind does no harm, since its key ends with the server.
fn remove_keys(folder: &Path) {
    for name in [OPERATOR_FILE, HOST_LINK_FILE] {
        let _ = fs::remove_file(folder.join(name));
    }
}

fn listen(address: SocketAddr, option: &str) -> Result<TcpListener> {
    server::listen(address).map_err(|error| {
        let remedy = match error.kind() {
            ErrorKind::AddrInUse => {
                format!("Stop the server that has the port, or choose another with {option}.")
            }
            ErrorKind::AddrNotAvailable => "Give --bind one of this machine's addresses.".into(),
            _ => format!("Try another {option}."),
        };
        anyhow!("cannot listen on {address}: {error}. {remedy}")
    })
}

pub fn settings(options: &Options) -> Result<Settings> {
    // The other cores are left to the recorder, the kernel's network stack and local clients.
    let usual = || thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).min(8));
    let workers = options.workers.map_or_else(usual, usize::from);
    let workers = NonZeroUsize::new(workers).unwrap_or(NonZeroUsize::MIN);

    let reserved = RESERVED_FILES + 2 * workers.get();
    let wanted = options.max_connections as usize;
    let files = rlimit::increase_nofile_limit((wanted + PAGE_CONNECTIONS + reserved) as u64)
        .context("cannot read the open-file limit")?;
    // When files are short, players get up to three in four.
    let sockets = (files as usize).saturating_sub(reserved);
    let max_connections = wanted.min(sockets - sockets / 4).max(1);
    Ok(Settings {
        data_dir: options.data_dir()?,
        workers,
        move_time: options.move_time,
        round_time: options.round_time,
        start_wait: options.start_wait,
        heartbeat: options.heartbeat,
        max_connections,
        max_page_connections: sockets.saturating_sub(max_connections).min(PAGE_CONNECTIONS),
        public_url: options.public_url.clone(),
        time: Time::Real,
    })
}
