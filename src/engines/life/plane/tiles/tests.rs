use proptest::prelude::*;

use super::*;
use crate::engines::life::bounded::Bounded;
use crate::engines::life::edges::{Bounds, Edges};
use crate::engines::life::kernel::Circuit;
use crate::engines::life::reference::{self, Live, any_rule_without_b0, moved, soup, to_cells};

fn check(start: &Live, rule: Rule, rounds: u64, generations: u64) {
    let budget = &mut Budget::ample();
    let expected = (0..rounds * generations).fold(start.clone(), |live, _| reference::step_plane(&live, rule));
    for vectors in reference::vector_levels() {
        let mut tiles = Tiles::with_kernel(LeafKernel { circuit: Circuit::new(rule), vectors });
        tiles.toggle(Strip { x: 3, y: 4, bits: 0b111 }, budget).unwrap();
        tiles.clear();
        for &strip in to_cells(start).strips() {
            tiles.toggle(strip, budget).unwrap();
        }
        for _ in 0..rounds {
            tiles.run_round(generations, budget).unwrap();
        }
        assert_eq!(reference::from_cells(&tiles.cells(budget).unwrap()), expected);
        assert_eq!(tiles.population(), expected.len() as u64);
        assert!(expected.iter().all(|&cell| tiles.is_alive(cell)));

        let area = Area::sized(25, 25).moved(start.first().copied().unwrap_or_default());
        let mut within = Live::new();
        tiles.each_strip_within(area, |strip| within.extend(strip.columns().map(|x| [x, strip.y])));
        assert!(within.iter().eq(expected.iter().filter(|&&cell| area.contains(Area::sized(1, 1).moved(cell)))));
    }
}

/// Whatever is skipped, every round must be right. In ash, most tiles rest beside others that do not.
#[test]
fn long_runs_with_cells_toggled_on_the_way_agree_with_a_wide_box() {
    const SIDE: u64 = 700;
    let budget = &mut Budget::ample();
    for (seed, generations) in (0..12).zip([ROUND, ROUND, 1].into_iter().cycle()) {
        let mut expected = to_cells(&moved(&soup(70, 70, seed), [304, 304 + seed as i64]));
        let mut tiles = Tiles::new(Rule::LIFE);
        expected.strips().iter().for_each(|&strip| tiles.toggle(strip, budget).unwrap());
        for round in 0..60 {
            let bounds = Bounds { edges: Edges::Box, width: SIDE, height: SIDE };
            let mut grid = Bounded::new(bounds, Rule::LIFE, &expected, budget).unwrap();
            grid.advance(generations, budget).unwrap();
            tiles.run_round(generations, budget).unwrap();
            let mut live = reference::from_cells(&grid.cells(budget).unwrap());
            assert_eq!(reference::from_cells(&tiles.cells(budget).unwrap()), live, "{seed}, {round}");

            // These lie along the edges of tiles.
            let strip = Strip { x: 332 + round % 7, y: 286 + round % 4 + round % 3 * 48, bits: 0b111 };
            tiles.toggle(strip, budget).unwrap();
            live = &live ^ &strip.columns().map(|x| [x, strip.y]).collect();
            expected = to_cells(&live);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn agrees_with_a_plain_stepper_wherever_the_pattern_lies(
        rule in any_rule_without_b0(),
        seed: u64,
        place in prop_oneof![[-70..70i64, -70..70i64], [-1i64 << 49..1 << 49, -1i64 << 49..1 << 49]],
        rounds in 0..4u64,
        generations in prop::sample::select(vec![1, ROUND]),
    ) {
        check(&moved(&soup(20, 12, seed), place), rule, rounds, generations);
    }

    #[test]
    fn a_glider_wakes_or_makes_the_tiles_in_its_way(
        [east, south] in [prop::sample::select(vec![-1, 1]), prop::sample::select(vec![-1, 1])],
        [x, y] in [0..48i64, 0..48i64],
    ) {
        let glider = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
        let block_in_its_way = [[110, 111], [111, 111], [110, 112], [111, 112]];
        let cells = glider.into_iter().chain(block_in_its_way);
        check(&cells.map(|[dx, dy]| [x + dx * east, y + dy * south]).collect(), Rule::LIFE, 60, ROUND);
    }
}
