//! Which of a file's numbered states are live.

use super::error::{ReadError, SyntaxError};
use super::file::OpenFile;

/// In History and Super rules it kills its neighbours, so the rule beneath would run otherwise.
const BOUNDARY_STATE: usize = 6;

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
    /// `part` is where the file gives the state.
    pub fn is_live(self, state: usize, part: &str, file: &OpenFile) -> Result<bool, ReadError> {
        match self {
            Self::Two if state > 1 => Err(file.error(part, SyntaxError::BadState(state))),
            Self::Two | Self::Ages => Ok(state > 0),
            Self::History if state == BOUNDARY_STATE => Err(ReadError::BoundaryCell(file.position_of(part))),
            Self::History => Ok(state % 2 == 1),
        }
    }

    /// For a letter that may stand before a state's letter: which of them it is, from 1.
    #[inline]
    pub fn prefix_number(self, sign: char) -> Option<usize> {
        let letters = match self {
            Self::Two => return None,
            Self::History => 'p'..='y',
            Self::Ages => 'a'..='j',
        };
        letters.contains(&sign).then(|| sign as usize - *letters.start() as usize + 1)
    }
}
