//! One job of the pool, for as long as the server runs. It sleeps on all its sockets at once, so
//! an idle player occupies no thread.

use super::connection::{Connection, Tools};
use crate::connection_limit::Permit;
use crate::context::{Context, Services};
use crate::shared::Shared;
use crate::transport::{Lines, Peer, Socket, Source, Transport, WakeQueue, Writer};
use crate::web::Http;
use core_rules::limits::MAX_REQUEST_BYTES;
use crossbeam_channel::{Receiver, Sender, unbounded};
use mio::{Events, Interest, Poll, Token, Waker};
use slab::Slab;
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// No connection has this slot.
const WAKER: Token = Token(usize::MAX);
/// How many arrivals, wakes and alarms to see to before looking for requests again.
const TASKS_PER_PASS: usize = 16;
/// How often to look whether those who wait for a silent disk have waited long enough.
const DISK_CHECK: Duration = Duration::from_millis(250);

pub struct Accepted {
    pub socket: Socket,
    pub permit: Permit,
    pub source: Source,
    pub port: Port,
}

/// What a connection speaks at first: lines, or HTTP.
#[derive(Clone, Copy, PartialEq)]
pub enum Port {
    Game,
    Web,
}

/// How other threads reach a worker.
#[derive(Clone)]
pub struct WorkerHandle {
    /// The connection limits bound it.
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
    services: Arc<Services>,
    poll: Poll,
    arrivals: Receiver<Accepted>,
    /// By slot. A late event for a reused slot only causes a needless look.
    connections: Slab<Box<Connection>>,
    /// One for each connection: its next ping or time limit.
    alarms: BTreeSet<(Instant, usize)>,
    awaiting_disk: BTreeSet<usize>,
    /// When those were last woken, and how many batches the recorder had done by then.
    disk_checked_at: Instant,
    batches_seen: u64,
    writer: Writer,
    tools: Tools,
}

impl Worker {
    pub fn new(shared: Arc<Shared>) -> io::Result<(Self, WorkerHandle)> {
        let poll = Poll::new()?;
        let services = shared.services.clone();
        let wake_queue = Arc::new(WakeQueue::new(Waker::new(poll.registry(), WAKER)?));
        services.recorder.wake_after_each_batch(wake_queue.waker.clone());
        let (sender, arrivals) = unbounded();
        let handle = WorkerHandle { arrivals: sender, wake_queue };
        let bytes = vec![0; MAX_REQUEST_BYTES].into();
        let worker = Self {
            poll,
            arrivals,
            connections: Slab::new(),
            alarms: BTreeSet::new(),
            awaiting_disk: BTreeSet::new(),
            disk_checked_at: services.settings.time.now(),
            batches_seen: 0,
            writer: Writer::default(),
            tools: Tools { shared, worker: handle.clone(), bytes, message: Vec::new() },
            services,
        };
        Ok((worker, handle))
    }

