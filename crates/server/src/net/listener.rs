//! The thread that accepts connections and deals them out to the workers.

use super::door::Door;
use super::worker::{Arrival, Mailbox};
use crate::Console;
use anyhow::anyhow;
use core_rules::wire::{self, Reason, ServerMessage};
use socket2::{Domain, Socket, Type};
use std::io::{self, ErrorKind, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

/// std's backlog of 128 is too small for a class that connects at once.
const BACKLOG: i32 = 4096;
/// With no file descriptor left `accept` fails at once; newcomers wait in the backlog meanwhile.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);
const WARNING_GAP: Duration = Duration::from_secs(10);

pub fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let bind = || -> io::Result<TcpListener> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // Lets a restarted server have its port at once. On Windows it would let two share it.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        Ok(socket.into())
    };
    bind().map_err(|error| {
        let remedy = match error.kind() {
            ErrorKind::AddrInUse => {
                "Stop the server that has the port, or choose another with --port."
            }
            ErrorKind::AddrNotAvailable => "Give --bind one of this machine's addresses.",
            _ => "Try another --port.",
        };
        anyhow!("cannot listen on {address}: {error}. {remedy}")
    })
}

pub fn run(
    listener: &TcpListener,
    door: &Arc<Door>,
    workers: &[Mailbox],
    stopping: &AtomicBool,
    console: &Console,
) {
    let mut warned: Option<Instant> = None;
    let mut warn = |warning: &str| {
        if warned.is_none_or(|at| at.elapsed() > WARNING_GAP) {
            warned = Some(Instant::now());
            console.warn(warning);
        }
    };
    for worker in workers.iter().cycle() {
        let accepted = listener.accept();
        if stopping.load(SeqCst) {
            return;
        }
        match accepted {
            Ok((socket, peer)) => match door.admit(peer.ip().to_canonical()) {
                Some(permit) => worker.hand(Arrival { socket, permit }),
                None => {
                    turn_away(socket);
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

/// A new socket always has room for one line, so this cannot block.
fn turn_away(mut socket: TcpStream) {
    let _ = socket.write_all(&wire::encode(&ServerMessage::Goodbye { reason: Reason::Full }));
}
