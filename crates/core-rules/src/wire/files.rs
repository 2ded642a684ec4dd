//! Files travel in parts, in base64.

use crate::Text;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// A part from the server has this many bytes at most, so that it fits within the output limit.
const PART_BYTES: usize = 96 * 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FilePart {
    /// What to call the file.
    pub name: Text,
    /// Of the whole file, in bytes.
    pub size: usize,
    pub offset: usize,
    data: String,
}

impl FilePart {
    /// Past the end of the file, the part is empty.
    pub fn new(name: &str, file: &[u8], offset: usize) -> Self {
        let rest = file.get(offset..).unwrap_or_default();
        let data = to_base64(&rest[..rest.len().min(PART_BYTES)]);
        Self { name: name.into(), size: file.len(), offset, data }
    }

    pub fn is_last(&self) -> bool {
        self.offset.saturating_add(PART_BYTES) >= self.size
    }

    pub fn bytes(&self) -> Option<Vec<u8>> {
        from_base64(&self.data)
    }
}

/// One of the columns of a host's file, among which they are asked to choose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Column {
    /// From 0.
    pub index: usize,
    /// `None` if it has none.
    pub heading: Option<Text>,
    /// Its first cell that is not blank.
    pub sample: Text,
}

pub fn to_base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub fn from_base64(data: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(data).ok()
}
