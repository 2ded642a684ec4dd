//! The transport that a connection to the web port starts with. It serves the page's files by
//! itself, gives way to a WebSocket when asked for `/ws`, and hands on each `POST /poll`.

use super::{Site, response};
use crate::transport::{ByteCount, Event, Post, Source, Transport, WebSocket};
use core_rules::limits::{MAX_POLL_BYTES, MAX_REQUEST_BYTES};
use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use tungstenite::handshake::server::{create_response, write_response};
use tungstenite::http::header::{CONNECTION, CONTENT_LENGTH, HOST, ORIGIN, TRANSFER_ENCODING};
use tungstenite::http::{Method, Request, StatusCode, Version};

/// A browser sends the cookies of every other program that has used this address.
const MAX_HEAD_BYTES: usize = 16 * 1024;
const MAX_HEADERS: usize = 64;
/// Past this in all unfinished requests together, only a short one may stay unfinished.
const CROWDED_BYTES: usize = 32 << 20;
const PROXY_HEADERS: [&str; 6] =
    ["x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "forwarded", "via"];

pub struct Http {
    site: Arc<Site>,
    source: Source,
    received: Vec<u8>,
    /// A request whose body has yet to come whole.
    unfinished: Option<Box<Request<()>>>,
    /// A `POST` has been handed on, and the next message is the body of its response.
    owes_response: bool,
    /// What has come of the request in hand.
    held: ByteCount,
}

struct Refused(StatusCode, &'static str);

const TOO_LARGE: Refused =
    Refused(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, "That request is too large.");
const UNREADABLE: Refused = Refused(
    StatusCode::BAD_REQUEST,
    "This port serves Parlor's web page over plain HTTP, and could not read that request.",
);

impl Http {
    pub fn new(site: Arc<Site>, source: Source) -> Self {
        let held = site.unfinished_requests.another();
        Self { site, source, received: Vec::new(), unfinished: None, owes_response: false, held }
    }

    fn next_request(&mut self) -> Result<Option<Request<()>>, Refused> {
        if let Some(request) = self.unfinished.take() {
            return Ok(Some(*request));
        }
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let length = match head.parse(&self.received[..self.received.len().min(MAX_HEAD_BYTES)]) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if self.received.len() < MAX_HEAD_BYTES => {
                return Ok(None);
            }
            Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                return Err(TOO_LARGE);
            }
            Err(_) => return Err(UNREADABLE),
        };
        let mut request = Request::builder()
            .method(head.method.unwrap_or_default())
            .uri(head.path.unwrap_or_default())
            .version(if head.version == Some(1) { Version::HTTP_11 } else { Version::HTTP_10 });
        for header in head.headers {
            request = request.header(header.name, header.value);
        }
        self.received = self.received.split_off(length);
        request.body(()).map(Some).map_err(|_| UNREADABLE)
    }

    fn wait_for_rest(&self) -> Result<Event, Refused> {
        if self.held.total() > CROWDED_BYTES && self.held.own() > MAX_REQUEST_BYTES {
            return Err(Refused(StatusCode::SERVICE_UNAVAILABLE, "The server is busy. Try again."));
        }
        Ok(Event::NeedsBytes)
    }

    fn serve_next(&mut self, out: &mut Vec<u8>) -> Result<Event, Refused> {
        let Some(request) = self.next_request()? else { return self.wait_for_rest() };
        let is_poll = request.method() == Method::POST && request.uri().path() == "/poll";
        if !is_poll && ![Method::GET, Method::HEAD].contains(request.method()) {
            return Err(Refused(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are served."));
        }
        let length = only_value(&request, CONTENT_LENGTH.as_str())?.map_or(Ok(0), str::parse);
        let length: usize = length.map_err(|_| UNREADABLE)?;
        if request.headers().contains_key(TRANSFER_ENCODING) || length > 0 && !is_poll {
            return Err(UNREADABLE);
        }
        if length > MAX_POLL_BYTES {
            return Err(Refused(StatusCode::PAYLOAD_TOO_LARGE, "That request is too large."));
        }
        if self.received.len() < length {
            self.unfinished = Some(Box::new(request));
            return self.wait_for_rest();
        }
        self.held.set(self.received.len() - length);
        let host = only_value(&request, HOST.as_str())?.ok_or(UNREADABLE)?;
        if !self.site.goes_by(host) {
            self.site.explain_refused_proxy(host);
            return Err(Refused(
                StatusCode::FORBIDDEN,
                "This server does not go by that name. Use an address that gameserver printed, \
                 or start it with --public-url.",
            ));
        }
        let is_last = request.version() == Version::HTTP_10
            || response::mentions(&request, CONNECTION, "close");
        if !is_poll && request.uri().path() != "/ws" {
            response::file(&request, host, out);
            return Ok(if is_last { Event::Ended } else { Event::Handled });
        }

        // Only browsers send an origin, and only they can be steered by another site.
        if let Some(origin) = only_value(&request, ORIGIN.as_str())?
            && !self.site.is_own_origin(origin, host)
        {
            self.site.explain_refused_proxy(origin);
            return Err(Refused(StatusCode::FORBIDDEN, "Only Parlor's own page may connect."));
        }
        let source = self.source_of(&request, host);
        if is_poll {
            let rest = self.received.split_off(length);
            let post = read_post(&request, std::mem::replace(&mut self.received, rest), is_last);
            let post =
                post.ok_or(Refused(StatusCode::BAD_REQUEST, "Give Parlor-Poll: KEY SENT GOT."))?;
            self.owes_response = true;
            return Ok(Event::Posted(Box::new(post), source));
        }
        let Ok(accepted) = create_response(&request) else {
            return Err(Refused(StatusCode::UPGRADE_REQUIRED, "This address is for a WebSocket."));
        };
        write_response(out, &accepted).map_err(|_| UNREADABLE)?;
        let mut transport = Box::new(WebSocket::default());
        transport.receive(&self.received);
        Ok(Event::Upgraded(transport, source))
    }

    fn source_of(&self, request: &Request<()>, host: &str) -> Source {
        let shows_proxy = PROXY_HEADERS.iter().any(|&name| request.headers().contains_key(name))
            || request.version() == Version::HTTP_10
            || !self.site.is_own_port(host);
        let may_be_proxied = self.site.is_behind_proxy();
        let forwarded =
            forwarded_for(request).filter(|_| may_be_proxied && self.source.address.is_loopback());
        let address = forwarded.unwrap_or(self.source.address);
        Source { address, is_local: self.source.is_local && !shows_proxy, may_be_proxied }
    }
}

/// The proxy adds the last address, and some add its port. Any before it are the client's own claim.
fn forwarded_for(request: &Request<()>) -> Option<IpAddr> {
    let list = request.headers().get_all("x-forwarded-for").into_iter().next_back()?;
    let last = list.to_str().ok()?.rsplit(',').next()?.trim();
    let with_port = last.parse::<SocketAddr>().map(|socket| socket.ip());
    Some(with_port.or_else(|_| last.trim_matches(['[', ']']).parse()).ok()?.to_canonical())
}

fn only_value<'a>(request: &'a Request<()>, header: &str) -> Result<Option<&'a str>, Refused> {
    let mut values = request.headers().get_all(header).into_iter();
    match (values.next(), values.next()) {
        (value, None) => value.map(|value| value.to_str().map_err(|_| UNREADABLE)).transpose(),
        _ => Err(UNREADABLE),
    }
}

