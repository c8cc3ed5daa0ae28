//! Life by its definition, a cell at a time, for the tests to hold the engines against.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::{Level, Simd};
use proptest::prelude::*;

use super::area::Point;
use super::cells::{Cells, CellsBuilder};
use super::edges::{Bounds, Edges};
use super::rule::Rule;
use crate::games::budget::Budget;
use crate::games::seed::Seed;

pub type Live = BTreeSet<Point>;

const AROUND: [Point; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

fn grid(width: u64, height: u64) -> impl Iterator<Item = Point> {
    (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| [x, y]))
}

pub fn step_bounded(live: &Live, bounds: Bounds, rule: Rule) -> Live {
    let alive = |x: i64, y: i64| match bounds.edges {
        Edges::Torus => live.contains(&[x.rem_euclid(bounds.width as i64), y.rem_euclid(bounds.height as i64)]),
        Edges::Box => live.contains(&[x, y]),
    };
    let neighbours = |x, y| AROUND.iter().filter(|[dx, dy]| alive(x + dx, y + dy)).count() as u32;
    grid(bounds.width, bounds.height).filter(|&[x, y]| rule.next(alive(x, y), neighbours(x, y))).collect()
}

pub fn step_plane(live: &Live, rule: Rule) -> Live {
    let mut neighbours: BTreeMap<Point, u32> = live.iter().map(|&cell| (cell, 0)).collect();
    for [x, y] in live {
        for [dx, dy] in AROUND {
            *neighbours.entry([x + dx, y + dy]).or_default() += 1;
        }
    }
    neighbours
        .into_iter()
        .filter(|(cell, count)| rule.next(live.contains(cell), *count))
        .map(|(cell, _)| cell)
        .collect()
}

pub fn soup(width: u64, height: u64, seed: u64) -> Live {
    let mut rng = Seed::from_entropy(seed).rng("test");
    grid(width, height).filter(|_| rng.below(5) < 2).collect()
}

pub fn moved(live: &Live, [dx, dy]: Point) -> Live {
    live.iter().map(|[x, y]| [x + dx, y + dy]).collect()
}

pub fn to_cells(live: &Live) -> Cells {
    let budget = &mut Budget::ample();
    let mut cells = CellsBuilder::default();
    for &cell in live {
        cells.add(cell, 1, budget).unwrap();
    }
    cells.finish(budget).unwrap()
}

pub fn from_cells(cells: &Cells) -> Live {
    cells.points().collect()
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![Just(Rule::LIFE), (0..512u16, 0..512u16).prop_map(|(birth, survival)| Rule { birth, survival })]
}

pub fn any_rule_without_b0() -> impl Strategy<Value = Rule> {
    any_rule().prop_map(|rule| Rule { birth: rule.birth & !1, ..rule })
}

/// The sets of vector instructions that this machine can run.
pub fn vector_levels() -> Vec<Level> {
    #[cfg(target_arch = "x86_64")]
    let middle = Level::new().as_avx2().map(Simd::level);
    #[cfg(not(target_arch = "x86_64"))]
    let middle = None;
    [Level::baseline(), Level::new()].into_iter().chain(middle).collect()
}
