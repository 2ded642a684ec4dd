//! Fetches a class's CSV and then its workbook, part by part, into the current folder.

use crate::play::context::Context;
use crate::screen::Tone;
use crate::storage::{ClassNote, class_file};
use anyhow::{Context as _, Result, ensure};
use core_rules::export::Format;
use core_rules::wire::{ClassTable, ClientMessage, FilePart};
use core_rules::{GameId, GameName};
use std::path::PathBuf;

/// Well above the file of the largest class, 10,000 students over 50 rounds with reasons.
const MAX_FILE_BYTES: usize = 1024 * 1024 * 1024;

pub struct Download {
    note: ClassNote,
    /// The file on its way, and what has come of it.
    fetching: Option<(Format, Vec<u8>)>,
    /// The class has moved on since this fetch began.
    is_stale: bool,
    csv: Option<PathBuf>,
    workbook: Option<PathBuf>,
}

impl Download {
    /// For the class that an earlier run left unfinished, if there is one.
    pub fn of_noted_class(context: &Context) -> Option<Self> {
        ClassNote::read(&context.transport.endpoint.id, context.me.id).map(Self::new)
    }

    pub fn of(class: &ClassTable, context: &Context) -> Self {
        let resumed = Self::of_noted_class(context).filter(|noted| noted.note.game == class.game);
        let note = ClassNote { game: class.game, name: class.name.clone(), written: [].into() };
        let download = resumed.unwrap_or(Self::new(note));
        download.write_note(context);
        download
    }

    fn new(note: ClassNote) -> Self {
        Self { note, fetching: None, is_stale: false, csv: None, workbook: None }
    }

    pub fn game(&self) -> GameId {
        self.note.game
    }

    pub fn class_name(&self) -> &GameName {
        &self.note.name
    }

    pub fn csv_name(&self) -> Option<String> {
        Some(self.csv.as_ref()?.file_name()?.display().to_string())
    }

    pub fn is_idle(&self) -> bool {
        self.fetching.is_none()
    }

    /// Brings the files up to date, once any fetch that is under way has ended.
    pub fn refresh(&mut self, context: &mut Context) {
        if self.is_idle() {
            self.restart(context);
        } else {
            self.is_stale = true;
        }
    }

    /// For a new connection, on which no fetch is under way.
    pub fn restart(&mut self, context: &mut Context) {
        self.is_stale = false;
        self.request(Format::Csv, Vec::new(), context);
    }

    pub fn cancel(&mut self) {
        self.fetching = None;
    }

    /// After a failure this is idle.
    pub fn on_part(&mut self, part: &FilePart, context: &mut Context) -> Result<()> {
        let Some((format, mut bytes)) = self.fetching.take() else { return Ok(()) };
        let data = part.bytes().filter(|data| part.offset == bytes.len() && !data.is_empty());
        bytes.extend(data.context("the server sent a damaged file")?);
        ensure!(bytes.len() <= MAX_FILE_BYTES, "the server sent too large a file");
        if !part.is_last() {
            self.request(format, bytes, context);
            return Ok(());
        }

        let folder = std::env::current_dir().context("there is no current folder")?;
        ensure!(is_plain_name(part.name.as_str(), format), "the server sent a strange file name");
        let path = class_file::write(&folder, part.name.as_str(), &bytes, &mut self.note.written)?;
        self.write_note(context);
        if format == Format::Csv {
            self.csv = Some(path);
            self.request(Format::Xlsx, Vec::new(), context);
        } else {
            self.workbook = Some(path);
            if self.is_stale {
                self.restart(context);
            }
        }
        Ok(())
    }

    pub fn print_paths(&self, context: &mut Context) {
        for (kind, path) in [("CSV", &self.csv), ("Workbook", &self.workbook)] {
            if let Some(path) = path {
                context.print(Tone::Dim, format!("{kind}: {}", path.display()));
            }
        }
    }

    /// The files are whole, so no later run need fetch them.
    pub fn forget(&self, context: &Context) {
        ClassNote::delete(&context.transport.endpoint.id, context.me.id);
    }

    fn request(&mut self, format: Format, so_far: Vec<u8>, context: &mut Context) {
        let offset = Some(so_far.len());
        let game = self.note.game;
        context.transport.send(ClientMessage::Export { game, format, anonymous: None, offset });
        self.fetching = Some((format, so_far));
    }

    /// The class goes on without the note, and the server has its data either way.
    fn write_note(&self, context: &Context) {
        let _ = self.note.write(&context.transport.endpoint.id, context.me.id);
    }
}

/// Like `econ-game7.csv`. With any other name, a server could write anywhere.
fn is_plain_name(name: &str, format: Format) -> bool {
    let stem = name.strip_suffix(if format == Format::Csv { ".csv" } else { ".xlsx" });
    stem.is_some_and(|stem| stem.chars().all(|c| c.is_alphanumeric() || c == '-'))
}
