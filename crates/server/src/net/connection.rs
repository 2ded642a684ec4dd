//! One connection's life on its worker: it reads, hands each request to its session, and ends.

use super::heartbeat::{Due, Heartbeat};
use super::readiness::Readiness;
use super::worker::{Accepted, Port, WorkerHandle};
use crate::connection_limit::{Permit, Priority};
use crate::context::Context;
use crate::records::Receipt;
use crate::session::Session;
use crate::shared::Shared;
use crate::table::Parting;
use crate::transport::{Event, Mailbox, Peer, Post, Socket, Source};
use core_rules::Refusal;
use core_rules::limits::MAX_REQUEST_BYTES;
use core_rules::wire::{self, Reason, ServerMessage};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// Messages and reads in one turn. A client that floods then waits behind the others.
const STEPS_PER_TURN: usize = 16;
/// How long a browser has to finish its next HTTP request.
const HTTP_TIME: Duration = Duration::from_secs(10);
/// Closing a socket with unread input resets it, which can destroy the goodbye on its way. So
/// input is discarded until the client closes too, or for this long.
const LINGER: Duration = Duration::from_secs(2);

pub struct Connection {
    pub peer: Arc<Peer>,
    pub readiness: Readiness,
    /// `None` while it only makes HTTP requests.
    client: Option<Client>,
    /// Where its last HTTP request may still be waiting.
    mailbox: Weak<Mailbox>,
    phase: Phase,
    /// The transport holds no whole message, so the next step is a read.
    needs_bytes: bool,
    /// The save that its next request waits for.
    pause: Option<Receipt>,
    /// Its worker must look at it again whenever the recorder has news.
    pub awaits_disk: bool,
    /// May be early: hearing from a player does not move it.
    pub alarm: Instant,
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

/// What a worker lends to one connection after another.
pub struct Tools {
    pub shared: Arc<Shared>,
    pub worker: WorkerHandle,
    pub bytes: Box<[u8]>,
    pub message: Vec<u8>,
}

impl Connection {
    pub fn new(peer: Arc<Peer>, permit: Permit, now: Instant) -> Self {
        Self {
            peer,
            readiness: Readiness::default(),
            client: None,
            mailbox: Weak::new(),
            phase: Phase::Open,
            needs_bytes: true,
            pause: None,
            awaits_disk: false,
            alarm: now + HTTP_TIME,
            permit,
        }
    }

    pub fn greet(&mut self, source: Source, tools: &Tools, context: &mut Context) {
        let settings = &context.services.settings;
        let heartbeat = Heartbeat::new(settings, context.now);
        self.alarm = heartbeat.deadline(false, settings);
        let session = Session::greet(tools.shared.clone(), self.peer.clone(), source, context);
        self.client = Some(Client { session, heartbeat });
    }

    /// Does whatever can be done now. It is harmless to call this when there is nothing. A panic
    /// ends this connection: if it got out, it would take the worker's other sockets too.
    pub fn serve(&mut self, tools: &mut Tools, context: &mut Context) {
        if catch_unwind(AssertUnwindSafe(|| self.take_turn(tools, context))).is_err() {
            let ending = Phase::Ending(Parting::Dropped, Some(Reason::Crash));
            self.phase = if self.phase == ending { Phase::Failed } else { ending };
            self.peer.wake();
        }
    }

    fn take_turn(&mut self, tools: &mut Tools, context: &mut Context) {
        // Nobody is called silent whose messages are only waiting to be read.
        if self.alarm <= context.now || self.peer.is_polled() {
            self.readiness.expect_bytes();
        }
        self.read_requests(tools, context);
        if self.phase == Phase::Open && self.alarm <= context.now {
            self.on_alarm(context);
        }
        if let Phase::Ending(parting, goodbye) = self.phase {
            self.end(parting, goodbye, context);
        }
        if self.phase == Phase::Lingering {
            self.discard_input(&mut tools.bytes);
        }
        let session = self.client.as_ref().map(|client| &client.session);
        self.permit.set_priority(session.map_or(Priority::Idle, Session::priority), &self.peer);
        let has_held_messages = self.peer.release(context.now);
        // A save that finishes during this turn lets the messages go, but the requests behind them
        // have yet to be read, and no socket will announce those again.
        let is_paused = self.phase == Phase::Open && self.pause.is_some();
        self.awaits_disk =
            has_held_messages || is_paused || session.is_some_and(Session::is_waiting_for_save);
    }

    /// The server's main loop, as one connection sees it.
    fn read_requests(&mut self, tools: &mut Tools, context: &mut Context) {
        for _ in 0..STEPS_PER_TURN {
            if !self.is_ready(context) {
                return;
            }
            let mut bytes: &[u8] = &[];
            if self.needs_bytes {
                bytes = self.readiness.read(&self.peer, &mut tools.bytes);
                if self.readiness == Readiness::Ended {
                    self.phase = Phase::Ending(Parting::Broken, None);
                }
                if bytes.is_empty() {
                    return;
                }
            }
            tools.message.clear();
            let event = self.peer.poll(bytes, &mut tools.message);
            self.needs_bytes = matches!(event, Event::NeedsBytes);
            self.handle(event, tools, context);
        }
        // There may be more, for its next turn.
        self.peer.wake();
    }

