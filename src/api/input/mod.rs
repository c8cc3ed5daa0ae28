//! Reading requests: generously where there is one meaning, and never by guessing.
//!
//! [`Input`] holds the bytes, [`Value`] walks JSON without building a tree, and [`RequestFields`]
//! gathers every broken rule. A request is a struct declared with [`request!`], whose fields are
//! of the [`kinds`]. serde's derives would stop at the first fault, and its tree of a large body
//! takes sixteen times the body's size.

mod body;
mod collect;
mod declare;
mod decode;
mod fields;
pub mod kinds;
mod media;
mod value;
mod walk;

pub use self::body::{BodyFile, Input};
pub(super) use self::declare::request;
pub use self::declare::{
    Declaration, Deferred, NoParameters, Request, RequestSchema, flattened, ignored, optional, required,
};
pub use self::fields::{Query, RequestFields};
pub use self::media::BodyKind;
pub use self::value::Value;
