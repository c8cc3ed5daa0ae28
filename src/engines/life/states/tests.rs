//! The engines against the rules' definitions, a cell at a time.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::cells::StateCellsBuilder;
use super::raster::least_live;
use super::rule::larger::Shape;
use super::rule::table::RuleTable;
use super::*;
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::edges::Edges;
use crate::engines::life::reference::{AROUND, any_rule_without_b0};
use crate::engines::seed::Seed;

/// The cells that are not in state 0.
pub type Plain = BTreeMap<Point, u8>;

fn points(area: Area) -> impl Iterator<Item = Point> {
    (area.top..area.end()[1]).flat_map(move |y| (area.left..area.end()[0]).map(move |x| [x, y]))
}

pub fn soup(area: Area, states: usize, seed: u64) -> Plain {
    let mut rng = Seed::from_entropy(seed).rng("test");
    let mut state = || [0, 0, 1, 1, rng.below(states) as u8, (states - 1) as u8][rng.below(6)];
    points(area).map(|at| (at, state())).filter(|&(_, state)| state > 0).collect()
}

pub fn to_cells(plain: &Plain) -> StateCells {
    let budget = &mut Budget::ample();
    let mut cells = StateCellsBuilder::default();
    plain.iter().for_each(|(&at, &state)| cells.add_run(at, 1, state, budget).unwrap());
    cells.finish(budget).unwrap()
}

pub fn from_cells(cells: &StateCells) -> Plain {
    cells.runs().flat_map(|run| (run.x..run.x + run.length).map(move |x| ([x, run.y], run.state))).collect()
}

fn next_state(rule: &StateRule, around: impl Fn(Point) -> u8) -> u8 {
    let state = around([0, 0]);
    let is_live = match rule {
        StateRule::Table(table) => {
            let cells: Vec<u8> = points(Area::sized(3, 3).moved([-1, -1])).map(around).collect();
            return table.tree.next_states::<1>(&cells, 4, 3)[0];
        }
        StateRule::Generations(rule) => {
            rule.live.next(state == 1, AROUND.iter().fold(0, |bits, &at| bits << 1 | u8::from(around(at) == 1)))
        }
        StateRule::LargerThanLife(rule) => {
            let range = rule.range as i64;
            let is_near = |&[x, y]: &Point| match rule.shape {
                Shape::Square => true,
                Shape::Diamond => x.abs() + y.abs() <= range,
                Shape::Circle => x * x + y * y <= range * range + range,
            };
            let count = points(Area::sized(1, 1).widened(range)).filter(is_near).filter(|&at| around(at) == 1).count();
            let spans = if state == 0 { rule.birth.clone() } else { rule.survival_with_itself() };
            spans.iter().any(|span| span.contains(&(count as u32)))
        }
    };
    match state {
        0 | 1 if is_live => 1,
        0 => 0,
        _ => ((usize::from(state) + 1) % rule.states()) as u8,
    }
}

fn step(plain: &Plain, rule: &StateRule, bounds: Option<Bounds>) -> Plain {
    let state_at = |[x, y]: Point| match bounds {
        Some(Bounds { edges: Edges::Torus, width, height }) => {
            plain.get(&[x.rem_euclid(width as i64), y.rem_euclid(height as i64)])
        }
        _ => plain.get(&[x, y]),
    };
    let area = bounds.map_or_else(|| to_cells(plain).bounds().widened(rule.range() as i64), Bounds::area);
    let next = |[x, y]: Point| next_state(rule, |[dx, dy]| state_at([x + dx, y + dy]).copied().unwrap_or(0));
    points(area).map(|at| (at, next(at))).filter(|&(_, state)| state > 0).collect()
}

fn parsed(text: &str) -> StateRule {
    let Ok(AnyRule::States(rule)) = AnyRule::parse(text, None) else { panic!("{text}") };
    rule
}

fn any_generations() -> impl Strategy<Value = StateRule> {
    let states = select(vec![3, 4, 5, 6, 9, 10, 17, 18, 130, 255, 256]);
    (any_rule_without_b0(), states)
        .prop_map(|(live, states)| StateRule::Generations(rule::generations::Generations { live, states }))
}

fn any_larger() -> impl Strategy<Value = StateRule> {
    let shares = || prop::collection::vec((1..50u32, 0..25u32), 0..3);
    (1..5u32, select(vec![2, 3, 256]), select(vec!['M', 'N', 'C']), shares(), shares()).prop_map(
        |(range, states, shape, survival, birth)| {
            let count = |share: u32| (2 * range * (range + 1) * share).div_ceil(100);
            let span = |&(from, length): &(u32, u32)| format!("{}-{}", count(from), count(from + length));
            let [survival, birth] = [survival, birth].map(|spans| spans.iter().map(span).collect::<Vec<_>>().join(","));
            parsed(&format!("R{range},C{states},S{survival},B{birth},N{shape}"))
        },
    )
}

