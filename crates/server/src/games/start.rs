use crate::records::{GameRecord, Play, Timestamp};
use core_rules::{Ending, GameId, GameName, Player};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// The source of new game IDs, shared by all games and classes.
#[derive(Clone, Default)]
pub struct GameIds(Arc<AtomicU64>);

impl GameIds {
    pub fn after(last: u64) -> Self {
        Self(Arc::new(last.into()))
    }

    pub fn next(&self) -> GameId {
        GameId(self.0.fetch_add(1, Relaxed) + 1)
    }
}

/// The beginning of one game: its ID and the time.
pub struct Start {
    pub id: GameId,
    wall: Timestamp,
    at: Instant,
}

impl Start {
    pub fn new(ids: &GameIds, now: Instant) -> Self {
        Self { id: ids.next(), wall: Timestamp::now(), at: now }
    }

    pub fn record(
        &self,
        name: Option<GameName>,
        players: Vec<Player>,
        play: Play,
        ending: Ending,
        now: Instant,
    ) -> GameRecord {
        let duration_ms = now.duration_since(self.at).as_millis() as u64;
        GameRecord { id: self.id, name, started: self.wall, duration_ms, players, ending, play }
    }
}