fn read_post(request: &Request<()>, body: Vec<u8>, is_last: bool) -> Option<Post> {
    let mut fields = request.headers().get("parlor-poll")?.to_str().ok()?.split(' ');
    let key = u128::from_str_radix(fields.next().filter(|key| key.len() == 32)?, 16).ok()?;
    let (sent, got) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    Some(Post { key, sent, got, body, is_last })
}

impl Transport for Http {
    fn receive(&mut self, bytes: &[u8]) {
        self.received.extend_from_slice(bytes);
        self.held.set(self.held.own() + bytes.len());
    }

    fn poll(&mut self, _: &mut Vec<u8>, out: &mut Vec<u8>) -> Event {
        // No browser or proxy sends a request behind a `POST` that is still waiting.
        if self.owes_response {
            return if self.received.is_empty() { Event::NeedsBytes } else { Event::Ended };
        }
        self.serve_next(out).unwrap_or_else(|Refused(status, sentence)| {
            response::refusal(status, sentence, out);
            Event::Ended
        })
    }

    fn send(&mut self, body: &[u8], out: &mut Vec<u8>) {
        if std::mem::take(&mut self.owes_response) {
            let length = body.len();
            let _ = write!(
                out,
                "HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {length}\r\n\r\n"
            );
            out.extend_from_slice(body);
        }
    }

    fn close(&mut self, out: &mut Vec<u8>) {
        if std::mem::take(&mut self.owes_response) {
            response::refusal(StatusCode::GONE, "That connection has ended.", out);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Console;
    use std::io;

    #[test]
    fn unfinished_requests_hold_a_bounded_amount_and_a_short_one_still_gets_in() {
        let console = Console::start(true, io::sink(), io::sink()).unwrap();
        let site = Arc::new(Site::new(None, None, console));
        let source =
            Source { address: [10, 0, 0, 2].into(), is_local: false, may_be_proxied: false };
        let all_but_one_byte = |length: usize| {
            let head = format!("POST /poll HTTP/1.1\r\nContent-Length: {length}\r\n\r\n");
            let mut http = Http::new(site.clone(), source);
            http.receive((head + &"x".repeat(length - 1)).as_bytes());
            matches!(http.poll(&mut Vec::new(), &mut Vec::new()), Event::NeedsBytes).then_some(http)
        };
        let flood: Vec<_> = (0..1000).filter_map(|_| all_but_one_byte(MAX_POLL_BYTES)).collect();
        assert!(flood.len() > 400 && site.unfinished_requests.total() <= CROWDED_BYTES);
        let short: Option<Vec<_>> = (0..1000).map(|_| all_but_one_byte(100)).collect();
        assert!(short.is_some());
        drop((flood, short));
        assert_eq!(site.unfinished_requests.total(), 0);
    }
}
