//! CSV and pasted text, in any usual encoding and with any usual separator.

use super::sheet::Sheet;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use core_rules::Refusal;
use csv_nose::{Quote, Sniffer};
use encoding_rs::Encoding;
use std::borrow::Cow;

/// The sniffer would also split at a space or a `/`, which names and IDs have in them.
const SEPARATORS: &[u8] = b",;\t|";
/// The encoding and the separator are each judged by this much of the file.
const SAMPLE_SIZE: usize = 32 * 1024;

pub fn read(file: &[u8]) -> Result<Sheet, Refusal> {
    let text = decode(file);
    // No text has this character, and pictures, old `.xls` and locked workbooks all do.
    if text.contains('\0') {
        return Err(Refusal::UnreadableFile);
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator(&text))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut sheet = Sheet::default();
    let mut record = csv::StringRecord::new();
    let mut row = 0;
    while reader.read_record(&mut record).map_err(|_| Refusal::UnreadableFile)? {
        // The reader skips empty lines, and counts none in a file whose lines end in CR alone.
        row = record.position().map_or(0, |start| start.line() as usize).max(row + 1);
        record.iter().enumerate().try_for_each(|(column, cell)| sheet.put(row, column, cell))?;
    }
    Ok(sheet)
}

/// Plain ASCII says nothing of the encoding. A byte order mark overrules the guess.
fn decode(file: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let rest = &file[Encoding::ascii_valid_up_to(file).saturating_sub(2)..];
    detector.feed(&rest[..rest.len().min(SAMPLE_SIZE)], rest.len() <= SAMPLE_SIZE);
    detector.guess(None, Utf8Detection::Allow).decode(file).0
}

fn separator(text: &str) -> u8 {
    // The sniffer skips lines that start with `#`, as Brightspace's IDs do.
    let sample: String = text.chars().take(SAMPLE_SIZE).filter(|&c| c != '#').collect();
    let found = Sniffer::new().quote(Quote::Some(b'"')).sniff_bytes(sample.as_bytes());
    let found = found.ok().map(|found| found.dialect.delimiter);
    found.filter(|separator| SEPARATORS.contains(separator)).unwrap_or(b',')
}
