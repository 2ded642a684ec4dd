//! The bytes of HTTP responses.

use super::files::File;
use std::io::Write;
use tungstenite::http::header::{ACCEPT_ENCODING, IF_NONE_MATCH};
use tungstenite::http::{HeaderName, Method, Request, StatusCode};

/// `host` must have been checked to be a name and a port, since it is repeated in a header.
pub fn file(file: &File, is_found: bool, request: &Request<()>, host: &str, out: &mut Vec<u8>) {
    let is_cached =
        is_found && [file.etag, "*"].iter().any(|tag| mentions(request, IF_NONE_MATCH, tag));
    let status = match (is_found, is_cached) {
        (false, _) => StatusCode::NOT_FOUND,
        (true, true) => StatusCode::NOT_MODIFIED,
        (true, false) => StatusCode::OK,
    };
    // With `no-cache` a browser asks each time, so it never runs an old script after an upgrade.
    let _ = write!(
        out,
        "HTTP/1.1 {status}\r\nETag: {}\r\nCache-Control: no-cache\r\nVary: Accept-Encoding\r\n",
        file.etag
    );
    if is_cached {
        return out.extend_from_slice(b"\r\n");
    }
    if file.path.ends_with(".html") {
        // Older Safari does not count a WebSocket as 'self'.
        let _ = write!(
            out,
            "Content-Security-Policy: default-src 'self'; img-src 'self' blob: data:; \
             connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'self'; \
             frame-ancestors 'none'\r\nX-Content-Type-Options: nosniff\r\n"
        );
    }
    let mut body = file.text.as_bytes();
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

/// Whether a header that is a list has this item, and does not rule it out with a weight of 0.
pub fn mentions(request: &Request<()>, header: HeaderName, item: &str) -> bool {
    let values = request.headers().get_all(header).into_iter().filter_map(|v| v.to_str().ok());
    values.flat_map(|list| list.split(',')).any(|entry| {
        let (given, parameter) = entry.split_once(';').unwrap_or((entry, ""));
        let weight = parameter.split_once('=').and_then(|(_, weight)| weight.trim().parse().ok());
        given.trim().eq_ignore_ascii_case(item) && weight != Some(0.0)
    })
}
