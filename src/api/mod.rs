//! The HTTP service round the games. A route has one file, with its request, its response and its handler.

pub mod boards;
mod error;
mod extract;
pub mod games;
mod json;
pub mod life;
pub mod metrics;
pub mod middleware;
pub mod openapi;
pub mod operations;
pub mod pages;
mod request_id;
mod response;
pub mod route_table;
mod schemas;
pub mod shells;
