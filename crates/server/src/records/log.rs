//! `games.log`: one line for each finished game, in the order in which they ended. Only its first
//! lines are synced; whatever a crash takes from its end is written again from the database.

use super::{GameRecord, Play};
use core_rules::twothirds::Pick;
use core_rules::{GameId, PlayerId};
use std::fmt::{self, Display, Write as _};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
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
            file.set_len(end)?;
        }
        let id = line.split(' ').nth(1).and_then(|field| field.strip_prefix("game=")?.parse().ok());
        Ok((Self { path, file }, id.map(GameId)))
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
        write().inspect_err(|_| drop(self.file.set_len(length)))
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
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

/// Appends a game's line. No field has a space in it but the name, which comes last, in quotes.
pub fn write_line(out: &mut String, game: &GameRecord) -> fmt::Result {
    let seconds = game.duration_ms as f64 / 1000.0;
    write!(out, "{} game={} kind={} duration={seconds:.3}s", game.started, game.id, game.kind())?;
    write_list(out, " players=", ',', game.participants().iter())?;
    write!(out, " outcome={}", game.ending.outcome)?;
    write_list(out, " winner=", ',', game.ending.winner.iter())?;
    match &game.play {
        Play::TicTacToe { opener, moves } => {
            let marks = [*opener, opener.other()].into_iter().cycle();
            let moves = marks.zip(moves).map(|(mark, &(row, col))| Move(mark.letter(), row, col));
            write_list(out, " moves=", ';', moves)?;
        }
        Play::TwoThirds { rounds } => {
            write_list(out, " picks=", ';', rounds.iter().map(|r| Round(&r.picks, &r.left)))?;
        }
        Play::Class { host, fraction, rounds } => {
            write!(out, " host={host} fraction={fraction}")?;
            write_list(out, " picks=", ';', rounds.iter().map(|picks| Round(picks, &[])))?;
        }
    }
    if let Some(name) = &game.name {
        write!(out, " name={}", serde_json::Value::from(name.as_str()))?;
    }
    out.write_char('\n')
}

/// An empty list is written as `-`.
fn write_list(
    out: &mut impl fmt::Write,
    label: &str,
    separator: char,
    mut items: impl Iterator<Item = impl Display>,
) -> fmt::Result {
    out.write_str(label)?;
    let Some(first) = items.next() else { return out.write_char('-') };
    write!(out, "{first}")?;
    items.try_for_each(|item| write!(out, "{separator}{item}"))
}

struct Move(char, u8, u8);

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}({},{})", self.0, self.1, self.2)
    }
}

/// The picks of one round, and who left during it.
struct Round<'a>(&'a [Pick], &'a [PlayerId]);

impl Display for Round<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let picks = self.0.iter().map(|pick| format!("#{}:{}", pick.player.id, pick.guess));
        write_list(f, "", ',', picks.chain(self.1.iter().map(|id| format!("#{id}:left"))))
    }
}
