use super::Cell;
use std::borrow::Cow;
use std::fmt::NumBuffer;
use std::io::{self, Write};

/// Without it Excel reads UTF-8 as a legacy code page and garbles names; pandas and R skip it.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct CsvWriter<W: Write> {
    csv: csv::Writer<W>,
}

impl<W: Write> CsvWriter<W> {
    pub fn new<'a>(mut out: W, columns: impl IntoIterator<Item = &'a str>) -> io::Result<Self> {
        out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        let mut writer = Self::without_header(out);
        writer.write(columns.into_iter().map(Cell::Text))?;
        Ok(writer)
    }

    pub fn without_header(out: W) -> Self {
        Self { csv: csv::Writer::from_writer(out) }
    }

    pub fn write<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        let (mut whole, mut decimal) = (NumBuffer::new(), ryu::Buffer::new());
        for cell in row {
            let field = match cell {
                Cell::Empty => Cow::from(""),
                Cell::Text(text) => inert(text),
                Cell::Whole(number) => Cow::from(number.format_into(&mut whole)),
                Cell::Decimal(number) => Cow::from(decimal.format(number)),
            };
            self.csv.write_field(field.as_bytes()).map_err(io_error)?;
        }
        self.csv.write_record(None::<&[u8]>).map_err(io_error)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.csv.flush()
    }
}

/// Keeps the kind of an I/O error, so that the caller can tell a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Puts an apostrophe before whatever a spreadsheet would take for the start of a formula: at the
/// start of the cell, and after a `;`, where a spreadsheet that splits on those starts another.
fn inert(text: &str) -> Cow<'_, str> {
    let runs = |part: &str| part.trim_start_matches([' ', '"']).starts_with(FORMULA_SIGNS);
    // Nearly every text is a plain word, which this finds out fastest.
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) || !text.split(';').any(runs) {
        return text.into();
    }
    let guard = |part: &str| if runs(part) { format!("'{part}") } else { part.into() };
    text.split(';').map(guard).collect::<Vec<_>>().join(";").into()
}
