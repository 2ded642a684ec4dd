//! A class's CSV or workbook, in the host's folder.

use anyhow::{Context, Result, bail};
use ring::digest::{SHA256, digest};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const MAX_COPIES: u32 = 1000;

/// Writes `bytes` under `name`, adds their digest to `written`, and says where they are.
///
/// A file is replaced only if its digest is in `written`, or if all that it holds is in the new
/// one too. So another class's file, or one that the teacher has edited, is left alone, and the
/// name gets a number.
pub fn write(
    folder: &Path,
    name: &str,
    bytes: &[u8],
    written: &mut BTreeSet<String>,
) -> Result<PathBuf> {
    let mut draft = super::draft(folder, bytes)
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    for copy in 1..=MAX_COPIES {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = folder.join(format!("{stem}{suffix}.{extension}"));
        let is_ours = path.is_file()
            && fs::read(&path)
                .is_ok_and(|old| bytes.starts_with(&old) || written.contains(&digest_of(&old)));
        let renamed = if is_ours { draft.persist(&path) } else { draft.persist_noclobber(&path) };
        match renamed {
            Ok(_) => {
                written.insert(digest_of(bytes));
                return Ok(path);
            }
            // The name is taken or, on Windows, the file is open in a spreadsheet.
            Err(failure) if path.symlink_metadata().is_ok() => draft = failure.file,
            Err(failure) => bail!("cannot write {}: {}", path.display(), failure.error),
        }
    }
    bail!("{MAX_COPIES} files in {} are already named like {name}", folder.display())
}

fn digest_of(bytes: &[u8]) -> String {
    hex::encode(digest(&SHA256, bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_its_own_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let mut written = BTreeSet::new();
        let mut save =
            |text: &str| write(folder.path(), "c.xlsx", text.as_bytes(), &mut written).unwrap();
        let first = save("one round");
        assert_eq!(save("two rounds"), first);
        fs::write(&first, "two rounds, marked").unwrap();
        let second = save("three rounds");
        assert!(second.ends_with("c-2.xlsx"));
        assert_eq!(save("four rounds"), second);
        assert_eq!(fs::read_to_string(first).unwrap(), "two rounds, marked");
        assert_eq!(fs::read_to_string(second).unwrap(), "four rounds");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
