//! Asks by UDP which servers there are.

use super::Connection;
use core_rules::Text;
use core_rules::wire::discovery::{self, Datagram, PROBE_BYTES};
use core_rules::wire::{self, PORT};
use if_addrs::IfAddr;
use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

/// This machine replies within this, and is then chosen without asking the LAN.
const LOCAL_TIME: Duration = Duration::from_millis(40);
const SEARCH_TIME: Duration = Duration::from_secs(2);
/// After the first reply, how long other servers have to reply too.
const COLLECT_TIME: Duration = Duration::from_millis(300);
/// Broadcasts are often lost on Wi-Fi, so they are repeated this often.
const PROBE_GAP: Duration = Duration::from_millis(150);
const MAX_SERVERS: usize = 20;

/// A server that has replied.
#[derive(Clone)]
pub struct Found {
    pub id: Text,
    pub name: Text,
    pub address: SocketAddr,
}

impl Found {
    pub fn connect(&self) -> anyhow::Result<Connection> {
        let mut connection = Connection::open(self.address)?;
        connection.endpoint.discovered = true;
        Ok(connection)
    }
}

/// The server on this machine, or else the distinct servers of the LAN in order of address.
pub fn search() -> io::Result<Vec<Found>> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.set_broadcast(true)?;
    let interfaces = if_addrs::get_if_addrs()?;
    // Each subnet's own broadcast address needs no default route, as 255.255.255.255 would. It is
    // worked out here because an interface set up by hand often has none on record.
    let subnets = interfaces.iter().filter_map(|interface| match &interface.addr {
        IfAddr::V4(own) if !own.is_loopback() && own.prefixlen < 31 => Some(own.ip | !own.netmask),
        _ => None,
    });
    let is_local = |ip: IpAddr| ip.is_loopback() || interfaces.iter().any(|own| own.ip() == ip);
    // An interface that is down fails, and the others are still asked.
    let probe = |ip: Ipv4Addr| _ = socket.send_to(&discovery::probe(), (ip, PORT));

    let start = Instant::now();
    let mut next_probe = start + LOCAL_TIME;
    let mut end = start + SEARCH_TIME;
    let mut servers: BTreeMap<String, Found> = BTreeMap::new();
    probe(Ipv4Addr::LOCALHOST);
    while Instant::now() < end && servers.len() < MAX_SERVERS {
        if Instant::now() >= next_probe {
            subnets.clone().chain([Ipv4Addr::LOCALHOST]).for_each(probe);
            next_probe += PROBE_GAP;
        }
        let Some(server) = receive(&socket, next_probe.min(end))? else { continue };
        if is_local(server.address.ip()) {
            return Ok(vec![server]);
        }
        end = end.min(Instant::now() + COLLECT_TIME);
        // A server with several addresses is shown with the same one every time.
        let id = server.id.to_string();
        if servers.get(&id).is_none_or(|known| server.address < known.address) {
            servers.insert(id, server);
        }
    }
    let mut found: Vec<_> = servers.into_values().collect();
    found.sort_by_key(|server| server.address);
    Ok(found)
}

fn receive(socket: &UdpSocket, until: Instant) -> io::Result<Option<Found>> {
    let wait = until.duration_since(Instant::now()).max(Duration::from_millis(1));
    socket.set_read_timeout(Some(wait))?;
    let mut datagram = [0; PROBE_BYTES];
    let Ok((size, from)) = socket.recv_from(&mut datagram) else { return Ok(None) };
    let Ok(Datagram::Here { server, name, port }) = wire::decode(&datagram[..size]) else {
        return Ok(None);
    };
    Ok(Some(Found { id: server, name, address: SocketAddr::new(from.ip(), port) }))
}
