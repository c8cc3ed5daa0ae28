//! The census against a plain reading of its definition, which looks only at late generations.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::engines::life::analysis::apgcode::{ApgcodeWriter, ObjectKind};
use crate::engines::life::analysis::shape::plus;
use crate::engines::life::area::{DenseLimit, Point};
use crate::engines::life::pattern::{Pattern, PatternKind};
use crate::engines::life::reference::{AROUND, Live, moved, soup, step_plane, to_cells};
use crate::engines::life::rule::notation;
use crate::engines::life::setup::Setup;

/// Twice as long as any period that these soups leave.
const WATCHED: usize = 60;

fn census_of(live: &Live, rule: Rule, most: u64) -> Census {
    let budget = &mut Budget::ample();
    let pattern = Pattern::scattered(PatternKind::CellList, to_cells(live));
    let setup = Setup { rule: Some(rule.into()), ..Setup::default() };
    let universe = setup.build(pattern, DenseLimit { cells: 100, side: 10 }, budget).unwrap();
    take(universe, rule, RunLength { most, may_end_sooner: false }, budget).unwrap()
}

fn history(live: &Live, rule: Rule, generations: usize) -> Vec<Live> {
    std::iter::successors(Some(live.clone()), |live| Some(step_plane(live, rule))).take(generations + 1).collect()
}

type Event = (usize, Point);

/// The connected sets, each as its cells in every generation.
fn groups(film: &[Live], extra_links: &BTreeMap<Event, BTreeSet<Event>>) -> Vec<Vec<Live>> {
    let mut unseen: BTreeSet<Event> =
        film.iter().enumerate().flat_map(|(time, live)| live.iter().map(move |&cell| (time, cell))).collect();
    let mut groups = Vec::new();
    while let Some(first) = unseen.pop_first() {
        let mut group = vec![Live::new(); film.len()];
        let mut to_visit = vec![first];
        while let Some((time, cell)) = to_visit.pop() {
            group[time].insert(cell);
            let places = AROUND.map(|offset| plus(cell, offset)).into_iter().chain([cell]);
            let touching = places.flat_map(|place| (time.saturating_sub(1)..=time + 1).map(move |time| (time, place)));
            let linked = extra_links.get(&(time, cell)).into_iter().flatten().copied();
            to_visit.extend(touching.chain(linked).filter(|event| unseen.remove(event)));
        }
        groups.push(group);
    }
    groups
}

/// Each object, as it is in the middle of the film.
fn plain_objects(film: &[Live], rule: Rule) -> Vec<Live> {
    let mut extra_links: BTreeMap<Event, BTreeSet<Event>> = BTreeMap::new();
    loop {
        let groups = groups(film, &extra_links);
        let links_before = extra_links.clone();
        // The film's ends cut some links, so they are left out.
        for time in WATCHED / 4..WATCHED * 3 / 4 {
            for born in groups.iter().flat_map(|group| &step_plane(&group[time], rule) - &film[time + 1]) {
                let around = AROUND.iter().map(|&offset| plus(born, offset));
                let live: Vec<Event> =
                    around.filter(|cell| film[time].contains(cell)).map(|cell| (time, cell)).collect();
                for &event in &live {
                    extra_links.entry(event).or_default().extend(&live);
                }
            }
        }
        if extra_links == links_before {
            return groups
                .into_iter()
                .map(|mut group| group.remove(WATCHED / 2))
                .filter(|live| !live.is_empty())
                .collect();
        }
    }
}

/// The phases of an object that runs alone, and how far it moves.
fn plain_cycle(object: &Live, rule: Rule) -> (Vec<Live>, Point) {
    let mut phases = vec![object.clone()];
    loop {
        let next = step_plane(phases.last().unwrap(), rule);
        let shift = to_cells(object).bounds().offset_to(to_cells(&next).bounds().origin());
        if moved(object, shift) == next {
            return (phases, shift);
        }
        assert!(phases.len() < WATCHED, "an object does not recur");
        phases.push(next);
    }
}

