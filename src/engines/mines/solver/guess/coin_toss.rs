//! Finds two cells that hold at most one mine, and that nothing can ever tell apart.

use crate::engines::mines::solver::knowledge::{Cover, Knowledge};

/// Gives the first of the two. If they hold a mine, it must be guessed in the end in any case.
pub fn find(knowledge: &Knowledge) -> Option<usize> {
    let stride = knowledge.size.stride();
    let numbers_needing_one = knowledge.cells_that_are(Cover::Open).filter(|&number| knowledge.need(number) == 1);
    for number in numbers_needing_one {
        for first in knowledge.undecided_around(number) {
            let is_a_twin = |second: usize| {
                (second == first + 1 || second == first + stride)
                    && sees_nothing_alone(knowledge, first, second)
                    && sees_nothing_alone(knowledge, second, first)
            };
            if knowledge.undecided_around(number).any(is_a_twin) {
                return Some(first);
            }
        }
    }
    None
}

/// Whether no number can ever stand beside `cell` and not beside `twin`.
fn sees_nothing_alone(knowledge: &Knowledge, cell: usize, twin: usize) -> bool {
    let beside_twin = knowledge.size.around(twin);
    knowledge.size.around(cell).into_iter().all(|neighbour| {
        neighbour == twin
            || beside_twin.contains(&neighbour)
            || matches!(knowledge.cover(neighbour), Cover::Mine | Cover::Outside)
    })
}
