//! Which of a file's numbered states are live.

/// In History and Super rules it kills its neighbours, so the rule beneath would run otherwise.
pub const BOUNDARY_STATE: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum States {
    /// 0 is dead and 1 live.
    Two,
    /// The states of History and Super rules, of which the odd ones are live.
    History,
    /// MCell may colour live cells by their age, so all but 0 are live.
    Ages,
}

impl States {
    /// For a letter that may stand before a state's letter: which of them it is, from 1.
    #[inline]
    pub fn prefix_number(self, character: char) -> Option<usize> {
        let letters = match self {
            Self::Two => return None,
            Self::History => 'p'..='y',
            Self::Ages => 'a'..='j',
        };
        letters.contains(&character).then(|| character as usize - *letters.start() as usize + 1)
    }
}
