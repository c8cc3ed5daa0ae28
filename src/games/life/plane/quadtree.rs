//! A whole pattern as one square of a quadtree, and its conversion to and from lists of cells.

use foldhash::HashMap;

use super::leaf::{self, Leaf, SIDE};
use super::nodes::{EMPTY, Id, NodeStore, quarter_offsets};
use super::summary::{SquareSummary, Summaries};
use crate::games::budget::{Budget, BudgetError, Purpose};
use crate::games::life::cells::{Cells, CellsBuilder, Point};

/// The least level at which a root's quarters have quarters of their own.
pub const MIN_LEVEL: u8 = leaf::LEVEL + 2;

/// A root's south-east quarter starts here, as in Golly's macrocell files.
pub const CENTRE: Point = [0, 1];

#[derive(Clone)]
pub struct Quadtree {
    pub store: NodeStore,
    pub root: Id,
    pub level: u8,
}

/// A leaf and where it starts, counted in leaves from [`CENTRE`].
type Placed = (Point, Id);

impl Quadtree {
    pub fn from_cells(cells: &Cells, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut square = Self { store: NodeStore::default(), root: EMPTY, level: MIN_LEVEL };
        let mut leaves = square.add_leaves(cells, budget)?;
        let reach = leaves.iter().flat_map(|(at, _)| *at).map(|at| at.max(!at) as u64).max().unwrap_or(0);
        square.level = MIN_LEVEL.max(leaf::LEVEL + 1 + (u64::BITS - reach.leading_zeros()) as u8);
        let half = 1 << (square.level - leaf::LEVEL - 1);
        for ([x, y], _) in &mut leaves {
            (*x, *y) = (*x + half, *y + half);
        }
        square.root = square.assemble(square.level, &mut leaves, budget)?;
        Ok(square)
    }

    fn add_leaves(&mut self, cells: &Cells, budget: &mut Budget) -> Result<Vec<Placed>, BudgetError> {
        let leaf_row = |y: i64| (y - CENTRE[1]) >> leaf::LEVEL;
        let mut placed = Vec::new();
        for band in cells.strips().chunk_by(|a, b| leaf_row(a.y) == leaf_row(b.y)) {
            let mut leaves: HashMap<i64, Leaf> = HashMap::default();
            for strip in band.iter().flat_map(|strip| strip.aligned()) {
                budget.spend(60)?;
                let unsorted = placed.len() * size_of::<Placed>() + leaves.len() * 4 * size_of::<Leaf>();
                budget.hold(Purpose::Engine, self.store.bytes() + unsorted as u64)?;
                for (half, bits) in [(0, strip.bits as u32), (1, (strip.bits >> 32) as u32)] {
                    if bits != 0 {
                        let leaf = leaves.entry((strip.x >> leaf::LEVEL) + half).or_default();
                        leaf.add((strip.y - CENTRE[1]).rem_euclid(SIDE as i64) as usize, bits);
                    }
                }
            }
            placed.extend(leaves.iter().map(|(&x, leaf)| ([x, leaf_row(band[0].y)], self.store.add_leaf(leaf))));
        }
        Ok(placed)
    }

    fn assemble(&mut self, level: u8, leaves: &mut [Placed], budget: &mut Budget) -> Result<Id, BudgetError> {
        if level == leaf::LEVEL {
            return Ok(leaves[0].1);
        }
        budget.spend(60 + 10 * leaves.len() as u64)?;
        budget.hold(Purpose::Engine, self.store.bytes())?;
        let bit = level - 1 - leaf::LEVEL;
        let quarter = |([x, y], _): &Placed| ((y >> bit & 1) * 2 + (x >> bit & 1)) as usize;
        leaves.sort_unstable_by_key(quarter);
        let mut quarters = [EMPTY; 4];
        for group in leaves.chunk_by_mut(|a, b| quarter(a) == quarter(b)) {
            let index = quarter(&group[0]);
            quarters[index] = self.assemble(level - 1, group, budget)?;
        }
        Ok(self.store.join(level, quarters))
    }

    fn top_left(&self) -> Point {
        CENTRE.map(|middle| middle - (1 << (self.level - 1)))
    }

    /// `summaries` may have been used before, but only on this tree.
    pub fn summary(&self, summaries: &mut Summaries, budget: &mut Budget) -> Result<SquareSummary, BudgetError> {
        Ok(summaries.summary(&self.store, self.level, self.root, budget)?.placed_at(self.top_left()))
    }

    /// Counts first: a few nodes can stand for more cells than any list could hold.
    pub fn cells(&self, summaries: &mut Summaries, budget: &mut Budget) -> Result<Cells, BudgetError> {
        let mut cells = CellsBuilder::default();
        let summary = self.summary(summaries, budget)?;
        // Two rows of leaves may share a strip, and each leaf is listed on the way.
        cells.expect((summary.rows / 2).saturating_add(summary.leaves), budget)?;
        let mut leaves = Vec::new();
        self.list_leaves(self.level, self.root, self.top_left(), &mut leaves, budget)?;
        leaves.sort_unstable_by_key(|&([x, y], _)| (y, x));
        for band in leaves.chunk_by(|(a, _), (b, _)| a[1] == b[1]) {
            budget.spend(200 * band.len() as u64)?;
            for row in 0..SIDE {
                for &([x, y], id) in band {
                    cells.add([x, y + row as i64], self.store.leaf(id).row(row).into(), budget)?;
                }
            }
        }
        Ok(cells.finish())
    }

    fn list_leaves(
        &self,
        level: u8,
        id: Id,
        [x, y]: Point,
        found: &mut Vec<(Point, Id)>,
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        if id == EMPTY {
            return Ok(());
        }
        if level == leaf::LEVEL {
            found.push(([x, y], id));
            return Ok(());
        }
        budget.spend(15)?;
        for (quarter, [dx, dy]) in self.store.quarters(id).into_iter().zip(quarter_offsets(level)) {
            self.list_leaves(level - 1, quarter, [x + dx, y + dy], found, budget)?;
        }
        Ok(())
    }

    /// Doubles the side, with empty space all round.
    pub fn grow(&mut self) {
        let old = self.store.quarters(self.root);
        let quarters = std::array::from_fn(|index| {
            let mut corner = [EMPTY; 4];
            corner[3 - index] = old[index];
            self.store.join(self.level, corner)
        });
        self.level += 1;
        self.root = self.store.join(self.level, quarters);
    }

    /// Halves the side for as long as only empty space is lost.
    pub fn shrink(&mut self) {
        while self.level > MIN_LEVEL {
            let parts = self.store.quarters(self.root).map(|quarter| self.store.quarters(quarter));
            if (0..4).any(|outer| (0..4).any(|inner| inner != 3 - outer && parts[outer][inner] != EMPTY)) {
                return;
            }
            self.level -= 1;
            self.root = self.store.join(self.level, std::array::from_fn(|outer| parts[outer][3 - outer]));
        }
    }

    /// The same pattern, without all that earlier generations left in the tree.
    pub fn compacted(&self) -> Self {
        let (store, root) = self.store.extract(self.level, self.root);
        Self { store, root, level: self.level }
    }
}
