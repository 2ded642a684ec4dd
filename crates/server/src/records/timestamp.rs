//! Wall-clock time, for records only. `chrono` is no longer maintained, so no other module uses it.

use chrono::{DateTime, Local, SecondsFormat, Utc};
use std::fmt;

/// Milliseconds since 1970, UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn now() -> Self {
        Self(Utc::now().timestamp_millis())
    }

    /// Such as `2027-01-02`.
    pub fn date(self) -> String {
        self.local().date_naive().to_string()
    }

    fn local(self) -> DateTime<Local> {
        DateTime::from_timestamp_millis(self.0).unwrap_or_default().with_timezone(&Local)
    }
}

/// Local time with its UTC offset: `2027-01-02T10:15:03+01:00`.
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.local().to_rfc3339_opts(SecondsFormat::Secs, false).fmt(f)
    }
}
