//! The little that is said in the clear: the server's greeting, and the agreement to begin TLS.

use super::farewell;
use super::reading::{describe, next_message};
use anyhow::{Context, Result, bail, ensure};
use core_rules::Text;
use core_rules::limits::MAX_REQUEST_BYTES;
use core_rules::wire::{self, ClientMessage, Envelope, LineBuffer, ServerMessage};
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

const GREETING_TIME: Duration = Duration::from_secs(5);

pub struct Greeting {
    pub server_id: Text,
    pub heartbeat: Duration,
}

/// Leaves the socket ready for the TLS handshake.
pub fn exchange(socket: &mut TcpStream, address: SocketAddr) -> Result<Greeting> {
    socket.set_read_timeout(Some(GREETING_TIME))?;
    let mut lines = LineBuffer::new(MAX_REQUEST_BYTES);
    let not_parlor =
        || format!("{address} did not answer as a Parlor server does. Check the address and port");
    let greeting = match receive(socket, &mut lines).with_context(not_parlor)? {
        ServerMessage::Greeting { protocol: wire::VERSION, server, heartbeat_ms, .. } => {
            let heartbeat = Duration::from_millis(heartbeat_ms.clamp(1, u32::MAX.into()));
            Greeting { server_id: server, heartbeat }
        }
        ServerMessage::Greeting { protocol, .. } => bail!(
            "the server speaks protocol {protocol}, and this program {}. \
             Use the same version of Parlor on both.",
            wire::VERSION
        ),
        ServerMessage::Goodbye { reason } => bail!(farewell(reason)?),
        _ => bail!(not_parlor()),
    };

    socket.write_all(&wire::encode(&ClientMessage::Secure)).map_err(describe)?;
    let reply = receive(socket, &mut lines);
    ensure!(
        reply.with_context(|| format!("{address} did not begin encryption"))?
            == ServerMessage::Secure,
        "the server at {address} does not encrypt, so nothing was sent to it. Either it runs an \
         older Parlor and must be upgraded, or another machine is posing as it."
    );
    Ok(greeting)
}

/// Pings are skipped, since a pong would land in the middle of the handshake.
fn receive(socket: &mut TcpStream, lines: &mut LineBuffer) -> Result<ServerMessage> {
    let start = Instant::now();
    loop {
        while let Some(Envelope { message, .. }) = next_message(lines)? {
            if message != ServerMessage::Ping {
                return Ok(message);
            }
        }
        ensure!(start.elapsed() < GREETING_TIME, "it sends nothing readable");
        let mut buffer = [0; 1024];
        match socket.read(&mut buffer) {
            Ok(0) => return Err(describe(ErrorKind::UnexpectedEof.into())),
            Ok(count) => lines.push(&buffer[..count]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(describe(error)),
        }
    }
}
