//! `games.log`: one line for each finished game, in the order in which they ended. Only its first
//! lines are synced; whatever a crash takes from its end is written again from the database.

use super::{folder, log_line};
use core_rules::{GameId, PlayerId};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// `ENFILE` and `EMFILE`, which std has no `ErrorKind` for.
const OUT_OF_DESCRIPTORS: [i32; 2] = [23, 24];

pub fn log_path(folder: &Path) -> PathBuf {
    folder.join("games.log")
}

pub struct Log {
    path: PathBuf,
    file: File,
}

impl Log {
    /// Cuts off any half-written line, and gives the game on the last whole one.
    pub fn open(folder: &Path) -> io::Result<(Self, Option<GameId>)> {
        let path = log_path(folder);
        let mut file = open(&path)?;
        let (end, line) = last_line(&mut file)?;
        if end < file.metadata()?.len() {
            truncate(&path, end)?;
        }
        Ok((Self { path, file }, log_line::game_in(&line)))
    }

    /// The highest IDs anywhere in the file.
    pub fn highest_ids(&mut self) -> io::Result<(GameId, PlayerId)> {
        let (mut game, mut player) = (GameId(0), PlayerId(0));
        self.file.rewind()?;
        for line in BufReader::new(&self.file).split(b'\n') {
            let line = line?;
            let line = String::from_utf8_lossy(&line);
            game = log_line::game_in(&line).into_iter().fold(game, GameId::max);
            player = log_line::players_in(&line).fold(player, PlayerId::max);
        }
        Ok((game, player))
    }

    /// Appends all the lines or none.
    pub fn append(&mut self, lines: &str) -> io::Result<()> {
        // Opening by name each time follows log rotation. The old handle serves when no file
        // descriptor is to be had.
        match open(&self.path) {
            Ok(file) => self.file = file,
            Err(error) if OUT_OF_DESCRIPTORS.map(Some).contains(&error.raw_os_error()) => {}
            Err(error) => return Err(error),
        }
        let length = self.file.seek(SeekFrom::End(0))?;
        let mut write = || {
            self.file.write_all(lines.as_bytes())?;
            // After a power cut, a log with no whole line would pass for one that was rotated.
            if length == 0 { self.file.sync_all() } else { Ok(()) }
        };
        write().inspect_err(|_| drop(truncate(&self.path, length)))
    }

    /// Puts each line in place of its game's last, and drops the game's others; an empty line drops
    /// them all. Rotated logs that are still in the folder are treated too.
    pub fn replace(&mut self, mut lines: HashMap<GameId, String>) -> io::Result<()> {
        replace_in(&self.path, &mut lines)?;
        for entry in fs::read_dir(self.path.with_file_name("."))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with("games.log") && name != "games.log" && entry.path().is_file() {
                replace_in(&entry.path(), &mut lines)?;
            }
        }
        self.file = open(&self.path)?;
        Ok(())
    }
}

/// A line that has been put in is left empty in `lines`.
fn replace_in(path: &Path, lines: &mut HashMap<GameId, String>) -> io::Result<()> {
    let old_lines = || Ok::<_, io::Error>(BufReader::new(open(path)?).split(b'\n').enumerate());
    let game_in = |line: &[u8]| log_line::game_in(&String::from_utf8_lossy(line));
    let mut last = HashMap::new();
    for (number, line) in old_lines()? {
        last.extend(game_in(&line?).filter(|game| lines.contains_key(game)).map(|it| (it, number)));
    }
    if last.is_empty() {
        return Ok(());
    }
    // The new file takes the old one's name only when it is whole.
    let draft = path.with_file_name("parlor.db-log-draft");
    let mut options = folder::private_options();
    let mut new = BufWriter::new(options.write(true).create(true).truncate(true).open(&draft)?);
    for (number, line) in old_lines()? {
        let line = line?;
        match game_in(&line).and_then(|game| Some((last.get(&game)?, lines.get_mut(&game)?))) {
            Some((&last, new_line)) if last == number => {
                new.write_all(std::mem::take(new_line).as_bytes())?;
            }
            Some(_) => {}
            None => new.write_all(&line).and_then(|()| new.write_all(b"\n"))?,
        }
    }
    new.into_inner()?.sync_all()?;
    fs::rename(draft, path)?;
    // Without this a power cut could bring the old file back. Windows cannot open a folder.
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}

fn open(path: &Path) -> io::Result<File> {
    folder::private_options().read(true).append(true).create(true).open(path)
}

/// Windows does not let a handle that appends do this.
fn truncate(path: &Path, length: u64) -> io::Result<()> {
    File::options().write(true).open(path)?.set_len(length)
}

/// Where the last whole line ends, and its text. Reads no more of the file than it must.
fn last_line(file: &mut File) -> io::Result<(u64, String)> {
    let length = file.metadata()?.len();
    let mut window = 4096;
    loop {
        let start = file.seek(SeekFrom::Start(length.saturating_sub(window)))?;
        let mut tail = Vec::new();
        Read::take(&*file, length - start).read_to_end(&mut tail)?;
        let mut pieces = tail.rsplitn(3, |&byte| byte == b'\n');
        let (torn, line) = (pieces.next().unwrap_or_default(), pieces.next().unwrap_or_default());
        if pieces.next().is_some() || start == 0 {
            return Ok((length - torn.len() as u64, String::from_utf8_lossy(line).into()));
        }
        window *= 4;
    }
}
