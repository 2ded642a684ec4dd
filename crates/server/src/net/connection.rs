//! The reading side of a connection: lines, the heartbeat, and how it ends.

use super::door::Permit;
use crate::hall::{Errand, Parting};
use crate::link::{Link, Post};
use crate::session::Session;
use crate::settings::IDENTIFY_TIME;
use core_rules::Code;
use core_rules::wire::{
    self, ClientMessage, LineBuffer, LineTooLong, MAX_REQUEST_BYTES, Reason, ServerMessage,
};
use mio::event::Event;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Lines and reads in one turn. A client that floods then waits behind the others.
const STEPS_PER_TURN: usize = 16;
/// Closing a socket with unread input resets it, which can destroy the goodbye on its way. So
/// input is discarded until the client closes too, or for this long.
const LINGER: Duration = Duration::from_secs(2);

pub struct Connection {
    link: Arc<Link>,
    session: Session,
    lines: LineBuffer,
    stage: Stage,
    input: Input,
    identify_by: Instant,
    heard_at: Instant,
    ping_at: Instant,
    /// May be early: hearing from the client does not move it.
    alarm: Instant,
    _permit: Permit,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Open,
    /// The seat has yet to be given up or kept.
    Ending(Parting, Option<Reason>),
    /// Until the alarm.
    Lingering,
}

/// What the socket may hold. The poller tells of each change once.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Input {
    Nothing,
    Bytes,
    BytesThenEnd,
    Ended,
}

impl Connection {
    pub fn new(link: Arc<Link>, permit: Permit, errand: &mut Errand) -> Self {
        let (identify_by, ping_at) =
            (errand.now + IDENTIFY_TIME, errand.now + errand.hall.settings.heartbeat);
        Self {
            session: Session::greet(link.clone(), permit.address, errand),
            link,
            lines: LineBuffer::new(MAX_REQUEST_BYTES),
            stage: Stage::Open,
            input: Input::Nothing,
            identify_by,
            heard_at: errand.now,
            ping_at,
            alarm: ping_at.min(identify_by),
            _permit: permit,
        }
    }

    pub fn link(&self) -> &Arc<Link> {
        &self.link
    }

    pub fn alarm(&self) -> Instant {
        self.alarm
    }

    pub fn note(&mut self, event: &Event) {
        if event.is_read_closed() || event.is_error() {
            self.expect(Input::BytesThenEnd);
        } else if event.is_readable() {
            self.expect(Input::Bytes);
        }
    }

    /// Does whatever can be done now. It is harmless to call this when there is nothing.
    pub fn serve(&mut self, errand: &mut Errand, buffer: &mut [u8]) {
        let alarm_is_due = self.alarm <= errand.now;
        if self.stage == Stage::Open {
            if alarm_is_due {
                // Nobody is called silent whose lines are only waiting to be read.
                self.expect(Input::Bytes);
            }
            self.take_requests(errand, buffer);
        }
        if self.stage == Stage::Open && alarm_is_due {
            self.beat(errand);
        }
        if let Some(retry_at) = self.session.retry_at(errand.now) {
            self.alarm = self.alarm.min(retry_at);
        }
        if let Stage::Ending(parting, goodbye) = self.stage {
            self.end(parting, goodbye, errand);
        }
        if self.stage == Stage::Lingering && (0..STEPS_PER_TURN).all(|_| self.read(buffer) > 0) {
            self.link.ring();
        }
    }

    pub fn is_finished(&self, now: Instant) -> bool {
        let both_done = || self.input == Input::Ended && !self.link.has_unsent();
        self.stage == Stage::Lingering
            && (self.alarm <= now || both_done() || self.link.overflowed())
    }

    /// Serving this connection panicked. Says whether ending it in good order has failed too.
    pub fn crashed(&mut self) -> bool {
        let ending = Stage::Ending(Parting::Quit, Some(Reason::Crash));
        self.link.ring();
        std::mem::replace(&mut self.stage, ending) == ending
    }

