//! The system calls that std lacks.
#![allow(unsafe_code, reason = "the one module that calls the system")]

use std::io;
use std::net::UdpSocket;
use std::os::fd::FromRawFd;
#[cfg(target_os = "linux")]
use std::{net::Ipv4Addr, os::fd::AsRawFd};

use libc::c_int;

fn check<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    if result < T::default() { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// `UdpSocket` lends its safe `sendto`, `recvfrom` and timeout, none of which is specific to UDP.
pub fn icmp_socket(kind: c_int) -> io::Result<UdpSocket> {
    // SAFETY: `socket` takes no pointers, and nothing else owns the descriptor that it returns.
    unsafe {
        Ok(UdpSocket::from_raw_fd(check(libc::socket(libc::AF_INET, kind, libc::IPPROTO_ICMP))?))
    }
}

/// Undoes set-uid and set-gid for good: setting the real ID replaces the saved one too.
pub fn drop_privilege() -> io::Result<()> {
    // SAFETY: these calls take no pointers.
    unsafe {
        let (user, group) = (libc::getuid(), libc::getgid());
        // Skipped when there is nothing to undo, as it fails for IDs that a namespace does not map.
        if (user, group) != (libc::geteuid(), libc::getegid()) {
            check(libc::setregid(group, group))?;
            check(libc::setreuid(user, user))?;
        }
    }
    Ok(())
}

pub fn random_bytes<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    // SAFETY: `bytes` has room for the N bytes asked for. Up to 256 always come at once.
    // Not `libc::getrandom`: std names that weakly, and a static link then leaves it null.
    #[cfg(target_os = "linux")]
    check(unsafe { libc::syscall(libc::SYS_getrandom, bytes.as_mut_ptr(), N, 0) })?;
    // SAFETY: as above.
    #[cfg(not(target_os = "linux"))]
    check(unsafe { libc::getentropy(bytes.as_mut_ptr().cast(), N) })?;
    Ok(bytes)
}

/// Without this, Linux hides ICMP errors from an unconnected datagram socket.
#[cfg(target_os = "linux")]
pub fn queue_errors(socket: &UdpSocket) -> io::Result<()> {
    let (on, size): (c_int, _) = (1, size_of::<c_int>() as libc::socklen_t);
    let fd = socket.as_raw_fd();
    // SAFETY: the pointer and size describe `on`, which outlives the call.
    check(unsafe {
        libc::setsockopt(fd, libc::SOL_IP, libc::IP_RECVERR, (&raw const on).cast(), size)
    })?;
    Ok(())
}

/// Takes the oldest queued error without waiting: its ICMP type, where the offending message was
/// going, and what is quoted of that message.
#[cfg(target_os = "linux")]
pub fn take_error<'a>(
    socket: &UdpSocket,
    buffer: &'a mut [u8],
) -> Option<(u8, Ipv4Addr, &'a [u8])> {
    /// The layout of the only control message that the socket has asked for.
    #[repr(C)]
    struct Control(libc::cmsghdr, libc::sock_extended_err, libc::sockaddr_in);

    let fd = socket.as_raw_fd();
    let mut data = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
    // SAFETY: all three are C structures of integers and pointers, for which zero is valid.
    let (mut header, mut to, mut control): (libc::msghdr, libc::sockaddr_in, Control) =
        unsafe { std::mem::zeroed() };
    (header.msg_iov, header.msg_iovlen) = (&raw mut data, 1);
    (header.msg_name, header.msg_namelen) = ((&raw mut to).cast(), size_of_val(&to) as _);
    (header.msg_control, header.msg_controllen) =
        ((&raw mut control).cast(), size_of::<Control>() as _);
    // SAFETY: each pointer in `header` is to live, writable memory of the length beside it.
    let length = check(unsafe { libc::recvmsg(fd, &mut header, libc::MSG_ERRQUEUE) }).ok()?;
    let destination = Ipv4Addr::from(u32::from_be(to.sin_addr.s_addr));
    Some((control.1.ee_type, destination, &buffer[..length as usize]))
}