fn check_settled(live: &Live, rule: Rule, census: &Census) {
    const LATER: usize = 100;
    let late = census.generations as usize + LATER;
    let history = history(live, rule, late + WATCHED / 2);
    let objects = plain_objects(&history[late - WATCHED / 2..], rule);
    let cycles: Vec<_> = objects.iter().map(|object| plain_cycle(object, rule)).collect();

    let mut expected: BTreeMap<String, u64> = BTreeMap::new();
    for (phases, shift) in &cycles {
        let mut writer = ApgcodeWriter::default();
        for phase in phases {
            writer.consider(&phase.iter().copied().collect(), &mut Budget::ample()).unwrap();
        }
        let kind = ObjectKind::of(phases.len() as u64, *shift);
        *expected.entry(writer.finish(kind, phases.len() as u64, phases[0].len() as u64)).or_default() += 1;
    }
    assert_eq!(
        census.objects.iter().map(|tally| (tally.apgcode.clone(), tally.count)).collect::<BTreeMap<_, _>>(),
        expected
    );

    let union_at = |generation: usize| -> Live {
        let time = generation as i64 - late as i64;
        let placed = cycles.iter().flat_map(|(phases, shift)| {
            let period = phases.len() as i64;
            moved(&phases[time.rem_euclid(period) as usize], shift.map(|cells| cells * time.div_euclid(period)))
        });
        placed.collect()
    };
    let last_different = (0..history.len()).rfind(|&generation| history[generation] != union_at(generation));
    let lifespan = last_different.map_or(0, |generation| generation + 1);
    assert_eq!((census.lifespan, census.population), (Some(lifespan as u64), history[lifespan].len() as u64));
}

fn check_unsettled(live: &Live, rule: Rule, census: &Census) {
    let last = census.generations as usize;
    let populations: Vec<i64> = history(live, rule, last).iter().map(|live| live.len() as i64).collect();
    let growth = (1..=last / 8).find_map(|period| {
        let gains: BTreeSet<i64> =
            (last / 2..=last - period).map(|at| populations[at + period] - populations[at]).collect();
        let cells = *gains.first()?;
        (gains.len() == 1 && cells > 0).then_some(Growth { period: period as u64, cells: cells as u64 })
    });
    assert_eq!((census.population as i64, census.growth), (populations[last], growth));
}

fn check(live: &Live, rule: Rule, most: u64) -> Census {
    let census = census_of(live, rule, most);
    match census.lifespan {
        Some(_) => check_settled(live, rule, &census),
        None => check_unsettled(live, rule, &census),
    }
    census
}

fn glider() -> Live {
    Live::from([[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]])
}

#[test]
fn a_glider_that_passes_grazes_or_hits_is_followed_to_the_end() {
    let block = Live::from([[0, 0], [1, 0], [0, 1], [1, 1]]);
    let blinker = Live::from([[0, 0], [1, 0], [2, 0]]);
    let mut untouched = 0;
    for target in [block, blinker] {
        for lane in -9..=9 {
            let census = check(&(&glider() | &moved(&target, [70 + lane, 70])), Rule::LIFE, 500);
            untouched += usize::from(census.lifespan == Some(0));
        }
    }
    assert!((8..20).contains(&untouched), "{untouched}");
}

#[test]
fn steady_growth_is_found() {
    let line = Live::from([[0, 0], [0, 1]]);
    let census = check(&line, notation::parse("B2a/S012345678").unwrap(), 99);
    assert_eq!(census.growth, Some(Growth { period: 2, cells: 12 }));
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn agrees_with_a_plain_reading_of_the_definition(
        rule in select(vec!["B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q", "B2-a/S12", "B36/S125", "B3/S12", "B2/S013V"]),
        seed: u64,
        most in 200..400u64,
    ) {
        check(&soup(8, 8, seed), notation::parse(rule).unwrap(), most);
    }
}
