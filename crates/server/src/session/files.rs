//! A host's files, which come and go in parts.

use super::Session;
use crate::context::Context;
use core_rules::export::{self, Format};
use core_rules::limits::MAX_UPLOAD_BYTES;
use core_rules::wire::{self, FilePart, ServerMessage};
use core_rules::{GameId, Refusal};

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
