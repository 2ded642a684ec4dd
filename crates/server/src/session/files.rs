//! A host's files, which come and go in parts.

use super::Session;
use super::waiting::{role_in, unreadable};
use crate::context::Context;
use crate::gradebook::{Credit, Roster, Term};
use crate::records::Reader;
use core_rules::export::{self, Format};
use core_rules::limits::MAX_UPLOAD_BYTES;
use core_rules::wire::{self, FilePart, ServerMessage};
use core_rules::{GameId, Refusal, Role};
use std::collections::BTreeSet;
use std::mem;

/// So many answers are sure to fit into one message.
const MAX_UNMATCHED: usize = 500;

#[derive(Default)]
pub struct Files {
    upload: Vec<u8>,
    /// Its name and its bytes. It is kept from its first part to its last, so that all are parts of
    /// the same file.
    download: Option<(String, Vec<u8>)>,
    /// What the download is, if it is an export.
    export: Option<(GameId, Format)>,
}

impl Session {
    pub(super) fn export(
        &mut self,
        game: GameId,
        format: Format,
        is_anonymous: bool,
        offset: usize,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        if offset > 0 {
            self.files().export.filter(|&made| made == (game, format)).ok_or(Refusal::BadOffset)?;
            let part = self.next_part(offset)?;
            self.reply(ServerMessage::Export { game, format, part }, context);
            return Ok(());
        }
        self.with_class(game, true, context, move |session, room, context| {
            let class = room.copy_for(&session.visitor()?, context)?;
            let make = move |_: &_| {
                let class = if is_anonymous { class.without_names() } else { class };
                let bytes = export::class_file(&class, format);
                let bytes = bytes.map_err(|error| Refusal::CannotMakeFile {
                    detail: error.to_string().into(),
                })?;
                Ok((export::file_name(class.header(), format), bytes))
            };
            session.hand_off(&context.services.reports, make, move |session, file, context| {
                let files = session.files();
                (files.download, files.export) = (Some(file), Some((game, format)));
                let part = session.next_part(0)?;
                session.reply(ServerMessage::Export { game, format, part }, context);
                Ok(())
            })
        })
    }

    pub(super) fn download(&mut self, offset: usize, context: &mut Context) -> Result<(), Refusal> {
        let part = self.next_part(offset)?;
        self.reply(ServerMessage::Part(part), context);
        Ok(())
    }

    pub(super) fn upload(
        &mut self,
        offset: usize,
        data: &str,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        self.check_is_host(context)?;
        let part = wire::from_base64(data)
            .ok_or_else(|| Refusal::Unreadable { detail: "data is base64".into() })?;
        let upload = &mut self.files().upload;
        if offset == 0 {
            *upload = Vec::new();
        }
        if offset != upload.len() {
            return Err(Refusal::BadOffset);
        }
        if offset + part.len() > MAX_UPLOAD_BYTES {
            *upload = Vec::new();
            return Err(Refusal::FileTooLarge { megabytes: MAX_UPLOAD_BYTES >> 20 });
        }
        upload.extend(part);
        Ok(())
    }

    /// With no upload, it lifts the list.
    pub(super) fn class_list(
        &mut self,
        column: Option<usize>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let host = self.visitor()?;
        let room = self.classroom(context).ok_or(Refusal::NotInGame)?.0.clone();
        let class = room.copy_for(&host, context)?;
        let read = move |_: &Reader, file: &[u8]| match file {
            [] => Ok((Vec::new(), None)),
            _ => Roster::read(file)?.class_list(&class, column),
        };
        self.use_upload(context, read, move |session, (answers, heading), context| {
            let count = room.set_list(&host, &answers, context)?;
            session.reply(ServerMessage::ClassList { count, heading }, context);
            Ok(())
        })
    }

    /// The classes are read from the disk, which has every pick that a student was told of.
    pub(super) fn credit(
        &mut self,
        games: Vec<GameId>,
        has_gradebook: bool,
        column: Option<usize>,
        context: &mut Context,
    ) -> Result<(), Refusal> {
        let host = self.visitor()?;
        if games.is_empty() {
            return Err(Refusal::NoSuchClass);
        }
        let make = move |reader: &Reader, file: &[u8]| {
            let mut term = Term::default();
            for game in BTreeSet::from_iter(games) {
                if !host.is_operator && role_in(reader, game, host.player.id)? != Role::Host {
                    return Err(Refusal::OnlyHost);
                }
                let class = reader.class(game).map_err(unreadable)?.ok_or(Refusal::NoSuchClass)?;
                if host.role_in(&class) != Some(Role::Host) {
                    return Err(Refusal::OnlyHost);
                }
                term.add(&class);
            }
            match file {
                _ if !has_gradebook => term.workbook(),
                [] => Err(Refusal::NoFile),
                _ => term.fill_in(&Roster::read(file)?, column),
            }
        };
        self.use_upload(context, make, |session, credit, context| {
            let Credit { name, file, matched, mut unmatched } = credit;
            let (size, unmatched_count) = (file.len(), unmatched.len());
            unmatched.truncate(MAX_UNMATCHED);
            let files = session.files();
            (files.download, files.export) = (Some((name.into(), file)), None);
            let name = name.into();
            let reply = ServerMessage::Credit { name, size, matched, unmatched_count, unmatched };
            session.reply(reply, context);
            Ok(())
        })
    }

    /// Takes the upload to a reader thread. It comes back only if the host must choose its column.
    fn use_upload<T: Send + 'static>(
        &mut self,
        context: &Context,
        job: impl FnOnce(&Reader, &[u8]) -> Result<T, Refusal> + Send + 'static,
        rest: impl FnOnce(&mut Self, T, &mut Context) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<(), Refusal> {
        let file = mem::take(&mut self.files().upload);
        let job = move |reader: &Reader| Ok((job(reader, &file), file));
        self.hand_off(&context.services.reports, job, |session, (done, file), context| {
            if matches!(done, Err(Refusal::WhichColumn { .. })) {
                session.files().upload = file;
            }
            rest(session, done?, context)
        })
    }

    fn next_part(&mut self, offset: usize) -> Result<FilePart, Refusal> {
        let download = &mut self.files().download;
        let (name, bytes) = download.as_ref().ok_or(Refusal::BadOffset)?;
        let part = FilePart::new(name, bytes, offset);
        download.take_if(|_| part.is_last());
        Ok(part)
    }

    fn files(&mut self) -> &mut Files {
        self.files.get_or_insert_default()
    }
}
