//! What follows from two numbers that share cells. This is the solver's busiest rule, so it works on bits.

use super::knowledge::{Cover, Knowledge, Verdict};
use crate::games::bits::set_bits;

/// Cells round a number, as a picture with rows of eight bits. The number is in row 3 and column 3.
type Picture = u64;
const PICTURE_WIDTH: usize = 8;
const CENTRE: usize = 3;

/// Numbers that share a cell are at most this far apart.
const REACH: usize = 2;

/// The undecided neighbours of a number in row 1 and column 1.
fn picture_in_corner(undecided: u8) -> Picture {
    let bits = u64::from(undecided);
    let above = bits & 0b111;
    let beside = (bits >> 3 & 1) | (bits >> 4 & 1) << 2;
    let below = bits >> 5;
    above | beside << PICTURE_WIDTH | below << (2 * PICTURE_WIDTH)
}

/// Calls `see` with each other number that shares an undecided cell with this one, and with that
/// number's cells, until it gives something.
#[inline]
fn find_among_overlapping<T>(
    knowledge: &Knowledge,
    number: usize,
    mut see: impl FnMut(usize, [Picture; 2]) -> Option<T>,
) -> Option<T> {
    let stride = knowledge.size.stride();
    let own = picture_in_corner(knowledge.undecided_mask(number)) << (REACH * PICTURE_WIDTH + REACH);
    let corner = number - REACH * stride - REACH;
    for row in 0..=2 * REACH {
        for column in 0..=2 * REACH {
            let other = corner + row * stride + column;
            let theirs = picture_in_corner(knowledge.undecided_mask(other)) << (row * PICTURE_WIDTH + column);
            if knowledge.cover(other) == Cover::Open
                && own & theirs != 0
                && other != number
                && let Some(found) = see(other, [own, theirs])
            {
                return Some(found);
            }
        }
    }
    None
}

pub fn overlapping(knowledge: &Knowledge, number: usize) -> Vec<usize> {
    let mut found = Vec::with_capacity(8);
    find_among_overlapping(knowledge, number, |other, _| -> Option<()> {
        found.push(other);
        None
    });
    found
}

/// Gives the first number with which this one forces something, and adds their verdicts.
///
/// If one number needs as many more mines than another as it has cells that the other lacks, those
/// cells are mines, and the cells that only the other has are safe. When no number decides anything
/// alone, that is all that two can force.
pub fn compare_with_nearby(knowledge: &Knowledge, number: usize, verdicts: &mut Vec<Verdict>) -> Option<usize> {
    let stride = knowledge.size.stride();
    find_among_overlapping(knowledge, number, |other, [own, theirs]| {
        let only_own = own & !theirs;
        let only_theirs = theirs & !own;
        let surplus = knowledge.need(number) - knowledge.need(other);
        let mines = if only_own | only_theirs == 0 {
            return None;
        } else if surplus == only_own.count_ones() as i8 {
            only_own
        } else if -surplus == only_theirs.count_ones() as i8 {
            only_theirs
        } else {
            return None;
        };
        verdicts.extend(set_bits(only_own | only_theirs).map(|bit| Verdict {
            cell: number + bit / PICTURE_WIDTH * stride + bit % PICTURE_WIDTH - CENTRE * stride - CENTRE,
            is_mine: mines >> bit & 1 == 1,
        }));
        Some(other)
    })
}
