//! Sends one request and waits for its answer.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use crate::packet::{Answer, Framing, Request};
use crate::sys;

/// Linux lets a long socket timeout run over by up to an eighth, but a short one by only a tick.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

/// An Ethernet frame's worth. ICMP errors keep to 576 bytes, and our reply is far smaller.
const LONGEST_PACKET: usize = 1500;

/// Send errors that mean there is no way to the host. A blackhole route gives `EINVAL`.
const NO_ROUTE: [i32; 5] =
    [libc::ENETUNREACH, libc::EHOSTUNREACH, libc::ENETDOWN, libc::EHOSTDOWN, libc::EINVAL];

const REMEDY: &str = if cfg!(target_os = "linux") {
    "\nTo get permission, run yapp as root or do one of these:
  sudo sysctl -w net.ipv4.ping_group_range=\"0 2147483647\"
  sudo setcap cap_net_raw+ep /path/to/yapp"
} else {
    "\nTo get permission, run yapp as root."
};

/// The round-trip time, or `None` if `target` is unreachable or stays silent for `wait`.
///
/// An error says nothing about the host: it means that this machine could not ask.
pub fn ping(target: Ipv4Addr, wait: Duration) -> Result<Option<Duration>, String> {
    let (socket, framing) = open().map_err(|error| {
        let remedy = if error.kind() == ErrorKind::PermissionDenied { REMEDY } else { "" };
        format!("cannot open an ICMP socket: {error}{remedy}")
    })?;
    sys::drop_privilege().map_err(|error| format!("cannot give up privilege: {error}"))?;
    let nonce = sys::random_bytes().map_err(|error| format!("cannot get random bytes: {error}"))?;
    let request = Request::new(target, framing, nonce);

    let sent = Instant::now();
    match socket.send_to(request.bytes(), (target, 0)) {
        Ok(_) => {}
        Err(error) if error.raw_os_error().is_some_and(|n| NO_ROUTE.contains(&n)) => {
            return Ok(None);
        }
        Err(error) => return Err(format!("cannot send to {target}: {error}")),
    }
    while let Some(left) = wait.checked_sub(sent.elapsed()).filter(|left| !left.is_zero()) {
        let answer = receive(&socket, &request, left.min(LONGEST_SLEEP));
        match answer.map_err(|error| format!("cannot receive from {target}: {error}"))? {
            Some(Answer::Echoed) => return Ok(Some(sent.elapsed())),
            Some(Answer::Discarded) => break,
            None => {}
        }
    }
    Ok(None)
}

fn open() -> io::Result<(UdpSocket, Framing)> {
    let datagram = sys::icmp_socket(libc::SOCK_DGRAM);
    #[cfg(target_os = "linux")]
    let datagram = datagram.and_then(|socket| sys::queue_errors(&socket).map(|()| socket));
    match datagram {
        Ok(socket) if cfg!(target_os = "linux") => Ok((socket, Framing::Bare)),
        Ok(socket) => Ok((socket, Framing::Ip)),
        Err(_) => Ok((sys::icmp_socket(libc::SOCK_RAW)?, Framing::Ip)),
    }
}

/// Reads at most one packet, so that the caller checks its deadline between any two.
fn receive(socket: &UdpSocket, request: &Request, timeout: Duration) -> io::Result<Option<Answer>> {
    let mut buffer = [0; LONGEST_PACKET];
    socket.set_read_timeout(Some(timeout))?;
    let error = match socket.recv_from(&mut buffer) {
        Ok((length, SocketAddr::V4(from))) => {
            return Ok(request.answer(*from.ip(), &buffer[..length]));
        }
        Ok(_) => return Ok(None),
        Err(error) => error,
    };
    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) {
        return Ok(None);
    }
    // Any ICMP error with our identifier fails the read, even a redirect or one meant for the
    // identifier's last owner. Only the queue tells which it was.
    #[cfg(target_os = "linux")]
    if let Some((kind, destination, quote)) = sys::take_error(socket, &mut buffer) {
        return Ok(request.answer_in_error(kind, destination, quote));
    }
    Err(error)
}
