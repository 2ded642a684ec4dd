//! The start-up lines: where to connect, best address first.

use crate::host_link::HostLink;
use core_rules::qr::QrCode;
use server::{Server, Settings, addresses};
use std::io::{self, IsTerminal};

/// A code must be dark on light, whatever the terminal's colours.
const BLACK_ON_WHITE: &str = "\x1b[30;107m";
const USUAL_COLOURS: &str = "\x1b[0m";

pub fn lines(
    server: &Server,
    settings: &Settings,
    host_link: Option<&HostLink>,
    wanted_connections: usize,
) -> Vec<String> {
    let mut lines = vec!["Game server started. Waiting for players.".to_string()];
    let addresses = addresses::of(server.address()).into_iter();
    lines.extend(labelled(addresses.map(|own| {
        (format!("Connect to {}", own.socket), addresses::label(own.reach, &own.interface))
    })));
    lines.push(format!("Log: {}", server::log_path(&settings.data_dir).display()));
    if settings.max_connections < wanted_connections {
        lines.push(format!("The open-file limit allows {} connections.", settings.max_connections));
    }

    let origins = server.web_origins();
    let Some((best, _)) = origins.first().cloned() else { return lines };
    let pages = origins.into_iter().map(|(origin, label)| (format!("Web page: {origin}/"), label));
    lines.extend(labelled(pages));
    // Others may be able to read a file or a journal, so the key goes only to a terminal.
    let way_in = match host_link.filter(|_| io::stdout().is_terminal()) {
        Some(link) => link.url.clone(),
        None => settings.data_dir.join(server::HOST_LINK_FILE).display().to_string(),
    };
    lines.push(format!("To teach a class, open {way_in} on this machine."));
    if io::stdout().is_terminal() && shows_colours() {
        let code = QrCode::new(&format!("{best}/")).map(|code| code.half_blocks());
        let row = |row: String| format!("{BLACK_ON_WHITE}{row}{USUAL_COLOURS}");
        lines.extend(code.into_iter().flatten().map(row));
    }
    lines
}

/// The first is the one to use, and needs no label.
fn labelled(items: impl Iterator<Item = (String, String)>) -> impl Iterator<Item = String> {
    items.enumerate().map(|(index, (line, label))| match index {
        0 => line,
        _ => format!("{line} ({label})"),
    })
}

#[cfg(windows)]
fn shows_colours() -> bool {
    anstyle_query::windows::enable_ansi_colors() == Some(true)
}

#[cfg(not(windows))]
fn shows_colours() -> bool {
    std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
