//! One job of the pool, for as long as the server runs. It sleeps on all its sockets at once, so
//! an idle player occupies no thread.

use super::Connection;
use super::door::Permit;
use crate::hall::{Errand, Hall};
use crate::link::{Bell, Link, Post};
use crossbeam_channel::{Receiver, Sender, bounded};
use mio::{Events, Interest, Poll, Token, Waker};
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

const BELL: Token = Token(usize::MAX);
/// How many arrivals, rings and alarms to see to before looking for requests again.
const CHORES_PER_PASS: usize = 16;
/// A worker that keeps finding more sockets than this ready at once is behind.
const BACKLOG: usize = 12;

pub struct Arrival {
    pub socket: TcpStream,
    pub permit: Permit,
}

/// How the listener reaches a worker.
#[derive(Clone)]
pub struct Mailbox {
    arrivals: Sender<Arrival>,
    pub bell: Arc<Bell>,
}

impl Mailbox {
    pub fn hand(&self, arrival: Arrival) {
        // This fails only during shutdown, and then closes the socket.
        let _ = self.arrivals.send(arrival);
        self.bell.wake();
    }
}

pub struct Worker {
    hall: Arc<Hall>,
    poll: Poll,
    bell: Arc<Bell>,
    arrivals: Receiver<Arrival>,
    /// By slot. A late event for a reused slot only causes a needless look.
    connections: Vec<Option<Box<Connection>>>,
    free_slots: Vec<usize>,
    /// One for each connection: its next ping or time limit.
    alarms: BTreeSet<(Instant, usize)>,
    post: Post,
    buffer: Box<[u8]>,
    is_behind: bool,
}

impl Worker {
    pub fn new(hall: Arc<Hall>) -> io::Result<(Self, Mailbox)> {
        let poll = Poll::new()?;
        let bell = Arc::new(Bell::new(Waker::new(poll.registry(), BELL)?));
        let (sender, arrivals) = bounded(1024);
        let mailbox = Mailbox { arrivals: sender, bell: bell.clone() };
        let worker = Self {
            hall,
            poll,
            bell,
            arrivals,
            connections: Vec::new(),
            free_slots: Vec::new(),
            alarms: BTreeSet::new(),
            post: Post::default(),
            buffer: vec![0; 4096].into(),
            is_behind: false,
        };
        Ok((worker, mailbox))
    }

    /// Serves until told to stop, then gives back the connections that are still open.
    pub fn run(mut self, stopping: &AtomicBool) -> Vec<Connection> {
        let mut events = Events::with_capacity(256);
        let mut was_crowded = false;
        while !stopping.load(SeqCst) {
            let timeout =
                if self.do_chores() { Some(Duration::ZERO) } else { self.time_to_alarm() };
            match self.poll.poll(&mut events, timeout) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                polled => polled.expect("a poller fails only when it is misused"),
            }
            let is_crowded = events.iter().nth(BACKLOG).is_some();
            self.is_behind = std::mem::replace(&mut was_crowded, is_crowded) && is_crowded;
            for event in events.iter().filter(|event| event.token() != BELL) {
                self.serve(event.token().0, |connection| connection.note(event));
            }
        }
        self.connections.into_iter().flatten().map(|connection| *connection).collect()
    }

    /// Says whether there may be more to do.
    fn do_chores(&mut self) -> bool {
        let now = self.hall.settings.time.now();
        (0..CHORES_PER_PASS).all(|_| {
            let arrived = self.arrivals.try_recv().map(|arrival| self.adopt(arrival)).is_ok();
            let rung = self.bell.next().map(|slot| self.serve(slot, |c| c.link().answer_ring()));
            let due = self.alarms.first().copied().filter(|&(at, _)| at <= now);
            let alarmed = due.map(|(_, slot)| self.serve(slot, |_| {}));
            arrived || rung.or(alarmed).is_some()
        })
    }

    fn time_to_alarm(&self) -> Option<Duration> {
        self.alarms.first().map(|(at, _)| at.duration_since(self.hall.settings.time.now()))
    }

    fn adopt(&mut self, Arrival { socket, permit }: Arrival) {
        let slot = self.free_slots.last().copied().unwrap_or(self.connections.len());
        let Ok(socket) = self.watch(socket, slot) else { return };
        if self.free_slots.pop().is_none() {
            self.connections.push(None);
        }
        let now = self.hall.settings.time.now();
        let mut errand = Errand { hall: &self.hall, post: &mut self.post, now };
        let connection =
            Connection::new(Link::new(socket, self.bell.clone(), slot), permit, &mut errand);
        self.alarms.insert((connection.alarm(), slot));
        self.connections[slot] = Some(Box::new(connection));
        self.post.deliver();
    }

    fn watch(&self, socket: TcpStream, slot: usize) -> io::Result<mio::net::TcpStream> {
        socket.set_nonblocking(true)?;
        socket.set_nodelay(true)?;
        let mut socket = mio::net::TcpStream::from_std(socket);
        // Events come on a change, so asking about room to write costs nothing until there has
        // been none, and the thread that filled the socket has nobody to tell.
        let interest = Interest::READABLE | Interest::WRITABLE;
        self.poll.registry().register(&mut socket, Token(slot), interest)?;
        Ok(socket)
    }

    fn serve(&mut self, slot: usize, first: impl FnOnce(&mut Connection)) {
        let Some(Some(connection)) = self.connections.get_mut(slot) else { return };
        first(connection);
        let old_alarm = connection.alarm();
        let now = self.hall.settings.time.now();
        let mut errand = Errand { hall: &self.hall, post: &mut self.post, now };
        // A panic that got out of here would take every socket of this worker with it.
        let served =
            catch_unwind(AssertUnwindSafe(|| connection.serve(&mut errand, &mut self.buffer)));
        let gives_up = served.is_err() && connection.crashed();
        self.post.deliver_for(connection.link(), self.is_behind);
        if gives_up || connection.is_finished(now) {
            self.alarms.remove(&(old_alarm, slot));
            self.connections[slot] = None;
            self.free_slots.push(slot);
        } else if connection.alarm() != old_alarm {
            self.alarms.remove(&(old_alarm, slot));
            self.alarms.insert((connection.alarm(), slot));
        }
    }
}
