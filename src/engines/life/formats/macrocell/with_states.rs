//! Macrocell files of cells with states, whose smallest squares are nodes of level 1.

use foldhash::HashMap;

use super::lines::{Line, PICTURE_LEVEL, Square};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::formats::error::ReadError;
use crate::engines::life::formats::file::OpenFile;
use crate::engines::life::formats::states::States;
use crate::engines::life::pattern::{LiveCells, Pattern, PatternKind};
use crate::engines::life::plane::nodes::{EMPTY, Id, quarter_offsets};
use crate::engines::life::plane::quadtree::CENTRE;
use crate::engines::life::states::cells::StateCellsBuilder;
use crate::engines::life::states::tree::StateTree;
use crate::engines::life::states::tree::store::{LEAF_LEVEL, Leaf, SquareStore};
use crate::engines::output::Output;

const LONGEST_LINE_BYTES: u64 = 50;

/// A line's entry in the table of numbers. Two tables exist while it grows, each with spare room.
const ENTRY_BYTES: u64 = 4 * size_of::<((u8, Id), u32)>() as u64;

/// A square of level 1 is not in the store: its id is the bytes of its four states.
#[derive(Default)]
pub struct StateSquares {
    store: SquareStore,
}

fn leaf_of([nw, ne, sw, se]: [[u8; 4]; 4]) -> Leaf {
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

impl StateSquares {
    pub fn add(
        &mut self,
        line: Line,
        file: &OpenFile,
        states: States,
        budget: &mut Budget,
    ) -> Result<Square, ReadError> {
        self.store.reserve(budget)?;
        Ok(match line {
            Line::Picture(rows) => {
                let leaves = quarter_offsets(PICTURE_LEVEL).map(|[left, top]| {
                    let row = |y: usize| std::array::from_fn(|x| rows[top as usize + y] >> (left as usize + x) & 1);
                    self.store.add_leaf(std::array::from_fn(row))
                });
                Square { level: PICTURE_LEVEL, id: self.store.join(PICTURE_LEVEL, leaves) }
            }
            Line::Cells(cells) => {
                let [nw, ne, sw, se] = cells.map(|(state, word)| file.state(states, state, word));
                Square { level: 1, id: Id::from_le_bytes([nw?, ne?, sw?, se?]) }
            }
            Line::Node(LEAF_LEVEL, quarters) => {
                Square { level: LEAF_LEVEL, id: self.store.add_leaf(leaf_of(quarters.map(Id::to_le_bytes))) }
            }
            Line::Node(level, quarters) => Square { level, id: self.store.join(level, quarters) },
        })
    }

    pub fn into_pattern(self, root: Square, budget: &mut Budget) -> Result<Pattern, BudgetError> {
        if root.level > LEAF_LEVEL {
            let mut tree = StateTree::new(self.store, root.id, root.level);
            let area = tree.bounds(budget)?;
            return Ok(Pattern::new(PatternKind::PositionedFile, LiveCells::StateTree(Box::new(tree)), area));
        }
        let leaf =
            if root.level == 1 { leaf_of([root.id, 0, 0, 0].map(Id::to_le_bytes)) } else { self.store.leaf(root.id) };
        let [left, top] = CENTRE.map(|middle| middle - (1 << (root.level - 1)));
        let mut cells = StateCellsBuilder::default();
        for (y, row) in (top..).zip(&leaf) {
            cells.add([left, y], row, budget)?;
        }
        Ok(Pattern::scattered(PatternKind::PositionedFile, cells.finish(budget)?))
    }
}

pub fn write(tree: &StateTree, rule: &AnyRule, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    out.text("[M2] (parlor)").end_line().text(&format!("#R {rule}")).end_line();
    let mut writer =
        LineWriter { store: &tree.store, out, budget, numbers: HashMap::default(), memory: Reservation::default() };
    writer.square(tree.level, tree.root)?;
    Ok(())
}

struct LineWriter<'a, 'job> {
    store: &'a SquareStore,
    out: &'a mut Output,
    budget: &'a mut Budget<'job>,
    numbers: HashMap<(u8, Id), u32>,
    memory: Reservation,
}

impl LineWriter<'_, '_> {
    /// Writes a square unless it is written already, and gives its number.
    fn square(&mut self, level: u8, id: Id) -> Result<u32, BudgetError> {
        if id == EMPTY || level == 0 {
            return Ok(id);
        }
        if let Some(&number) = self.numbers.get(&(level, id)) {
            return Ok(number);
        }
        let mut quarters = match level {
            1 => id.to_le_bytes().map(Id::from),
            // Cutting a leaf into quarters moves its cells just as joining them does.
            LEAF_LEVEL => leaf_of(self.store.leaf(id)).map(Id::from_le_bytes),
            _ => self.store.quarters(id),
        };
        for quarter in &mut quarters {
            *quarter = self.square(level - 1, *quarter)?;
        }
        self.out.charge(LONGEST_LINE_BYTES, self.budget)?;
        self.out.number(level);
        for quarter in quarters {
            self.out.text(" ").number(quarter);
        }
        self.out.end_line();
        let number = self.numbers.len() as u32 + 1;
        self.memory.grow_to(u64::from(number) * ENTRY_BYTES, self.budget)?;
        self.numbers.insert((level, id), number);
        Ok(number)
    }
}
