//! What lies beyond a grid's edges.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::area::{Area, Point};

/// On a `torus` the edges wrap. In a `box` all beyond them is dead. The `plane` has no edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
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
