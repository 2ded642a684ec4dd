//! One blocking connection to a server, for people and bots alike. It answers pings by itself.

use anyhow::{Context, Result, anyhow, bail, ensure};
use core_rules::wire::{
    self, ClientMessage, Leaderboard, LineBuffer, LobbyView, Reason, ServerMessage,
};
use core_rules::{Player, Refusal, Text, Ticket};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const CONNECT_TIME: Duration = Duration::from_secs(3);
const GREETING_TIME: Duration = Duration::from_secs(5);

pub struct Connection {
    pub address: SocketAddr,
    pub server_id: Text,
    /// How long either side may be silent, and how long a seat is kept.
    pub silence_limit: Duration,
    outbox: Outbox,
    lines: LineBuffer,
    unread: VecDeque<ServerMessage>,
}

/// Sends on a connection from any thread.
#[derive(Clone)]
pub struct Outbox {
    socket: Arc<TcpStream>,
    /// Keeps a pong out of the middle of a request.
    writing: Arc<Mutex<()>>,
}

pub struct Welcome {
    pub player: Player,
    pub ticket: Option<Ticket>,
    pub seated: bool,
    /// For a player with a ticket.
    pub lists: Option<(Leaderboard, LobbyView)>,
}

impl Outbox {
    /// A failure is left for the reading side to report.
    pub fn send(&self, request: &ClientMessage) {
        let _writing = self.writing.lock();
        if (&*self.socket).write_all(&wire::encode(request)).is_err() {
            let _ = self.socket.shutdown(Shutdown::Both);
        }
    }
}

impl Connection {
    /// Connects and reads the greeting. A failure to connect is an [`io::Error`].
    pub fn open(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect_timeout(&address, CONNECT_TIME).map_err(|error| {
            let remedy =
                "Check that gameserver runs there, and that its firewall lets the port in.";
            io::Error::other(format!(
                "cannot reach a game server at {address}: {}. {remedy}",
                error.kind()
            ))
        })?;
        socket.set_nodelay(true)?;
        let mut connection = Self {
            address,
            server_id: "".into(),
            silence_limit: GREETING_TIME,
            outbox: Outbox { socket: socket.into(), writing: Arc::default() },
            lines: LineBuffer::new(wire::MAX_UNSENT_BYTES),
            unread: VecDeque::new(),
        };
        connection.set_silence_limit(GREETING_TIME)?;
        let not_parlor = || {
            format!("{address} did not answer as a Parlor server does. Check the address and port")
        };
        match connection.receive().with_context(not_parlor)? {
            ServerMessage::Greeting { protocol: wire::VERSION, server, heartbeat_ms } => {
                connection.server_id = server;
                let heartbeat = Duration::from_millis(heartbeat_ms.clamp(1, u32::MAX.into()));
                connection.set_silence_limit(heartbeat * wire::SILENT_HEARTBEATS)?;
                Ok(connection)
            }
            ServerMessage::Greeting { protocol, .. } => {
                bail!(
                    "the server speaks protocol {protocol}, and this program {}. \
                     Use the same version of Parlor on both.",
                    wire::VERSION
                )
            }
            ServerMessage::Goodbye { reason } => {
                Err(farewell(reason).map_or_else(|error| error, |text| anyhow!(text)))
            }
            _ => bail!(not_parlor()),
        }
    }

    /// Connects again, but only to the same server.
    pub fn reopen(address: SocketAddr, server_id: &Text) -> Result<Self> {
        let connection = Self::open(address)?;
        ensure!(
            connection.server_id == *server_id,
            "another server has taken the place of the one at {address}."
        );
        Ok(connection)
    }

