//! What a table or a class needs from the rest of the server.

use crate::clock::Clock;
use crate::games::GameIds;
use crate::namesakes::Namesakes;
use crate::rate_limit::Rate;
use crate::records::{Change, ReaderThread, Receipt, Recorder, Register};
use crate::transport::{Peer, Writer};
use crate::{Console, Settings};
use anyhow::Result;
use core_rules::wire::ServerMessage;
use core_rules::{Player, PlayerId, Text};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// Chat messages at one table, in one class, or in the lobby.
pub const CHAT: Rate = Rate::per_second(20, 20);

/// None of these takes more than a leaf lock, so they may be used under any other.
pub struct Services {
    pub settings: Settings,
    pub console: Console,
    pub clock: Clock<Arc<dyn Alarm>>,
    pub recorder: Recorder,
    /// For short reads, which a player is waiting for.
    pub lookups: ReaderThread,
    /// For long ones, and for making files.
    pub reports: ReaderThread,
    pub namesakes: Arc<Namesakes>,
    pub game_ids: GameIds,
    last_player: AtomicU64,
}

/// It rings on the clock's thread.
pub trait Alarm: Send + Sync {
    fn ring(self: Arc<Self>, context: &mut Context);
}

impl Services {
    pub fn start(settings: Settings, console: Console) -> Result<(Arc<Self>, Register)> {
        let (recorder, register) = Recorder::start(&settings.data_dir, console.clone())?;
        let services = Self {
            console,
            clock: Clock::new(),
            recorder,
            lookups: ReaderThread::start("lookups", &settings.data_dir)?,
            reports: ReaderThread::start("reports", &settings.data_dir)?,
            namesakes: Arc::default(),
            game_ids: GameIds::after(register.counters.last_game),
            last_player: register.counters.last_player.into(),
            settings,
        };
        Ok((Arc::new(services), register))
    }

    pub fn new_player_id(&self) -> PlayerId {
        PlayerId(self.last_player.fetch_add(1, Relaxed) + 1)
    }

    /// Does work for a thread that is not serving a connection, then writes what it sent.
    pub fn run<T>(self: &Arc<Self>, work: impl FnOnce(&mut Context) -> T) -> T {
        let (mut writer, now) = (Writer::default(), self.settings.time.now());
        let result = work(&mut Context { services: self, writer: &mut writer, now });
        writer.flush();
        result
    }
}

/// What one piece of work has at hand: a request, or an alarm.
pub struct Context<'a> {
    pub services: &'a Arc<Services>,
    pub writer: &'a mut Writer,
    pub now: Instant,
}

impl Context<'_> {
    pub fn wall_ms(&self) -> i64 {
        self.services.settings.time.wall_ms()
    }

    pub fn save(&self, change: Change) -> Receipt {
        self.services.recorder.save(change, self.now)
    }

    pub fn send(&mut self, peer: &Arc<Peer>, message: ServerMessage) {
        self.send_after(None, [peer], message);
    }

    /// The message goes out once the change that has this receipt is on disk.
    pub fn send_after<'p>(
        &mut self,
        receipt: Option<&Receipt>,
        peers: impl IntoIterator<Item = &'p Arc<Peer>>,
        mut message: ServerMessage,
    ) {
        // One that is only for computer players, or for those who are away, is not even encoded.
        let mut peers = peers.into_iter().peekable();
        if peers.peek().is_some() {
            self.services.namesakes.mark(&mut message);
            self.writer.send(peers, &message, receipt, self.now);
        }
    }

    /// Does work that the request in hand did not ask for, so none of its messages is the reply.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let reply_to = self.writer.reply_to.take();
        let result = work(self);
        self.writer.reply_to = reply_to;
        result
    }

    /// With `to`, a private one.
    pub fn chat_message(&self, from: &Player, text: Text, to: Option<Player>) -> ServerMessage {
        let (player, private) = (from.clone(), to.is_some());
        let mut message = ServerMessage::Chat { player, text, private, to, host: false };
        self.services.namesakes.mark(&mut message);
        message
    }
}
