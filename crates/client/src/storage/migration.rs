//! Brings the labels of a ticket file from an earlier release up to date, once.

use super::tickets::{self, HOST_PREFIX};
use core_rules::wire;
use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Gives the file's bytes with today's labels. If it cannot be replaced, the next run tries again.
pub fn read_migrated(path: &Path) -> io::Result<Vec<u8>> {
    let path = path.canonicalize()?;
    let bytes = fs::read(&path)?;
    if relabel(&bytes) == bytes {
        return Ok(bytes);
    }
    let _ = rewrite(&path);
    Ok(relabel(&fs::read(&path)?))
}

fn rewrite(path: &Path) -> io::Result<()> {
    // Of two clients, the second must not put its copy over a ticket that the first has since saved.
    let lock = File::create(path.with_extension("lock"))?;
    lock.lock()?;
    let bytes = fs::read(path)?;
    let migrated = relabel(&bytes);
    if migrated != bytes {
        super::draft(&path.with_file_name(""), &migrated)?.persist(path)?;
    }
    Ok(())
}

/// A line that is damaged, or has the right label, stays as it is.
fn relabel(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.flat_map(|line| relabel_line(line).unwrap_or_else(|| line.into())).collect()
}

fn relabel_line(line: &[u8]) -> Option<Vec<u8>> {
    let (mut record, ticket) = tickets::parse(line)?;
    let label = match record.label.strip_prefix(HOST_PREFIX) {
        Some(class) => tickets::host_key(class),
        // The first release took `Sıla` for `Sila`. The ticket has the name as it was spelt.
        None => ticket.nickname.key(),
    };
    (label != record.label).then(|| {
        record.label = label;
        wire::encode(&record)
    })
}
