//! All that up to three numbers force, with or without the count of mines.
//!
//! The cells fall into the regions of a Venn diagram, each known by the set of numbers that touch it.
//! Every way of sharing mines among the regions is tried.

use super::knowledge::{Cover, Knowledge, Verdict};

const MOST_NUMBERS: usize = 3;
const REGIONS: usize = 1 << MOST_NUMBERS;

/// The cells that none of the numbers touches.
const REST: usize = 0;

/// The regions that several numbers touch. The others' mines follow from these.
const SHARED: [usize; 4] = [0b011, 0b101, 0b110, 0b111];

struct Diagram {
    sizes: [isize; REGIONS],
    mines_left: Option<isize>,
    /// Whether some way of sharing has a mine in the region, and whether some has a safe cell.
    may_have_mine: [bool; REGIONS],
    may_have_safe: [bool; REGIONS],
}

impl Diagram {
    /// Tries each count for the shared regions from `next` on. `needs` is what the numbers still lack.
    fn share(&mut self, next: usize, mut mines: [isize; REGIONS], needs: [isize; MOST_NUMBERS]) {
        let Some(&region) = SHARED.get(next) else { return self.finish(mines, needs) };
        for count in 0..=self.sizes[region] {
            let left = std::array::from_fn(|number| needs[number] - count * (region >> number & 1) as isize);
            if left.iter().any(|&need| need < 0) {
                return;
            }
            mines[region] = count;
            self.share(next + 1, mines, left);
        }
    }

    fn finish(&mut self, mut mines: [isize; REGIONS], needs: [isize; MOST_NUMBERS]) {
        for (number, need) in needs.into_iter().enumerate() {
            mines[1 << number] = need;
        }
        if let Some(left) = self.mines_left {
            mines[REST] = left - mines.iter().sum::<isize>();
        }
        if (0..REGIONS).any(|region| mines[region] < 0 || mines[region] > self.sizes[region]) {
            return;
        }
        for (region, count) in mines.into_iter().enumerate() {
            self.may_have_mine[region] |= count > 0;
            self.may_have_safe[region] |= count < self.sizes[region];
        }
    }

    fn is_mine(&self, region: usize) -> Option<bool> {
        (self.may_have_mine[region] != self.may_have_safe[region]).then_some(self.may_have_mine[region])
    }
}

/// Adds the verdicts of these numbers, and of the count if `mines_left` is given.
pub fn force(knowledge: &Knowledge, numbers: &[usize], mines_left: Option<usize>, verdicts: &mut Vec<Verdict>) {
    let mut cells = [(0, REST); 8 * MOST_NUMBERS];
    let mut cell_count = 0;
    let mut needs = [0; MOST_NUMBERS];
    for (index, &number) in numbers.iter().enumerate() {
        needs[index] = knowledge.need(number).into();
        for cell in knowledge.undecided_around(number) {
            let slot = cells[..cell_count].iter().position(|&(other, _)| other == cell).unwrap_or(cell_count);
            cell_count = cell_count.max(slot + 1);
            cells[slot] = (cell, cells[slot].1 | 1 << index);
        }
    }
    let cells = &cells[..cell_count];

    let mut sizes = [0; REGIONS];
    for &(_, region) in cells {
        sizes[region] += 1;
    }
    if mines_left.is_some() {
        sizes[REST] = (knowledge.undecided - cell_count) as isize;
    }
    let mines_left = mines_left.map(|left| left as isize);
    let mut diagram = Diagram { sizes, mines_left, may_have_mine: [false; REGIONS], may_have_safe: [false; REGIONS] };
    diagram.share(0, [0; REGIONS], needs);

    for &(cell, region) in cells {
        verdicts.extend(diagram.is_mine(region).map(|is_mine| Verdict { cell, is_mine }));
    }
    if let Some(is_mine) = diagram.is_mine(REST) {
        let is_in_rest = |&cell: &usize| cells.iter().all(|&(touched, _)| touched != cell);
        let rest = knowledge.cells_that_are(Cover::Undecided).filter(is_in_rest);
        verdicts.extend(rest.map(|cell| Verdict { cell, is_mine }));
    }
}
