//! Whether the other side has closed a socket, which Linux can tell better than other systems.

use mio::net::TcpStream;

#[cfg(target_os = "linux")]
pub fn peer_hung_up(socket: &TcpStream) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    poll(&mut [PollFd::new(socket, PollFlags::RDHUP)], Some(&Timespec::default())) == Ok(1)
}

/// This cannot see an end that has unread bytes before it.
#[cfg(not(target_os = "linux"))]
pub fn peer_hung_up(socket: &TcpStream) -> bool {
    match socket.peek(&mut [0]) {
        Ok(count) => count == 0,
        Err(error) => error.kind() != std::io::ErrorKind::WouldBlock,
    }
}
