//! Uniform placement. What a seed gives is a promise: it must never change.

use crate::engines::mines::minefield::{Cell, Minefield, Size};
use crate::engines::seed::SeededRng;

/// Whether a cell is the first click or next to it.
pub fn is_kept_free(start: Option<Cell>, [x, y]: Cell) -> bool {
    start.is_some_and(|[start_x, start_y]| x.abs_diff(start_x) <= 1 && y.abs_diff(start_y) <= 1)
}

fn places(size: Size, start: Option<Cell>) -> usize {
    let span = |at: u16, side: u16| usize::from((at + 2).min(side) - at.saturating_sub(1));
    size.cells() - start.map_or(0, |[x, y]| span(x, size.width) * span(y, size.height))
}

/// `start` is on the board.
pub fn most_mines(size: Size, start: Option<Cell>) -> usize {
    places(size, start).min(size.cells() - 1)
}

/// Floyd's sampling, over the allowed cells in reading order: one draw a mine at any density.
pub fn scatter(size: Size, mines: usize, start: Option<Cell>, rng: &mut SeededRng) -> Minefield {
    let mut is_taken = vec![false; places(size, start)];
    for last in is_taken.len() - mines..is_taken.len() {
        let drawn = rng.below(last + 1);
        let place = if is_taken[drawn] { last } else { drawn };
        is_taken[place] = true;
    }
    let mut is_taken = is_taken.into_iter();
    Minefield::from_fn(size, |cell| !is_kept_free(start, cell) && is_taken.next() == Some(true))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::engines::seed::Seed;

    #[test]
    fn every_placement_away_from_the_start_is_equally_likely() {
        let mut rng = Seed::from_entropy(1).rng("test");
        let mut counts = BTreeMap::new();
        for _ in 0..56_000 {
            let field = scatter(Size { width: 4, height: 3 }, 3, Some([0, 0]), &mut rng);
            assert!(field.mines().len() == 3 && field.mines().iter().all(|&[x, y]| x > 1 || y > 1));
            *counts.entry(field.mines().to_vec()).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|count| (count - 1000.0_f64).powi(2) / 1000.0).sum();
        // Three of eight cells can be chosen in 56 ways; 93 is the 99.9th percentile for that.
        assert_eq!(counts.len(), 56);
        assert!(chi_squared < 93.0, "{chi_squared}");
    }
}
