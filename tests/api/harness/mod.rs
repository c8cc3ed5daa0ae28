//! Starts the real binary, on a free port and a fresh database, and calls it over HTTP.

mod database;
pub mod document;
mod reply;
mod server;

pub use self::database::Database;
pub use self::reply::{Reply, gzip};
pub use self::server::{Server, command, eventually, last_words};