    /// For shutdown, which has no time to linger.
    pub fn close_now(mut self) {
        let mut post = Post::default();
        post.close(&self.link, Some(Reason::Shutdown));
        post.deliver_for(&self.link, false);
        self.expect(Input::Bytes);
        self.read(&mut [0; MAX_REQUEST_BYTES]);
    }

    fn take_requests(&mut self, errand: &mut Errand, buffer: &mut [u8]) {
        if self.session.is_held() {
            // Its pongs are not being read, through no fault of its own.
            self.heard_at = errand.now;
            self.session.retry(errand);
        }
        for _ in 0..STEPS_PER_TURN {
            if self.link.is_closed() {
                let parting = if self.link.overflowed() { Parting::Dropped } else { Parting::Quit };
                self.stage = Stage::Ending(parting, None);
            }
            if self.stage != Stage::Open || self.session.is_held() {
                return;
            }
            match self.lines.next_line() {
                Ok(Some(line)) => {
                    self.heard_at = errand.now;
                    match (!line.is_empty()).then(|| wire::decode(line)) {
                        None => {}
                        Some(Ok(ClientMessage::Bye)) => {
                            self.stage = Stage::Ending(Parting::Quit, None)
                        }
                        Some(Ok(request)) => self.session.request(request, errand),
                        Some(Err(refusal)) => {
                            errand.post.send(&self.link, &ServerMessage::Error(refusal))
                        }
                    }
                }
                Ok(None) => match self.read(buffer) {
                    0 if self.input == Input::Ended => {
                        self.stage = Stage::Ending(Parting::Broken, None)
                    }
                    0 => return,
                    count => self.lines.push(&buffer[..count]),
                },
                Err(LineTooLong) => {
                    let why = format!("A line has at most {MAX_REQUEST_BYTES} bytes.");
                    errand
                        .post
                        .send(&self.link, &ServerMessage::Error(Code::BadRequest.because(why)));
                    self.stage = Stage::Ending(Parting::Quit, Some(Reason::LineTooLong));
                }
            }
        }
        self.link.ring();
    }

    fn expect(&mut self, input: Input) {
        if input > self.input {
            self.input = input;
        }
    }

    /// Gives 0 if there is nothing to read, for now or for good.
    fn read(&mut self, buffer: &mut [u8]) -> usize {
        while matches!(self.input, Input::Bytes | Input::BytesThenEnd) {
            match self.link.read(buffer) {
                Ok(count @ 1..) => {
                    // With epoll and kqueue a short read has emptied the socket, and more bytes
                    // bring a new event. That saves each move a second call.
                    if cfg!(unix) && count < buffer.len() && self.input == Input::Bytes {
                        self.input = Input::Nothing;
                    }
                    return count;
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.input = Input::Nothing,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => self.input = Input::Ended,
            }
        }
        0
    }

    fn beat(&mut self, errand: &mut Errand) {
        let settings = &errand.hall.settings;
        let mut limit = self.heard_at + settings.silence_limit();
        if !self.session.is_identified() {
            limit = limit.min(self.identify_by);
        }
        if limit <= errand.now {
            self.stage = Stage::Ending(Parting::Dropped, Some(Reason::TimedOut));
        } else if self.ping_at <= errand.now {
            self.ping_at = errand.now + settings.heartbeat;
            errand.post.send(&self.link, &ServerMessage::Ping);
        }
        self.alarm = self.ping_at.min(limit);
    }

    fn end(&mut self, parting: Parting, goodbye: Option<Reason>, errand: &mut Errand) {
        self.alarm = errand.now + LINGER;
        if let Some(seat_is_kept) = self.session.part(parting, errand) {
            // A client does not come back after a goodbye, so one who is expected back gets none.
            errand.post.close(&self.link, goodbye.filter(|_| !seat_is_kept));
            self.stage = Stage::Lingering;
        }
    }
}
