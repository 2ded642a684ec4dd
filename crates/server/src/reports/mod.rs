//! Reading the records back. All of these work while a server is using the folder.

mod credit;
mod damage;
mod export;
mod rerun;
mod stats;
mod students;
mod transcript;

pub use credit::credit;
pub use export::{export, export_workbook};
pub use stats::stats;
pub use students::{Found, Who, describe_class, find_student};
pub use transcript::transcript;

use crate::records::{GameRecord, Play, Reader};
use anyhow::{Context, Result, bail};
use core_rules::GameId;
use core_rules::class::Class;

fn find_class(reader: &Reader, id: GameId) -> Result<Class> {
    match find_game(reader, id)?.play {
        Play::Class(class) => Ok(*class),
        _ => bail!("game {id} is no class."),
    }
}

fn find_game(reader: &Reader, id: GameId) -> Result<GameRecord> {
    let game = reader.game(id).with_context(|| format!("game {id} is damaged"))?;
    game.with_context(|| {
        format!("there is no game {id} on record. `gameserver stats` lists recent games.")
    })
}
