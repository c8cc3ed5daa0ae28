//! A whole pattern as one square of a quadtree, and its conversion to and from lists of cells.

use foldhash::HashMap;

use super::leaf::{self, Leaf, SIDE};
use super::nodes::{EMPTY, Id, NodeStore, quarter_offsets};
use super::summary::{SquareSummary, Summaries};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::Point;
use crate::engines::life::cells::{Cells, CellsBuilder};

/// Finding a strip's leaves in a table, and in the end adding them to the store.
const STRIP_COST: u64 = 60;
const NODE_COST: u64 = 60;

/// Sorting a leaf into its quarter, at each level.
const SORTED_LEAF_COST: u64 = 10;
const VISIT_COST: u64 = 15;
const LISTED_LEAF_COST: u64 = 200;

/// The least level at which a root's quarters have quarters of their own.
pub const MIN_LEVEL: u8 = leaf::LEVEL + 2;

/// A root's south-east quarter starts here, as in Golly's macrocell files.
pub const CENTRE: Point = [0, 1];

pub struct Quadtree {
    pub store: NodeStore,
    pub root: Id,
    pub level: u8,
}

#[derive(Clone, Copy)]
struct PlacedLeaf {
    at: Point,
    id: Id,
}

impl Quadtree {
    pub fn from_cells(cells: &Cells, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut tree = Self { store: NodeStore::default(), root: EMPTY, level: MIN_LEVEL };
        tree.set_cells(cells, budget)?;
        Ok(tree)
    }

    /// The store keeps what it has. After an error the pattern is as it was.
    pub fn set_cells(&mut self, cells: &Cells, budget: &mut Budget) -> Result<(), BudgetError> {
        let mut leaves_memory = Reservation::default();
        let mut leaves = self.add_leaves(cells, &mut leaves_memory, budget)?;

        // A root of side 2n holds the leaves from -n to n - 1.
        let distance = |at: i64| if at < 0 { -1 - at } else { at };
        let reach = leaves.iter().flat_map(|leaf| leaf.at).map(distance).max().unwrap_or(0);
        let reach_bits = (i64::BITS - reach.leading_zeros()) as u8;
        let level = MIN_LEVEL.max(leaf::LEVEL + 1 + reach_bits);

        let half = 1 << (level - leaf::LEVEL - 1);
        for leaf in &mut leaves {
            leaf.at = leaf.at.map(|at| at + half);
        }
        self.root = self.assemble(level, &mut leaves, &mut Reservation::default(), budget)?;
        self.level = level;
        Ok(())
    }

    /// The places are counted in leaves from [`CENTRE`].
    fn add_leaves(
        &mut self,
        cells: &Cells,
        memory: &mut Reservation,
        budget: &mut Budget,
    ) -> Result<Vec<PlacedLeaf>, BudgetError> {
        const TABLE_ENTRY_BYTES: usize = 4 * size_of::<Leaf>();
        let leaf_row = |y: i64| (y - CENTRE[1]) >> leaf::LEVEL;
        let mut placed = Vec::new();
        for band in cells.strips().chunk_by(|a, b| leaf_row(a.y) == leaf_row(b.y)) {
            let mut leaves: HashMap<i64, Leaf> = HashMap::default();
            for strip in band.iter().flat_map(|strip| strip.aligned()) {
                budget.spend(STRIP_COST)?;
                let bytes = placed.len() * size_of::<PlacedLeaf>() + leaves.len() * TABLE_ENTRY_BYTES;
                memory.grow_to(bytes as u64, budget)?;
                for (half, bits) in [(0, strip.bits as u32), (1, (strip.bits >> 32) as u32)] {
                    if bits != 0 {
                        let leaf = leaves.entry((strip.x >> leaf::LEVEL) + half).or_default();
                        leaf.add((strip.y - CENTRE[1]).rem_euclid(SIDE as i64) as usize, bits);
                    }
                }
            }
            for (&x, leaf) in &leaves {
                budget.spend(LISTED_LEAF_COST)?;
                placed.push(PlacedLeaf { at: [x, leaf_row(band[0].y)], id: self.store.add_leaf(leaf) });
                self.store.reserve(budget)?;
            }
        }
        Ok(placed)
    }

    /// The places are counted in leaves from the root's top left.
    ///
    /// While a table of the store grows, the old one and the new one exist together. A run leaves room for that, but here
    /// the lists of cells and leaves may have taken it, so `growth` holds it.
    fn assemble(
        &mut self,
        level: u8,
        leaves: &mut [PlacedLeaf],
        growth: &mut Reservation,
        budget: &mut Budget,
    ) -> Result<Id, BudgetError> {
        if level == leaf::LEVEL {
            return Ok(leaves[0].id);
        }
        budget.spend(NODE_COST + SORTED_LEAF_COST * leaves.len() as u64)?;
        self.store.reserve(budget)?;
        growth.grow_to(self.store.bytes(), budget)?;
        let bit = level - 1 - leaf::LEVEL;
        let quarter = |leaf: &PlacedLeaf| {
            let [east, south] = leaf.at.map(|at| (at >> bit & 1) as usize);
            south * 2 + east
        };
        leaves.sort_unstable_by_key(quarter);
        let mut quarters = [EMPTY; 4];
        for group in leaves.chunk_by_mut(|a, b| quarter(a) == quarter(b)) {
            let index = quarter(&group[0]);
            quarters[index] = self.assemble(level - 1, group, growth, budget)?;
        }
        Ok(self.store.join(level, quarters))
    }

    pub(super) fn top_left(&self) -> Point {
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
        // Two rows of leaves may share a strip.
        cells.reserve(summary.rows / 2, budget)?;
        let _memory = budget.reserve(summary.leaves.saturating_mul(size_of::<(Point, Id)>() as u64))?;
        let mut leaves = Vec::new();
        self.list_leaves(self.level, self.root, self.top_left(), &mut leaves, budget)?;
        cells.add_squares(leaves, SIDE, LISTED_LEAF_COST, |&id, y| self.store.leaf(id).row(y).into(), budget)?;
        cells.finish(budget)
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
        budget.spend(VISIT_COST)?;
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
            let has_live_rim = |outer: usize| (0..4).any(|inner| inner != 3 - outer && parts[outer][inner] != EMPTY);
            if (0..4).any(has_live_rim) {
                return;
            }
            self.level -= 1;
            self.root = self.store.join(self.level, std::array::from_fn(|outer| parts[outer][3 - outer]));
        }
    }

    /// The same pattern, without all that earlier generations left in the store.
    pub fn compacted(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let (store, root) = self.store.extract(self.level, self.root, budget)?;
        Ok(Self { store, root, level: self.level })
    }
}
