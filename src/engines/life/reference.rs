//! Life by its definition, a cell at a time, for the tests to hold the engines against.

use std::collections::BTreeSet;

use fearless_simd::{Level, Simd};
use proptest::prelude::*;

use super::area::Point;
use super::cells::{Cells, CellsBuilder};
use super::edges::{Bounds, Edges};
use super::rule::{Rule, notation};
use crate::engines::budget::Budget;
use crate::engines::seed::Seed;

pub type Live = BTreeSet<Point>;

/// In reading order.
pub const AROUND: [Point; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

fn grid(width: u64, height: u64) -> impl Iterator<Item = Point> {
    (0..height as i64).flat_map(move |y| (0..width as i64).map(move |x| [x, y]))
}

pub fn step_bounded(live: &Live, bounds: Bounds, rule: Rule) -> Live {
    let alive = |x: i64, y: i64| match bounds.edges {
        Edges::Torus => live.contains(&[x.rem_euclid(bounds.width as i64), y.rem_euclid(bounds.height as i64)]),
        Edges::Box => live.contains(&[x, y]),
    };
    grid(bounds.width, bounds.height).filter(|&cell| lives(cell, rule, alive)).collect()
}

pub fn step_plane(live: &Live, rule: Rule) -> Live {
    let around = live.iter().flat_map(|[x, y]| AROUND.map(|[dx, dy]| [x + dx, y + dy]));
    let candidates: Live = around.chain(live.iter().copied()).collect();
    candidates.into_iter().filter(|&cell| lives(cell, rule, |x, y| live.contains(&[x, y]))).collect()
}

fn lives([x, y]: Point, rule: Rule, alive: impl Fn(i64, i64) -> bool) -> bool {
    let neighbours = AROUND.iter().fold(0, |bits, [dx, dy]| bits << 1 | u8::from(alive(x + dx, y + dy)));
    rule.next(alive(x, y), neighbours)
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

/// A rule of each kind that has a circuit or a spelling of its own.
pub fn any_rule_text() -> impl Strategy<Value = String> {
    let half = "(1-?[ce])?(2-?[aceikn]{1,4})?(3-?[aceijknqry]{1,6})?(4-?[aceijknqrtwyz]{1,8})?\
        (5-?[aceijknqry]{1,6})?(6-?[aceikn]{1,4})?(7-?[ce])?[0-8]{0,2}";
    prop_oneof![
        "B3/S23|B36/S23|B3678/S34678",
        "B[0-8]{0,7}/S[0-8]{0,7}",
        "B[0-6]{0,5}/S[0-6]{0,5}H|B[0-4]{0,4}/S[0-4]{0,4}V",
        proptest::string::string_regex(&format!("B{half}/S{half}")).unwrap(),
        "MAP([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})",
    ]
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    any_rule_text().prop_map(|text| notation::parse(&text).unwrap())
}

pub fn any_rule_without_b0() -> impl Strategy<Value = Rule> {
    any_rule().prop_filter("B0 fills the plane", |rule| !rule.has_b0())
}

/// The sets of vector instructions that this machine can run.
pub fn vector_levels() -> Vec<Level> {
    #[cfg(target_arch = "x86_64")]
    let middle = [Level::new().as_sse4_2().map(Simd::level), Level::new().as_avx2().map(Simd::level)];
    #[cfg(not(target_arch = "x86_64"))]
    let middle = [None];
    [Level::baseline(), Level::new()].into_iter().chain(middle.into_iter().flatten()).collect()
}
