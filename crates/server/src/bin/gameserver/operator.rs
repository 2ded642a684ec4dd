//! The commands that change something are clients of the server, and claim the operator's key. So a
//! running class hears of the change, and only a server ever writes the records.

use crate::options::Options;
use crate::serve;
use anyhow::{Context, Result, bail};
use core_rules::wire::{self, ClientMessage, Envelope, Hello, Numbered, ServerMessage};
use server::{Console, Listeners, OPERATOR_FILE, Server};
use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::path::Path;
use std::time::Duration;

/// Erasing rewrites the database and the log, which takes a while if they are large.
const PATIENCE: Duration = Duration::from_secs(300);

/// What a running server writes into [`OPERATOR_FILE`].
pub fn access_line(server: &Server) -> String {
    format!("{} {}\n", from_this_machine(server.address()), server.operator_key())
}

/// Where this machine reaches a listener of its own.
pub fn from_this_machine(bound: SocketAddr) -> SocketAddr {
    match bound {
        _ if !bound.ip().is_unspecified() => bound,
        SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
    }
}

pub fn ask_running_server(folder: &Path, request: &ClientMessage) -> Result<ServerMessage> {
    if !server::is_in_use(folder) {
        bail!("no server is running on {}. Start it, or give its --data-dir.", folder.display());
    }
    let file = folder.join(OPERATOR_FILE);
    let access = std::fs::read_to_string(&file);
    ask(&access.with_context(|| format!("cannot read {}", file.display()))?, request)
}

/// If no server is running, this runs one on loopback for as long as it takes.
pub fn ask_any_server(options: &Options, request: &ClientMessage) -> Result<ServerMessage> {
    let folder = options.data_dir()?;
    if server::is_in_use(&folder) {
        return ask_running_server(&folder, request);
    }
    let console = Console::start(true, io::sink(), io::stderr())?;
    let game = server::listen((Ipv4Addr::LOCALHOST, 0).into())?;
    let server = Server::start(Listeners { game, web: None }, serve::settings(options)?, console)?;
    let reply = ask(&access_line(&server), request);
    server.stop()?;
    reply
}

fn ask(access_line: &str, request: &ClientMessage) -> Result<ServerMessage> {
    let (address, key) = access_line.trim().split_once(' ').context("the server is starting")?;
    let stream = TcpStream::connect(address.parse::<SocketAddr>()?)
        .with_context(|| format!("cannot reach the server at {address}"))?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut stream = BufReader::new(stream);
    exchange(&mut stream, &ClientMessage::Hello(Hello::default()))?;
    exchange(&mut stream, &ClientMessage::Claim { key: key.into() })?;
    exchange(&mut stream, request)
}

/// Sends a request and waits for its reply.
fn exchange(stream: &mut BufReader<TcpStream>, request: &ClientMessage) -> Result<ServerMessage> {
    stream.get_mut().write_all(&wire::encode(&Numbered { request, id: 1 }))?;
    loop {
        let mut line = Vec::new();
        if stream.read_until(b'\n', &mut line).context("the server does not reply")? == 0 {
            bail!("the server has closed the connection");
        }
        let Envelope { message, id, saved } = wire::decode(&line)?;
        match message {
            ServerMessage::Ping => {
                stream.get_mut().write_all(&wire::encode(&ClientMessage::Pong))?
            }
            ServerMessage::Error(problem) => bail!(problem),
            _ if id.is_none() => {}
            _ if saved == Some(false) => {
                bail!("the server's disk has failed, so that is not saved")
            }
            reply => return Ok(reply),
        }
    }
}
