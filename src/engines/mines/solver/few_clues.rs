//! All that up to three numbers force, with or without the count of mines.
//!
//! The cells fall into the regions of a Venn diagram, each known by the set of numbers that touch it.
//! Every way of sharing mines among the regions is tried.

use super::knowledge::{Cover, Knowledge, Verdict};
use super::pairs::Bitmap;

const MOST_NUMBERS: usize = 3;
const REGIONS: usize = 1 << MOST_NUMBERS;

/// The cells that none of the numbers touches.
const REST: usize = 0;

struct Sharing {
    sizes: [isize; REGIONS],
    mines_left: Option<isize>,
    /// A bit for each region in which no way of sharing so far has had a mine, and for each with no safe cell so far.
    never_mine: u8,
    never_safe: u8,
}

impl Sharing {
    #[inline]
    fn solve(sizes: [isize; REGIONS], needs: [isize; MOST_NUMBERS], mines_left: Option<isize>) -> Self {
        let with_cells = regions_where(|region| sizes[region] > 0);
        let mut sharing = Self { sizes, mines_left, never_mine: with_cells, never_safe: with_cells };
        sharing.share(needs);
        sharing
    }

    /// Tries each count for the regions that several numbers touch. The others' mines follow from these.
    #[inline]
    fn share(&mut self, [a, b, c]: [isize; MOST_NUMBERS]) {
        let sizes = self.sizes;
        for abc in 0..=sizes[0b111].min(a).min(b).min(c) {
            let [a, b, c] = [a - abc, b - abc, c - abc];
            for ab in 0..=sizes[0b011].min(a).min(b) {
                // Each lower bound leaves a number no more mines than its own cells can hold.
                for ac in (a - ab - sizes[0b001]).max(0)..=sizes[0b101].min(a - ab).min(c) {
                    let least = (b - ab - sizes[0b010]).max(c - ac - sizes[0b100]).max(0);
                    for bc in least..=sizes[0b110].min(b - ab).min(c - ac) {
                        self.note([0, a - ab - ac, b - ab - bc, ab, c - ac - bc, ac, bc, abc]);
                        if self.never_mine | self.never_safe == 0 {
                            return;
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn note(&mut self, mut mines: [isize; REGIONS]) {
        if let Some(left) = self.mines_left {
            mines[REST] = left - mines.iter().sum::<isize>();
            if !(0..=self.sizes[REST]).contains(&mines[REST]) {
                return;
            }
        }
        self.never_mine &= regions_where(|region| mines[region] == 0);
        self.never_safe &= regions_where(|region| mines[region] == self.sizes[region]);
    }

    /// Numbers that clash decide nothing.
    fn decided(&self) -> u8 {
        self.never_mine ^ self.never_safe
    }

    fn is_mine(&self, region: usize) -> Option<bool> {
        (self.decided() >> region & 1 == 1).then_some(self.never_safe >> region & 1 == 1)
    }
}

#[inline]
fn regions_where(is_wanted: impl Fn(usize) -> bool) -> u8 {
    (0..REGIONS).fold(0, |regions, region| regions | u8::from(is_wanted(region)) << region)
}

/// Whether [`force`] would find anything for three numbers, given their cells in one bitmap. It is much quicker.
#[inline]
pub fn three_force_something([a, b, c]: [Bitmap; MOST_NUMBERS], needs: [i8; MOST_NUMBERS]) -> bool {
    let regions = [0, a & !b & !c, b & !a & !c, a & b & !c, c & !a & !b, a & c & !b, b & c & !a, a & b & c];
    Sharing::solve(regions.map(|cells| cells.count_ones() as isize), needs.map(isize::from), None).decided() != 0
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
    let sharing = Sharing::solve(sizes, needs, mines_left.map(|left| left as isize));

    for &(cell, region) in cells {
        verdicts.extend(sharing.is_mine(region).map(|is_mine| Verdict { cell, is_mine }));
    }
    if let Some(is_mine) = sharing.is_mine(REST) {
        let is_in_rest = |&cell: &usize| cells.iter().all(|&(touched, _)| touched != cell);
        let rest = knowledge.cells_that_are(Cover::Undecided).filter(is_in_rest);
        verdicts.extend(rest.map(|cell| Verdict { cell, is_mine }));
    }
}
