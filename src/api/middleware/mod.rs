//! What is done for every request, before and after its handler.

pub mod access;
pub mod compress;
pub mod cors;
pub mod observe;
mod unread_body;
