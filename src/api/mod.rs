//! The HTTP service round the engines. A route has one file, with its request, its response and its handler.

pub mod boards;
mod drawing;
pub mod error;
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
mod schemas;
mod seed;
pub mod shells;
mod values;
