//! The HTTP service round the engines. A route has one file, with its request, its response and its handler.

pub mod boards;
mod drawing;
pub mod error;
mod extract;
pub mod games;
mod idempotency;
mod json;
pub mod life;
pub mod metrics;
pub mod middleware;
mod names;
pub mod openapi;
pub mod operations;
pub mod pages;
mod paging;
mod preconditions;
mod request_id;
mod response;
mod schemas;
mod seed;
pub mod shells;
mod token;
mod values;
