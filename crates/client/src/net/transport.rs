//! A connection for an event loop: a thread reads it, and it can be made again when it breaks.

use super::reconnect::Reconnect;
use super::tls::TlsStream;
use super::{Connection, Endpoint};
use core_rules::Ticket;
use core_rules::wire::{self, ClientMessage, Numbered, ServerMessage};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

/// A refusal comes long before this many more requests have been sent.
const REMEMBERED_REQUESTS: usize = 32;
/// `gamebot` has a reading thread for each of up to 10,000 bots.
const STACK_BYTES: usize = 512 * 1024;

pub enum NetEvent {
    /// All that arrived together.
    Messages(Vec<ServerMessage>),
    /// Nothing more comes, unless [`Transport::reconnect`] is called.
    Broken(anyhow::Error),
    /// Something stands in the way of reconnecting, which goes on.
    StillTrying(anyhow::Error),
    /// To be handed to [`Transport::resume`].
    Reconnected(Reconnection),
    GaveUp(anyhow::Error),
}

pub struct Reconnection {
    stream: Arc<TlsStream>,
    endpoint: Endpoint,
    /// The server has kept a seat, and its `table` follows.
    pub seated: bool,
}

/// Passes an event to the event loop.
type Report = Arc<dyn Fn(NetEvent) + Send + Sync>;

pub struct Transport {
    pub endpoint: Endpoint,
    silence_limit: Duration,
    /// `None` while the connection is down.
    stream: Option<Arc<TlsStream>>,
    report: Report,
    /// The latest requests, with their IDs.
    sent: VecDeque<(u64, ClientMessage)>,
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
            sent: VecDeque::new(),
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

    /// Does nothing while the connection is down.
    pub fn send(&mut self, request: ClientMessage) {
        let Some(stream) = &self.stream else { return };
        let id = self.sent.back().map_or(1, |(last, _)| last + 1);
        stream.write(&wire::encode(&Numbered { request: &request, id }));
        if self.sent.len() == REMEMBERED_REQUESTS {
            self.sent.pop_front();
        }
        self.sent.push_back((id, request));
    }

    /// The request that an `error` answers.
    pub fn refused_request(&self, error: &ServerMessage) -> Option<ClientMessage> {
        let ServerMessage::Error { id: Some(refused), .. } = error else { return None };
        let (_, request) = self.sent.iter().find(|(id, _)| refused.as_u64() == Some(*id))?;
        Some(request.clone())
    }

    pub fn disconnect(&mut self) {
        self.stream = None;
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
                report(NetEvent::Reconnected(Reconnection {
                    stream: connection.stream.clone(),
                    endpoint: connection.endpoint.clone(),
                    seated: welcome.seated,
                }));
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
