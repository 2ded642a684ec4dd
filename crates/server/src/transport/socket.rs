use super::Mailbox;
use mio::net::TcpStream;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::sync::Arc;

/// A stream of bytes that never blocks.
pub enum Socket {
    Tcp(TcpStream),
    /// Carried by a series of HTTP requests.
    Mailbox(Arc<Mailbox>),
}

impl Socket {
    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Tcp(socket) => (&mut &*socket).read(buffer),
            Self::Mailbox(mailbox) => mailbox.read(buffer),
        }
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Tcp(socket) => (&mut &*socket).write(bytes),
            Self::Mailbox(mailbox) => mailbox.write(bytes),
        }
    }

    /// Nothing more will be written.
    pub fn shut(&self) {
        match self {
            Self::Tcp(socket) => _ = socket.shutdown(Shutdown::Write),
            Self::Mailbox(mailbox) => mailbox.shut(),
        }
    }

    /// Whether the other side has closed, even if there are bytes left to read.
    pub fn has_hung_up(&self) -> bool {
        matches!(self, Self::Tcp(socket) if has_hung_up(socket))
    }
}

#[cfg(target_os = "linux")]
fn has_hung_up(socket: &TcpStream) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    poll(&mut [PollFd::new(socket, PollFlags::RDHUP)], Some(&Timespec::default())) == Ok(1)
}

/// This cannot see an end that has unread bytes before it.
#[cfg(not(target_os = "linux"))]
fn has_hung_up(socket: &TcpStream) -> bool {
    match socket.peek(&mut [0]) {
        Ok(count) => count == 0,
        Err(error) => error.kind() != io::ErrorKind::WouldBlock,
    }
}
