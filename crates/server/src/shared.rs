use crate::connection_limit::ConnectionLimit;
use crate::games::GameIds;
use crate::lobby::{Lobby, Namesakes};
use crate::quota::Quotas;
use crate::records::{Recorder, Recovered};
use crate::table::Clock;
use crate::transport::{Link, TlsConfig, UnsentBytes, Writer};
use crate::web::Site;
use crate::{Console, Settings};
use core_rules::wire::ServerMessage;
use core_rules::{Player, PlayerId, Text};
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;
use threadpool::ThreadPool;

/// Twice a class, so that all of it can reconnect before the old connections have timed out.
const PLAYERS_PER_ADDRESS: usize = 2048;
/// A browser opens six connections for a page.
const PAGE_CONNECTIONS_PER_ADDRESS: usize = 6144;

/// All that the server's threads have in common.
pub struct Shared {
    pub settings: Settings,
    pub console: Console,
    pub server_id: String,
    pub tls: TlsConfig,
    pub site: Arc<Site>,
    pub lobby: Mutex<Lobby>,
    pub namesakes: Arc<Namesakes>,
    pub clock: Clock,
    pub recorder: Recorder,
    /// Makes debriefs and files, which would hold up a worker or the recorder.
    pub reporter: ThreadPool,
    pub game_ids: GameIds,
    pub quotas: Quotas,
    pub player_connections: Arc<ConnectionLimit>,
    pub page_connections: Arc<ConnectionLimit>,
    pub unsent: Arc<UnsentBytes>,
    last_player: AtomicU64,
}

impl Shared {
    pub fn new(
        settings: Settings,
        console: Console,
        site: Site,
        recorder: Recorder,
        recovered: &Recovered,
    ) -> anyhow::Result<Arc<Self>> {
        let namesakes = Arc::new(Namesakes::default());
        Ok(Arc::new(Self {
            console,
            server_id: recovered.identity.server_id.clone(),
            tls: TlsConfig::new(&recovered.identity.tls_key)?,
            site: Arc::new(site),
            lobby: Mutex::new(Lobby::new(namesakes.clone())),
            namesakes,
            clock: Clock::default(),
            recorder,
            reporter: ThreadPool::with_name("reporter".into(), 1),
            game_ids: GameIds::after(recovered.counters.last_game),
            quotas: Quotas::default(),
            player_connections: ConnectionLimit::new(settings.max_connections, PLAYERS_PER_ADDRESS),
            page_connections: ConnectionLimit::new(
                settings.max_page_connections,
                PAGE_CONNECTIONS_PER_ADDRESS,
            ),
            unsent: Arc::default(),
            last_player: recovered.counters.last_player.into(),
            settings,
        }))
    }

    pub fn new_player_id(&self) -> PlayerId {
        PlayerId(self.last_player.fetch_add(1, Relaxed) + 1)
    }

    /// Does work for a thread that is not serving a connection, then writes what it sent.
    pub fn run(self: &Arc<Self>, work: impl FnOnce(&mut Context)) {
        let mut writer = Writer::default();
        work(&mut Context { shared: self, writer: &mut writer, now: self.settings.time.now() });
        writer.flush();
    }
}

/// What one piece of work has at hand: a request, a deadline or a finished save.
pub struct Context<'a> {
    pub shared: &'a Arc<Shared>,
    pub writer: &'a mut Writer,
    pub now: Instant,
}

impl Context<'_> {
    pub fn send(&mut self, link: &Arc<Link>, mut message: ServerMessage) {
        self.shared.namesakes.mark(&mut message);
        self.writer.send([link], &message);
    }

    /// With `to`, a private one.
    pub fn chat_message(
        &self,
        from: &Player,
        text: Text,
        to: Option<Player>,
        host: bool,
    ) -> ServerMessage {
        let private = to.is_some();
        let mut message = ServerMessage::Chat { player: from.clone(), text, private, to, host };
        self.shared.namesakes.mark(&mut message);
        message
    }
}
