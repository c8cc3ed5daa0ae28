//! What a two-state rule is. Its submodules read and write the ways in which people spell one.

mod error;
mod families;
mod hensel;
pub mod map;
pub mod names;
pub mod neighbours;
pub mod notation;
pub mod suffix;

pub use self::error::{LargerError, RuleError};
use self::neighbours::{Arrangements, Neighbourhood, Neighbours};

/// The limits of the families that have more states, or a wider neighbourhood.
pub const MOST_STATES: usize = 256;
pub const MOST_RANGE: usize = 500;

/// Any two-state rule on the 3x3 neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    birth: Arrangements,
    survival: Arrangements,
    spelling: Spelling,
    /// It was named as a History or Super rule, whose files mark cells with more than two states.
    pub has_extra_states: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spelling {
    Counts(Neighbourhood),
    /// The last character has spare bits, so it is kept in order to write the rule as it came.
    Map {
        neighbourhood: Neighbourhood,
        last_character: u8,
    },
}

impl Rule {
    pub const LIFE: Self = Self::new(
        Arrangements::counting(Neighbourhood::Moore, 3),
        Arrangements::counting(Neighbourhood::Moore, 2).union(Arrangements::counting(Neighbourhood::Moore, 3)),
        Spelling::Counts(Neighbourhood::Moore),
    );

    const fn new(birth: Arrangements, survival: Arrangements, spelling: Spelling) -> Self {
        Self { birth, survival, spelling, has_extra_states: false }
    }

    #[inline]
    pub fn next(&self, alive: bool, neighbours: Neighbours) -> bool {
        let arrangements = if alive { &self.survival } else { &self.birth };
        arrangements.contains(neighbours)
    }

    /// Whether empty space comes alive.
    pub fn has_b0(&self) -> bool {
        self.next(false, 0)
    }

    /// Whether it acts as B3/S23, however it is spelt.
    pub fn is_life(&self) -> bool {
        self.birth == Self::LIFE.birth && self.survival == Self::LIFE.survival
    }

    /// Whether nothing matters but how many cells of this neighbourhood are alive.
    pub fn is_totalistic(&self, neighbourhood: Neighbourhood) -> bool {
        neighbourhood.by_count().iter().all(|&class| self.treats_alike(class))
    }

    /// Whether it has all the symmetries of the square.
    pub fn is_isotropic(&self) -> bool {
        (1..8).flat_map(hensel::letters).all(|letter| self.treats_alike(letter.arrangements))
    }

    fn treats_alike(&self, class: Arrangements) -> bool {
        [self.birth, self.survival].iter().all(|set| set.includes(class) || !set.meets(class))
    }
}
