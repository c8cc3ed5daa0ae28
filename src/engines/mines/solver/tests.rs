use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::engines::mines::generate::placement::scatter;
use crate::engines::mines::layout::{Layout, MINE};
use crate::engines::mines::minefield::{Minefield, Size};
use crate::engines::mines::reasons;
use crate::engines::mines::reference::{self, CellSet, PlainClue, all_clues, any_board, fillings, forced, set_of};
use crate::engines::seed::Seed;

/// Some of a board's safe cells open, and its count of mines.
fn any_position() -> impl Strategy<Value = (Position, usize)> {
    (any_board(), prop::collection::vec(0..100u8, 18), 10..90u8).prop_map(|(field, draws, share)| {
        let is_open = |[x, y]: Cell| draws[usize::from(y * field.size().width + x)] < share;
        let shown =
            |cell: Cell| (is_open(cell) && !field.mines().contains(&cell)).then(|| reference::number(&field, cell));
        (Position::from_fn(field.size(), shown), field.mines().len())
    })
}

fn opened(field: &Minefield, is_open: impl Fn(Cell) -> bool) -> Position {
    let layout = Layout::of(field, &mut Budget::ample()).unwrap();
    let shown = |cell: Cell| layout.padded[field.size().index(cell)];
    Position::from_fn(field.size(), |cell| (is_open(cell) && shown(cell) != MINE).then(|| shown(cell)))
}

fn clues_of(step: &ExplainedStep, position: &Position) -> Vec<PlainClue> {
    let numbers = step.clues.iter().map(|clue| reference::number_clue(position, clue.cell));
    numbers.chain(step.count.map(|count| reference::count_clue(position, count.total))).collect()
}

fn forces_its_cells(step: &ExplainedStep, clues: &[PlainClue], known: CellSet, size: Size) -> bool {
    let [safe, mines] = forced(clues, known);
    set_of(size, step.safe_cells.clone()) & !safe == 0 && set_of(size, step.mine_cells.clone()) & !mines == 0
}

fn all_hold<'a>(steps: impl IntoIterator<Item = &'a ExplainedStep>, position: &Position, mut known: CellSet) -> bool {
    steps.into_iter().all(|step| {
        let holds = forces_its_cells(step, &clues_of(step, position), known, position.size());
        known |= set_of(position.size(), step.mine_cells.clone());
        holds
    })
}

fn few_clues_find_a_safe_cell(clues: &[PlainClue], most: usize, mut known: CellSet) -> bool {
    while let Some([safe, mines]) = reference::forced_by_few(clues, known, most) {
        if safe != 0 {
            return true;
        }
        known |= mines;
    }
    false
}

/// Whether `length` steps of one or two clues, and at most `most`, can find a safe cell.
fn has_a_way(clues: &[PlainClue], most: usize, known: CellSet, length: usize) -> bool {
    let pairs = (0..clues.len()).flat_map(|first| (0..=first).map(move |second| [first, second]));
    length > 0
        && pairs.filter(|[first, second]| most > 1 || first == second).any(|pair| {
            let [safe, mines] = forced(&pair.map(|index| clues[index]), known);
            safe != 0 || (mines & !known != 0 && has_a_way(clues, most, known | mines, length - 1))
        })
}

/// Checks each promise of a hint's steps, and gives the most clues in one.
fn check_steps(position: &Position, total: Option<usize>, cell: Cell, steps: &[ExplainedStep]) -> usize {
    let [_, certain_mines] = forced(&all_clues(position, total), 0);
    let flagged = set_of(position.size(), position.flags()) & certain_mines;
    assert!(all_hold(steps, position, flagged) && steps.last().unwrap().safe_cells.contains(&cell));
    assert!(flagged != certain_mines || steps.len() == 1);
    let mut known = flagged;
    for (index, step) in steps.iter().enumerate() {
        let clues = clues_of(step, position);
        for dropped in 0..clues.len() {
            let fewer = [&clues[..dropped], &clues[dropped + 1..]].concat();
            assert!(!forces_its_cells(step, &fewer, known, position.size()), "a clue is spare");
        }
        known |= set_of(position.size(), step.mine_cells.clone());
        let is_last = index + 1 == steps.len();
        assert!(
            is_last || !all_hold(steps[..index].iter().chain(&steps[index + 1..]), position, flagged),
            "a step is spare"
        );
    }
    let longest = steps.iter().map(|step| clues_of(step, position).len()).max().unwrap();
    assert!(
        !few_clues_find_a_safe_cell(&all_clues(position, total), (longest - 1).min(3), flagged),
        "easier steps would do"
    );
    assert!(
        longest > 2 || !has_a_way(&all_clues(position, total), longest, flagged, steps.len() - 1),
        "there is a shorter way"
    );
    for step in steps {
        let text = reasons::text(step, &mut Budget::ample()).unwrap();
        assert!(
            !text.contains("tried in turn") && step.clues.iter().all(|clue| text.contains(&format!("{:?}", clue.cell))),
            "{text}"
        );
    }
    longest
}

