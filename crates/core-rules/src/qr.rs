//! QR codes, as a grid that the terminal and the page each draw.

use crate::Text;
use qrcode::{Color, EcLevel};
use serde::{Deserialize, Serialize};

/// Light modules around the code, which a reader needs to find it.
const QUIET_ZONE: usize = 2;

/// Rows of `1` for dark and `0` for light, without the quiet zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QrCode(Vec<Text>);

impl QrCode {
    /// `None` if the text is too long for one. A screen is never smudged, so the lowest level of
    /// error correction serves, and its larger modules read from further back.
    pub fn new(text: &str) -> Option<Self> {
        let code = qrcode::QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        let digit = |module: &Color| if *module == Color::Dark { '1' } else { '0' };
        let row = |modules: &[Color]| Text::from(String::from_iter(modules.iter().map(digit)));
        Some(Self(code.to_colors().chunks(code.width()).map(row).collect()))
    }

    /// Lines to be shown black on white, two modules to a character, with the quiet zone.
    pub fn half_blocks(&self) -> Vec<String> {
        let side = self.0.len() + 2 * QUIET_ZONE;
        let character = |row, col| match (self.is_dark(row, col), self.is_dark(row + 1, col)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        (0..side).step_by(2).map(|row| (0..side).map(|col| character(row, col)).collect()).collect()
    }

    fn is_dark(&self, row: usize, col: usize) -> bool {
        let row = self.0.get(row.wrapping_sub(QUIET_ZONE));
        row.and_then(|row| row.as_str().as_bytes().get(col.wrapping_sub(QUIET_ZONE))) == Some(&b'1')
    }
}
