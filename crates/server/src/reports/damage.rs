use anyhow::{Result, bail};
use core_rules::{GameId, PlayerId};
use std::collections::BTreeSet;

/// What a report could not read. It goes on without that, and fails at its end.
#[derive(Default)]
pub struct Damage {
    games: BTreeSet<GameId>,
    pub players: BTreeSet<PlayerId>,
}

impl Damage {
    pub fn unless_damaged<T>(&mut self, id: GameId, read: Result<T>) -> Option<T> {
        read.inspect_err(|_| _ = self.games.insert(id)).ok()
    }

    pub fn extend(&mut self, other: Self) {
        self.games.extend(other.games);
        self.players.extend(other.players);
    }

    pub fn report(self) -> Result<()> {
        let games = self.games.iter().map(|id| format!("game {id}"));
        let all: Vec<_> =
            games.chain(self.players.iter().map(|id| format!("player {id}"))).collect();
        if !all.is_empty() {
            bail!("damaged and left out: {}. A backup may have what is missing.", all.join(", "));
        }
        Ok(())
    }
}