fn any_table() -> impl Strategy<Value = StateRule> {
    let transitions = "([01a],[012a],[0-2b],[0-2c],[12],[0-2]\n){4,20}";
    let random = (transitions, select(vec!["none", "rotate4"])).prop_map(|(transitions, symmetry)| {
        let text = format!(
            "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:{symmetry}\n\
             var a={{0,1,2}}\nvar b={{a}}\nvar c={{a}}\n{transitions}"
        );
        StateRule::Table(RuleTable::read(&text, &text, &mut Budget::ample()).unwrap())
    });
    prop_oneof![Just(parsed("WireWorld")), random]
}

pub fn any_state_rule() -> impl Strategy<Value = StateRule> {
    prop_oneof![any_generations(), any_larger(), any_table()]
}

fn start(plain: &Plain, rule: &StateRule, bounds: Option<Bounds>, budget: &mut Budget) -> StateEngine {
    match bounds {
        Some(bounds) => StateEngine::on_grid(&to_cells(plain), rule.clone(), bounds, budget).unwrap(),
        None => StateEngine::on_plane(StateTree::from_cells(&to_cells(plain), budget).unwrap(), rule.clone()),
    }
}

fn check(mut expected: Plain, rule: &StateRule, bounds: Option<Bounds>, strides: &[u64]) {
    let budget = &mut Budget::ample();
    let mut engine = start(&expected, rule, bounds, budget);
    for &generations in strides {
        engine.advance(generations, budget).unwrap();
        for _ in 0..generations {
            expected = step(&expected, rule, bounds);
        }
        assert_eq!(from_cells(&engine.cells(budget).unwrap()), expected);
        assert_eq!(engine.live_extent(budget), Ok((to_cells(&expected).bounds(), expected.len() as u64)));
        let mut fresh = start(&expected, rule, bounds, budget);
        assert_eq!(engine.saved(budget).unwrap().shift_to(&mut fresh, budget), Ok(Some([0, 0])));
    }
}

fn any_bounds(widths: Vec<u64>, heights: Vec<u64>) -> impl Strategy<Value = Bounds> {
    (select(vec![Edges::Torus, Edges::Box]), select(widths), select(heights))
        .prop_map(|(edges, width, height)| Bounds { edges, width, height })
}

fn suits(rule: &StateRule, bounds: Bounds) -> bool {
    let is_too_small = bounds.edges == Edges::Torus && bounds.width.min(bounds.height) <= 2 * rule.range();
    !(is_too_small && matches!(rule, StateRule::LargerThanLife(_)))
}

