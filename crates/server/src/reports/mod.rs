//! Reading the records back. All of these work while a server is using the folder.

mod damage;
mod export;
mod replay;
mod rerun;
mod stats;

pub use export::{export, export_workbook};
pub use replay::replay;
pub use stats::stats;

use crate::records::{GameRecord, Reader};
use anyhow::{Context, Result};
use core_rules::GameId;

fn find_game(reader: &Reader, id: GameId) -> Result<GameRecord> {
    let game = reader.game(id).with_context(|| format!("game {id} is damaged"))?;
    game.with_context(|| {
        format!("there is no game {id} on record. `gameserver stats` lists recent games.")
    })
}
