//! The web port: the page's files, the ways into `/ws` and `/poll`, and the addresses that lead here.

pub mod addresses;
mod files;
mod http;
mod response;
mod site;

pub use files::VERSION;
pub use http::Http;
pub use response::server_is_full;
pub use site::{PublicUrl, Site};
