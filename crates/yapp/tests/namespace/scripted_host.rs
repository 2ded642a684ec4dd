//! A host on loopback whose answers the test writes, for packets that no kernel sends on demand.

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddrV4};

use socket2::{Domain, Protocol, SockAddr, Socket, Type};

use super::{Network, PATIENCE, Process, sh};

pub const HOST: &str = "127.0.0.2";

/// Neither side sends IP options.
const IP_HEADER_LEN: usize = 20;

/// A request that yapp has sent to [`HOST`], with its IP header.
#[derive(Clone)]
pub struct Caught(Vec<u8>);

impl Caught {
    /// Starts yapp and returns once its request has arrived.
    pub fn from_ping(network: &Network, wait: &str) -> (Process, Self) {
        sh("echo 1 > /proc/sys/net/ipv4/icmp_echo_ignore_all");
        let mut socket = socket_at(HOST);
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let yapp = network.ping(wait, HOST);
        let mut packet = [0; 128];
        let length = socket.read(&mut packet).unwrap();
        (yapp, Self(packet[..length].to_vec()))
    }

    /// The same request with one bit changed, `at` bytes into the ICMP message.
    pub fn altered(&self, at: usize) -> Self {
        let mut other = self.clone();
        other.0[IP_HEADER_LEN + at] ^= 1;
        other
    }

    pub fn reply_from(&self, source: &str) {
        send(source, 0, &self.0[IP_HEADER_LEN + 4..]);
    }

    /// Sends an error from a router. Every type used here has a code 0.
    pub fn report(&self, kind: u8) {
        send("127.0.0.254", kind, &[&[0; 4], &self.0[..]].concat());
    }
}

fn address(host: &str) -> SockAddr {
    SocketAddrV4::new(host.parse::<Ipv4Addr>().unwrap(), 0).into()
}

fn socket_at(host: &str) -> Socket {
    let socket = Socket::new(Domain::IPV4, Type::RAW, Some(Protocol::ICMPV4)).unwrap();
    socket.bind(&address(host)).unwrap();
    socket
}

fn send(source: &str, kind: u8, body: &[u8]) {
    let sum = yapp::packet::checksum(&[&[kind, 0], body].concat()).to_be_bytes();
    socket_at(source).send_to(&[&[kind, 0], &sum, body].concat(), &address("127.0.0.1")).unwrap();
}
