//! What the numbered states of a file mean.

/// In History and Super rules it kills its neighbours, so the rule beneath would run otherwise.
pub const BOUNDARY_STATE: usize = 6;

/// `A` to `X` are the states from 1, and each prefix to them adds as many again.
pub const STATE_LETTERS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum States {
    /// 0 is dead and 1 live.
    Two,
    /// The states of History and Super rules, of which the odd ones are live.
    History,
    /// Each is itself, in a rule that has so many.
    Numbered(usize),
    /// The same in MCell. It may colour live cells by their age, so a state that the rule lacks is 1.
    Ages(usize),
}

impl States {
    /// How many states the cells have once they are read.
    pub fn count(self) -> usize {
        match self {
            Self::Two | Self::History => 2,
            Self::Numbered(count) | Self::Ages(count) => count,
        }
    }

    /// For a letter that may stand before a state's letter: which of them it is, from 1.
    #[inline]
    pub fn prefix_number(self, character: char) -> Option<usize> {
        let letters = match self {
            Self::Two => return None,
            Self::History | Self::Numbered(_) => 'p'..='y',
            Self::Ages(_) => 'a'..='j',
        };
        letters.contains(&character).then(|| character as usize - *letters.start() as usize + 1)
    }
}
