//! Replies to the probes of clients that are looking for a server. It never speaks first.

use core_rules::wire;
use core_rules::wire::discovery::{Datagram, PROBE_BYTES};
use if_addrs::IfAddr;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::thread;

/// Replies on UDP `port` for the server that listens on `tcp`, until the process ends. Gives the
/// address that it took.
pub fn start(port: u16, tcp: SocketAddr, server_id: &str) -> io::Result<SocketAddr> {
    let IpAddr::V4(bound) = tcp.ip() else {
        return Err(io::Error::new(ErrorKind::Unsupported, "discovery needs an IPv4 --bind"));
    };
    // Only a socket on every address hears broadcasts. But clients connect to where the reply
    // came from, so a server on one address replies from there, and only to its own subnet.
    let on_one = !bound.is_unspecified() && !bound.is_loopback();
    let probes = UdpSocket::bind((if on_one { Ipv4Addr::UNSPECIFIED } else { bound }, port))?;
    let replies = if on_one { UdpSocket::bind((bound, 0))? } else { probes.try_clone()? };
    let mask = if on_one { netmask(bound)? } else { Ipv4Addr::UNSPECIFIED };

    let name = gethostname::gethostname().to_string_lossy().chars().take(64).collect::<String>();
    let reply = wire::encode(&Datagram::Here {
        server: server_id.into(),
        name: name.into(),
        port: tcp.port(),
    });
    let address = probes.local_addr()?;
    thread::Builder::new().name("discovery".into()).spawn(move || {
        let mut probe = [0; 4 * PROBE_BYTES];
        loop {
            // An error here is about one datagram, or an earlier reply that bounced.
            if let Ok((size, SocketAddr::V4(from))) = probes.recv_from(&mut probe)
                && size >= reply.len()
                && (from.ip().is_loopback() || from.ip() & mask == bound & mask)
                && wire::decode(&probe[..size]) == Ok(Datagram::Discover)
            {
                let _ = replies.send_to(&reply, from);
            }
        }
    })?;
    Ok(address)
}

fn netmask(ip: Ipv4Addr) -> io::Result<Ipv4Addr> {
    let mask = if_addrs::get_if_addrs()?.into_iter().find_map(|interface| match interface.addr {
        IfAddr::V4(address) if address.ip == ip => Some(address.netmask),
        _ => None,
    });
    mask.ok_or_else(|| io::Error::new(ErrorKind::NotFound, format!("no interface has {ip}")))
}
