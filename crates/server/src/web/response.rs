//! The bytes of HTTP responses.

use super::files::{self, File, INLINE_POLICY, VERSION};
use std::io::Write;
use tungstenite::http::header::{ACCEPT_ENCODING, ACCEPT_LANGUAGE, COOKIE, IF_NONE_MATCH};
use tungstenite::http::{HeaderName, Method, Request, StatusCode};

/// Set by the page when someone chooses a language.
const LANGUAGE_COOKIE: &str = "parlor-language=";

/// The file or the screen at the request's path. `host` must have been checked to be a name and a
/// port, since it is repeated in a header.
pub fn file(request: &Request<()>, host: &str, out: &mut Vec<u8>) {
    let path = request.uri().path();
    if let Some(asset) = files::asset(path) {
        out.extend_from_slice(
            b"HTTP/1.1 200 OK\r\nCache-Control: max-age=31536000, immutable\r\n\
              Vary: Accept-Encoding\r\n",
        );
        return content(asset, request, out);
    }
    let page = wanted_languages(request).chain(["en"]).find_map(files::page);
    let page = page.expect("the bundle has an English page");

    let etag = format!("W/\"{VERSION}-{}\"", page.name);
    let status = if !files::is_screen(path) {
        StatusCode::NOT_FOUND
    } else if mentions(request, IF_NONE_MATCH, &etag) || mentions(request, IF_NONE_MATCH, "*") {
        StatusCode::NOT_MODIFIED
    } else {
        StatusCode::OK
    };
    // With `no-cache` a browser asks each time, so it never runs an old script after an upgrade.
    let _ = write!(
        out,
        "HTTP/1.1 {status}\r\nETag: {etag}\r\nCache-Control: no-cache\r\n\
         Vary: Accept-Encoding, Accept-Language, Cookie\r\n"
    );
    if status == StatusCode::NOT_MODIFIED {
        return out.extend_from_slice(b"\r\n");
    }
    // Older Safari does not count a WebSocket as 'self'.
    let _ = write!(
        out,
        "Content-Security-Policy: default-src 'self'; {INLINE_POLICY}; \
         img-src 'self' blob: data:; connect-src 'self' ws://{host} wss://{host}; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'\r\n\
         X-Content-Type-Options: nosniff\r\n"
    );
    content(page, request, out);
}

/// The last headers of a response, and its body.
fn content(file: &File, request: &Request<()>, out: &mut Vec<u8>) {
    let mut body = file.plain;
    if mentions(request, ACCEPT_ENCODING, "gzip") {
        body = file.gzip;
        out.extend_from_slice(b"Content-Encoding: gzip\r\n");
    }
    let _ = write!(
        out,
        "Content-Type: {}\r\nContent-Length: {}\r\n\r\n",
        file.content_type,
        body.len()
    );
    if request.method() != Method::HEAD {
        out.extend_from_slice(body);
    }
}

/// The one chosen on the page, then the browser's, which it lists with the favourite first.
fn wanted_languages(request: &Request<()>) -> impl Iterator<Item = &str> {
    let cookies = values(request, COOKIE).flat_map(|cookies| cookies.split(';'));
    let chosen = cookies.filter_map(|cookie| cookie.trim().strip_prefix(LANGUAGE_COOKIE));
    chosen.chain(items(request, ACCEPT_LANGUAGE))
}

/// A sentence for a person to read. The connection is closed after it.
pub fn refusal(status: StatusCode, sentence: &str, out: &mut Vec<u8>) {
    let header = match status {
        StatusCode::METHOD_NOT_ALLOWED => "Allow: GET, HEAD\r\n",
        StatusCode::UPGRADE_REQUIRED => "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n",
        StatusCode::SERVICE_UNAVAILABLE => "Refresh: 5\r\n",
        _ => "",
    };
    let _ = write!(
        out,
        "HTTP/1.1 {status}\r\n{header}Connection: close\r\n\
         Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n\r\n{sentence}",
        sentence.len()
    );
}

pub fn server_is_full() -> Vec<u8> {
    let mut response = Vec::new();
    let sentence = "The server is full just now. This page will try again in a few seconds.";
    refusal(StatusCode::SERVICE_UNAVAILABLE, sentence, &mut response);
    response
}

/// Whether a header that is a list has this item.
pub fn mentions(request: &Request<()>, header: HeaderName, item: &str) -> bool {
    items(request, header).any(|given| given.eq_ignore_ascii_case(item))
}

/// The items of a header that is a list, but for those that it rules out with a weight of 0.
fn items(request: &Request<()>, header: HeaderName) -> impl Iterator<Item = &str> {
    values(request, header).flat_map(|list| list.split(',')).filter_map(|entry| {
        let (item, parameter) = entry.split_once(';').unwrap_or((entry, ""));
        let weight = parameter.split_once('=').and_then(|(_, weight)| weight.trim().parse().ok());
        (weight != Some(0.0)).then(|| item.trim())
    })
}

fn values(request: &Request<()>, header: HeaderName) -> impl Iterator<Item = &str> {
    request.headers().get_all(header).into_iter().filter_map(|value| value.to_str().ok())
}
