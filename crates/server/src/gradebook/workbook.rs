//! The first sheet of an xlsx or ods workbook that is shown and has anything on it.
//!
//! A few kilobytes of either can stand for gigabytes of cells, so sizes are checked before cells
//! are made.

use super::sheet::{Sheet, check_size};
use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Style, Xlsx};
use core_rules::Refusal;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufRead, BufReader, Cursor};
use zip::ZipArchive;

/// Both kinds are zip archives, which start so.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";

type File<'a> = Cursor<&'a [u8]>;

pub fn read(file: &[u8]) -> Result<Sheet, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let mut bytes = 0_usize;
    for index in 0..archive.len() {
        // `zip` unpacks no more than the size that an entry declares.
        let size = archive.by_index_raw(index).map_err(unreadable)?.size();
        bytes = bytes.saturating_add(size.try_into().unwrap_or(usize::MAX));
    }
    check_size(0, 0, bytes)?;

    match archive.by_name("content.xml") {
        Ok(content) => {
            check_ods_size(BufReader::new(content))?;
            first_sheet(file, ods_sheet)
        }
        Err(_) => first_sheet(file, xlsx_sheet),
    }
}

fn first_sheet<'a, Workbook: Reader<File<'a>>>(
    file: &'a [u8],
    read_sheet: fn(&mut Workbook, &str) -> Result<Sheet, Refusal>,
) -> Result<Sheet, Refusal> {
    let mut workbook = Workbook::new(Cursor::new(file)).map_err(unreadable)?;
    for about in workbook.sheets_metadata().to_vec() {
        if about.typ == SheetType::WorkSheet && about.visible == SheetVisible::Visible {
            let sheet = read_sheet(&mut workbook, &about.name)?;
            if !sheet.rows.is_empty() {
                return Ok(sheet);
            }
        }
    }
    Ok(Sheet::default())
}

fn xlsx_sheet(workbook: &mut Xlsx<File>, name: &str) -> Result<Sheet, Refusal> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut sheet = Sheet::default();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let text = match cell.get_value() {
            DataRef::Float(number) => {
                let digits = cells.styles().get(style).map_or(0, least_digits);
                format!("{number:0digits$}")
            }
            other => Data::from(other.clone()).to_string(),
        };
        let (row, column) = cell.get_position();
        sheet.put(row as usize + 1, column as usize, &text)?;
    }
    Ok(sheet)
}

/// The format `00000` shows 123 as the ID `00123`.
fn least_digits(style: &Style) -> usize {
    let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
    if code.len() < 32 && code.bytes().all(|byte| byte == b'0') { code.len() } else { 0 }
}

fn ods_sheet(workbook: &mut Ods<File>, name: &str) -> Result<Sheet, Refusal> {
    let range = workbook.worksheet_range(name).map_err(unreadable)?;
    let (top, left) = range.start().unwrap_or_default();
    let mut sheet = Sheet::default();
    for (row, column, cell) in range.used_cells() {
        sheet.put(top as usize + row + 1, left as usize + column, &cell.to_string())?;
    }
    Ok(sheet)
}

/// An ods can say "this cell, a million times". `calamine` makes every one of them on opening the
/// file, and for each sheet the whole rectangle around them.
fn check_ods_size(content: impl BufRead) -> Result<(), Refusal> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut cell_buffer) = (Vec::new(), Vec::new());
    // How far the sheet has been read, and how far its filled cells reach.
    let (mut row, mut column, mut row_repeats) = (0, 0, 1);
    let (mut height, mut width) = (0, 0);
    let (mut earlier_cells, mut bytes) = (0, 0_usize);
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(element) => element,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match element.name().as_ref() {
            "table:table" => {
                earlier_cells += height * width;
                (row, height, width) = (0, 0, 0);
            }
            "table:table-row" => {
                row_repeats = repeats(&element, "table:number-rows-repeated");
                (row, column) = (row + row_repeats, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats = repeats(&element, "table:number-columns-repeated");
                column += repeats;
                let inside = xml.read_to_end_into(element.name(), &mut cell_buffer);
                let inside = inside.map_err(unreadable)?;
                if element.contains("value") || element.contains("formula") {
                    (height, width) = (row, column.max(width));
                    let size = element.len() + (inside.end - inside.start) as usize;
                    bytes = bytes.saturating_add(size.saturating_mul(repeats * row_repeats));
                    check_size(height, height.saturating_mul(width) + earlier_cells, bytes)?;
                }
            }
            _ => {}
        }
    }
}

fn repeats(element: &BytesStart, attribute: &str) -> usize {
    let count = element.try_get_attribute(attribute).ok().flatten();
    // No sheet is taller than this, and sums of such counts cannot overflow.
    count.and_then(|count| count.value.parse().ok()).unwrap_or(1).clamp(1, 1 << 20)
}

fn unreadable<Error>(_: Error) -> Refusal {
    Refusal::UnreadableFile
}
