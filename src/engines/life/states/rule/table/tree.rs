//! A rule as a decision tree, in which each input in turn chooses a branch. Equal nodes are stored once.

use foldhash::HashMap;

use crate::engines::budget::Reservation;
use crate::engines::life::area::Point;
use crate::engines::life::rule::neighbours::{Neighbours, OFFSETS};

/// Following one branch, in quarters of a unit, for trees of up to so many entries. A larger tree is in a slower cache.
const BRANCH_COSTS: [(usize, u64); 3] = [(8 << 10, 2), (128 << 10, 4), (1 << 20, 12)];
const UNCACHED_BRANCH_COST: u64 = 40;

#[derive(Debug)]
pub struct RuleTree {
    states: usize,
    /// Where each input lies from the cell, in the order in which they are asked.
    inputs: Vec<Point>,
    /// A node is an entry for each state: where the next node starts, or after the last input the new state.
    entries: Vec<u32>,
    root: u32,
    _memory: Reservation,
}

/// Collects nodes, each after those that it leads to.
#[derive(Default)]
pub struct TreeBuilder {
    entries: Vec<u32>,
    starts: HashMap<Box<[u32]>, u32>,
}

impl TreeBuilder {
    /// Where the node starts.
    pub fn add(&mut self, node: &[u32]) -> u32 {
        if let Some(&start) = self.starts.get(node) {
            return start;
        }
        let start = self.entries.len() as u32;
        self.entries.extend(node);
        self.starts.insert(node.into(), start);
        start
    }

    /// The bytes of the tree so far.
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.entries[..]) as u64
    }

    /// The same, with what is needed to find equal nodes.
    pub fn working_bytes(&self) -> u64 {
        const TABLE_ENTRY_BYTES: u64 = 72;
        2 * self.bytes() + TABLE_ENTRY_BYTES * self.starts.len() as u64
    }

    /// Every path from `root` has one node for each input, and ends in a state.
    pub fn finish(self, states: usize, inputs: &[Point], root: u32, memory: Reservation) -> RuleTree {
        RuleTree { states, inputs: inputs.into(), entries: self.entries, root, _memory: memory }
    }
}

impl RuleTree {
    /// For a rule that asks only which neighbours are in state 1. `next` is given the cell's state and those.
    pub fn by_live_neighbours(states: usize, next: impl Fn(u8, Neighbours) -> u8) -> Self {
        let mut builder = TreeBuilder::default();
        let all_states = || (0..states).map(|state| state as u8);
        let last_node = |neighbours| all_states().map(|state| next(state, neighbours).into()).collect::<Vec<_>>();
        let mut nodes: Vec<u32> = (0..=Neighbours::MAX).map(|neighbours| builder.add(&last_node(neighbours))).collect();
        // Each round decides the highest bit that is left.
        while nodes.len() > 1 {
            let (if_dead, if_live) = nodes.split_at(nodes.len() / 2);
            let node =
                |(&dead, &live)| all_states().map(|state| if state == 1 { live } else { dead }).collect::<Vec<_>>();
            nodes = if_dead.iter().zip(if_live).map(|pair| builder.add(&node(pair))).collect();
        }
        builder.finish(states, &[&OFFSETS[..], &[[0, 0]]].concat(), nodes[0], Reservation::default())
    }

    pub fn states(&self) -> usize {
        self.states
    }

    pub fn fills_empty_space(&self) -> bool {
        self.inputs.iter().fold(self.root, |node, _| self.entries[node as usize]) != 0
    }

    /// The work of finding the next state of so many cells.
    pub fn cost(&self, cells: u64) -> u64 {
        let tier = BRANCH_COSTS.iter().find(|&&(most_entries, _)| self.entries.len() <= most_entries);
        cells * self.inputs.len() as u64 * tier.map_or(UNCACHED_BRANCH_COST, |&(_, cost)| cost) / 4
    }

    /// The next states of `N` cells side by side, of which the first is `cells[first]`. Rows are `stride` apart.
    ///
    /// The cells go down the tree together, so that the processor need not wait for one before it starts the next.
    #[inline(always)]
    pub fn next_states<const N: usize>(&self, cells: &[u8], first: usize, stride: usize) -> [u8; N] {
        let mut nodes = [self.root; N];
        for &[dx, dy] in &self.inputs {
            let states = &cells[first.wrapping_add_signed(dy as isize * stride as isize + dx as isize)..][..N];
            for (node, &state) in nodes.iter_mut().zip(states) {
                *node = self.entries[*node as usize + usize::from(state)];
            }
        }
        std::array::from_fn(|index| nodes[index] as u8)
    }
}
