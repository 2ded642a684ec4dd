//! One connection's life on its worker: a turn of reading at a time, until it ends.

use super::Port;
use super::heartbeat::{Due, Heartbeat};
use super::readiness::Readiness;
use crate::connection_limit::Permit;
use crate::games::Parting;
use crate::session::Session;
use crate::shared::Context;
use crate::transport::{Event, Link, Writer};
use core_rules::Code;
use core_rules::wire::{MAX_REQUEST_BYTES, Reason, ServerMessage};
use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Messages and reads in one turn. A client that floods then waits behind the others.
const STEPS_PER_TURN: usize = 16;
/// How long a browser has to finish its next request for a file.
const HTTP_TIME: Duration = Duration::from_secs(10);
/// Closing a socket with unread input resets it, which can destroy the goodbye on its way. So
/// input is discarded until the client closes too, or for this long.
const LINGER: Duration = Duration::from_secs(2);

pub struct Connection {
    link: Arc<Link>,
    pub readiness: Readiness,
    /// `None` while it only fetches the page's files.
    client: Option<Client>,
    phase: Phase,
    /// The transport holds no whole message, so the next step is a read.
    needs_bytes: bool,
    /// May be early: hearing from a player does not move it.
    alarm: Instant,
    permit: Permit,
}

struct Client {
    session: Session,
    heartbeat: Heartbeat,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// The seat has yet to be given up or kept.
    Ending(Parting, Option<Reason>),
    /// Until the alarm.
    Lingering,
    /// Even ending it has panicked.
    Failed,
}

/// A worker's room to read into, used for one connection after another.
pub struct Buffers {
    bytes: Box<[u8]>,
    message: Vec<u8>,
}

impl Default for Buffers {
    fn default() -> Self {
        Self { bytes: vec![0; MAX_REQUEST_BYTES].into(), message: Vec::new() }
    }
}

impl Connection {
    pub fn new(link: Arc<Link>, permit: Permit, port: Port, context: &mut Context) -> Self {
        let mut connection = Self {
            link,
            readiness: Readiness::default(),
            client: None,
            phase: Phase::Open,
            needs_bytes: true,
            alarm: context.now + HTTP_TIME,
            permit,
        };
        if port == Port::Game {
            connection.greet(context);
        }
        connection
    }

    pub fn link(&self) -> &Arc<Link> {
        &self.link
    }

    pub fn alarm(&self) -> Instant {
        self.alarm
    }

