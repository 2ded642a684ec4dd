mod connection;
mod discovery;
mod goodbye;
mod greeting;
mod locate;
mod reading;
mod reconnect;
mod tls;
mod transport;

pub use connection::{Connection, Credentials, Endpoint, Welcome};
pub use goodbye::farewell;
pub use locate::{Located, ServerOption};
pub use reconnect::CLASS_RETRY_TIME;
pub use transport::{NetEvent, Reconnection, Transport};
