//! The start-up lines: where to connect, best address first.

use core_rules::qr::QrCode;
use server::{Server, Settings, addresses};
use std::io::{self, IsTerminal};

/// A code must be dark on light, whatever the terminal's colours.
const BLACK_ON_WHITE: &str = "\x1b[30;107m";
const USUAL_COLOURS: &str = "\x1b[0m";

pub fn lines(server: &Server, settings: &Settings, wanted_connections: usize) -> Vec<String> {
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
    // A browser keeps the host's ticket by address, and loopback is the same in every room.
    let own = match server.web_address().filter(|web| web.ip().is_unspecified()) {
        Some(web) => format!("http://localhost:{}", web.port()),
        None => best.clone(),
    };
    lines.push(format!("To teach a class, open {own}/host on this machine."));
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
