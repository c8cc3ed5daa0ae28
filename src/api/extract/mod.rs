//! The extractors: a request's body and query string, and the right to run its work.
//!
//! A request is a flat struct that derives `Deserialize` and garde's `Validate`. A wrong type or an unknown field ends
//! its parsing. Every other error is collected in [`Fields`], so that they are all reported together.

mod body;
mod collect;
mod fields;
mod gunzip;
mod input;
mod jobs;
mod list;
mod media;
mod parse;
mod query;

pub use self::body::{JsonBody, JsonOrFile, SmallJsonBody};
pub use self::fields::Fields;
pub use self::input::Input;
pub use self::jobs::Jobs;
pub use self::list::{List, visit_items};
pub use self::query::{NoParameters, Query};
