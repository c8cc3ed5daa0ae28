//! Writes a quadtree as a macrocell file, with no square twice.

use foldhash::HashMap;

use super::lines::PICTURE_LEVEL;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::plane::leaf::{self, Leaf};
use crate::engines::life::plane::nodes::{EMPTY, Id, NodeStore, quarter_offsets};
use crate::engines::life::plane::quadtree::Quadtree;
use crate::engines::output::Output;

const PART_COST: u64 = 20;
const LONGEST_LINE_BYTES: u64 = 80;

/// A line's entry in the table of numbers. Two tables exist while it grows, each with spare room.
const ENTRY_BYTES: u64 = 3 * size_of::<(LineKey, u32)>() as u64;

pub fn write(tree: &Quadtree, rule: &AnyRule, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    out.text("[M2] (parlor)").end_line().text(&format!("#R {rule}")).end_line();
    let memory = Reservation::default();
    let mut writer = LineWriter { store: &tree.store, out, budget, numbers: HashMap::default(), written: 0, memory };
    writer.square(tree.level, tree.root)?;
    Ok(())
}

/// What makes a line the same as an earlier one.
#[derive(PartialEq, Eq, Hash)]
enum LineKey {
    Picture([u8; 8]),
    InLeaf(u8, [u32; 4]),
    InTree(u8, Id),
}

/// Its methods write a square unless it is written already, and give its number.
struct LineWriter<'a, 'job> {
    store: &'a NodeStore,
    out: &'a mut Output,
    budget: &'a mut Budget<'job>,
    numbers: HashMap<LineKey, u32>,
    written: u32,
    memory: Reservation,
}

impl LineWriter<'_, '_> {
    fn square(&mut self, level: u8, id: Id) -> Result<u32, BudgetError> {
        if id == EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.numbers.get(&LineKey::InTree(level, id)) {
            return Ok(number);
        }
        let mut quarters = [0; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = match level {
                leaf::LEVEL => self.part(self.store.leaf(id), level - 1, quarter_offsets(level)[index])?,
                _ => self.square(level - 1, self.store.quarters(id)[index])?,
            };
        }
        self.node(level, quarters, LineKey::InTree(level, id))
    }

    fn part(&mut self, leaf: &Leaf, level: u8, [x, y]: [i64; 2]) -> Result<u32, BudgetError> {
        self.budget.spend(PART_COST)?;
        if level == PICTURE_LEVEL {
            return self.picture(std::array::from_fn(|row| (leaf.row(y as usize + row) >> x) as u8));
        }
        let mut quarters = [0; 4];
        for (quarter, [dx, dy]) in quarters.iter_mut().zip(quarter_offsets(level)) {
            *quarter = self.part(leaf, level - 1, [x + dx, y + dy])?;
        }
        match self.numbers.get(&LineKey::InLeaf(level, quarters)) {
            _ if quarters == [0; 4] => Ok(0),
            Some(&number) => Ok(number),
            None => self.node(level, quarters, LineKey::InLeaf(level, quarters)),
        }
    }

    fn picture(&mut self, rows: [u8; 8]) -> Result<u32, BudgetError> {
        let Some(last) = rows.iter().rposition(|&bits| bits != 0) else { return Ok(0) };
        if let Some(&number) = self.numbers.get(&LineKey::Picture(rows)) {
            return Ok(number);
        }
        for bits in &rows[..=last] {
            self.out.bytes.extend((0..8 - bits.leading_zeros()).map(|x| if bits >> x & 1 == 1 { b'*' } else { b'.' }));
            self.out.text("$");
        }
        self.end_line(LineKey::Picture(rows))
    }

    fn node(&mut self, level: u8, quarters: [u32; 4], key: LineKey) -> Result<u32, BudgetError> {
        self.out.number(level);
        for quarter in quarters {
            self.out.text(" ").number(quarter);
        }
        self.end_line(key)
    }

    fn end_line(&mut self, key: LineKey) -> Result<u32, BudgetError> {
        self.out.end_line().charge(LONGEST_LINE_BYTES, self.budget)?;
        self.written += 1;
        self.memory.grow_to(u64::from(self.written) * ENTRY_BYTES, self.budget)?;
        self.numbers.insert(key, self.written);
        Ok(self.written)
    }
}