    /// Serves until told to stop, then gives back the connections that are still open.
    pub fn run(mut self, stopping: &AtomicBool) -> Vec<Connection> {
        let mut events = Events::with_capacity(256);
        let wake_queue = self.tools.worker.wake_queue.clone();
        while !stopping.load(SeqCst) {
            let is_done = self.do_tasks();
            self.writer.flush();
            let may_sleep = is_done && wake_queue.set_asleep(true);
            let timeout = if may_sleep { self.time_to_sleep() } else { Some(Duration::ZERO) };
            match self.poll.poll(&mut events, timeout) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                polled => polled.expect("a poller fails only when it is misused"),
            }
            wake_queue.set_asleep(false);
            for event in &events {
                let Token(slot) = event.token();
                if let Some(connection) = self.connections.get_mut(slot) {
                    connection.readiness.note(event);
                    self.serve(slot);
                }
            }
            self.writer.flush();
        }
        self.connections.drain().map(|connection| *connection).collect()
    }

    /// Gives one connection its turn.
    fn serve(&mut self, slot: usize) {
        let connection = &mut self.connections[slot];
        let old_alarm = connection.alarm;
        let now = self.services.settings.time.now();
        let mut context = Context { services: &self.services, writer: &mut self.writer, now };
        connection.serve(&mut self.tools, &mut context);
        self.writer.end_turn(&connection.peer);
        // Whether one that is ending has finished depends on what its socket takes.
        if !connection.is_open() {
            self.writer.flush();
        }

        if connection.is_finished(now) {
            self.connections.remove(slot);
            self.alarms.remove(&(old_alarm, slot));
            return;
        }
        if connection.awaits_disk {
            self.awaiting_disk.insert(slot);
        }
        if connection.alarm != old_alarm {
            self.alarms.remove(&(old_alarm, slot));
            self.alarms.insert((connection.alarm, slot));
        }
    }

    /// Does the work that no socket announces. Says whether that was all of it.
    fn do_tasks(&mut self) -> bool {
        let now = self.services.settings.time.now();
        self.check_disk(now);
        for _ in 0..TASKS_PER_PASS {
            let mut found_work = false;
            if let Ok(accepted) = self.arrivals.try_recv() {
                self.adopt(accepted);
                found_work = true;
            }
            if let Some(slot) = self.tools.worker.wake_queue.pop() {
                if let Some(connection) = self.connections.get(slot) {
                    connection.peer.acknowledge_wake();
                    self.serve(slot);
                }
                found_work = true;
            }
            if let Some(&(_, slot)) = self.alarms.first().filter(|&&(at, _)| at <= now) {
                self.serve(slot);
                found_work = true;
            }
            if !found_work {
                return true;
            }
        }
        false
    }

    /// A finished save is one more reason to wake a connection.
    fn check_disk(&mut self, now: Instant) {
        let batch_count = self.services.recorder.batch_count();
        if batch_count == self.batches_seen && now < self.disk_checked_at + DISK_CHECK {
            return;
        }
        self.batches_seen = batch_count;
        self.disk_checked_at = now;
        for slot in std::mem::take(&mut self.awaiting_disk) {
            if let Some(connection) = self.connections.get(slot) {
                connection.peer.wake();
            }
        }
    }

    /// `None` is until something happens.
    fn time_to_sleep(&self) -> Option<Duration> {
        let alarm = self.alarms.first().map(|&(at, _)| at);
        let disk = (!self.awaiting_disk.is_empty()).then_some(self.disk_checked_at + DISK_CHECK);
        let next = [alarm, disk].into_iter().flatten().min()?;
        Some(next.duration_since(self.services.settings.time.now()))
    }

    fn adopt(&mut self, Accepted { mut socket, permit, source, port }: Accepted) {
        let slot = self.connections.vacant_key();
        let shared = &self.tools.shared;
        // Events come on a change, so asking about room to write costs nothing until there has
        // been none, and the thread that filled the socket has nobody to tell.
        let interest = Interest::READABLE | Interest::WRITABLE;
        if let Socket::Tcp(socket) = &mut socket
            && self.poll.registry().register(socket, Token(slot), interest).is_err()
        {
            return;
        }
        let transport: Box<dyn Transport> = match port {
            Port::Game => Box::new(Lines::default()),
            Port::Web => Box::new(Http::new(shared.site.clone(), source)),
        };
        let wake_queue = self.tools.worker.wake_queue.clone();
        let peer = Peer::new(socket, transport, shared.unsent.clone(), wake_queue, slot);
        let now = self.services.settings.time.now();
        let mut connection = Connection::new(peer, permit, now);
        if port == Port::Game {
            let mut context = Context { services: &self.services, writer: &mut self.writer, now };
            connection.greet(source, &self.tools, &mut context);
        }
        self.alarms.insert((connection.alarm, slot));
        self.connections.insert(Box::new(connection));
        self.serve(slot);
    }
}
