//! How the teacher at the server's machine gets to their classes: by a link with the operator's key.
//!
//! Any user of a machine can read a process's arguments, so a browser is given the path of a file
//! that only its owner can read, and that leads on to the link.

use anyhow::{Context, Result};
use server::Server;
use socket2::{Domain, Socket, Type};
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;

pub struct HostLink {
    pub url: String,
    /// A browser tries `localhost` over IPv6 first. While this holds the page's port there, no other
    /// user's program can answer in the server's place and be given the key.
    _reserved: Option<Socket>,
}

impl HostLink {
    /// `None` if the server has no page.
    pub fn of(server: &Server) -> Option<Self> {
        let web = server.web_address()?;
        // A browser keeps its ticket by address, and `localhost` is the same in every room.
        let localhost = format!("localhost:{}", web.port());
        let (host, _reserved) = match crate::operator::from_this_machine(web) {
            own if own.ip() == Ipv6Addr::LOCALHOST => (localhost, None),
            own if own.ip() == Ipv4Addr::LOCALHOST => match reserve_ipv6(web.port()) {
                Err(error) if error.kind() == ErrorKind::AddrInUse => (own.to_string(), None),
                reserved => (localhost, reserved.ok()),
            },
            own => (own.to_string(), None),
        };
        Some(Self { url: format!("http://{host}/host#{}", server.operator_key()), _reserved })
    }

    pub fn page(&self) -> String {
        let url = &self.url;
        format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Parlor</title>\n\
             <meta http-equiv=\"refresh\" content=\"0; url={url}\">\n\
             <a href=\"{url}\">Open your classes</a>\n"
        )
    }
}

/// It does not listen, so a browser is refused there and goes on to IPv4.
fn reserve_ipv6(port: u16) -> std::io::Result<Socket> {
    let socket = Socket::new(Domain::IPV6, Type::STREAM, None)?;
    socket.bind(&SocketAddr::from((Ipv6Addr::LOCALHOST, port)).into())?;
    Ok(socket)
}

pub fn open_in_browser(folder: &Path) -> Result<()> {
    let file = folder.join(server::HOST_LINK_FILE);
    webbrowser::open(&file.to_string_lossy())
        .with_context(|| format!("cannot open {} in a browser", file.display()))
}

/// Explorer gives a program a console of its own.
#[cfg(windows)]
pub fn was_double_clicked() -> bool {
    std::env::args_os().len() == 1 && crate::windows::has_own_console()
}

/// A file manager gives a program a display and no terminal.
#[cfg(not(windows))]
pub fn was_double_clicked() -> bool {
    use std::{env, fs::File};
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|it| env::var_os(it).is_some());
    env::args_os().len() == 1 && has_display && File::open("/dev/tty").is_err()
}
