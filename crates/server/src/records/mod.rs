//! What is kept in the data folder. One thread writes it, and others read it without delaying that.

mod backup;
mod class_rows;
mod database;
mod folder;
mod log;
mod log_line;
mod migrations;
mod reader;
mod reader_thread;
mod receipt;
mod record;
mod recorder;
mod repairs;
mod secret;
mod storage;
mod stored;
mod timestamp;
mod writer;

pub use backup::backup;
pub use class_rows::Whose;
pub use folder::{HOST_LINK_FILE, OPERATOR_FILE, create_private, is_in_use};
pub use log::log_path;
pub use reader::{GameRow, Reader};
pub use reader_thread::ReaderThread;
pub use receipt::Receipt;
pub use record::{Change, GameRecord, Invitation, Play, Rank, RoundRecord};
pub use recorder::Recorder;
pub use secret::{random_secret, sha256};
pub use timestamp::Timestamp;
pub use writer::Register;
