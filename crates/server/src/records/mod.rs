//! What is kept in the data folder, and the one thread that writes it.

mod backup;
mod class_cache;
mod database;
mod folder;
mod log;
mod log_line;
mod migrations;
mod reader;
mod record;
mod recorder;
mod secret;
mod storage;
mod stored;
mod timestamp;
mod writer;

pub use backup::backup;
pub use folder::create_private;
pub use log::log_path;
pub use reader::{GameRow, Reader};
pub use record::{Change, ClassRecord, GameRecord, Play, RoundRecord};
pub use recorder::{Recorder, Recovered, not_in_class};
pub use secret::secret_hash;
pub use timestamp::Timestamp;
