use super::{Change, GameRecord, Reader};
use anyhow::Result;
use core_rules::GameId;
use std::collections::VecDeque;
use std::sync::Arc;

const CAPACITY: usize = 4;

/// The classes read last. When one ends, all its students may ask for its debrief at once.
#[derive(Default)]
pub struct ClassCache(VecDeque<Arc<GameRecord>>);

impl ClassCache {
    pub fn get(&mut self, id: GameId, reader: &Reader) -> Result<Option<Arc<GameRecord>>> {
        if let Some(record) = self.0.iter().find(|record| record.id == id) {
            return Ok(Some(record.clone()));
        }
        let Some(record) = reader.game(id)?.map(Arc::new) else { return Ok(None) };
        self.0.push_front(record.clone());
        self.0.truncate(CAPACITY);
        Ok(Some(record))
    }

    /// No reader is shown an open pick, so one changes nothing here.
    pub fn invalidate(&mut self, change: &Change) {
        if !matches!(change, Change::Pick { .. }) {
            self.0.retain(|record| record.id != change.game_id());
        }
    }
}