    /// With neither a nickname nor a ticket, signs in as a guest.
    pub fn hello(
        &mut self,
        nickname: Option<&str>,
        ticket: Option<&Ticket>,
    ) -> Result<Result<Welcome, Refusal>> {
        let (nickname, ticket) = (nickname.map(Into::into), ticket.map(Ticket::to_string));
        let (player, ticket, seated) = match self.ask(&ClientMessage::Hello { nickname, ticket })? {
            ServerMessage::Welcome { player, ticket, seated } => (player, ticket, seated),
            ServerMessage::Error(refusal) => return Ok(Err(refusal)),
            _ => bail!("the server closed the connection or gave no welcome."),
        };
        let lists = match ticket {
            Some(_) => match (self.receive()?, self.receive()?) {
                (ServerMessage::Leaderboard(leaders), ServerMessage::Lobby(lobby)) => {
                    Some((leaders, lobby))
                }
                _ => bail!("the server's welcome was not whole."),
            },
            None => None,
        };
        Ok(Ok(Welcome { player, ticket, seated, lists }))
    }

    pub fn outbox(&self) -> &Outbox {
        &self.outbox
    }

    /// Sends a request and gives the next message that is not chat.
    pub fn ask(&mut self, request: &ClientMessage) -> Result<ServerMessage> {
        self.outbox.send(request);
        loop {
            match self.receive()? {
                ServerMessage::Chat { .. } => {}
                answer => return Ok(answer),
            }
        }
    }

    /// Fails when the connection breaks or the server goes silent. A ping has been answered.
    pub fn receive_or_ping(&mut self) -> Result<ServerMessage> {
        let start = Instant::now();
        loop {
            if let Some(message) = self.unread.pop_front() {
                return Ok(message);
            }
            ensure!(start.elapsed() < self.silence_limit, "it sends nothing readable");
            self.read()?;
        }
    }

    fn receive(&mut self) -> Result<ServerMessage> {
        loop {
            match self.receive_or_ping()? {
                ServerMessage::Ping => {}
                message => return Ok(message),
            }
        }
    }

    /// The next message and all that came with it.
    pub fn receive_all(&mut self) -> Result<Vec<ServerMessage>> {
        Ok([self.receive()?].into_iter().chain(self.unread.drain(..)).collect())
    }

    /// A message that this version cannot read is skipped.
    fn read(&mut self) -> Result<()> {
        let mut buffer = [0; 16 * 1024];
        match (&*self.outbox.socket).read(&mut buffer) {
            Ok(0) => bail!("it closed the connection"),
            Ok(count) => self.lines.push(&buffer[..count]),
            Err(error) => match error.kind() {
                // The process was stopped and continued; what came meanwhile is waiting.
                ErrorKind::Interrupted => return self.read(),
                ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                    bail!("it has been silent for {:?}", self.silence_limit)
                }
                kind => bail!("{kind}"),
            },
        }
        while let Some(line) =
            self.lines.next_line().map_err(|_| anyhow!("it sent too long a line"))?
        {
            let message = wire::decode(line).ok();
            if message == Some(ServerMessage::Ping) {
                self.outbox.send(&ClientMessage::Pong);
            }
            self.unread.extend(message);
        }
        Ok(())
    }

    fn set_silence_limit(&mut self, limit: Duration) -> Result<()> {
        self.silence_limit = limit;
        self.outbox.socket.set_read_timeout(Some(limit))?;
        Ok(self.outbox.socket.set_write_timeout(Some(limit))?)
    }
}

/// What a goodbye means to a player: an ordinary end of play, or a failure.
pub fn farewell(reason: Reason) -> Result<&'static str> {
    match reason {
        Reason::PartnerLeft => Ok("Sorry, your partner disconnected"),
        Reason::NoReplay => Ok("No replay: it needs a YES from both of you. Thanks for playing!"),
        Reason::Replaced => Ok("Your ticket was used on another connection, which has taken over."),
        Reason::Shutdown => Ok("The server is shutting down. Thanks for playing!"),
        Reason::TimedOut => bail!(
            "the server heard nothing from this machine for too long, and dropped it. \
             Start again to come back."
        ),
        Reason::Full => bail!("the server is full. Try again later."),
        Reason::LineTooLong => bail!("the server closed the connection over too long a line."),
        Reason::Crash => bail!("a fault in the server ended this game."),
        Reason::Unknown => bail!("the server closed the connection."),
    }
}
