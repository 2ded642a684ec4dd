use anyhow::{Result, bail};
use core_rules::GameId;
use std::collections::BTreeSet;

/// The games that a report could not read. It goes on without them, and fails at its end.
#[derive(Default)]
pub struct Damage(BTreeSet<GameId>);

impl Damage {
    pub fn unless_damaged<T>(&mut self, id: GameId, read: Result<T>) -> Option<T> {
        read.inspect_err(|_| _ = self.0.insert(id)).ok()
    }

    pub fn report(self) -> Result<()> {
        let ids: Vec<String> = self.0.iter().map(GameId::to_string).collect();
        match &ids[..] {
            [] => Ok(()),
            [id] => bail!("game {id} is damaged, and was left out. A backup may have it."),
            _ => bail!(
                "games {} are damaged, and were left out. A backup may have them.",
                ids.join(", ")
            ),
        }
    }
}
