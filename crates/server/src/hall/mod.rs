//! What every kind of game shares: the lobby, tables and their seats, and the clock.

mod allowance;
pub mod clock;
mod directory;
mod game;
mod lobby;
mod roster;
mod scene;
mod seats;
mod table;

pub use allowance::Allowance;
pub use directory::{Found, is_reserved};
pub use game::{Game, Notice, Parting, Start, not_for_this_game};
pub use lobby::Lobby;
pub use scene::Scene;
pub use table::{Blocked, Table};

use crate::link::Post;
use crate::records::{Recorder, Register};
use crate::{Console, Settings};
use clock::Clock;
use core_rules::{GameId, PlayerId};
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// All that the server's threads share.
pub struct Hall {
    pub settings: Settings,
    pub lobby: Mutex<Lobby>,
    pub clock: Clock,
    pub recorder: Recorder,
    pub console: Console,
    pub server_id: String,
    last_player: AtomicU64,
    last_game: AtomicU64,
}

impl Hall {
    pub fn new(
        settings: Settings,
        console: Console,
        recorder: Recorder,
        register: Register,
    ) -> Arc<Self> {
        Arc::new(Self {
            lobby: Mutex::new(Lobby::new(settings.time.now())),
            clock: Clock::default(),
            settings,
            recorder,
            console,
            server_id: register.server_id,
            last_player: register.last_player.into(),
            last_game: register.last_game.into(),
        })
    }

    pub fn new_player_id(&self) -> PlayerId {
        PlayerId(self.last_player.fetch_add(1, Relaxed) + 1)
    }

    pub fn new_game_id(&self) -> GameId {
        GameId(self.last_game.fetch_add(1, Relaxed) + 1)
    }

    /// Runs an errand for a thread that is not serving a connection, then writes what it sent.
    pub fn run(self: &Arc<Self>, work: impl FnOnce(&mut Errand)) {
        let mut post = Post::default();
        work(&mut Errand { hall: self, post: &mut post, now: self.settings.time.now() });
        post.deliver();
    }
}

/// One thread's piece of work in the hall: a request, a deadline or a finished save.
pub struct Errand<'a> {
    pub hall: &'a Arc<Hall>,
    pub post: &'a mut Post,
    pub now: Instant,
}
