//! A note of the class being hosted, kept until its files are whole. A class can end while its
//! host's client is not running, and the next run must then fetch what the files lack.

use anyhow::Result;
use core_rules::{GameId, GameName, PlayerId, Text, wire};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

pub struct ClassNote {
    pub game: GameId,
    pub name: GameName,
    /// The digests of the files written so far. Only a file with one of them may be replaced.
    pub written: BTreeSet<String>,
}

/// Version 0.1 wrote more fields, which are ignored, and no `written`.
#[derive(Serialize, Deserialize)]
struct Record {
    game: u64,
    name: String,
    #[serde(default)]
    written: BTreeSet<String>,
}

impl ClassNote {
    pub fn read(server: &Text, host: PlayerId) -> Option<Self> {
        Self::parse(&fs::read(path(server, host).ok()?).ok()?)
    }

    pub fn write(&self, server: &Text, host: PlayerId) -> Result<()> {
        let record = Record {
            game: self.game.0,
            name: self.name.to_string(),
            written: self.written.clone(),
        };
        let folder = super::folder()?;
        super::create_folder(&folder)?;
        super::draft(&folder, &wire::encode(&record))?.persist(path(server, host)?)?;
        Ok(())
    }

    pub fn delete(server: &Text, host: PlayerId) {
        if let Ok(path) = path(server, host) {
            let _ = fs::remove_file(path);
        }
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let record: Record = wire::decode(bytes).ok()?;
        let name = GameName::accepted_earlier(&record.name).ok()?;
        Some(Self { game: GameId(record.game), name, written: record.written })
    }
}

fn path(server: &Text, host: PlayerId) -> Result<PathBuf> {
    let server: String =
        server.as_str().chars().filter(char::is_ascii_alphanumeric).take(32).collect();
    Ok(super::folder()?.join(format!("class-{server}-{host}.json")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_note_is_read() {
        let note = ClassNote::parse(include_bytes!("../../tests/released/class.json")).unwrap();
        assert_eq!((note.game, note.name.as_str()), (GameId(1), "İzmir"));
    }
}
