//! A browser's end of long polling: one `POST` is always open, and another carries each request.

use core_rules::wire::LineBuffer;
use mio::net::TcpStream;
use std::io::{Read, Write};

#[derive(Default)]
pub struct Polling {
    key: u128,
    requests: Vec<Vec<u8>>,
    /// How many of the requests have been in a `POST`, and how many in one that got its response.
    posted: usize,
    confirmed: usize,
    /// How many messages have come.
    got: usize,
    /// By socket.
    open: [Option<Post>; 2],
}

struct Post {
    /// `posted` and `got`, as it went out.
    posted: usize,
    got: usize,
    response: Vec<u8>,
}

impl Polling {
    pub fn new() -> Self {
        Self { key: rand::random(), ..Self::default() }
    }

    pub fn send(&mut self, sockets: &mut [TcpStream], lines: &[u8]) {
        self.requests.extend(lines.split_inclusive(|&byte| byte == b'\n').map(Vec::from));
        self.post_if_due(sockets);
    }

    pub fn receive(&mut self, sockets: &mut [TcpStream], buffer: &mut [u8], out: &mut LineBuffer) {
        for (socket, slot) in sockets.iter_mut().zip(&mut self.open) {
            let Some(post) = slot else { continue };
            while let Ok(count @ 1..) = socket.read(buffer) {
                post.response.extend(&buffer[..count]);
            }
            let Some(body) = body_of(&post.response) else { continue };
            for line in body.split_inclusive(|&byte| byte == b'\n').skip(self.got - post.got) {
                out.push(line);
                self.got += 1;
            }
            self.confirmed = self.confirmed.max(post.posted);
            *slot = None;
        }
        self.post_if_due(sockets);
    }

    fn post_if_due(&mut self, sockets: &mut [TcpStream]) {
        let is_due = self.posted < self.requests.len() || self.open.iter().all(Option::is_none);
        let Some(free) = self.open.iter().position(Option::is_none).filter(|_| is_due) else {
            return;
        };
        let Self { key, confirmed, got, .. } = *self;
        let body = self.requests[confirmed..].concat();
        sockets[free].write_all(&post(key, confirmed, got, &body)).unwrap();
        self.posted = self.requests.len();
        self.open[free] = Some(Post { posted: self.posted, got, response: Vec::new() });
    }
}

pub fn post(key: u128, sent: usize, got: usize, body: &[u8]) -> Vec<u8> {
    let head = format!(
        "POST /poll HTTP/1.1\r\n{}Parlor-Poll: {key:032x} {sent} {got}\r\nContent-Length: {}\r\n\r\n",
        crate::phones::HEADERS,
        body.len()
    );
    [head.as_bytes(), body].concat()
}

/// `None` until the response is whole.
pub fn body_of(response: &[u8]) -> Option<&[u8]> {
    let mut headers = [httparse::EMPTY_HEADER; 16];
    let mut head = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(start) = head.parse(response).unwrap() else { return None };
    assert_eq!(head.code, Some(200));
    let length = head.headers.iter().find(|header| header.name == "Content-Length").unwrap();
    response[start..].get(..str::from_utf8(length.value).unwrap().parse().unwrap())
}