/// How many of the layouts perfect play wins, if it opens `cell` first.
fn wins_from(cell: Cell, layouts: &[CellSet], open: CellSet, size: Size) -> usize {
    let open = open | set_of(size, [cell]);
    let mut by_number: BTreeMap<u8, Vec<CellSet>> = BTreeMap::new();
    for &layout in layouts.iter().filter(|&&layout| layout & open == 0) {
        let field = Minefield::from_fn(size, |other| layout & set_of(size, [other]) != 0);
        by_number.entry(reference::number(&field, cell)).or_default().push(layout);
    }
    by_number.values().map(|alike| most_wins(alike, open, size)).sum()
}

fn most_wins(layouts: &[CellSet], open: CellSet, size: Size) -> usize {
    if layouts.len() == 1 {
        return 1;
    }
    let covered = size.all_cells().filter(|&cell| open & set_of(size, [cell]) == 0);
    covered.map(|cell| wins_from(cell, layouts, open, size)).max().unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn certain_cells_and_probabilities_are_those_of_every_layout((position, total) in any_position(), has_total: bool) {
        let size = position.size();
        let total = has_total.then_some(total);
        let clues = all_clues(&position, total);
        let solution = Solution::of(&position, total, &mut Budget::ample()).unwrap();
        prop_assert_eq!([set_of(size, solution.safe_cells()), set_of(size, solution.mine_cells())], forced(&clues, 0));
        prop_assert_eq!(solution.probabilities().is_some(), has_total);

        let layouts = fillings(&clues, 0);
        for (index, probability) in solution.probabilities().into_iter().flatten().enumerate() {
            let with_mine = layouts.iter().filter(|&&layout| layout >> index & 1 == 1).count();
            prop_assert!((probability - with_mine as f64 / layouts.len() as f64).abs() < 1e-12);
        }
    }

    #[test]
    fn a_position_is_refused_just_when_no_layout_fits((true_position, _) in any_position(), at in 0..18u16, shown in 0..5u8, total in 0..9usize) {
        let size = true_position.size();
        let changed = |[x, y]: Cell| if y * size.width + x == at { Some(shown) } else { true_position.number_at([x, y]) };
        let position = Position::from_fn(size, changed);
        let fits = |clues: &[PlainClue]| !fillings(clues, 0).is_empty();
        match Solution::of(&position, Some(total), &mut Budget::ample()) {
            Ok(_) => prop_assert!(fits(&all_clues(&position, Some(total)))),
            Err(SolveError::WrongTotal { least, most }) => {
                prop_assert!(!fits(&all_clues(&position, Some(total))));
                let fitting: Vec<usize> = (0..=18).filter(|&total| fits(&all_clues(&position, Some(total)))).collect();
                prop_assert_eq!([fitting[0], fitting[fitting.len() - 1]], [least, most]);
            }
            Err(SolveError::Clash(numbers)) => {
                let clues: Vec<PlainClue> = numbers.iter().map(|&cell| reference::number_clue(&position, cell)).collect();
                prop_assert!(!fits(&clues));
                prop_assert!((0..clues.len()).all(|dropped| fits(&[&clues[..dropped], &clues[dropped + 1..]].concat())));
            }
            Err(other) => panic!("{other:?}"),
        }
    }
}

#[test]
fn hints_keep_their_promises_at_every_length_of_step() {
    let rng = &mut Seed::from_entropy(3).rng("test");
    let mut hints_by_length = [0; 5];
    for round in 0..6000 {
        let size = [Size { width: 5, height: 4 }, Size { width: 6, height: 3 }][round % 2];
        let field = scatter(size, 3 + rng.below(6), None, rng);
        let open = rng.word() & (rng.word() | rng.word());
        let position = opened(&field, |cell| open & set_of(size, [cell]) != 0);
        let flags = [0, 0, rng.word(), u32::MAX, 0][round % 5];
        let position = position.with_flags(|cell| flags & set_of(size, [cell]) != 0);
        let total = (round % 3 > 0).then_some(field.mines().len());
        let budget = &mut Budget::ample();
        let solution = Solution::of(&position, total, budget).unwrap();
        match solution.advice(budget).unwrap() {
            Some(Advice::Safe { cell, steps }) => {
                hints_by_length[check_steps(&position, total, cell, &steps).min(4)] += 1
            }
            _ => assert_eq!(solution.safe_cells().count(), 0),
        }
    }
    assert!(hints_by_length[1..].iter().all(|&hints| hints >= 20), "{hints_by_length:?}");
}