fn any_place() -> impl Strategy<Value = Point> {
    prop_oneof![[-70..70i64, -70..70i64], [-1i64 << 49..1 << 49, -1i64 << 49..1 << 49]]
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_grid_agrees_with_a_plain_stepper_round_strip_and_band_edges(
        bounds in any_bounds(vec![1, 2, 9, 63, 64, 65, 129], vec![1, 2, 7, 9, 17]),
        rule in any_state_rule(),
        seed: u64,
    ) {
        prop_assume!(suits(&rule, bounds));
        check(soup(bounds.area(), rule.states(), seed), &rule, Some(bounds), &[0, 1, 2]);
    }

    #[test]
    fn skipping_periods_changes_nothing(
        bounds in any_bounds(vec![1, 3, 5], vec![2, 3, 5]),
        rule in any_state_rule(),
        seed: u64,
        strides in prop::collection::vec(0..150u64, 1..4),
    ) {
        prop_assume!(suits(&rule, bounds));
        check(soup(bounds.area(), rule.states(), seed), &rule, Some(bounds), &strides);
    }

    #[test]
    fn a_view_shows_the_least_state_of_each_pixel(
        (is_bounded, seed, spacing) in (any::<bool>(), any::<u64>(), 1..20i64),
        zoom in prop_oneof![9 => 0..9u8, 1 => 9..=View::MAX_ZOOM],
        (corner, size) in ([-40..150i64, -40..150i64], [1..200u64, 1..200u64]),
        place in any_place(),
    ) {
        let budget = &mut Budget::ample();
        let place = if is_bounded { [0, 0] } else { place };
        let spread = |([x, y], state): (Point, u8)| ([place[0] + x * spacing, place[1] + y * spacing], state.saturating_add((x * y) as u8));
        let plain: Plain = soup(Area::sized(12, 12), 200, seed).into_iter().map(spread).collect();
        let bounds = is_bounded.then_some(Bounds { edges: Edges::Torus, width: 230, height: 220 });
        let view = View::covering(Area::sized(size[0], size[1]).moved(corner).moved(place), zoom);
        let mut expected = Plain::new();
        for (at, &state) in plain.iter().filter(|(at, _)| view.area().contains(Area::sized(1, 1).moved(**at))) {
            let pixel = expected.entry(at.map(|at| at >> zoom)).or_default();
            *pixel = least_live(*pixel, state);
        }
        let pixels = start(&plain, &parsed("/2/256"), bounds, budget).pixels(view, budget).unwrap();
        prop_assert_eq!(from_cells(&pixels), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn the_plane_agrees_with_a_plain_stepper_wherever_the_pattern_lies(
        rule in any_state_rule(),
        seed: u64,
        place in any_place(),
        strides in prop::collection::vec(0..16u64, 1..4),
    ) {
        let strides: Vec<u64> = strides.iter().map(|stride| stride / rule.range()).collect();
        check(soup(Area::sized(9, 7).moved(place), rule.states(), seed), &rule, None, &strides);
    }

    #[test]
    fn hashlife_and_a_growing_grid_agree_on_generations(rule in any_generations(), seed: u64, generations in 30..90u64) {
        let budget = &mut Budget::ample();
        let StateRule::Generations(generations_rule) = rule else { panic!("{rule:?}") };
        let plain = soup(Area::sized(8, 8), rule.states(), seed);
        let mut on_a_grid = start(&plain, &rule, None, budget);
        let mut on_a_tree = start(&plain, &rule, None, budget);
        on_a_tree.rule_tree = Some((generations_rule.tree(), Reservation::default()));
        on_a_grid.advance(generations, budget).unwrap();
        on_a_tree.advance(generations, budget).unwrap();
        prop_assert_eq!(on_a_grid.shift_to(&mut on_a_tree, budget), Ok(Some([0, 0])));
    }
}

/// These lie on both sides of where the counts, or their changes, need a wider type. A sample of cells is checked.
#[test]
fn wide_ranges_agree_with_a_plain_count() {
    for (range, shape, edges) in [
        (7, 'M', Edges::Torus),
        (8, 'M', Edges::Box),
        (31, 'M', Edges::Box),
        (32, 'M', Edges::Torus),
        (40, 'N', Edges::Torus),
        (150, 'M', Edges::Box),
        (150, 'C', Edges::Torus),
    ] {
        let budget = &mut Budget::ample();
        let bounds = Bounds { edges, width: 2 * range + 9, height: 2 * range + 3 };
        let plain = soup(bounds.area(), 2, range);
        let StateRule::LargerThanLife(shaped) = parsed(&format!("R{range},C2,S,B,N{shape}")) else { panic!("{shape}") };
        // Every second span of 5 counts, round the usual one, so that a slight miscount shows.
        let usual = (u64::from(shaped.cells()) * plain.len() as u64 / bounds.area().cells()) as u32;
        let spread = (usual / 2).min(300);
        let spans: Vec<String> =
            (usual - spread..usual + spread).step_by(10).map(|from| format!("{from}-{}", from + 4)).collect();
        let rule = parsed(&format!("R{range},C2,S{0},B{0},N{shape}", spans.join(",")));
        let mut engine = start(&plain, &rule, Some(bounds), budget);
        engine.advance(1, budget).unwrap();
        let next = from_cells(&engine.cells(budget).unwrap());
        assert!(!next.is_empty());
        let wrapped = |at: i64, side: u64| if edges == Edges::Torus { at.rem_euclid(side as i64) } else { at };
        let middle = Area::sized(7, 2).moved([range as i64; 2]);
        for [x, y] in points(middle).chain([[0, 0], [bounds.width as i64 - 1, bounds.height as i64 - 1]]) {
            let around = |[dx, dy]: Point| plain.get(&[wrapped(x + dx, bounds.width), wrapped(y + dy, bounds.height)]);
            let expected = next_state(&rule, |offset| around(offset).copied().unwrap_or(0));
            assert_eq!(next.get(&[x, y]).copied().unwrap_or(0), expected, "{range}{shape} at {x},{y}");
        }
    }
}

#[test]
fn hashlife_gives_the_same_however_little_memory_it_has() {
    let rule = parsed("WireWorld");
    let wires = soup(Area::sized(60, 60), 4, 1)
        .into_iter()
        .map(|(at, state)| (at, if at[0] < 3 { state } else { 3 }))
        .collect();
    let after = |memory: u64| {
        let budget = &mut Budget::with_memory(memory);
        let mut engine = start(&wires, &rule, None, budget);
        engine.advance(300, budget)?;
        Ok(from_cells(&engine.cells(&mut Budget::ample())?))
    };
    assert!(after(64 << 20).is_ok());
    assert_eq!(after(200_000), after(64 << 20));
    assert_eq!(after(40_000), Err(BudgetError::Memory));
}

#[test]
fn generations_patterns_far_apart_or_far_on_are_left_to_hashlife() {
    let ship = |x: i64, y: i64| [([x, y], 1), ([x + 1, y], 1), ([x, y + 1], 2), ([x + 1, y + 1], 2)];
    for (gap, generations) in [(1 << 40, 5), (10, 1 << 40)] {
        let budget = &mut Budget::with_work(10_000_000);
        let ships = |y: i64| [ship(0, y), ship(gap, y)].concat().into_iter().collect::<Plain>();
        let mut engine = start(&ships(0), &parsed("/2/3"), None, budget);
        engine.advance(generations as u64, budget).unwrap();
        assert_eq!(from_cells(&engine.cells(budget).unwrap()), ships(-generations));
    }
}
