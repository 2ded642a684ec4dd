//! One blocking, encrypted connection to a server. It replies to pings by itself.

use super::greeting;
use super::reading::{describe, next_message};
use super::tls::TlsStream;
use anyhow::{Context, Result, bail, ensure};
use core_rules::limits::{MAX_UNSENT_BYTES, SILENT_HEARTBEATS};
use core_rules::wire::{
    self, ClientMessage, Envelope, Hello, Leaderboard, LineBuffer, LobbyView, ServerMessage,
};
use core_rules::{Nickname, Player, Text, Ticket};
use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{error, fmt};

const CONNECT_TIME: Duration = Duration::from_secs(3);

/// Where a server is, and who it has proved to be.
#[derive(Clone)]
pub struct Endpoint {
    pub address: SocketAddr,
    pub id: Text,
    pub key: String,
    /// It was found by asking the LAN, and so can be found again if its address changes.
    pub discovered: bool,
}

pub struct Connection {
    pub endpoint: Endpoint,
    /// How long either side may be silent, and how long a seat is kept.
    pub silence_limit: Duration,
    pub(super) stream: Arc<TlsStream>,
    lines: LineBuffer,
    unread: VecDeque<Envelope>,
}

#[derive(Clone)]
pub enum Credentials {
    Guest,
    Nickname(Nickname),
    Ticket(Ticket),
}

pub struct Welcome {
    pub player: Player,
    pub ticket: Option<Ticket>,
    /// The `table` of a seat that the server has kept.
    pub seat: Option<Envelope>,
    /// For a player with a ticket.
    pub lists: Option<(Leaderboard, LobbyView)>,
}

#[derive(Debug)]
pub enum ConnectError {
    Unreachable(SocketAddr, ErrorKind),
    /// Its ID or its key is not the one that was there before.
    OtherServer(SocketAddr),
}

impl fmt::Display for ConnectError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreachable(address, cause) => write!(
                f,
                "cannot reach a game server at {address}: {cause}. \
                 Check that gameserver runs there, and that its firewall lets the port in."
            ),
            Self::OtherServer(address) => write!(
                f,
                "another server has taken the place of the one at {address}, \
                 so nothing was sent to it."
            ),
        }
    }
}

impl error::Error for ConnectError {}

impl Connection {
    pub fn open(address: SocketAddr) -> Result<Self> {
        let mut socket = TcpStream::connect_timeout(&address, CONNECT_TIME)
            .map_err(|error| ConnectError::Unreachable(address, error.kind()))?;
        socket.set_nodelay(true)?;
        let greeting = greeting::exchange(&mut socket, address)?;
        let (stream, key) = TlsStream::handshake(socket).with_context(|| {
            format!("cannot encrypt the connection to {address}, so nothing was sent to it")
        })?;
        let silence_limit = greeting.heartbeat * SILENT_HEARTBEATS;
        stream.set_timeout(silence_limit)?;
        Ok(Self {
            endpoint: Endpoint { address, id: greeting.server_id, key, discovered: false },
            silence_limit,
            stream: Arc::new(stream),
            lines: LineBuffer::new(MAX_UNSENT_BYTES),
            unread: VecDeque::new(),
        })
    }

    /// Connects again, but only to the same server.
    pub fn reopen(known: &Endpoint) -> Result<Self> {
        let mut connection = Self::open(known.address)?;
        if connection.endpoint.id != known.id || connection.endpoint.key != known.key {
            bail!(ConnectError::OtherServer(known.address));
        }
        connection.endpoint.discovered = known.discovered;
        Ok(connection)
    }

    /// If the server refuses, the error is its [`core_rules::Problem`].
    pub fn hello(&mut self, credentials: &Credentials, is_bot: bool) -> Result<Welcome> {
        let (nickname, ticket) = match credentials {
            Credentials::Guest => (None, None),
            Credentials::Nickname(nickname) => (Some(nickname.to_string()), None),
            Credentials::Ticket(ticket) => (None, Some(ticket.to_string())),
        };
        let hello = Hello { nickname, ticket, bot: is_bot.then_some(true), ..Hello::default() };
        self.stream.write(&wire::encode(&ClientMessage::Hello(hello)));
        match self.receive().context("the server gave no welcome")?.message {
            ServerMessage::Welcome { player, ticket, seated } => {
                let lists = ticket.is_some().then(|| self.receive_lists()).transpose()?;
                let seat = seated.then(|| self.receive()).transpose()?;
                Ok(Welcome { player, ticket, seat, lists })
            }
            ServerMessage::Error(problem) => bail!(*problem),
            _ => bail!("the server closed the connection or gave no welcome."),
        }
    }

    /// The next message and all that came with it.
    pub fn receive_all(&mut self) -> Result<Vec<Envelope>> {
        let mut messages = vec![self.receive()?];
        messages.extend(self.unread.drain(..));
        Ok(messages)
    }

    fn receive_lists(&mut self) -> Result<(Leaderboard, LobbyView)> {
        match (self.receive()?.message, self.receive()?.message) {
            (ServerMessage::Leaderboard(leaders), ServerMessage::Lobby(lobby)) => {
                Ok((leaders, lobby))
            }
            _ => bail!("the server's welcome was not whole."),
        }
    }

    /// Fails, for good, when the connection breaks or the server goes silent.
    fn receive(&mut self) -> Result<Envelope> {
        loop {
            if let Some(message) = self.unread.pop_front() {
                return Ok(message);
            }
            self.read().inspect_err(|_| self.stream.abort())?;
        }
    }

    /// Reads until at least one message has come, if only a ping.
    fn read(&mut self) -> Result<()> {
        let mut start = Instant::now();
        loop {
            match self.stream.read_into(&mut self.lines) {
                // The process was stopped and continued; what came meanwhile is waiting.
                Err(error) if error.kind() == ErrorKind::Interrupted => start = Instant::now(),
                read => read.map_err(describe)?,
            }
            let mut has_heard = false;
            while let Some(envelope) = next_message(&mut self.lines)? {
                has_heard = true;
                match envelope.message {
                    ServerMessage::Ping => self.stream.write(&wire::encode(&ClientMessage::Pong)),
                    _ => self.unread.push_back(envelope),
                }
            }
            if has_heard {
                return Ok(());
            }
            ensure!(start.elapsed() < self.silence_limit, "it sends nothing readable");
        }
    }
}
