//! Where players can reach this machine.

use core_rules::wire::Reach;
use if_addrs::Interface;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

/// How the interfaces of containers and virtual machines are named, in lower case.
#[rustfmt::skip]
const VIRTUAL: &[&str] = &[
    "docker", "podman", "cni", "br-", "veth", "virbr", "lxdbr", "lxcbr", "incusbr", "mpqemubr",
    "vmnet", "vmware", "vbox", "virtualbox",
];
/// What the name of a VPN's interface has in it. Windows calls few of them point-to-point.
#[rustfmt::skip]
const VPN: &[&str] = &[
    "vpn", "wintun", "wireguard", "tailscale", "zerotier", "nordlynx", "mullvad", "cloudflarewarp",
    "anyconnect", "tap-windows",
];
/// Reserved for examples, so no network has a route of its own to it.
const FAR_AWAY: (Ipv4Addr, u16) = (Ipv4Addr::new(203, 0, 113, 1), 9);

pub struct Address {
    pub socket: SocketAddr,
    pub reach: Reach,
    pub interface: String,
}

/// An interface, and why it may not be the one.
pub fn label(reach: Reach, interface: &str) -> String {
    match reach {
        Reach::Public => "public".into(),
        Reach::DefaultRoute | Reach::Network => interface.into(),
        Reach::LinkLocal => format!("{interface}, with no router"),
        Reach::Vpn => format!("{interface}, a VPN"),
        Reach::Virtual => format!("{interface}, a virtual network"),
        Reach::Loopback => "this machine only".into(),
    }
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
    let address = |interface: &Interface| Address {
        socket: SocketAddr::new(interface.ip(), bound.port()),
        reach: reach(interface, routed),
        interface: interface.name.clone(),
    };
    if interfaces.is_empty() {
        return vec![Address {
            socket: bound,
            reach: Reach::Network,
            interface: "as given to --bind".into(),
        }];
    }
    interfaces.iter().map(address).collect()
}

/// A VPN often has the default route, but the room is not on it.
fn reach(interface: &Interface, routed: Option<IpAddr>) -> Reach {
    let name = interface.name.to_lowercase();
    // Users name a Wintun adapter as they like, but it never has a hardware address.
    let is_tunnel = interface.is_p2p() || cfg!(windows) && interface.mac_addr.is_none();
    if interface.is_loopback() {
        Reach::Loopback
    } else if is_tunnel || VPN.iter().any(|part| name.contains(part)) {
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