#[test]
fn a_guess_among_few_layouts_is_perfect_play() {
    let rng = &mut Seed::from_entropy(4).rng("test");
    let size = Size { width: 4, height: 3 };
    let mut guesses = 0;
    while guesses < 150 {
        let field = scatter(size, 2 + rng.below(3), None, rng);
        let open = rng.word() | rng.word();
        let position = opened(&field, |cell| open & set_of(size, [cell]) != 0);
        let total = Some(field.mines().len());
        let budget = &mut Budget::ample();
        let advice = Solution::of(&position, total, budget).unwrap().advice(budget).unwrap();
        let covered = reference::covered(&position);
        if let Some(Advice::Guess(cell)) = advice
            && covered.count_ones() <= 7
        {
            let layouts = fillings(&all_clues(&position, total), 0);
            assert_eq!(wins_from(cell, &layouts, !covered, size), most_wins(&layouts, !covered, size), "{position:?}");
            guesses += 1;
        }
    }
}

#[test]
fn with_less_work_a_guess_looks_less_far_and_never_fails() {
    let field = scatter(Size { width: 30, height: 16 }, 99, None, &mut Seed::from_entropy(1).rng("test"));
    let position = opened(&field, |cell| cell[1] == 8 && cell[0] % 7 == 0 && reference::number(&field, cell) > 0);
    let solution = Solution::of(&position, Some(99), &mut Budget::ample()).unwrap();
    for work in [0, 10_000, 300_000, 1_000_000_000] {
        let Ok(Some(Advice::Guess(cell))) = solution.advice(&mut Budget::with_work(work)) else { panic!("{work}") };
        assert!(position.number_at(cell).is_none() && solution.mine_cells().all(|mine| mine != cell));
    }
}

#[test]
fn a_tangled_position_is_given_up_and_never_estimated() {
    let field = scatter(Size { width: 120, height: 120 }, 4500, None, &mut Seed::from_entropy(1).rng("test"));
    let position = opened(&field, |[x, y]| x % 2 == 1 && y % 2 == 1);
    let outcome = Solution::of(&position, Some(4500), &mut Budget::with_work(200_000_000));
    assert!(matches!(outcome, Err(SolveError::TooTangled | SolveError::Budget(BudgetError::Work))));
}

/// Whatever the size, the chances must add up to the count of mines, and round each number to that number.
fn check_sums(position: &Position, total: usize) -> Vec<f64> {
    let size = position.size();
    let solution = Solution::of(position, Some(total), &mut Budget::ample()).unwrap();
    let probabilities: Vec<f64> = solution.probabilities().unwrap().collect();
    assert!((probabilities.iter().sum::<f64>() - total as f64).abs() < 1e-6);
    for [x, y] in size.all_cells() {
        let Some(number) = position.number_at([x, y]) else { continue };
        let span = |at: u16, side: u16| usize::from(at.saturating_sub(1))..usize::from((at + 2).min(side));
        let rows = span(y, size.height).map(|y| &probabilities[y * usize::from(size.width)..][span(x, size.width)]);
        assert!((rows.flatten().sum::<f64>() - f64::from(number)).abs() < 1e-9);
    }
    probabilities
}

#[test]
fn long_parts_broad_parts_and_thousands_of_parts_add_up() {
    let rng = &mut Seed::from_entropy(5).rng("test");
    let strip = Minefield::from_fn(Size { width: 1000, height: 4 }, |[x, y]| y != 1 && (x + y) % 3 == 0);
    check_sums(&opened(&strip, |[x, y]| y == 1 && x % 2 == 0), strip.mines().len());
    check_sums(&opened(&scatter(Size { width: 20, height: 14 }, 80, None, rng), |[x, y]| x % 2 == 1 && y % 2 == 1), 80);
    let dotted = scatter(Size { width: 300, height: 300 }, 18_000, None, rng);
    check_sums(&opened(&dotted, |[x, y]| [0, 2].contains(&(x % 6)) && y % 4 == 1), 18_000);
}

/// Each `?1?1?` holds one mine in its middle, or two at its ends. With no other cells, the count says how
/// many hold two.
#[test]
fn hundreds_of_parts_have_exact_odds_even_at_the_extremes_of_the_count() {
    const PARTS: usize = 200;
    let size = Size { width: 1000, height: 1 };
    let position = Position::from_fn(size, |[x, _]| (x % 5 % 2 == 1).then_some(1));
    for with_two in [0, 1, 70, PARTS - 1, PARTS] {
        let probabilities = check_sums(&position, PARTS + with_two);
        assert!((probabilities[0] - with_two as f64 / PARTS as f64).abs() < 1e-12, "{with_two}");
        assert_eq!(probabilities[0] == 0.0, with_two == 0);
    }
}
