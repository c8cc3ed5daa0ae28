//! Reading requests: generously where there is one meaning, and never by guessing.
//!
//! [`Input`] collects the bytes, [`Value`] walks JSON without building a tree, and [`RequestFields`]
//! gathers every broken rule. serde's derives stop at the first fault, and its tree of a large
//! body takes sixteen times the body's size.

mod body;
mod fields;
mod value;

pub use self::body::{Content, Input};
pub use self::fields::{Query, RequestFields};
pub use self::value::{Value, choices};
