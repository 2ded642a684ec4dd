//! Where players can reach this machine.

use if_addrs::Interface;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

/// How the interfaces of containers and virtual machines are named, in lower case.
const VIRTUAL: [&str; 8] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox"];
/// Reserved for examples, so no network has a route of its own to it.
const FAR_AWAY: (Ipv4Addr, u16) = (Ipv4Addr::new(203, 0, 113, 1), 9);

pub struct Address {
    pub socket: SocketAddr,
    /// Its interface, and why it may not be the one.
    pub label: String,
}

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    DefaultRoute,
    Network,
    LinkLocal,
    Vpn,
    Virtual,
    Loopback,
}

/// The addresses of a listener on `bound`, best first. There is always one.
pub fn of(bound: SocketAddr) -> Vec<Address> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| match interface.ip() {
        ip if !bound.ip().is_unspecified() => ip == bound.ip(),
        _ if !interface.is_oper_up() => false,
        IpAddr::V4(_) => true,
        IpAddr::V6(ip) => bound.is_ipv6() && !ip.is_unicast_link_local(),
    });
    let routed = if interfaces.len() > 1 { default_route_source() } else { None };
    interfaces.sort_by_key(|interface| reach(interface, routed));
    let address = |interface: &Interface| {
        let name = &interface.name;
        let label = match reach(interface, routed) {
            Reach::DefaultRoute | Reach::Network => name.clone(),
            Reach::LinkLocal => format!("{name}, with no router"),
            Reach::Vpn => format!("{name}, a VPN"),
            Reach::Virtual => format!("{name}, a virtual network"),
            Reach::Loopback => "this machine only".into(),
        };
        Address { socket: SocketAddr::new(interface.ip(), bound.port()), label }
    };
    if interfaces.is_empty() {
        return vec![Address { socket: bound, label: "as given to --bind".into() }];
    }
    interfaces.iter().map(address).collect()
}

/// A VPN often has the default route, but the room is not on it.
fn reach(interface: &Interface, routed: Option<IpAddr>) -> Reach {
    let name = interface.name.to_lowercase();
    if interface.is_loopback() {
        Reach::Loopback
    } else if interface.is_p2p() {
        Reach::Vpn
    } else if routed == Some(interface.ip()) {
        Reach::DefaultRoute
    } else if VIRTUAL.iter().any(|start| name.starts_with(start)) {
        Reach::Virtual
    } else if interface.is_link_local() {
        Reach::LinkLocal
    } else {
        Reach::Network
    }
}

/// Connecting a UDP socket sends nothing. It only makes the system choose a route.
fn default_route_source() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(FAR_AWAY).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
