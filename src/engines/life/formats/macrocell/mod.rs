//! Golly's macrocell format: a quadtree, with a line for each distinct square.
//!
//! A line is an 8x8 picture, or a level and the line numbers of four quarters. The last is the root.

mod lines;
mod reader;
mod with_states;
mod writer;

pub use self::reader::read;
pub use self::with_states::write as write_with_states;
pub use self::writer::write;
