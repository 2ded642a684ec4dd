//! Starts the threads, and stops them in an order that loses nothing.

use crate::context::Services;
use crate::net::worker::{Port, Worker, WorkerHandle};
use crate::net::{Connection, listener};
use crate::shared::Shared;
use crate::web::{Site, addresses};
use crate::{Console, Settings};
use anyhow::{Context as _, Result, ensure};
use core_rules::Outcome;
use core_rules::wire::Reason;
use crossbeam_channel::{Receiver, bounded};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use threadpool::ThreadPool;

/// How long shutdown waits for the disk. With the goodbyes, this keeps it within two seconds.
const LAST_SAVE_TIME: Duration = Duration::from_millis(1400);

pub struct Listeners {
    pub game: TcpListener,
    pub web: Option<TcpListener>,
}

pub struct Server {
    shared: Arc<Shared>,
    stopping: Arc<AtomicBool>,
    workers: Vec<WorkerHandle>,
    /// What each worker hands back when it stops.
    leftovers: Receiver<Vec<Connection>>,
    /// The game port's, then any web port's.
    listeners: Vec<(SocketAddr, JoinHandle<()>)>,
    clock: JoinHandle<()>,
}

/// What a server holds at one moment.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Of players, and of browsers that are fetching files.
    pub connections: usize,
    /// Connected, or with a seat kept.
    pub players: usize,
    /// Named games, and the tic-tac-toe queue if anyone is in it.
    pub listed_tables: usize,
    pub alarms: usize,
    pub unsent_bytes: usize,
}

impl Server {
    pub fn start(sockets: Listeners, settings: Settings, console: Console) -> Result<Self> {
        let web_address = sockets.web.as_ref().map(TcpListener::local_addr).transpose()?;
        let site = Site::new(web_address, settings.public_url.clone(), console.clone());
        let pool = ThreadPool::with_name("worker".into(), settings.workers.get());
        let (services, register) = Services::start(settings, console)?;
        let shared = Arc::new(Shared::new(services.clone(), register, site)?);

        let stopping = Arc::new(AtomicBool::new(false));
        let (hand_back, leftovers) = bounded(pool.max_count());
        let mut workers = Vec::new();
        for _ in 0..pool.max_count() {
            let (worker, handle) = Worker::new(shared.clone()).context("cannot start a worker")?;
            workers.push(handle);
            let (stopping, hand_back) = (stopping.clone(), hand_back.clone());
            pool.execute(move || drop(hand_back.send(worker.run(&stopping))));
        }
        let clock = thread::Builder::new().name("clock".into()).spawn(move || {
            while let Some(alarm) = services.clock.next_due(&services.settings.time) {
                services.run(|context| alarm.ring(context));
            }
        })?;
        let mut server = Self { shared, stopping, workers, leftovers, listeners: vec![], clock };
        server.accept_on(sockets.game, Port::Game)?;
        if let Some(web) = sockets.web {
            server.accept_on(web, Port::Web)?;
        }
        Ok(server)
    }

    fn accept_on(&mut self, socket: TcpListener, port: Port) -> Result<()> {
        let address = socket.local_addr()?;
        let shared = self.shared.clone();
        let workers = self.workers.clone();
        let stopping = self.stopping.clone();
        let run = move || listener::run(&socket, port, &shared, &workers, &stopping);
        self.listeners.push((address, thread::Builder::new().name("listener".into()).spawn(run)?));
        Ok(())
    }

    pub fn address(&self) -> SocketAddr {
        self.listeners[0].0
    }

    pub fn web_address(&self) -> Option<SocketAddr> {
        self.listeners.get(1).map(|(address, _)| *address)
    }

    /// Each way to the page, without a final slash, and its label. The best comes first.
    pub fn web_origins(&self) -> Vec<(String, String)> {
        let origins = self.shared.site.origins().into_iter();
        origins
            .map(|(origin, reach, interface)| (origin, addresses::label(reach, &interface)))
            .collect()
    }

    /// Random, and as lasting as the data folder.
    pub fn id(&self) -> &str {
        &self.shared.server_id
    }

    /// Whoever claims it on this machine is the operator. It is new for each run.
    pub fn operator_key(&self) -> &str {
        &self.shared.access.operator_key
    }

    pub fn census(&self) -> Census {
        let shared = &self.shared;
        let lobby = shared.lobby.lock();
        Census {
            connections: shared.player_connections.count() + shared.page_connections.count(),
            players: lobby.players.entries().len(),
            listed_tables: lobby.directory.len() + lobby.queue.iter().len(),
            alarms: shared.services.clock.alarm_count(),
            unsent_bytes: shared.unsent.total(),
        }
    }

    /// Moves [pretend time](crate::Time::Pretend) on.
    pub fn advance(&self, by: Duration) {
        self.shared.services.settings.time.advance(by);
        self.shared.services.clock.wake();
        self.workers.iter().for_each(WorkerHandle::wake);
    }

    /// Records the running games and says goodbye to everyone. Fails if a result is not on disk.
    pub fn stop(self) -> Result<()> {
        // With the workers and the clock stopped, no game moves and nobody is seen to leave, so
        // no player is told of a lost partner.
        self.stopping.store(true, SeqCst);
        self.workers.iter().for_each(WorkerHandle::wake);
        let connections: Vec<Connection> = self.leftovers.iter().flatten().collect();
        self.shared.services.clock.stop();
        let _ = self.clock.join();
        for (address, listener) in self.listeners {
            if interrupt_accept(address) {
                let _ = listener.join();
            }
        }

        let services = &self.shared.services;
        let tables = self.shared.lobby.lock().players.tables();
        let is_saved = services.run(|context| {
            tables
                .iter()
                .for_each(|table| table.abort(Outcome::Shutdown, Reason::Shutdown, context));
            services.lookups.close();
            services.reports.close();
            let is_saved = services.recorder.finish(LAST_SAVE_TIME);
            connections.into_iter().for_each(|connection| connection.close_now(context));
            is_saved
        });
        ensure!(is_saved, "the disk failed, so some results were not saved.");
        Ok(())
    }
}

/// Gets a listener's thread out of `accept`, by connecting to it.
fn interrupt_accept(mut address: SocketAddr) -> bool {
    if address.ip().is_unspecified() {
        let is_v4 = address.is_ipv4();
        address.set_ip(if is_v4 { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    TcpStream::connect_timeout(&address, Duration::from_millis(100)).is_ok()
}

#[cfg(test)]
mod tests;
