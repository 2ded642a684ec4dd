//! The web port: the page's files, the way into `/ws`, and the addresses that lead here.

pub mod addresses;
mod files;
mod http;
mod response;
mod site;

pub use http::Http;
pub use response::server_is_full;
pub use site::{PublicUrl, Site};
