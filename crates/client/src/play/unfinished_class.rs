//! A note of the class being hosted, kept until its CSV is whole. A class can end while its host's
//! client is not running, and the next run must then fetch what the file lacks.

use super::class_file;
use crate::net::Connection;
use crate::tickets;
use anyhow::{Result, bail};
use core_rules::wire::{self, ClassTable, ClientMessage, ServerMessage};
use core_rules::{Code, PlayerId, Text};
use std::fs;
use std::path::PathBuf;

pub struct UnfinishedClass {
    path: PathBuf,
}

impl UnfinishedClass {
    pub fn of(server: &Text, host: PlayerId) -> Result<Self> {
        let server: String =
            server.as_str().chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        Ok(Self { path: tickets::folder()?.join(format!("class-{server}-{host}.json")) })
    }

    /// The class goes on without the note, and the server has its data either way.
    pub fn note(&self, class: &ClassTable) {
        let class = ClassTable { students: Vec::new(), ..class.clone() };
        let _ = fs::write(&self.path, wire::encode(&class));
    }

    pub fn forget(&self) {
        let _ = fs::remove_file(&self.path);
    }

    /// If there is a note, completes that class's CSV and says where it is.
    pub fn complete(&self, connection: &mut Connection) -> Result<Option<(ClassTable, PathBuf)>> {
        let noted =
            fs::read(&self.path).ok().and_then(|note| wire::decode::<ClassTable>(&note).ok());
        let Some(class) = noted else { return Ok(None) };
        let mut rounds = Vec::new();
        for round in 1..=class.rounds.into() {
            match connection.ask(&ClientMessage::Picks { round, game: Some(class.game) })? {
                ServerMessage::Picks { picks, .. } => rounds.push(picks),
                ServerMessage::Error(refusal) if refusal.code != Code::Unavailable => break,
                _ => bail!(
                    "cannot fetch the picks of your last class, game {}. Try again.",
                    class.game
                ),
            }
        }
        let path =
            if rounds.is_empty() { None } else { Some(class_file::update(&class, &rounds)?) };
        self.forget();
        Ok(path.map(|path| (class, path)))
    }
}
