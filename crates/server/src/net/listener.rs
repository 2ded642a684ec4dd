//! The threads that accept connections and deal them out to the workers, one for each port.

use super::worker::{Accepted, Port, WorkerHandle};
use crate::shared::Shared;
use crate::transport::{self, Source};
use crate::web;
use core_rules::wire::{self, Reason, ServerMessage};
use socket2::{Domain, Socket, Type};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

/// std's backlog of 128 is too small for a class that connects at once. Windows cuts a plain
/// number to about 200, and honours a negative one (`SOMAXCONN_HINT`).
const BACKLOG: i32 = if cfg!(windows) { -4096 } else { 4096 };
/// With no file descriptor left `accept` fails at once; newcomers wait in the backlog meanwhile.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);
const WARNING_GAP: Duration = Duration::from_secs(10);
/// Closing a socket whose request is unread or still on its way resets it, which can destroy the
/// response. So this many of those that were turned away last stay open.
const KEPT_OPEN: usize = 16;

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // Lets a restarted server have its port at once. On Windows it would let two share it.
    socket.set_reuse_address(cfg!(unix))?;
    if address.is_ipv6() {
        // `::` takes IPv4 too, which on Windows it would not.
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

pub fn run(
    listener: &TcpListener,
    port: Port,
    shared: &Shared,
    workers: &[WorkerHandle],
    stopping: &AtomicBool,
) {
    let limit = match port {
        Port::Game => &shared.player_connections,
        Port::Web => &shared.page_connections,
    };
    let mut warned: Option<Instant> = None;
    let mut warn = |warning: &str| {
        if warned.is_none_or(|at| at.elapsed() > WARNING_GAP) {
            warned = Some(Instant::now());
            shared.services.console.warn(warning);
        }
    };
    let mut turned_away = VecDeque::new();
    for worker in workers.iter().cycle() {
        let accepted = listener.accept();
        if stopping.load(SeqCst) {
            return;
        }
        match accepted {
            Ok((socket, peer)) => match limit.admit(peer.ip().to_canonical()) {
                Some(permit) => {
                    if let Ok((socket, source)) = prepare(socket, peer) {
                        worker.assign(Accepted { socket, permit, source, port });
                    }
                }
                None => {
                    let _ = turn_away(&socket, port);
                    turned_away.push_front(socket);
                    turned_away.truncate(KEPT_OPEN);
                    warn(&format!("The server is full: {} was turned away.", peer.ip()));
                }
            },
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                warn(&format!("Cannot accept connections for now: {error}. Games go on."));
                thread::sleep(PAUSE_AFTER_ERROR);
            }
        }
    }
}

fn prepare(socket: TcpStream, peer: SocketAddr) -> io::Result<(transport::Socket, Source)> {
    socket.set_nonblocking(true)?;
    socket.set_nodelay(true)?;
    let address = peer.ip().to_canonical();
    let is_local = address.is_loopback() || address == socket.local_addr()?.ip().to_canonical();
    let source = Source { address, is_local, may_be_proxied: false };
    Ok((transport::Socket::Tcp(mio::net::TcpStream::from_std(socket)), source))
}

fn turn_away(mut socket: &TcpStream, port: Port) -> io::Result<()> {
    socket.set_nonblocking(true)?;
    socket.write_all(&match port {
        Port::Game => wire::encode(&ServerMessage::Goodbye { reason: Reason::Full }),
        Port::Web => web::server_is_full(),
    })?;
    socket.shutdown(Shutdown::Write)
}
