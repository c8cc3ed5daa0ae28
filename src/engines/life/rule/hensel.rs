//! Alan Hensel's letters, each of which names one arrangement with its rotations and reflections.

use std::sync::LazyLock;

use super::neighbours::{Arrangements, Neighbours, OFFSETS, bit_at};
use crate::engines::bits::set_bits;

pub const ALPHABET: &str = "aceijknqrtwyz";

/// One arrangement of each letter, for the counts up to 4. The others are their opposites.
#[rustfmt::skip]
#[expect(clippy::unusual_byte_groupings, reason = "a group is a row of neighbours")]
const EXAMPLES: [&[(char, Neighbours)]; 5] = [
    &[],
    &[('c', 0b100_00_000), ('e', 0b010_00_000)],
    &[
        ('a', 0b110_00_000), ('c', 0b101_00_000), ('e', 0b010_10_000), ('i', 0b010_00_010), ('k', 0b100_01_000),
        ('n', 0b100_00_001),
    ],
    &[
        ('a', 0b110_10_000), ('c', 0b101_00_100), ('e', 0b010_11_000), ('i', 0b111_00_000), ('j', 0b011_10_000),
        ('k', 0b010_10_001), ('n', 0b101_10_000), ('q', 0b110_00_001), ('r', 0b110_00_010), ('y', 0b101_00_010),
    ],
    &[
        ('a', 0b111_10_000), ('c', 0b101_00_101), ('e', 0b010_11_010), ('i', 0b101_11_000), ('j', 0b010_11_100),
        ('k', 0b110_01_100), ('n', 0b111_00_100), ('q', 0b110_10_001), ('r', 0b110_11_000), ('t', 0b111_00_010),
        ('w', 0b011_10_100), ('y', 0b101_01_100), ('z', 0b110_00_011),
    ],
];

pub struct Letter {
    pub character: char,
    pub arrangements: Arrangements,
}

/// The letters of a count from 0 to 8, in alphabetical order.
pub fn letters(count: usize) -> &'static [Letter] {
    static BY_COUNT: LazyLock<[Vec<Letter>; 9]> = LazyLock::new(|| std::array::from_fn(work_out_letters));
    &BY_COUNT[count]
}

fn work_out_letters(count: usize) -> Vec<Letter> {
    let letter = |&(character, example): &(char, Neighbours)| Letter {
        character,
        arrangements: in_every_orientation(if count > 4 { !example } else { example }),
    };
    EXAMPLES[count.min(8 - count)].iter().map(letter).collect()
}

fn in_every_orientation(mut neighbours: Neighbours) -> Arrangements {
    let mut arrangements = Arrangements::NONE;
    // Two reflections in turn pass through all eight.
    for turn in 0..8 {
        arrangements.insert(neighbours);
        let reflected = |[x, y]: [i64; 2]| if turn % 2 == 0 { [y, x] } else { [-x, y] };
        neighbours = set_bits(neighbours.into()).map(|bit| bit_at(reflected(OFFSETS[bit]))).sum();
    }
    arrangements
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::life::rule::neighbours::Neighbourhood;

    #[test]
    fn the_letters_of_a_count_share_out_its_arrangements() {
        for count in 1..8 {
            let mut covered = Arrangements::NONE;
            for letter in letters(count) {
                assert!(!covered.meets(letter.arrangements), "{count}{}", letter.character);
                covered = covered.union(letter.arrangements);
            }
            assert_eq!(covered, Neighbourhood::Moore.by_count()[count]);
        }
    }
}
