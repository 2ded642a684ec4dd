//! Starts the threads, and stops them in an order that loses nothing.

use crate::hall::{Hall, clock};
use crate::net::door::Door;
use crate::net::worker::{Mailbox, Worker};
use crate::net::{Connection, listener};
use crate::records::Recorder;
use crate::{Console, Settings};
use anyhow::{Context, ensure};
use crossbeam_channel::{Receiver, bounded};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use threadpool::ThreadPool;

/// How long shutdown waits for results already on their way to disk, and then for the last ones.
/// With the goodbyes, these keep it within two seconds.
const SETTLE_TIME: Duration = Duration::from_millis(300);
const LAST_SAVE_TIME: Duration = Duration::from_millis(1100);

pub struct Server {
    hall: Arc<Hall>,
    address: SocketAddr,
    door: Arc<Door>,
    stopping: Arc<AtomicBool>,
    workers: Vec<Mailbox>,
    /// What each worker hands back when it stops.
    leftovers: Receiver<Vec<Connection>>,
    listener: JoinHandle<()>,
    clock: JoinHandle<()>,
}

/// What a server holds at one moment.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub connections: usize,
    /// Connected, or with a seat kept.
    pub players: usize,
    /// Named games, and the tic-tac-toe queue if anyone is in it.
    pub listed_tables: usize,
    pub alarms: usize,
}

impl Server {
    pub fn start(
        socket: TcpListener,
        settings: Settings,
        console: Console,
    ) -> anyhow::Result<Self> {
        let address = socket.local_addr()?;
        let (recorder, register) = Recorder::start(&settings, console.clone())?;
        let door = Door::new(settings.max_connections);
        let pool = ThreadPool::with_name("worker".into(), settings.workers.get());
        let hall = Hall::new(settings, console, recorder, register);
        let stopping = Arc::new(AtomicBool::new(false));

        let (hand_back, leftovers) = bounded(pool.max_count());
        let mut workers = Vec::new();
        for _ in 0..pool.max_count() {
            let (worker, mailbox) = Worker::new(hall.clone()).context("cannot start a worker")?;
            workers.push(mailbox);
            let (stopping, hand_back) = (stopping.clone(), hand_back.clone());
            pool.execute(move || drop(hand_back.send(worker.run(&stopping))));
        }
        let clock = thread::Builder::new().name("clock".into()).spawn({
            let hall = hall.clone();
            move || clock::run(&hall)
        })?;
        let listener = thread::Builder::new().name("listener".into()).spawn({
            let (door, workers, stopping) = (door.clone(), workers.clone(), stopping.clone());
            let console = hall.console.clone();
            move || listener::run(&socket, &door, &workers, &stopping, &console)
        })?;
        Ok(Self { hall, address, door, stopping, workers, leftovers, listener, clock })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Random, and as lasting as the data folder.
    pub fn id(&self) -> &str {
        &self.hall.server_id
    }

    pub fn census(&self) -> Census {
        let lobby = self.hall.lobby.lock();
        Census {
            connections: self.door.count(),
            players: lobby.roster.entries().len(),
            listed_tables: lobby.directory.count() - 1 + lobby.queue.iter().len(),
            alarms: self.hall.clock.alarm_count(),
        }
    }

    /// Moves [pretend time](crate::Time::Pretend) on.
    pub fn advance(&self, by: Duration) {
        self.hall.settings.time.advance(by);
        self.hall.clock.wake();
        self.workers.iter().for_each(|worker| worker.bell.wake());
    }

    /// Records the running games and says goodbye to everyone. Fails if a result is not on disk.
    pub fn stop(self) -> anyhow::Result<()> {
        // With the workers and the clock stopped, no game moves and nobody is seen to leave, so
        // no player is told of a lost partner.
        self.stopping.store(true, SeqCst);
        self.workers.iter().for_each(|worker| worker.bell.wake());
        let connections: Vec<Connection> = self.leftovers.iter().flatten().collect();
        self.hall.clock.stop();
        let _ = self.clock.join();
        if knock(self.address) {
            let _ = self.listener.join();
        }

        self.hall.recorder.settle(SETTLE_TIME);
        let lobby = self.hall.lobby.lock();
        let tables: Vec<_> =
            lobby.roster.entries().filter_map(|entry| entry.table.clone()).collect();
        drop(lobby);
        let mut saved = false;
        self.hall.run(|errand| {
            tables.iter().for_each(|table| table.shut_down(errand));
            saved = errand.hall.recorder.finish(LAST_SAVE_TIME);
        });
        connections.into_iter().for_each(Connection::close_now);
        ensure!(saved, "the disk failed, so some results were not saved.");
        Ok(())
    }
}

/// Gets the listener out of `accept`.
fn knock(mut address: SocketAddr) -> bool {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    TcpStream::connect_timeout(&address, Duration::from_millis(100)).is_ok()
}

#[cfg(test)]
mod tests;
