//! What lies beyond a grid's edges.

use strum::{IntoStaticStr, VariantArray};

use super::area::{Area, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Model {
    Torus,
    Box,
    Plane,
}

impl Model {
    pub fn edges(self) -> Option<Edges> {
        match self {
            Self::Torus => Some(Edges::Torus),
            Self::Box => Some(Edges::Box),
            Self::Plane => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Torus,
    Box,
}

impl Edges {
    pub fn model(self) -> Model {
        match self {
            Self::Torus => Model::Torus,
            Self::Box => Model::Box,
        }
    }
}

/// A torus or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub edges: Edges,
    pub width: u64,
    pub height: u64,
}

impl Bounds {
    pub fn area(self) -> Area {
        Area::sized(self.width, self.height)
    }

    /// Where a file's positions count from.
    pub fn middle(self) -> Point {
        [(self.width / 2) as i64, (self.height / 2) as i64]
    }
}
