//! One job of the pool, for as long as the server runs. It sleeps on all its sockets at once, so
//! an idle player occupies no thread.

use super::connection::Buffers;
use super::{Connection, Port};
use crate::connection_limit::Permit;
use crate::shared::{Context, Shared};
use crate::transport::{Lines, Link, Transport, WakeQueue, Writer};
use crate::web::Http;
use crossbeam_channel::{Receiver, Sender, bounded};
use mio::{Events, Interest, Poll, Token, Waker};
use slab::Slab;
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// No connection has this slot.
const WAKER: Token = Token(usize::MAX);
/// How many arrivals, wakes and alarms to see to before looking for requests again.
const TASKS_PER_PASS: usize = 16;
/// How many connections are served together. The first one's answer waits for the last one's turn.
const MAX_BATCH: usize = 16;

pub struct Accepted {
    pub socket: TcpStream,
    pub permit: Permit,
    pub port: Port,
}

/// How other threads reach a worker.
#[derive(Clone)]
pub struct WorkerHandle {
    arrivals: Sender<Accepted>,
    wake_queue: Arc<WakeQueue>,
}

impl WorkerHandle {
    pub fn assign(&self, accepted: Accepted) {
        // This fails only during shutdown, and then closes the socket.
        let _ = self.arrivals.send(accepted);
        self.wake();
    }

    pub fn wake(&self) {
        self.wake_queue.wake_worker();
    }
}

pub struct Worker {
    shared: Arc<Shared>,
    poll: Poll,
    wake_queue: Arc<WakeQueue>,
    arrivals: Receiver<Accepted>,
    /// By slot. A late event for a reused slot only causes a needless look.
    connections: Slab<Box<Connection>>,
    /// One for each connection: its next ping or time limit.
    alarms: BTreeSet<(Instant, usize)>,
    writer: Writer,
    buffers: Buffers,
}

impl Worker {
    pub fn new(shared: Arc<Shared>) -> io::Result<(Self, WorkerHandle)> {
        let poll = Poll::new()?;
        let wake_queue = Arc::new(WakeQueue::new(Waker::new(poll.registry(), WAKER)?));
        let (sender, arrivals) = bounded(1024);
        let handle = WorkerHandle { arrivals: sender, wake_queue: wake_queue.clone() };
        let worker = Self {
            shared,
            poll,
            wake_queue,
            arrivals,
            connections: Slab::new(),
            alarms: BTreeSet::new(),
            writer: Writer::default(),
            buffers: Buffers::default(),
        };
        Ok((worker, handle))
    }

    /// Serves until told to stop, then gives back the connections that are still open.
    pub fn run(mut self, stopping: &AtomicBool) -> Vec<Connection> {
        let mut events = Events::with_capacity(256);
        let mut ready = Vec::new();
        while !stopping.load(SeqCst) {
            let has_more = self.do_tasks();
            let timeout = if has_more { Some(Duration::ZERO) } else { self.time_to_alarm() };
            match self.poll.poll(&mut events, timeout) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                polled => polled.expect("a poller fails only when it is misused"),
            }
            ready.clear();
            for event in &events {
                let Token(slot) = event.token();
                if let Some(connection) = self.connections.get_mut(slot) {
                    connection.readiness.note(event);
                    ready.push(slot);
                }
            }
            for batch in ready.chunks(MAX_BATCH) {
                self.serve(batch);
            }
        }
        self.connections.drain().map(|connection| *connection).collect()
    }

    /// Does the work that no socket announces. Says whether there may be more.
    fn do_tasks(&mut self) -> bool {
        let now = self.shared.settings.time.now();
        for _ in 0..TASKS_PER_PASS {
            let mut found_work = false;
            if let Ok(accepted) = self.arrivals.try_recv() {
                self.adopt(accepted);
                found_work = true;
            }
            if let Some(slot) = self.wake_queue.pop() {
                if let Some(connection) = self.connections.get(slot) {
                    connection.link().acknowledge_wake();
                    self.serve(&[slot]);
                }
                found_work = true;
            }
            if let Some(&(_, slot)) = self.alarms.first().filter(|&&(at, _)| at <= now) {
                self.serve(&[slot]);
                found_work = true;
            }
            if !found_work {
                return false;
            }
        }
        true
    }

    fn time_to_alarm(&self) -> Option<Duration> {
        self.alarms.first().map(|(at, _)| at.duration_since(self.shared.settings.time.now()))
    }

    fn adopt(&mut self, Accepted { socket, permit, port }: Accepted) {
        let slot = self.connections.vacant_key();
        let Ok(socket) = self.register(socket, slot) else { return };
        let transport: Box<dyn Transport> = match port {
            Port::Game => Box::new(Lines::default()),
            Port::Web => Box::new(Http::new(self.shared.site.clone(), permit.address)),
        };
        let unsent = self.shared.unsent.clone();
        let link = Link::new(socket, transport, unsent, self.wake_queue.clone(), slot);
        let now = self.shared.settings.time.now();
        let mut context = Context { shared: &self.shared, writer: &mut self.writer, now };
        let connection = Connection::new(link, permit, port, &mut context);
        self.alarms.insert((connection.alarm(), slot));
        self.connections.insert(Box::new(connection));
        self.writer.flush();
    }

    fn register(&self, socket: TcpStream, slot: usize) -> io::Result<mio::net::TcpStream> {
        socket.set_nonblocking(true)?;
        socket.set_nodelay(true)?;
        let mut socket = mio::net::TcpStream::from_std(socket);
        // Events come on a change, so asking about room to write costs nothing until there has
        // been none, and the thread that filled the socket has nobody to tell.
        let interest = Interest::READABLE | Interest::WRITABLE;
        self.poll.registry().register(&mut socket, Token(slot), interest)?;
        Ok(socket)
    }

    /// Does each connection's first read, then each one's turn, then all the writing. Each step's
    /// code then stays in the processor's cache, which the kernel's sending would otherwise fill.
    ///
    /// macOS reports reading and writing as two events, so a slot may come twice, and its
    /// connection may be gone by the second time.
    fn serve(&mut self, slots: &[usize]) {
        for &slot in slots {
            let Some(connection) = self.connections.get_mut(slot) else { continue };
            connection.guard(|connection| connection.read_ahead(&mut self.buffers));
        }
        let now = self.shared.settings.time.now();
        for &slot in slots {
            self.give_turn(slot, now);
        }
        self.writer.flush();
        for &slot in slots {
            if self.connections.get(slot).is_some_and(|connection| connection.is_finished(now)) {
                let connection = self.connections.remove(slot);
                self.alarms.remove(&(connection.alarm(), slot));
            }
        }
    }

    fn give_turn(&mut self, slot: usize, now: Instant) {
        let Some(connection) = self.connections.get_mut(slot) else { return };
        let old_alarm = connection.alarm();
        let mut context = Context { shared: &self.shared, writer: &mut self.writer, now };
        connection.guard(|connection| connection.serve(&mut context, &mut self.buffers));
        self.writer.end_turn(connection.link());
        if connection.alarm() != old_alarm {
            self.alarms.remove(&(old_alarm, slot));
            self.alarms.insert((connection.alarm(), slot));
        }
    }
}
