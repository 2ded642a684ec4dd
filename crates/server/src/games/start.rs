use crate::records::{GameRecord, Play, Timestamp};
use core_rules::{Ending, GameId, GameName, Player};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

/// The source of new game IDs, shared by all games.
#[derive(Clone, Default)]
pub struct GameIds(Arc<AtomicU64>);

impl GameIds {
    pub fn after(last: u64) -> Self {
        Self(Arc::new(last.into()))
    }
}

/// The beginning of one game: its ID and the time.
pub(super) struct Start {
    pub id: GameId,
    wall: Timestamp,
    /// Since when this process has timed it, and how long it had lasted by then.
    timed_from: Instant,
    earlier_ms: u64,
}

impl Start {
    pub fn new(ids: &GameIds, now: Instant) -> Self {
        let id = GameId(ids.0.fetch_add(1, Relaxed) + 1);
        Self { id, wall: Timestamp::now(), timed_from: now, earlier_ms: 0 }
    }

    pub fn resumed(record: &GameRecord, now: Instant) -> Self {
        let since_start = Timestamp::now().0.saturating_sub(record.started.0);
        let earlier_ms = record.duration_ms.max(since_start.try_into().unwrap_or(0));
        Self { id: record.id, wall: record.started, timed_from: now, earlier_ms }
    }

    pub fn record(
        &self,
        name: Option<GameName>,
        players: Vec<Player>,
        play: Play,
        ending: Ending,
        now: Instant,
    ) -> GameRecord {
        let duration_ms = self.earlier_ms + now.duration_since(self.timed_from).as_millis() as u64;
        GameRecord { id: self.id, name, started: self.wall, duration_ms, players, ending, play }
    }
}
