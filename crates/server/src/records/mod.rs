//! What is kept in the data folder, and the one thread that writes it.

mod archive;
mod books;
mod database;
mod folder_lock;
mod game_record;
mod log;
mod recorder;
mod store;
mod timestamp;

pub use archive::Archive;
pub use books::not_the_host;
pub use game_record::{GameRecord, Play, RoundRecord};
pub use log::log_path;
pub use recorder::Recorder;
pub use store::{Register, secret_hash};
pub use timestamp::Timestamp;
