//! Pictures: from the games' types to PNG, SVG and GIF bytes.

pub mod board;
mod encode;
mod error;
pub mod life;
pub mod replay;
mod tiles;

pub use self::error::RenderError;
