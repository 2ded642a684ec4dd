/// Cuts a byte stream into lines of bounded length.
#[derive(Debug)]
pub struct LineBuffer {
    bytes: Vec<u8>,
    /// Where the first line not yet handed out starts.
    start: usize,
    /// How many bytes after `start` are known to hold no newline.
    searched: usize,
    limit: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct LineTooLong;

/// An empty buffer keeps no more room than this, since a server has thousands.
const IDLE_CAPACITY: usize = 128;

impl LineBuffer {
    /// `limit` is in bytes and leaves out the LF or CRLF.
    pub fn new(limit: usize) -> Self {
        Self { bytes: Vec::new(), start: 0, searched: 0, limit }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..self.start);
        self.start = 0;
        self.bytes.extend_from_slice(bytes);
    }

    /// Gives up the bytes that follow the last line handed out.
    pub fn take_rest(&mut self) -> Vec<u8> {
        let rest = self.bytes.split_off(self.start);
        *self = Self::new(self.limit);
        rest
    }

    /// The next whole line, trimmed, so a blank one is empty. A line is refused as soon as it
    /// passes the limit, without waiting for its end.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, LineTooLong> {
        if self.start == self.bytes.len() {
            self.start = 0;
            self.bytes.clear();
            self.bytes.shrink_to(IDLE_CAPACITY);
            return Ok(None);
        }
        let rest = &self.bytes[self.start..];
        let newline = memchr::memchr(b'\n', &rest[self.searched..]);
        let line = &rest[..newline.map_or(rest.len(), |at| self.searched + at)];
        if line.trim_suffix(b"\r").len() > self.limit {
            return Err(LineTooLong);
        }
        if newline.is_none() {
            self.searched = line.len();
            return Ok(None);
        }
        self.start += line.len() + 1;
        self.searched = 0;
        Ok(Some(line.trim_ascii()))
    }
}
