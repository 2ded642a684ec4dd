//! The socket calls in which Linux can do better than other systems.

pub use calls::{peer_hung_up, read, write};

/// These skip the C library, whose wrappers cost a threaded program extra on each call.
#[cfg(target_os = "linux")]
mod calls {
    use mio::net::TcpStream;
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::net::{RecvFlags, SendFlags, recv, send};
    use std::io;

    pub fn read(socket: &TcpStream, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(recv(socket, buffer, RecvFlags::empty())?.0)
    }

    pub fn write(socket: &TcpStream, bytes: &[u8]) -> io::Result<usize> {
        Ok(send(socket, bytes, SendFlags::NOSIGNAL)?)
    }

    pub fn peer_hung_up(socket: &TcpStream) -> bool {
        poll(&mut [PollFd::new(socket, PollFlags::RDHUP)], Some(&Timespec::default())) == Ok(1)
    }
}

#[cfg(not(target_os = "linux"))]
mod calls {
    use mio::net::TcpStream;
    use std::io::{self, ErrorKind, Read, Write};

    pub fn read(mut socket: &TcpStream, buffer: &mut [u8]) -> io::Result<usize> {
        socket.read(buffer)
    }

    pub fn write(mut socket: &TcpStream, bytes: &[u8]) -> io::Result<usize> {
        socket.write(bytes)
    }

    /// This cannot see an end that has unread bytes before it.
    pub fn peer_hung_up(socket: &TcpStream) -> bool {
        match socket.peek(&mut [0]) {
            Ok(count) => count == 0,
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        }
    }
}
