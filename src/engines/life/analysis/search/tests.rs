//! The search against the census on HashLife alone.

use std::collections::BTreeMap;

use super::*;
use crate::engines::life::reference::{Live, moved, step_plane, to_cells};
use crate::engines::life::rule::notation;

type Counts = BTreeMap<String, u64>;

fn check(searcher: &mut Searcher, live: &Live) -> Counts {
    let budget = &mut Budget::ample();
    let cells = to_cells(live);
    let mut found = Counts::new();
    let add = |tally: &Tally| *found.entry(tally.apgcode.clone()).or_default() += tally.count;
    let has_settled = searcher.each_object(cells.strips(), add, budget).unwrap();

    let universe = Universe::on_plane(&cells, searcher.rule, budget).unwrap();
    let expected = census::objects_once_settled(universe, budget).unwrap();
    let expected = expected.map(|objects| objects.into_iter().map(|tally| (tally.apgcode, tally.count)).collect());
    assert_eq!(has_settled.then(|| found.clone()), expected, "{live:?}");
    found
}

fn searcher(rule: &str) -> Searcher {
    Searcher::new(notation::parse(rule).unwrap(), &mut Budget::ample()).unwrap()
}

fn glider(phase: usize, [east, south]: [i64; 2]) -> Live {
    let first = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].into_iter().map(|[x, y]| [x * east, y * south]).collect();
    (0..phase).fold(first, |live, _| step_plane(&live, Rule::LIFE))
}

#[test]
fn seeded_soups_leave_what_the_census_says() {
    for (rule, soups) in [("B3/S23", 300), ("B38/S23", 30), ("B3/S2-i34q", 30), ("B36/S125", 30), ("B3/S12", 30)] {
        let searcher = &mut searcher(rule);
        for number in 0..soups {
            let strips = named_soup::strips(&format!("test{number}"));
            check(searcher, &strips.iter().flat_map(|&strip| strip.columns().map(move |x| [x, strip.y])).collect());
        }
    }
}

#[test]
fn a_glider_that_seems_gone_still_hits_what_lies_far_ahead() {
    let searcher = &mut searcher("B3/S23");
    let targets = [Live::from([[0, 0], [1, 0], [0, 1], [1, 1]]), Live::from([[0, 0], [1, 0], [2, 0]])];
    let mut hits = 0;
    for (target, lane) in targets.iter().flat_map(|target| (-9..=9).map(move |lane| (target, lane))) {
        let counts = check(searcher, &(&glider(0, [1, 1]) | &moved(target, [300 + lane, 300])));
        hits += usize::from(counts.values().sum::<u64>() != 2 || !counts.contains_key("xq4_153"));
    }
    assert!(hits > 15, "{hits}");
}

#[test]
fn gliders_that_have_left_the_ash_still_meet_each_other() {
    let searcher = &mut searcher("B3/S23");
    for (direction, place) in [([-1, 1], [400, 0]), ([-1, -1], [400, 400]), ([1, 1], [0, 12])] {
        for (phase, shift) in (0..4).flat_map(|phase| (-6..=6).map(move |shift| (phase, shift))) {
            let other = moved(&glider(phase, direction), [place[0], place[1] + shift]);
            check(searcher, &(&glider(0, [1, 1]) | &other));
        }
    }
}

#[test]
fn a_faster_ship_or_a_later_blast_catches_a_glider_that_has_left() {
    let searcher = &mut searcher("B3/S23");
    let ship_going_east = Live::from([[0, 0], [3, 0], [4, 1], [0, 2], [4, 2], [1, 3], [2, 3], [3, 3], [4, 3]]);
    let r_pentomino = Live::from([[1, 0], [2, 0], [0, 1], [1, 1], [1, 2]]);
    for shift in -10..=10 {
        check(searcher, &(&glider(0, [1, 1]) | &moved(&ship_going_east, [-200, 200 + shift])));
        check(searcher, &(&glider(0, [1, -1]) | &moved(&r_pentomino, [90 + 3 * shift, -60])));
    }
}
