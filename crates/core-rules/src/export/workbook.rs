//! A workbook stores numbers as numbers and text as text, so no locale can misread either.

use super::Cell;
use rust_xlsxwriter::{Format, XlsxError};
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};

/// In characters.
const MIN_COLUMN_WIDTH: usize = 11;
const TEXT_COLUMN_WIDTH: usize = 22;
/// The usual level, 6, makes a slightly smaller file in much more time.
const COMPRESSION_LEVEL: u8 = 2;

/// Each row is compressed as it comes, since a large class has millions of cells.
pub struct Workbook {
    writer: rust_xlsxwriter::Workbook,
    parts: Receiver<Vec<u8>>,
}

/// The library keeps whatever it writes to, so the bytes come back through a channel.
struct Output(Sender<Vec<u8>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.into()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Default for Workbook {
    fn default() -> Self {
        let (mut writer, (sender, parts)) = (rust_xlsxwriter::Workbook::new(), channel());
        writer.set_zip_compression_level(COMPRESSION_LEVEL);
        writer.save_to_writer_start(Output(sender)).expect("only a second start fails");
        Self { writer, parts }
    }
}

impl Workbook {
    pub fn add_sheet<'a>(
        &mut self,
        name: &str,
        columns: &[&str],
        rows: impl Iterator<Item = impl IntoIterator<Item = Cell<'a>>>,
    ) -> io::Result<()> {
        let add = || -> Result<(), XlsxError> {
            let sheet = self.writer.add_worksheet_with_low_memory_streaming()?;
            sheet.set_name(name)?.set_freeze_panes(1, 0)?;
            for (col, &heading) in (0..).zip(columns) {
                let is_typed_text = ["name", "nickname", "answer", "reason"].contains(&heading);
                let least = if is_typed_text { TEXT_COLUMN_WIDTH } else { MIN_COLUMN_WIDTH };
                sheet.set_column_width(col, least.max(heading.len() + 2) as f64)?;
            }
            sheet.write_row_with_format(
                0,
                0,
                columns.iter().copied(),
                &Format::new().set_bold(),
            )?;
            for (row, cells) in (1..).zip(rows) {
                for (col, cell) in (0..).zip(cells) {
                    match cell {
                        Cell::Empty => continue,
                        Cell::Whole(number) => sheet.write_number(row, col, number as f64)?,
                        Cell::Decimal(number) => sheet.write_number(row, col, number)?,
                        Cell::Text(text) => sheet.write_string(row, col, text)?,
                    };
                }
            }
            Ok(())
        };
        add().map_err(io::Error::other)
    }

    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.writer.save_to_writer_finish().map_err(io::Error::other)?;
        Ok(Vec::from_iter(self.parts.try_iter()).concat())
    }
}
