//! A connection for an event loop: a thread reads it, and it can be made again when it breaks.

use super::reconnect::Reconnect;
use super::tls::TlsStream;
use super::{Connection, Endpoint};
use core_rules::Ticket;
use core_rules::wire::{self, ClientMessage, Envelope, Numbered};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

/// `gamebot` has a reading thread for each of up to 10,000 bots.
const STACK_BYTES: usize = 512 * 1024;

pub enum NetEvent {
    /// All that arrived together.
    Messages(Vec<Envelope>),
    /// Nothing more comes, unless [`Transport::reconnect`] is called.
    Broken(anyhow::Error),
    /// Something stands in the way of reconnecting, which goes on.
    StillTrying(anyhow::Error),
    /// To be handed to [`Transport::resume`].
    Reconnected(Box<Reconnection>),
    GaveUp(anyhow::Error),
}

pub struct Reconnection {
    stream: Arc<TlsStream>,
    endpoint: Endpoint,
    /// The `table` of a seat that the server has kept.
    pub seat: Option<Envelope>,
}

/// Passes an event to the event loop.
type Report = Arc<dyn Fn(NetEvent) + Send + Sync>;

pub struct Transport {
    pub endpoint: Endpoint,
    silence_limit: Duration,
    /// `None` while the connection is down.
    stream: Option<Arc<TlsStream>>,
    report: Report,
    /// The requests on this connection that have had no reply, by ID.
    pending: HashMap<u64, ClientMessage>,
    last_id: u64,
}

impl Transport {
    pub fn start(
        connection: Connection,
        report: impl Fn(NetEvent) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let report: Report = Arc::new(report);
        let transport = Self {
            endpoint: connection.endpoint.clone(),
            silence_limit: connection.silence_limit,
            stream: Some(connection.stream.clone()),
            report: report.clone(),
            pending: HashMap::new(),
            last_id: 0,
        };
        spawn(move || read_until_broken(connection, &report))?;
        Ok(transport)
    }

    pub fn is_connected(&self) -> bool {
        self.stream.is_some()
    }

    /// A little longer than the server keeps a seat outside a class.
    pub fn seat_grace(&self) -> Duration {
        self.silence_limit + Duration::from_secs(3)
    }

    /// Gives the request's ID. Does nothing while the connection is down.
    pub fn send(&mut self, request: ClientMessage) -> Option<u64> {
        let stream = self.stream.as_ref()?;
        self.last_id += 1;
        stream.write(&wire::encode(&Numbered { request: &request, id: self.last_id }));
        self.pending.insert(self.last_id, request);
        Some(self.last_id)
    }

    pub fn is_pending(&self, id: u64) -> bool {
        self.pending.contains_key(&id)
    }

    pub fn awaits_reply_to(&self, request: &ClientMessage) -> bool {
        self.pending.values().any(|pending| pending == request)
    }

    /// The request that this is the reply to, if it is a reply.
    pub fn take_request(&mut self, envelope: &Envelope) -> Option<ClientMessage> {
        self.pending.remove(&envelope.id.as_ref()?.as_u64()?)
    }

    pub fn disconnect(&mut self) {
        self.stream = None;
        self.pending.clear();
    }

    /// Leads to [`NetEvent::Reconnected`] or [`NetEvent::GaveUp`].
    pub fn reconnect(
        &mut self,
        ticket: Ticket,
        is_bot: bool,
        retry_time: Duration,
    ) -> io::Result<()> {
        self.disconnect();
        let until = Instant::now() + retry_time;
        let reconnect = Reconnect { endpoint: self.endpoint.clone(), ticket, is_bot, until };
        let report = self.report.clone();
        spawn(move || match reconnect.run(|cause| report(NetEvent::StillTrying(cause))) {
            Ok((connection, welcome)) => {
                report(NetEvent::Reconnected(Box::new(Reconnection {
                    stream: connection.stream.clone(),
                    endpoint: connection.endpoint.clone(),
                    seat: welcome.seat,
                })));
                read_until_broken(connection, &report);
            }
            Err(cause) => report(NetEvent::GaveUp(cause)),
        })
    }

    pub fn resume(&mut self, reconnection: &Reconnection) {
        self.stream = Some(reconnection.stream.clone());
        self.endpoint = reconnection.endpoint.clone();
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)
}

fn read_until_broken(mut connection: Connection, report: &Report) {
    loop {
        match connection.receive_all() {
            Ok(messages) => report(NetEvent::Messages(messages)),
            Err(cause) => return report(NetEvent::Broken(cause)),
        }
    }
}