    /// Whether to take another request. One that follows a message which waits for the disk waits
    /// too, so it sees what was saved, and a client cannot pile such messages up.
    fn is_ready(&mut self, context: &mut Context) -> bool {
        if self.phase != Phase::Open {
            return false;
        }
        if self.peer.is_evicted() || self.peer.is_closed() {
            self.phase = Phase::Ending(Parting::Dropped, Some(Reason::Full));
            return false;
        }
        let Some(Client { session, heartbeat }) = &mut self.client else { return true };
        session.finish_request(context);
        if session.has_quit() {
            self.phase = Phase::Ending(Parting::Quit, None);
            return false;
        }
        let receipt = self.pause.take().or_else(|| self.peer.last_receipt());
        self.pause = receipt.filter(|receipt| receipt.is_saved(context.now).is_none());
        let must_wait = self.pause.is_some() || session.is_waiting();
        heartbeat.set_paused(must_wait, context.now);
        !must_wait
    }

    fn handle(&mut self, event: Event, tools: &Tools, context: &mut Context) {
        match (event, &mut self.client) {
            (Event::NeedsBytes, _) => {}
            (Event::Message, Some(client)) => {
                client.heartbeat.heard(context.now);
                client.session.receive(&tools.message, context);
            }
            (Event::Handled, Some(client)) => client.heartbeat.heard(context.now),
            (Event::Message | Event::Handled, None) => self.alarm = context.now + HTTP_TIME,
            (Event::Upgraded(transport, source), _) => {
                self.peer.switch_to(transport);
                match tools.shared.player_connections.admit(source.address) {
                    Some(permit) => {
                        self.permit = permit;
                        self.greet(source, tools, context);
                    }
                    None => self.phase = Phase::Ending(Parting::Dropped, Some(Reason::Full)),
                }
            }
            (Event::Posted(post, source), _) => {
                self.alarm = context.now + HTTP_TIME;
                self.deliver(&post, source, tools, context);
            }
            (Event::TooLong, _) => {
                context.send(&self.peer, Refusal::RequestTooLong { max: MAX_REQUEST_BYTES }.into());
                self.phase = Phase::Ending(Parting::Dropped, Some(Reason::LineTooLong));
            }
            (Event::Ended, _) => self.phase = Phase::Ending(Parting::Broken, None),
        }
    }

    /// Takes an HTTP request to its mailbox. A new mailbox becomes a connection like any other.
    fn deliver(&mut self, post: &Post, source: Source, tools: &Tools, context: &mut Context) {
        let Some((mailbox, is_new)) = tools.shared.mailboxes.for_post(post) else {
            return context.writer.close(&self.peer, None);
        };
        self.mailbox = Arc::downgrade(&mailbox);
        mailbox.post(post, &self.peer);
        if is_new {
            let socket = Socket::Mailbox(mailbox);
            match tools.shared.player_connections.admit(source.address) {
                Some(permit) => {
                    tools.worker.assign(Accepted { socket, permit, source, port: Port::Game })
                }
                None => {
                    let goodbye = wire::encode(&ServerMessage::Goodbye { reason: Reason::Full });
                    let _ = socket.write(&goodbye);
                }
            }
        }
    }

    /// Gives its `POST` an empty response, if one is waiting. Says whether one was.
    fn finish_waiting_post(&self) -> bool {
        self.mailbox.upgrade().is_some_and(|mailbox| mailbox.stop_waiting(&self.peer))
    }

    fn on_alarm(&mut self, context: &mut Context) {
        let Some(Client { session, heartbeat }) = &mut self.client else {
            if self.finish_waiting_post() {
                self.alarm = context.now + HTTP_TIME;
            } else {
                self.phase = Phase::Ending(Parting::Dropped, None);
            }
            return;
        };
        let settings = &context.services.settings;
        match heartbeat.poll(session.is_identified(), settings, context.now) {
            Due::Nothing => {}
            Due::Ping => context.send(&self.peer, ServerMessage::Ping),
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
        self.finish_waiting_post();
        context.writer.close(&self.peer, goodbye);
        self.phase = Phase::Lingering;
    }

    fn discard_input(&mut self, buffer: &mut [u8]) {
        for _ in 0..STEPS_PER_TURN {
            if self.readiness.read(&self.peer, buffer).is_empty() {
                return;
            }
        }
        self.peer.wake();
    }

    pub fn is_open(&self) -> bool {
        self.phase == Phase::Open
    }

    pub fn is_finished(&mut self, now: Instant) -> bool {
        if self.phase != Phase::Lingering {
            return self.phase == Phase::Failed;
        }
        if self.awaits_disk && !self.peer.is_evicted() {
            self.alarm = now + LINGER;
        }
        let both_are_done = self.readiness == Readiness::Ended && !self.peer.has_unsent();
        both_are_done || self.alarm <= now || self.peer.is_evicted()
    }

    /// For shutdown, which has no time to linger. A class goes on after a restart, so its people get
    /// no goodbye.
    pub fn close_now(mut self, context: &mut Context) {
        let session = self.client.as_ref().map(|client| &client.session);
        let gets_goodbye = session.is_some_and(|session| !session.is_in_class());
        context.writer.close(&self.peer, gets_goodbye.then_some(Reason::Shutdown));
        // The recorder has stopped, so what it has not saved by now goes out as not saved.
        self.peer.release(context.now + Receipt::PATIENCE);
        context.writer.flush();
        // One read stands in for lingering.
        self.readiness.expect_bytes();
        self.readiness.read(&self.peer, &mut [0; MAX_REQUEST_BYTES]);
    }
}
