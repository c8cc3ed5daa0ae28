//! The neighbourhoods of a table, and the ways in which a transition may be turned.

use super::error::TableMistake;
use crate::engines::life::area::Point;
use crate::engines::text::Excerpt;

/// Golly's scripts turn tables of these into rules of more states. Their names start so.
const EMULATED: [&str; 3] = ["margolus", "square4", "triangular"];

#[derive(Clone, Copy)]
pub enum Symmetry {
    /// So many equal turns of the ring of neighbours, each perhaps in a mirror too.
    Turns { turns: usize, reflects: bool },
    /// The neighbours may stand in any order.
    Permute,
}

const fn turning(turns: usize) -> Symmetry {
    Symmetry::Turns { turns, reflects: false }
}

const fn reflecting(turns: usize) -> Symmetry {
    Symmetry::Turns { turns, reflects: true }
}

pub struct Neighbourhood {
    name: &'static str,
    /// The inputs of a transition: the cell itself, and then a ring round it.
    pub inputs: &'static [Point],
    symmetries: &'static [(&'static str, Symmetry)],
}

const NEIGHBOURHOODS: &[Neighbourhood] = &[
    Neighbourhood {
        name: "vonNeumann",
        inputs: &[[0, 0], [0, -1], [1, 0], [0, 1], [-1, 0]],
        symmetries: &[
            ("rotate4", turning(4)),
            ("rotate4reflect", reflecting(4)),
            ("reflect_horizontal", reflecting(1)),
        ],
    },
    Neighbourhood {
        name: "Moore",
        inputs: &[[0, 0], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]],
        symmetries: &[
            ("rotate4", turning(4)),
            ("rotate4reflect", reflecting(4)),
            ("reflect_horizontal", reflecting(1)),
            ("rotate8", turning(8)),
            ("rotate8reflect", reflecting(8)),
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        inputs: &[[0, 0], [0, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1]],
        symmetries: &[
            ("rotate2", turning(2)),
            ("rotate3", turning(3)),
            ("rotate6", turning(6)),
            ("rotate6reflect", reflecting(6)),
        ],
    },
    Neighbourhood {
        name: "oneDimensional",
        inputs: &[[0, 0], [-1, 0], [1, 0]],
        symmetries: &[("reflect", turning(2))],
    },
];

impl Neighbourhood {
    pub fn named(name: &str) -> Result<&'static Self, TableMistake> {
        NEIGHBOURHOODS.iter().find(|known| known.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let name = Excerpt::of(name);
            if EMULATED.iter().any(|start| name.start.to_ascii_lowercase().starts_with(start)) {
                TableMistake::EmulatedNeighbourhood(name)
            } else {
                TableMistake::BadNeighbourhood(name)
            }
        })
    }

    pub fn symmetry(&self, name: &str) -> Result<Symmetry, TableMistake> {
        let all = [&[("none", turning(1)), ("permute", Symmetry::Permute)], self.symmetries].concat();
        all.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, symmetry)| symmetry).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|&(name, _)| name).collect();
            TableMistake::BadSymmetry(Excerpt::of(name), names.join(", "))
        })
    }
}

impl Symmetry {
    /// Each order in which a transition's neighbours are tried, as their places in the ring. `permute` is not spelt
    /// out, since it has up to 40,320 of them.
    pub fn orders(self, neighbours: usize) -> Vec<Vec<usize>> {
        let Self::Turns { turns, reflects } = self else { return vec![(0..neighbours).collect()] };
        let mut orders = Vec::new();
        for first in (0..neighbours).step_by(neighbours / turns) {
            orders.push((0..neighbours).map(|place| (first + place) % neighbours).collect());
            if reflects {
                orders.push((0..neighbours).map(|place| (first + neighbours - place) % neighbours).collect());
            }
        }
        orders
    }
}
