//! All the layouts of a part, as the paths through a graph with a layer for each group.
//!
//! A state is what the half-decided numbers still need, four bits each. An edge gives a group
//! so many mines. The graph has one first state and one last.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::order;
use super::parts::Part;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::mines::solver::error::SolveError;

const LAYER_COST: u64 = 100;
const STATE_COST: u64 = 50;

/// A state in the two lists and in the table, which has spare room.
const STATE_BYTES: usize = 120;

type Needs = u128;
const SLOT_BITS: u32 = 4;
const SLOT_MASK: Needs = 15;

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
}

pub struct Layer {
    /// Its index in the part.
    pub group: usize,
    pub cells: u8,
    edges: Range<usize>,
    /// How many states its edges lead to.
    pub states_after: usize,
}

pub struct Layers {
    pub layers: Vec<Layer>,
    /// Only those that lie on a path to the last state.
    edges: Vec<Edge>,
    _memory: Reservation,
}

/// What deciding one group does to a state.
#[derive(Default)]
struct Transition {
    /// The needs of the numbers that it opens.
    opened: Needs,
    /// A 1 in the slot of each of its numbers.
    one_mine: Needs,
    /// Each of its numbers' slots, and how many cells that number has after this group.
    demands: SmallVec<[(u32, u8); 8]>,
}

impl Transition {
    /// The counts of mines after which each number can still be met.
    #[inline]
    fn allowed_mines(&self, needs: Needs, cells: u8) -> Range<u8> {
        let mut least = 0;
        let mut most = cells;
        for &(shift, cells_after) in &self.demands {
            let need = (needs >> shift & SLOT_MASK) as u8;
            least = least.max(need.saturating_sub(cells_after));
            most = most.min(need);
        }
        least..most + 1
    }
}

/// Gives each half-decided number a slot.
struct Slots {
    taken: u32,
    slot_of: Vec<Option<u32>>,
    cells_left: Vec<u8>,
}

impl Slots {
    fn new(part: &Part) -> Self {
        let cells_left = part.cells_by_number().map(|cells| cells as u8).collect();
        Self { taken: 0, slot_of: vec![None; part.numbers.len()], cells_left }
    }

    fn decide(&mut self, part: &Part, group: usize) -> Transition {
        let mut transition = Transition::default();
        let mut freed = 0;
        for &number in &part.groups[group].numbers {
            let slot = *self.slot_of[number].get_or_insert_with(|| {
                let slot = self.taken.trailing_ones();
                self.taken |= 1 << slot;
                transition.opened |= Needs::from(part.numbers[number].need) << (slot * SLOT_BITS);
                slot
            });
            self.cells_left[number] -= part.groups[group].cells.len() as u8;
            if self.cells_left[number] == 0 {
                freed |= 1 << slot;
            }
            transition.one_mine |= 1 << (slot * SLOT_BITS);
            transition.demands.push((slot * SLOT_BITS, self.cells_left[number]));
        }
        self.taken &= !freed;
        transition
    }
}

impl Layers {
    pub fn of(part: &Part, budget: &mut Budget) -> Result<Self, SolveError> {
        let order = order::choose(part, budget)?.ok_or(SolveError::TooTangled)?;
        let mut slots = Slots::new(part);
        let mut layers = Vec::with_capacity(order.len());
        let mut edges = Vec::new();
        let mut memory = budget.reserve((order.len() * size_of::<Layer>()) as u64)?;
        let mut states: Vec<Needs> = vec![0];
        let mut next_states = Vec::new();
        let mut known: HashMap<Needs, u32> = HashMap::default();
        let mut states_memory = Reservation::default();
        for group in order {
            let cells = part.groups[group].cells.len() as u8;
            let most_new = states.len() * (usize::from(cells) + 1);
            budget.spend(LAYER_COST + STATE_COST * most_new as u64 / 2)?;
            states_memory.grow_to((most_new * STATE_BYTES) as u64, budget).map_err(too_tangled)?;
            memory.grow_to(((edges.len() + most_new) * size_of::<Edge>()) as u64, budget).map_err(too_tangled)?;

            let transition = slots.decide(part, group);
            let first_edge = edges.len();
            for (from, needs) in (0..).zip(states.iter().map(|needs| needs + transition.opened)) {
                for mines in transition.allowed_mines(needs, cells) {
                    let after = needs - Needs::from(mines) * transition.one_mine;
                    let to = *known.entry(after).or_insert_with(|| {
                        next_states.push(after);
                        next_states.len() as u32 - 1
                    });
                    edges.push(Edge { from, to, mines });
                }
            }
            if next_states.is_empty() {
                return Err(SolveError::Clash(vec![part.numbers[part.groups[group].numbers[0]].at]));
            }
            layers.push(Layer { group, cells, edges: first_edge..edges.len(), states_after: next_states.len() });
            std::mem::swap(&mut states, &mut next_states);
            next_states.clear();
            known.clear();
        }
        let mut graph = Self { layers, edges, _memory: memory };
        graph.drop_dead_ends();
        Ok(graph)
    }

    fn drop_dead_ends(&mut self) {
        let mut leads_on = vec![true];
        let mut before_leads_on = Vec::new();
        for index in (0..self.layers.len()).rev() {
            before_leads_on.clear();
            before_leads_on.resize(index.checked_sub(1).map_or(1, |before| self.layers[before].states_after), false);
            let range = &mut self.layers[index].edges;
            let mut kept_end = range.start;
            for at in range.clone() {
                let edge = self.edges[at];
                let is_kept = leads_on[edge.to as usize];
                before_leads_on[edge.from as usize] |= is_kept;
                self.edges[kept_end] = edge;
                kept_end += usize::from(is_kept);
            }
            range.end = kept_end;
            std::mem::swap(&mut leads_on, &mut before_leads_on);
        }
    }

    pub fn edges(&self, layer: &Layer) -> &[Edge] {
        &self.edges[layer.edges.clone()]
    }

    /// Each group that is the same on every path, and whether it is all mines.
    pub fn certain_groups(&self) -> impl Iterator<Item = (usize, bool)> {
        self.layers.iter().filter_map(|layer| {
            let always_has = |mines: u8| self.edges(layer).iter().all(|edge| edge.mines == mines);
            (always_has(0) || always_has(layer.cells)).then(|| (layer.group, !always_has(0)))
        })
    }
}

fn too_tangled(error: BudgetError) -> SolveError {
    if error == BudgetError::Memory { SolveError::TooTangled } else { error.into() }
}
