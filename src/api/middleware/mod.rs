//! What is done for a request before and after its handler.

pub mod access;
pub mod compress;
pub mod cors;
mod holding;
pub mod host;
pub mod observe;
mod problems;
mod turn;
mod unread_body;
