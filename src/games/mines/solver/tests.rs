use proptest::prelude::*;

use super::*;
use crate::games::mines::minefield::Size;
use crate::games::mines::no_guess::generate;
use crate::games::mines::placement::{most_mines, scatter};
use crate::games::seed::Seed;

/// Keeps every layout that agrees with all that is open, and opens the cells safe in all of them.
fn brute_force_clears(field: &Minefield, start: Cell) -> bool {
    let size = field.size();
    let bit = |[x, y]: Cell| 1u32 << (y * size.width + x);
    let cells: Vec<Cell> = (0..size.height).flat_map(|y| (0..size.width).map(move |x| [x, y])).collect();
    let truth: u32 = field.mines().iter().copied().map(bit).sum();
    let mut layouts: Vec<u32> =
        (0..1u32 << size.cells()).filter(|layout| layout.count_ones() == truth.count_ones()).collect();
    let (mut open, mut next) = (0, Some(start));
    while let Some([x, y]) = next {
        open |= bit([x, y]);
        let near: u32 = cells.iter().filter(|[a, b]| a.abs_diff(x) <= 1 && b.abs_diff(y) <= 1).copied().map(bit).sum();
        layouts.retain(|layout| layout & open == 0 && (layout & near).count_ones() == (truth & near).count_ones());
        let doubtful = layouts.iter().fold(open, |all, layout| all | layout);
        next = cells.iter().copied().find(|&cell| doubtful & bit(cell) == 0);
    }
    (open | truth).count_ones() as usize == size.cells()
}

fn small_board() -> impl Strategy<Value = (Size, Cell, usize)> {
    let sizes = vec![(4, 4), (5, 3), (3, 6), (8, 2), (1, 12), (5, 4), (6, 3)];
    (prop::sample::select(sizes), 0..8u16, 0..12u16, 1..9usize).prop_map(|((width, height), x, y, mines)| {
        let (size, start) = (Size { width, height }, [x % width, y % height]);
        (size, start, mines.min(most_mines(size, Some(start))))
    })
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn clears_exactly_the_boards_that_brute_force_clears((size, start, mines) in small_board(), opens: bool, seed: u64) {
        let field = scatter(size, mines, opens.then_some(start), &mut Seed::from_entropy(seed).rng("test"));
        if !field.mines().contains(&start) {
            let is_cleared = Game::new(&field, start).solve(&mut Budget::ample()).unwrap();
            prop_assert_eq!(is_cleared, brute_force_clears(&field, start));
        }
    }
}

#[test]
fn brute_force_clears_every_generated_board() {
    for (width, height, mines) in [(4, 4, 3), (5, 4, 6), (6, 3, 4), (3, 6, 5), (5, 3, 2)] {
        let size = Size { width, height };
        for seed in 0..25 {
            let start = [seed % width, seed % height];
            let rng = &mut Seed::from_entropy(seed.into()).rng("test");
            let field = generate(size, mines, start, rng, &mut Budget::ample()).unwrap().unwrap();
            assert_eq!(field.mines().len(), mines);
            assert!(brute_force_clears(&field, start), "{field:?}");
        }
    }
}
