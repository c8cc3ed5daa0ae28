//! The extractors: a request's body and query string, and the right to run its work.
//!
//! A request is a plain struct that derives `Deserialize` and garde's `Validate`. It is read generously where there is
//! one meaning, and all its broken rules are reported together.

mod collect;
mod drawing;
mod fields;
mod gunzip;
mod jobs;
mod list;
mod media;
mod members;
mod request;
mod value;

pub use self::drawing::{Drawing, DrawingShape};
pub use self::fields::Fields;
pub use self::jobs::Jobs;
pub use self::list::List;
pub use self::members::SPREAD;
pub use self::request::{NoParameters, Query, Request};
