//! The two socket calls in which Linux can do more than other systems.

pub use calls::{peer_hung_up, write};

#[cfg(target_os = "linux")]
mod calls {
    use mio::net::TcpStream;
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::net::{SendFlags, send};
    use std::io;

    /// With `more_follows`, the bytes go in one packet with the next write, or after 200 ms.
    pub fn write(socket: &TcpStream, bytes: &[u8], more_follows: bool) -> io::Result<usize> {
        let more = if more_follows { SendFlags::MORE } else { SendFlags::empty() };
        Ok(send(socket, bytes, SendFlags::NOSIGNAL | more)?)
    }

    pub fn peer_hung_up(socket: &TcpStream) -> bool {
        poll(&mut [PollFd::new(socket, PollFlags::RDHUP)], Some(&Timespec::default())) == Ok(1)
    }
}

#[cfg(not(target_os = "linux"))]
mod calls {
    use mio::net::TcpStream;
    use std::io::{self, ErrorKind, Write};

    pub fn write(mut socket: &TcpStream, bytes: &[u8], _more_follows: bool) -> io::Result<usize> {
        socket.write(bytes)
    }

    /// This cannot see an end that has unread bytes before it.
    pub fn peer_hung_up(socket: &TcpStream) -> bool {
        socket.peek(&mut [0]).map_or_else(|error| error.kind() != ErrorKind::WouldBlock, |n| n == 0)
    }
}
