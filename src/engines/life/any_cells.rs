//! A list of cells under any rule, to be written or drawn.

use super::cells::Cells;
use super::states::cells::StateCells;

pub enum AnyCells {
    TwoState(Cells),
    States(StateCells),
}
