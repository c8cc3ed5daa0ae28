//! Copies a rectangle out of a quadtree, visiting only the squares that reach into it.

use foldhash::HashMap;

use super::leaf::{self, Leaf};
use super::nodes::{EMPTY, Id, NodeStore, quarter_offsets};
use super::quadtree::Quadtree;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::Area;
use crate::engines::life::cells::Strip;

/// Looking a piece up, cutting it, and adding it to the store and the table.
const PIECE_COST: u64 = 350;

/// The part of a square that is kept, measured from the square's top left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Piece {
    level: u8,
    id: Id,
    kept: Area,
}

/// Equal squares that are cut alike are copied once, so a regular pattern stays small at any size.
struct Cropper<'a> {
    source: &'a NodeStore,
    store: NodeStore,
    copies: HashMap<Piece, Id>,
    memory: Reservation,
}

/// The cells within `area`, where they were.
pub fn cropped(tree: &Quadtree, area: Area, budget: &mut Budget) -> Result<Quadtree, BudgetError> {
    let mut cropper = Cropper {
        source: &tree.store,
        store: NodeStore::default(),
        copies: HashMap::default(),
        memory: Reservation::default(),
    };
    let [left, top] = tree.top_left();
    let root = cropper.copy(tree.level, tree.root, area.moved([-left, -top]), budget)?;
    let mut part = Quadtree { store: cropper.store, root, level: tree.level };
    part.shrink();
    Ok(part)
}

impl Cropper<'_> {
    /// `area` is measured from the square's top left.
    fn copy(&mut self, level: u8, id: Id, area: Area, budget: &mut Budget) -> Result<Id, BudgetError> {
        let kept = area.intersection(Area::sized(1 << level, 1 << level));
        if id == EMPTY || kept.is_empty() {
            return Ok(EMPTY);
        }
        let piece = Piece { level, id, kept };
        if let Some(&copy) = self.copies.get(&piece) {
            return Ok(copy);
        }
        budget.spend(PIECE_COST)?;
        // The table has spare room, and two tables exist while it grows.
        self.memory.grow_to((3 * self.copies.len() * size_of::<(Piece, Id)>()) as u64, budget)?;
        self.store.reserve(budget)?;
        let copy = if level == leaf::LEVEL {
            self.store.add_leaf(&cropped_leaf(self.source.leaf(id), kept))
        } else {
            let mut quarters = self.source.quarters(id);
            for (quarter, [dx, dy]) in quarters.iter_mut().zip(quarter_offsets(level)) {
                *quarter = self.copy(level - 1, *quarter, kept.moved([-dx, -dy]), budget)?;
            }
            self.store.join(level, quarters)
        };
        self.copies.insert(piece, copy);
        Ok(copy)
    }
}

fn cropped_leaf(leaf: &Leaf, kept: Area) -> Leaf {
    let mut part = Leaf::default();
    for y in kept.top..kept.end()[1] {
        let row = Strip { x: 0, y, bits: leaf.row(y as usize).into() };
        part.add(y as usize, row.bits_within(kept) as u32);
    }
    part
}
