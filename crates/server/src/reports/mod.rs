//! Reading the records back. All of these work while a server is using the folder.

mod damage;
mod export;
mod rerun;
mod stats;
mod transcript;

pub use export::{export, export_workbook};
pub use stats::stats;
pub use transcript::transcript;

use crate::records::{GameRecord, Reader};
use anyhow::{Context, Result};
use core_rules::GameId;

fn find_game(reader: &Reader, id: GameId) -> Result<GameRecord> {
    let game = reader.game(id).with_context(|| format!("game {id} is damaged"))?;
    game.with_context(|| {
        format!("there is no game {id} on record. `gameserver stats` lists recent games.")
    })
}
