//! The transport that a connection to the web port starts with. It answers requests for files by
//! itself, and gives way to a WebSocket when asked for `/ws`.

use super::{Site, files, response};
use crate::transport::{Event, Transport, WebSocket};
use std::net::IpAddr;
use std::sync::Arc;
use tungstenite::handshake::server::{create_response, write_response};
use tungstenite::http::header::{CONNECTION, CONTENT_LENGTH, HOST, ORIGIN, TRANSFER_ENCODING};
use tungstenite::http::{Method, Request, StatusCode, Version};

/// A browser sends the cookies of every other program that has used this address.
const MAX_HEAD_BYTES: usize = 16 * 1024;
const MAX_HEADERS: usize = 64;

pub struct Http {
    site: Arc<Site>,
    peer: IpAddr,
    received: Vec<u8>,
}

struct Refused(StatusCode, &'static str);

const TOO_LARGE: Refused =
    Refused(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, "That request is too large.");
const UNREADABLE: Refused = Refused(
    StatusCode::BAD_REQUEST,
    "This port serves Parlor's web page over plain HTTP, and could not read that request.",
);

impl Http {
    pub fn new(site: Arc<Site>, peer: IpAddr) -> Self {
        Self { site, peer, received: Vec::new() }
    }

    fn next_request(&mut self) -> Result<Option<Request<()>>, Refused> {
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

    fn answer_next(&mut self, out: &mut Vec<u8>) -> Result<Event, Refused> {
        let Some(request) = self.next_request()? else { return Ok(Event::NeedsBytes) };
        let headers = request.headers();
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return Err(Refused(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are served."));
        }
        let has_body = headers.contains_key(TRANSFER_ENCODING)
            || headers.get_all(CONTENT_LENGTH).iter().any(|length| length != "0");
        if has_body || headers.get_all(HOST).iter().count() > 1 {
            return Err(UNREADABLE);
        }
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).ok_or(UNREADABLE)?;
        if !self.site.answers_to(host) {
            return Err(Refused(
                StatusCode::FORBIDDEN,
                "This server does not go by that name. Use an address that gameserver printed, \
                 or start it with --public-url.",
            ));
        }
        if request.uri().path() == "/ws" {
            return self.upgrade(&request, host, out);
        }
        let (file, is_found) = files::find(request.uri().path());
        response::file(file, is_found, &request, host, out);
        let is_last = request.version() == Version::HTTP_10
            || response::mentions(&request, CONNECTION, "close");
        Ok(if is_last { Event::Ended } else { Event::Handled })
    }

    fn upgrade(
        &mut self,
        request: &Request<()>,
        host: &str,
        out: &mut Vec<u8>,
    ) -> Result<Event, Refused> {
        // Only browsers send an origin, and only they can be steered by another site.
        if let Some(origin) = request.headers().get(ORIGIN)
            && !origin.to_str().is_ok_and(|origin| self.site.is_own_origin(origin, host))
        {
            return Err(Refused(StatusCode::FORBIDDEN, "Only Parlor's own page may connect."));
        }
        let Ok(accepted) = create_response(request) else {
            return Err(Refused(StatusCode::UPGRADE_REQUIRED, "This address is for a WebSocket."));
        };
        write_response(out, &accepted).map_err(|_| UNREADABLE)?;
        let mut transport = Box::new(WebSocket::default());
        transport.receive(&self.received);
        Ok(Event::Upgraded { transport, forwarded_for: self.forwarded_for(request) })
    }

    /// The proxy adds the last address. Any before it are the client's own claim.
    fn forwarded_for(&self, request: &Request<()>) -> Option<IpAddr> {
        if !self.site.is_behind_proxy() || !self.peer.is_loopback() {
            return None;
        }
        let list = request.headers().get_all("x-forwarded-for").into_iter().next_back()?;
        let last: IpAddr = list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()?;
        Some(last.to_canonical())
    }
}

impl Transport for Http {
    fn receive(&mut self, bytes: &[u8]) {
        self.received.extend_from_slice(bytes);
    }

    fn poll(&mut self, _: &mut Vec<u8>, out: &mut Vec<u8>) -> Event {
        self.answer_next(out).unwrap_or_else(|Refused(status, sentence)| {
            response::refusal(status, sentence, out);
            Event::Ended
        })
    }

    /// It has no player yet, so nothing is ever sent to it.
    fn send(&mut self, _: &[u8], _: &mut Vec<u8>) {}
}
