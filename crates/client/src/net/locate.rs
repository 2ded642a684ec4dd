//! Which server to use: the one named, else this machine's, else the LAN's.

use super::Connection;
use super::connection::ConnectError;
use super::discovery::{self, Found};
use anyhow::{Context, Result, anyhow, bail};
use core_rules::wire::PORT;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

#[derive(Clone, clap::Args)]
pub struct ServerOption {
    /// The server [default: the one on this machine, else the one on the LAN]
    #[arg(long, value_name = "HOST[:PORT]", env = "PARLOR_SERVER", global = true)]
    pub server: Option<String>,
}

pub enum Located {
    One(Connection),
    Several(Vec<Found>),
}

impl ServerOption {
    pub fn locate(&self) -> Result<Located> {
        if let Some(name) = self.server.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            return connect_to(name).map(Located::One);
        }
        match Connection::open((Ipv4Addr::LOCALHOST, PORT).into()) {
            // Only a failure to connect means that there is no server here; a full one says so.
            Err(error) if matches!(error.downcast_ref(), Some(ConnectError::Unreachable(..))) => {}
            local => return local.map(Located::One),
        }
        let found = discovery::search()
            .context("cannot ask the LAN for a server, so give one with --server HOST")?;
        match &found[..] {
            [] => bail!(
                "no game server found on this machine or the LAN. Start gameserver, or give its \
                 address with --server HOST; its firewall must let TCP and UDP port {PORT} in. \
                 A firewall on this machine can drop its reply too, and --server gets past that."
            ),
            [only] => only.connect().map(Located::One),
            _ => Ok(Located::Several(found)),
        }
    }
}

impl Located {
    /// For when there is nobody to ask.
    pub fn only(self) -> Result<Connection> {
        match self {
            Self::One(connection) => Ok(connection),
            Self::Several(found) => {
                let list: Vec<_> =
                    found.iter().map(|a| format!("{} ({})", a.address, a.name)).collect();
                bail!("there are several servers: {}. Choose one with --server.", list.join(", "))
            }
        }
    }
}

fn connect_to(name: &str) -> Result<Connection> {
    let found = match name.parse::<IpAddr>() {
        Ok(ip) => Ok(vec![(ip, PORT).into()].into_iter()),
        Err(_) if name.contains(':') => name.to_socket_addrs(),
        Err(_) => (name, PORT).to_socket_addrs(),
    };
    let remedy = "Give HOST or HOST:PORT as gameserver shows it.";
    let unknown = |error| anyhow!("cannot find the server {name:?}: {error}. {remedy}");
    let mut addresses: Vec<SocketAddr> = found.map_err(unknown)?.collect();
    // A server listens on IPv4 unless told otherwise, so that failure is the one worth showing.
    addresses.sort_by_key(SocketAddr::is_ipv6);
    let mut first_failure = None;
    for address in addresses {
        match Connection::open(address) {
            Ok(connection) => return Ok(connection),
            Err(error) => first_failure = first_failure.or(Some(error)),
        }
    }
    Err(first_failure.unwrap_or_else(|| anyhow!("{name:?} has no address.")))
}
