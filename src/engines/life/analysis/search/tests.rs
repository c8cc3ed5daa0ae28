//! The search against the census on HashLife alone.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::*;
use crate::engines::grid::GridText;
use crate::engines::life::analysis::census::{Census, RunLength};
use crate::engines::life::formats;
use crate::engines::life::reference::{Live, moved, step_plane, to_cells};
use crate::engines::life::rule::notation;
use crate::engines::life::universe::Universe;

type Counts = BTreeMap<String, u64>;

fn census_on_hashlife(live: &Live, rule: Rule) -> Census {
    let budget = &mut Budget::ample();
    let universe = Universe::on_plane(&to_cells(live), rule, budget).unwrap();
    let length = RunLength { most: USUAL_GENERATIONS, may_end_sooner: true };
    census::take_on_hashlife(universe, rule, live.len() as u64, length, budget).unwrap()
}

fn check(searcher: &mut Searcher, live: &Live) -> Counts {
    let mut found = Counts::new();
    let add = |tally: &Tally| *found.entry(tally.apgcode.clone()).or_default() += tally.count;
    let most_lifespan = searcher.each_object(to_cells(live).strips(), add, &mut Budget::ample()).unwrap();

    let census = census_on_hashlife(live, Rule::LIFE);
    assert!(census.lifespan.unwrap() <= most_lifespan.unwrap(), "{live:?}");
    assert_eq!(found, census.objects.into_iter().map(|tally| (tally.apgcode, tally.count)).collect(), "{live:?}");
    found
}

fn search(rule: &str, symmetry: Symmetry, numbers: Range<u64>) -> Search<'static> {
    Search { seed: "test", numbers, rule: notation::parse(rule).unwrap(), symmetry }
}

fn searcher() -> Searcher {
    Searcher::new(Rule::LIFE, &mut Budget::ample()).unwrap()
}

fn glider(phase: usize, [east, south]: [i64; 2]) -> Live {
    let first = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].into_iter().map(|[x, y]| [x * east, y * south]).collect();
    (0..phase).fold(first, |live, _| step_plane(&live, Rule::LIFE))
}

#[test]
fn seeded_soups_leave_what_the_census_says_and_live_as_long() {
    let other_rules = ["B38/S23", "B3/S2-i34q", "B36/S125", "B3/S12", "B36/S23", "B2-a/S12", "B345/S5", "B/S"];
    let in_other_rules = other_rules.map(|rule| search(rule, Symmetry::C1, 7..37));
    let symmetric = Symmetry::VARIANTS.iter().map(|&symmetry| search("B3/S23", symmetry, 0..6));
    for search in symmetric.chain(in_other_rules).chain([search("B3/S23", Symmetry::C1, 6..200)]) {
        let mut objects = Counts::new();
        let mut lives = Vec::new();
        for soup in search.numbers.clone() {
            let live = search.soup(soup).iter().flat_map(|&strip| strip.columns().map(move |x| [x, strip.y])).collect();
            let census = census_on_hashlife(&live, search.rule);
            lives.push(Methuselah { soup, lifespan: census.lifespan.unwrap(), population: census.population });
            census.objects.into_iter().for_each(|tally| *objects.entry(tally.apgcode).or_default() += tally.count);
        }
        lives.sort_by_key(|life| Reverse(life.lifespan));

        let found = search.run(&mut 0, &mut Budget::ample()).unwrap();
        let case = format!("{} {:?}", search.rule, search.symmetry);
        assert_eq!(found.longest_lived, lives[..3], "{case}");
        assert!(
            found.objects.into_iter().map(|found| (found.tally.apgcode, found.tally.count)).collect::<Counts>()
                == objects,
            "{case}"
        );
    }
}

#[test]
fn the_soups_that_are_said_to_fit_do() {
    for (rule, work) in [("B3/S23", 30_000_000), ("B3/S23", 9_000_000), ("B/S", 5_000_000), ("B2/S", 70_000_000)] {
        let mut soups_that_fit = 0;
        let refused = search(rule, Symmetry::C1, 7..1 << 50).run(&mut soups_that_fit, &mut Budget::with_work(work));
        assert_eq!(refused.err(), Some(BudgetError::Work.into()));

        let budget = &mut Budget::with_work(work);
        search(rule, Symmetry::C1, 7..7 + soups_that_fit).run(&mut 0, budget).unwrap();
        assert!(budget.work_left() < work / 2, "{rule}: {soups_that_fit}");
    }
}

#[test]
fn a_soup_that_is_cut_short_by_the_request_is_not_called_unsettled() {
    let exploding = search("B2/S", Symmetry::C1, 0..1);
    assert!(exploding.run(&mut 0, &mut Budget::with_work(ALLOWANCE / 2)).is_err());
    assert_eq!(exploding.run(&mut 0, &mut Budget::with_work(2 * ALLOWANCE)).unwrap().unsettled, [0]);
}

#[test]
fn ash_of_several_rare_periods_settles() {
    let budget = &mut Budget::ample();
    let codes = ["xp14_j9d0d9j", "xp15_4r4z4r4", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xq4_27dee6"];
    let mut live = glider(0, [-1, -1]);
    for (code, place) in codes.into_iter().zip([[30, 0], [60, 0], [30, 40], [120, 120]]) {
        let text = GridText { text: code.into(), is_array: false };
        let cells = formats::read(&text, None, budget).unwrap().pattern.cells.into_list(budget).unwrap();
        live.extend(moved(&cells.points().collect(), place));
    }
    let counts = check(&mut searcher(), &live);
    assert!(codes.iter().all(|&code| counts[code] == 1), "{counts:?}");
}

#[test]
fn a_glider_that_seems_gone_still_hits_what_lies_far_ahead() {
    let searcher = &mut searcher();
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
    let searcher = &mut searcher();
    for (direction, place) in [([-1, 1], [400, 0]), ([-1, -1], [400, 400]), ([1, 1], [0, 12])] {
        for (phase, shift) in (0..4).flat_map(|phase| (-6..=6).map(move |shift| (phase, shift))) {
            let other = moved(&glider(phase, direction), [place[0], place[1] + shift]);
            check(searcher, &(&glider(0, [1, 1]) | &other));
        }
    }
}

#[test]
fn a_faster_ship_or_a_later_blast_catches_a_glider_that_has_left() {
    let searcher = &mut searcher();
    let ship_going_east = Live::from([[0, 0], [3, 0], [4, 1], [0, 2], [4, 2], [1, 3], [2, 3], [3, 3], [4, 3]]);
    let r_pentomino = Live::from([[1, 0], [2, 0], [0, 1], [1, 1], [1, 2]]);
    for shift in -10..=10 {
        check(searcher, &(&glider(0, [1, 1]) | &moved(&ship_going_east, [-200, 200 + shift])));
        check(searcher, &(&glider(0, [1, -1]) | &moved(&r_pentomino, [90 + 3 * shift, -60])));
    }
}
