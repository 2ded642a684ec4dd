//! Starts the threads, and stops them in an order that loses nothing.

use crate::games::Class;
use crate::net::worker::{Worker, WorkerHandle};
use crate::net::{Connection, Port, listener};
use crate::records::{GameRecord, Recorder};
use crate::shared::{Context, Shared};
use crate::table::{Clock, Table};
use crate::web::Site;
use crate::{Console, Settings};
use anyhow::{Context as _, Result, ensure};
use crossbeam_channel::{Receiver, bounded};
use std::collections::BTreeMap;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use threadpool::ThreadPool;

/// How long shutdown waits for results already on their way to disk, and then for the last ones.
/// With the goodbyes, these keep it within two seconds.
const SETTLE_TIME: Duration = Duration::from_millis(300);
const LAST_SAVE_TIME: Duration = Duration::from_millis(1100);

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
        let site = Site::new(web_address, settings.public_url.clone());
        let (recorder, recovered) = Recorder::start(&settings.data_dir, console.clone())?;
        let pool = ThreadPool::with_name("worker".into(), settings.workers.get());
        let shared = Shared::new(settings, console, site, recorder, &recovered)?;
        for record in &recovered.running_classes {
            shared.run(|context| restore_class(record, context));
        }

        let stopping = Arc::new(AtomicBool::new(false));
        let (hand_back, leftovers) = bounded(pool.max_count());
        let mut workers = Vec::new();
        for _ in 0..pool.max_count() {
            let (worker, handle) = Worker::new(shared.clone()).context("cannot start a worker")?;
            workers.push(handle);
            let (stopping, hand_back) = (stopping.clone(), hand_back.clone());
            pool.execute(move || drop(hand_back.send(worker.run(&stopping))));
        }
        let clock = thread::Builder::new().name("clock".into()).spawn({
            let shared = shared.clone();
            move || Clock::run(&shared)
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
        self.shared.site.origins()
    }

    /// Random, and as lasting as the data folder.
    pub fn id(&self) -> &str {
        &self.shared.server_id
    }

    pub fn census(&self) -> Census {
        let shared = &self.shared;
        let lobby = shared.lobby.lock();
        Census {
            connections: shared.player_connections.count() + shared.page_connections.count(),
            players: lobby.roster.entries().len(),
            listed_tables: lobby.directory.count() - 1 + lobby.queue.iter().len(),
            alarms: shared.clock.alarm_count(),
            unsent_bytes: shared.unsent.total(),
        }
    }

    /// Moves [pretend time](crate::Time::Pretend) on.
    pub fn advance(&self, by: Duration) {
        self.shared.settings.time.advance(by);
        self.shared.clock.wake();
        self.workers.iter().for_each(WorkerHandle::wake);
    }

    /// Records the running games and says goodbye to everyone. Fails if a result is not on disk.
    pub fn stop(self) -> Result<()> {
        // With the workers and the clock stopped, no game moves and nobody is seen to leave, so
        // no player is told of a lost partner.
        self.stopping.store(true, SeqCst);
        self.workers.iter().for_each(WorkerHandle::wake);
        let connections: Vec<Connection> = self.leftovers.iter().flatten().collect();
        self.shared.clock.stop();
        let _ = self.clock.join();
        for (address, listener) in self.listeners {
            if interrupt_accept(address) {
                let _ = listener.join();
            }
        }

        self.shared.recorder.settle(SETTLE_TIME);
        let lobby = self.shared.lobby.lock();
        let tables = lobby.roster.entries().filter_map(|entry| entry.table.as_ref());
        let tables: BTreeMap<_, _> = tables.map(|table| (table.serial, table.clone())).collect();
        drop(lobby);
        let mut is_saved = false;
        self.shared.run(|context| {
            tables.values().for_each(|table| table.shut_down(context));
            is_saved = context.shared.recorder.finish(LAST_SAVE_TIME);
        });
        connections.into_iter().for_each(Connection::close_now);
        ensure!(is_saved, "the disk failed, so some results were not saved.");
        Ok(())
    }
}

fn restore_class(record: &GameRecord, context: &mut Context) {
    let Some(stored) = record.as_class() else { return };
    let class = Class::restore(record, stored.name.clone(), stored.class.clone(), context.now);
    let people = class.seated();
    let table = Table::for_class(class, stored.name.clone(), stored.class.plan.ask.clone());
    context.shared.lobby.lock().directory.insert(&table);
    table.keep_seats(people, context);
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
