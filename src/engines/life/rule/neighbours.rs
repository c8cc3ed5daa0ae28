//! The cells around a cell, and sets of the ways in which they can be alive.

use crate::engines::bits::set_bits;
use crate::engines::life::area::Point;

/// Which of the eight are alive. From the highest bit down: NW, N, NE, W, E, SW, S, SE.
pub type Neighbours = u8;

/// Where each bit of [`Neighbours`] lies, from the lowest up.
pub const OFFSETS: [Point; 8] = [[1, 1], [0, 1], [-1, 1], [1, 0], [-1, 0], [1, -1], [0, -1], [-1, -1]];

/// The bit of the neighbour at this offset, or none for the cell itself.
pub fn bit_at(offset: Point) -> Neighbours {
    OFFSETS.iter().position(|&other| other == offset).map_or(0, |bit| 1 << bit)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    /// All but NE and SW.
    Hexagonal,
    /// N, W, E and S.
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    pub const fn members(self) -> Neighbours {
        match self {
            Self::Moore => 0b1111_1111,
            Self::Hexagonal => 0b1101_1011,
            Self::VonNeumann => 0b0101_1010,
        }
    }

    pub fn highest_count(self) -> usize {
        self.members().count_ones() as usize
    }

    /// An arrangement in which this many members are alive.
    pub fn example_of(self, count: u32) -> Option<Neighbours> {
        let members = set_bits(self.members().into()).take(count as usize);
        let example: Neighbours = members.map(|bit| 1 << bit).sum();
        (example.count_ones() == count).then_some(example)
    }

    /// Item `n` has the arrangements in which `n` members are alive.
    pub fn by_count(self) -> &'static [Arrangements] {
        match self {
            Self::Moore => &const { Self::Moore.classes::<9>() },
            Self::Hexagonal => &const { Self::Hexagonal.classes::<7>() },
            Self::VonNeumann => &const { Self::VonNeumann.classes::<5>() },
        }
    }

    const fn classes<const N: usize>(self) -> [Arrangements; N] {
        let mut classes = [Arrangements::NONE; N];
        let mut count = 0;
        while count < N {
            classes[count] = Arrangements::counting(self, count as u32);
            count += 1;
        }
        classes
    }
}

/// A set of values of [`Neighbours`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangements([u64; 4]);

impl Arrangements {
    pub const NONE: Self = Self([0; 4]);

    pub const fn counting(neighbourhood: Neighbourhood, count: u32) -> Self {
        let mut set = Self::NONE;
        let mut index = 0;
        while index <= Neighbours::MAX as usize {
            let neighbours = index as Neighbours;
            if (neighbours & neighbourhood.members()).count_ones() == count {
                set.insert(neighbours);
            }
            index += 1;
        }
        set
    }

    pub const fn insert(&mut self, neighbours: Neighbours) {
        self.0[neighbours as usize / 64] |= 1 << (neighbours % 64);
    }

    #[inline]
    pub fn contains(&self, neighbours: Neighbours) -> bool {
        self.0[usize::from(neighbours / 64)] >> (neighbours % 64) & 1 == 1
    }

    pub const fn union(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1], self.0[2] | other.0[2], self.0[3] | other.0[3]])
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn includes(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn meets(self, other: Self) -> bool {
        self.without(other) != self
    }
}
