//! Reading the records back. All of these work while a server is using the folder.

mod export;
mod replay;
mod rerun;
mod stats;

pub use export::export;
pub use replay::replay;
pub use stats::stats;

use crate::records::{Archive, GameRecord};
use anyhow::{Context, Result};
use core_rules::GameId;

fn find_game(archive: &Archive, id: GameId) -> Result<GameRecord> {
    let missing =
        || format!("there is no game {id} on record. `gameserver stats` lists recent games.");
    archive.game(id)?.with_context(missing)
}