    /// A panic ends this connection. If it got out, it would take the worker's other sockets too.
    pub fn guard(&mut self, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            let ending = Phase::Ending(Parting::Dropped, Some(Reason::Crash));
            self.phase = if self.phase == ending { Phase::Failed } else { ending };
            self.link.wake();
        }
    }

    /// Does the read that its next turn would begin with, if any.
    pub fn read_ahead(&mut self, buffers: &mut Buffers) {
        if self.phase == Phase::Open && self.needs_bytes {
            self.read(buffers);
        }
    }

    /// Does whatever can be done now. It is harmless to call this when there is nothing.
    pub fn serve(&mut self, context: &mut Context, buffers: &mut Buffers) {
        if self.alarm <= context.now {
            // Nobody is called silent whose messages are only waiting to be read.
            self.readiness.expect_bytes();
        }
        if self.phase == Phase::Open {
            self.take_turn(context, buffers);
        }
        if self.phase == Phase::Open && self.alarm <= context.now {
            self.on_alarm(context);
        }
        if let Some(give_up_at) = self.client.as_ref().and_then(|client| client.session.deadline())
        {
            self.alarm = self.alarm.min(give_up_at);
        }
        if let Phase::Ending(parting, goodbye) = self.phase {
            self.end(parting, goodbye, context);
        }
        if self.phase == Phase::Lingering {
            self.discard_input(buffers);
        }
    }

    pub fn is_finished(&self, now: Instant) -> bool {
        if self.phase != Phase::Lingering {
            return self.phase == Phase::Failed;
        }
        let both_are_done = self.readiness == Readiness::Ended && !self.link.has_unsent();
        both_are_done || self.alarm <= now || self.link.has_overflowed()
    }

    /// For shutdown, which has no time to linger.
    pub fn close_now(mut self) {
        let mut writer = Writer::default();
        writer.close(&self.link, self.client.as_ref().map(|_| Reason::Shutdown));
        writer.flush();
        self.readiness.expect_bytes();
        self.readiness.read(&self.link, &mut [0; MAX_REQUEST_BYTES]);
    }

    fn greet(&mut self, context: &mut Context) {
        let settings = &context.shared.settings;
        let heartbeat = Heartbeat::new(settings, context.now);
        self.alarm = heartbeat.deadline(false, settings);
        let session = Session::greet(self.link.clone(), self.permit.address, context);
        self.client = Some(Client { session, heartbeat });
    }

    fn take_turn(&mut self, context: &mut Context, buffers: &mut Buffers) {
        if let Some(client) = self.client.as_mut().filter(|client| client.session.is_waiting()) {
            // Its pongs are not being read, through no fault of its own.
            client.heartbeat.heard(context.now);
            client.session.resume(context);
        }
        for _ in 0..STEPS_PER_TURN {
            if !self.wants_input() {
                return;
            }
            if self.needs_bytes && !self.read(buffers) {
                return self.on_silence();
            }
            buffers.message.clear();
            let event = self.link.poll(&mut buffers.message);
            self.handle(event, &buffers.message, context);
        }
        self.link.wake();
    }

    /// Says whether there was anything to read.
    fn read(&mut self, buffers: &mut Buffers) -> bool {
        let received = self.readiness.read(&self.link, &mut buffers.bytes);
        if received.is_empty() {
            return false;
        }
        self.link.receive(received);
        self.needs_bytes = false;
        true
    }

    /// Notices an end that the session or another thread has brought about.
    fn wants_input(&mut self) -> bool {
        let session = self.client.as_ref().map(|client| &client.session);
        if self.phase == Phase::Open && session.is_some_and(Session::has_quit) {
            self.phase = Phase::Ending(Parting::Quit, None);
        }
        if self.phase == Phase::Open && self.link.is_closed() {
            self.phase = Phase::Ending(Parting::Dropped, None);
        }
        self.phase == Phase::Open && !session.is_some_and(Session::is_waiting)
    }

    /// One who has closed only their writing half is still owed what waits for the disk.
    fn on_silence(&mut self) {
        if self.readiness == Readiness::Ended && !self.link.is_held() {
            self.phase = Phase::Ending(Parting::Broken, None);
        }
    }

    fn handle(&mut self, event: Event, message: &[u8], context: &mut Context) {
        match (event, &mut self.client) {
            (Event::NeedsBytes, _) => self.needs_bytes = true,
            (Event::Message, Some(client)) => {
                client.heartbeat.heard(context.now);
                client.session.receive(message, context);
            }
            (Event::Handled, Some(client)) => client.heartbeat.heard(context.now),
            (Event::Message | Event::Handled, None) => self.alarm = context.now + HTTP_TIME,
            (Event::Upgraded { transport, forwarded_for }, _) => {
                self.link.switch_to(transport);
                self.admit_player(forwarded_for.unwrap_or(self.permit.address), context);
            }
            (Event::TooLong, _) => {
                let why = format!("A message has at most {MAX_REQUEST_BYTES} bytes.");
                context.send(&self.link, Code::BadRequest.because(why).into());
                self.phase = Phase::Ending(Parting::Dropped, Some(Reason::LineTooLong));
            }
            (Event::Ended, _) => self.phase = Phase::Ending(Parting::Broken, None),
        }
    }

    fn admit_player(&mut self, address: IpAddr, context: &mut Context) {
        match context.shared.player_connections.admit(address) {
            Some(permit) => {
                self.permit = permit;
                self.greet(context);
            }
            None => self.phase = Phase::Ending(Parting::Dropped, Some(Reason::Full)),
        }
    }

    fn on_alarm(&mut self, context: &mut Context) {
        let Some(Client { session, heartbeat }) = &mut self.client else {
            self.phase = Phase::Ending(Parting::Dropped, None);
            return;
        };
        let settings = &context.shared.settings;
        match heartbeat.poll(session.is_identified(), settings, context.now) {
            Due::Nothing => {}
            Due::Ping => context.send(&self.link, ServerMessage::Ping),
            Due::TimedOut => self.phase = Phase::Ending(Parting::Silent, Some(Reason::TimedOut)),
        }
        self.alarm = heartbeat.deadline(session.is_identified(), settings);
    }

    fn end(&mut self, parting: Parting, mut goodbye: Option<Reason>, context: &mut Context) {
        self.alarm = context.now + LINGER;
        // A client does not come back after a goodbye, so one who is expected back gets none.
        if let Some(mut client) = self.client.take()
            && client.session.disconnect(parting, context)
        {
            goodbye = None;
        }
        context.writer.close(&self.link, goodbye);
        self.phase = Phase::Lingering;
    }

    fn discard_input(&mut self, buffers: &mut Buffers) {
        for _ in 0..STEPS_PER_TURN {
            if self.readiness.read(&self.link, &mut buffers.bytes).is_empty() {
                return;
            }
        }
        self.link.wake();
    }
}
