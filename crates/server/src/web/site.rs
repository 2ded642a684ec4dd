//! The names that the page goes by, and the links that lead to it.

use super::addresses;
use crate::Console;
use crate::rate_limit::{Rate, RateLimit};
use crate::transport::ByteCount;
use core_rules::GameName;
use core_rules::qr::QrCode;
use core_rules::wire::{JoinLink, Reach};
use parking_lot::Mutex;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::time::Instant;
use tungstenite::http::Uri;
use tungstenite::http::uri::Authority;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
/// A machine with more addresses than this has them for its containers.
const MAX_LINKS: usize = 8;
const WARNINGS: Rate = Rate::per_minute(1, 6);

/// Where a proxy or a tunnel serves the page, such as `https://parlor.example.org`.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    /// As a browser writes it: in lower case, with no usual port and no final slash.
    origin: String,
    host: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give https://HOST or https://HOST:PORT, with no path";
        let url: Uri = typed.trim().to_lowercase().parse().map_err(|_| FORM)?;
        let (scheme, usual_port) = match url.scheme_str() {
            Some("https") => ("https", 443),
            Some("http") => ("http", 80),
            _ => return Err(FORM),
        };
        let host = url.host().filter(|_| url.path() == "/" && url.query().is_none()).ok_or(FORM)?;
        // The parser passes over a user's name, and a port that is no number.
        let with_port = url.port_u16().map_or(host.into(), |port| format!("{host}:{port}"));
        if host.is_empty() || url.authority().is_none_or(|typed| *typed != with_port) {
            return Err(FORM);
        }
        let is_usual = url.port_u16() == Some(usual_port);
        let origin = format!("{scheme}://{}", if is_usual { host } else { &with_port });
        Ok(Self { origin, host: host.into() })
    }
}

pub struct Site {
    /// `None` if the web port could not be had.
    bound: Option<SocketAddr>,
    public_url: Option<PublicUrl>,
    machine_name: String,
    console: Console,
    warnings: Mutex<RateLimit>,
    pub(super) unfinished_requests: ByteCount,
}

impl Site {
    pub fn new(bound: Option<SocketAddr>, public_url: Option<PublicUrl>, console: Console) -> Self {
        let machine_name = gethostname::gethostname().to_string_lossy().to_lowercase();
        let (warnings, unfinished_requests) = Default::default();
        Self { bound, public_url, machine_name, console, warnings, unfinished_requests }
    }

    pub fn is_behind_proxy(&self) -> bool {
        self.public_url.is_some()
    }

    /// Whether a `Host` header names this machine. Another site can point its own name here (DNS
    /// rebinding), and its page would then pass for ours. It cannot have any of these names.
    pub fn goes_by(&self, host: &str) -> bool {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.:[]".contains(c);
        let Some(host) = host.parse::<Authority>().ok().filter(|_| host.chars().all(is_plain))
        else {
            return false;
        };
        let name = host.host().to_lowercase();
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || !name.contains('.')
            || [".local", ".lan", ".home.arpa", ".internal"].iter().any(|end| name.ends_with(end))
            || name == self.machine_name
            || self.public_url.as_ref().is_some_and(|url| url.host == name)
    }

    pub fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        let origin = origin.to_lowercase();
        origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(host))
            || self.public_url.as_ref().is_some_and(|url| url.origin == origin)
    }

    /// Whether a `Host` header has the port that this server listens on. A proxy has another.
    pub fn is_own_port(&self, host: &str) -> bool {
        let port = host.parse::<Authority>().ok().map(|host| host.port_u16().unwrap_or(80));
        port == self.bound.map(|bound| bound.port())
    }

    /// A browser behind a proxy only sees that it fails, so the operator is told what to do.
    pub fn explain_refused_proxy(&self, address: &str) {
        if self.warnings.lock().take(WARNINGS, 1, Instant::now()).is_ok() {
            let address: String = address.chars().take(100).collect();
            self.console.warn(format_args!(
                "A request for {address:?} was refused (403). If that is your proxy or tunnel, \
                 start the server with its address as --public-url."
            ));
        }
    }

    /// Each way to the page, best first, with its interface. They are looked up each time, since a
    /// laptop may join the room's Wi-Fi after the server has started.
    pub fn origins(&self) -> Vec<(String, Reach, String)> {
        let Some(bound) = self.bound else { return Vec::new() };
        let public =
            self.public_url.iter().map(|url| (url.origin.clone(), Reach::Public, String::new()));
        let own = addresses::of(bound).into_iter();
        public
            .chain(own.map(|it| (format!("http://{}", it.socket), it.reach, it.interface)))
            .collect()
    }

    pub fn links_to(&self, game: &GameName) -> Vec<JoinLink> {
        self.links(&format!("/join/{}", utf8_percent_encode(game.as_str(), ESCAPED)))
    }

    pub fn links(&self, path: &str) -> Vec<JoinLink> {
        let link = |(origin, reach, interface): (String, Reach, String)| {
            let (url, label) =
                (format!("{origin}{path}"), addresses::label(reach, &interface).into());
            Some(JoinLink {
                qr: QrCode::new(&url)?,
                url: url.into(),
                label,
                reach,
                interface: interface.into(),
            })
        };
        self.origins().into_iter().take(MAX_LINKS).filter_map(link).collect()
    }
}
